"""Turn a whole column of cells into numbers."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.data.read.values import numbers
from fcm_desktop.data.read.values.gaps import DASHES, number_gaps
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import Cells, RawColumn, Stored, sample_cells

_NUMBER_INSIDE = (r"^[^-0-9.,]*(-?[0-9.,]*[0-9])[^0-9]*$", r"\1")


class Notation(NamedTuple):
    decimal: str
    unit: str = ""


class Parsed(NamedTuple):
    values: Floats
    odd: Ints  # The rows that hold neither a number nor a known spelling of a gap.
    dashes: int = 0


def parse_numbers(column: RawColumn, notation: Notation, options: ReadOptions) -> Parsed:
    if column.stored is None or notation.decimal == "point":
        parsed = _parse(column.cells, notation, options)
    else:
        real = column.stored == Stored.NUMBER
        parsed = _parse(pc.if_else(real, "", column.cells), notation, options)
        parsed.values[real] = _floats(column.cells.filter(real))
    for code in options.missing_values:
        parsed.values[parsed.values == numbers.rough_value(code)] = np.nan
    return parsed


def plain_digits(cells: Cells, mark: str) -> Cells:
    """Without grouping and with a decimal point; null unless it is a number under this mark."""
    plain = pc.if_else(pc.match_substring_regex(cells, numbers.PATTERNS[mark]), cells, None)
    plain = pc.replace_substring(plain, "," if mark == "point" else ".", "")
    return pc.replace_substring(_replaced(plain, [(f"['’{numbers.SPACES}]", "")]), ",", ".")


def _floats(cells: Cells) -> Floats:
    values: Floats = np.require(cells.cast(pa.float64()).to_numpy(), requirements="W")
    values[np.isinf(values)] = np.nan
    return values


def _replaced(cells: Cells, replacements: Iterable[tuple[str, str]]) -> Cells:
    for pattern, replacement in replacements:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _parse(cells: Cells, notation: Notation, options: ReadOptions) -> Parsed:
    none: Ints = np.empty(0, np.intp)
    if notation == Notation("point"):
        with suppress(pa.ArrowInvalid):
            return Parsed(_floats(cells), none)
    cells = pc.utf8_trim_whitespace(cells)
    is_named = pc.is_in(cells, pa.array(options.missing_values, pa.string()))
    cells = _without_unit(pc.if_else(is_named, "", cells), notation.unit)
    is_dash = pc.is_in(cells, pa.array(DASHES))
    if options.dashes == "zero":
        cells = pc.if_else(is_dash, "0", cells)
    cells = pc.if_else(number_gaps(cells, ()), None, cells)
    dashes = pc.sum(is_dash).as_py() or 0
    with suppress(pa.ArrowInvalid):
        if notation.decimal == "point":
            return Parsed(_floats(cells), none, dashes)
        if not pc.any(pc.match_substring(cells, ".")).as_py():
            return Parsed(_floats(pc.replace_substring(cells, ",", ".")), none, dashes)
    return Parsed(*_parse_dressed(cells, notation, options), dashes)


def _without_unit(cells: Cells, unit: str) -> Cells:
    return _replaced(cells, [(numbers.unit_pattern(unit), "")]) if unit else cells


def _commonest_sign(cells: Cells) -> str:
    """Of cells so few that the column's sample missed them."""
    units = Counter(
        each.unit
        for each in map(numbers.quantity_in, sample_cells(cells))
        if each and numbers.is_sign(each.unit)
    )
    return max(units, key=units.__getitem__, default="")


def _parse_dressed(cells: Cells, notation: Notation, options: ReadOptions) -> tuple[Floats, Ints]:
    """Try ever more liberal readings, each on the cells that are still unread."""
    values, decimal = np.full(len(cells), np.nan), notation.decimal
    unread = cells.is_valid().to_numpy().nonzero()[0]
    cells = cells.drop_null()

    def read(mark: str, replacements: Iterable[tuple[str, str]] = ()) -> None:
        nonlocal cells, unread
        if len(unread):
            cells = _replaced(cells, replacements)
            plain = plain_digits(cells, mark)
            valid = plain.is_valid().to_numpy()
            values[unread[valid]] = _floats(plain.drop_null())
            unread, cells = unread[~valid], cells.filter(~valid)

    read(decimal)
    cells = _without_unit(cells, "" if notation.unit else _commonest_sign(cells))
    read(decimal, numbers.MINUS_SIGNS)
    read(decimal, numbers.FULL_WIDTH.items())
    read(numbers.OTHER_MARK[decimal])
    if options.odd_cells == "numbers":
        read(decimal, [_NUMBER_INSIDE])
    return values, unread
