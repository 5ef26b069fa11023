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


_NO_ROWS: Ints = np.empty(0, np.intp)
SHARE_OF_LIMIT = {"half": 0.5, "limit": 1.0, "gap": np.nan}


class Notation(NamedTuple):
    decimal: str
    unit: str = ""
    limit: float | None = None  # What <LOQ is below. None: the smallest value measured.


class Parsed(NamedTuple):
    values: Floats
    odd: Ints  # The rows that hold neither a number nor a known spelling of a gap.
    dashes: int = 0
    flagged: Ints = _NO_ROWS
    below_limit: Ints = _NO_ROWS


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
    if notation.decimal == "point" and not notation.unit:
        with suppress(pa.ArrowInvalid):
            return Parsed(_floats(cells), _NO_ROWS)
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
            return Parsed(_floats(cells), _NO_ROWS, dashes)
        if not pc.any(pc.match_substring(cells, ".")).as_py():
            return Parsed(_floats(pc.replace_substring(cells, ",", ".")), _NO_ROWS, dashes)
    return _parse_dressed(cells, notation, options)._replace(dashes=dashes)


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


class _Unread:
    """The cells of a column that no reading has taken yet."""

    def __init__(self, cells: Cells) -> None:
        self.values = np.full(len(cells), np.nan)
        self.rows, self.cells = cells.is_valid().to_numpy().nonzero()[0], cells.drop_null()

    def take(self, taken: Cells) -> Ints:
        mask = taken.to_numpy()
        rows, self.rows, self.cells = self.rows[mask], self.rows[~mask], self.cells.filter(~mask)
        return rows

    def read(self, mark: str, replacements: Iterable[tuple[str, str]] = ()) -> Ints:
        """Those that are numbers after the replacements. Returns their rows."""
        if not len(self.rows):
            return _NO_ROWS
        plain = plain_digits(_replaced(self.cells, replacements), mark)
        rows = self.take(plain.is_valid())
        self.values[rows] = _floats(plain.drop_null())
        return rows


def _parse_dressed(cells: Cells, notation: Notation, options: ReadOptions) -> Parsed:
    """Try ever more liberal readings, each on the cells that are still unread."""
    unread, decimal = _Unread(cells), notation.decimal
    unread.read(decimal)
    if len(unread.rows):
        unread.cells = _without_unit(
            unread.cells, "" if notation.unit else _commonest_sign(unread.cells)
        )
        unread.cells = _replaced(unread.cells, [*numbers.FULL_WIDTH.items(), *numbers.MINUS_SIGNS])
    marks = decimal, numbers.OTHER_MARK[decimal]
    for mark in marks:
        unread.read(mark)
    flagged = _NO_ROWS
    if options.flags == "numbers" and (not notation.unit or numbers.is_sign(notation.unit)):
        flagged = unread.read(decimal, [(numbers.FLAG, r"\1")])
        unread.take(pc.starts_with(unread.cells, ":"))
    below = _read_below_limit(unread, marks, notation.limit)
    unread.values[below] *= SHARE_OF_LIMIT[options.below_limit]
    if options.odd_cells == "numbers":
        unread.read(decimal, [_NUMBER_INSIDE])
    return Parsed(unread.values, unread.rows, 0, flagged, below)


def _read_below_limit(unread: _Unread, marks: tuple[str, str], limit: float | None) -> Ints:
    """Give each such cell its limit."""
    numbered = [unread.read(mark, [(numbers.BELOW_A_NUMBER, "")]) for mark in marks]
    measured = unread.values[unread.values > 0]
    if limit is None and not len(measured):
        return np.concatenate(numbered)
    worded = unread.take(pc.match_substring_regex(unread.cells, numbers.BELOW_THE_LIMIT))
    unread.values[worded] = measured.min() if limit is None else limit
    return np.sort(np.concatenate([*numbered, worded]))
