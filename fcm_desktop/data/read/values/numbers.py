"""Turn cells into numbers, however a spreadsheet or a locale wrote them."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.data.table import Cells, sample_cells

_GAP_WORDS = [
    "",
    "na",
    "n/a",
    "n.a.",
    "nan",
    "null",
    "none",
    "nil",
    "missing",
    "<na>",
    "\\n",
    "nd",
    "n.d.",
]
_GAP_SIGNS = [
    "-",
    "--",
    "–",
    "—",
    "?",
    ".",
    "..",
    "...",
    "inf",
    "-inf",
    "infinity",
    "-infinity",
    "∞",
]
GAPS = frozenset([*_GAP_WORDS, *_GAP_SIGNS])
_GAP_SPELLINGS = sorted({*GAPS, *map(str.upper, GAPS), *map(str.title, GAPS), "NaN"})
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0!?]+|Err:\d+")

# These patterns are read by both Python's re and Arrow's RE2.
_SPACES = " \t\u00a0\u202f\u2009"
# The last three signs are € and £ in a file with too few accents to reveal its encoding.
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₽₩₺₪ЂЈ｣]|USD|EUR|GBP|CHF|JPY|kr\.?|zł|Kč)"
_DRESSING = rf"[{_SPACES}]*(?:{_CURRENCY}|%)[{_SPACES}]*"
_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"


def _pattern(decimal: str, grouping: str) -> str:
    mark = f"[{grouping}'’{_SPACES}]"
    grouped = rf"[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{2}})*(?:{mark}[0-9]{{3}})+"
    return rf"^[-+]?(?:(?:{grouped}|[0-9]+)(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+){_EXPONENT}$"


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_MATCHERS = {mark: re.compile(pattern).match for mark, pattern in _PATTERNS.items()}
_CLEANING = ((_DRESSING, ""), ("[−–]", "-"), (r"^\((.*)\)$", r"-\1"), (r"^([0-9.,]+)-$", r"-\1"))
_CLEANERS = [(re.compile(pattern).sub, replacement) for pattern, replacement in _CLEANING]
_PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?").fullmatch
_WITH_UNIT = re.compile(r"(.*[0-9])( [^\s\d\\][^\s\\]{0,7}|[kmcµ]?[gml]|°[CF]?)").fullmatch
_FULL_WIDTH = {chr(ord(each) + 0xFEE0): each for each in "0123456789.,-"}
_NARROWED = str.maketrans(_FULL_WIDTH)


def _bare(cell: str) -> str:
    cell = cell.strip()
    if not _PLAIN(cell):
        cell = cell.translate(_NARROWED)
        for substitute, replacement in _CLEANERS:
            cell = substitute(replacement, cell)
    return cell


def looks_numeric(cell: str) -> bool:
    bare = _bare(cell)
    return any(matches(bare) for matches in _MATCHERS.values())


def holds_number(cell: str) -> bool:
    """Whether a cell is a number, with or without a unit."""
    with_unit = _WITH_UNIT(cell.strip())
    return looks_numeric(with_unit[1] if with_unit else cell)


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in GAPS or bool(_SPREADSHEET_ERROR.fullmatch(cell.strip()))


def rough_value(cell: str) -> float:
    """One cell's number without regard to its column; NaN if it has none."""
    bare = _bare(cell)
    for mark, decimal in (("point", "."), ("comma", ",")):
        if _MATCHERS[mark](bare):
            return float(re.sub(f"[^-+0-9eE{decimal}]", "", bare).replace(",", "."))
    return np.nan


class Clues(NamedTuple):
    """What a sample of a column says about it."""

    numeric: bool
    decimal: str | None  # Set if some cell can be read in only one way.
    ambiguous: str | None  # A cell such as 1,234.
    mixed: bool
    unit: str = ""


def find_clues(cells: Cells, codes: tuple[str, ...], size: int) -> Clues:
    def present(sample: list[str]) -> list[str]:
        return [cell for cell in sample if not is_gap(cell) and cell not in codes]

    sample = present(sample_cells(cells, size))
    if len(sample) < 10 and len(cells) > size:
        sample = present(sample_cells(cells.filter(pc.invert(listed_gaps(cells, codes))), size))
    if unit := _shared_unit(sample):
        return find_clues(without_unit(cells, unit), codes, size)._replace(unit=unit)
    numbers = [_bare(cell) for cell in sample if looks_numeric(cell)]
    # Cells like 45+ hold a number, so they count half against the column being text.
    nearly = sum(bool(re.fullmatch(r"[<>≤≥~]=? ?[0-9.,]+|[0-9.,]+[+*]", cell)) for cell in sample)
    if not numbers or len(numbers) + nearly / 2 < 0.6 * len(sample):
        return Clues(False, None, None, False)
    clues = _decimal_clues(numbers)
    if clues.decimal is None and len(cells) > size:
        marked = cells.filter(
            pc.or_(pc.match_substring(cells, ","), pc.match_substring(cells, "."))
        )
        clues = _decimal_clues([_bare(cell) for cell in sample_cells(marked, 5 * size)])
    return clues


def _shared_unit(sample: list[str]) -> str:
    """The unit after the numbers, as in "39.1 mm", if it is the same throughout."""
    if not sample or looks_numeric(sample[0]):
        return ""
    found = [match for cell in sample if (match := _WITH_UNIT(cell)) and looks_numeric(match[1])]
    units = {match[2].strip() for match in found}
    return units.pop() if len(units) == 1 and len(found) > 0.8 * len(sample) else ""


def without_unit(cells: Cells, unit: str) -> Cells:
    return pc.replace_substring_regex(cells, rf"([0-9]) ?\Q{unit}\E\s*$", r"\1") if unit else cells


def _decimal_clues(numbers: list[str]) -> Clues:
    marked = [cell for cell in numbers if "." in cell or "," in cell]
    point, comma = ({cell for cell in marked if matches(cell)} for matches in _MATCHERS.values())
    only_point, only_comma = len(point - comma), len(comma - point)
    decimal = "comma" if only_comma > only_point else "point" if only_point else None
    ambiguous = min(point & comma, key=lambda cell: ("," not in cell, cell), default=None)
    return Clues(True, decimal, ambiguous, bool(only_point and only_comma))


def listed_gaps(cells: Cells, codes: tuple[str, ...]) -> Cells:
    return pc.is_in(cells, pa.array([*_GAP_SPELLINGS, *codes]))


def _floats(cells: Cells) -> Floats:
    values: Floats = np.require(cells.cast(pa.float64()).to_numpy(), requirements="W")
    values[np.isinf(values)] = np.nan
    return values


def parse_numbers(
    cells: Cells, decimal: str, codes: tuple[str, ...], salvage: bool
) -> tuple[Floats, Ints]:
    """The values, and the rows whose cells are neither numbers nor known spellings of a gap."""
    values: Floats | None = None
    odd: Ints = np.empty(0, np.intp)
    if decimal == "point":
        with suppress(pa.ArrowInvalid):
            values = _floats(cells)
    if values is None:
        cells = pc.utf8_trim_whitespace(cells)
        cells = pc.if_else(listed_gaps(cells, codes), None, cells)
        if decimal == "point" or not pc.any(pc.match_substring(cells, ".")).as_py():
            with suppress(pa.ArrowInvalid):
                values = _floats(
                    cells if decimal == "point" else pc.replace_substring(cells, ",", ".")
                )
    if values is None:
        values, odd = _parse_dressed(cells, decimal, salvage)
    for code in codes:
        values[values == rough_value(code)] = np.nan
    return values, odd


def _parse_dressed(cells: Cells, decimal: str, salvage: bool) -> tuple[Floats, Ints]:
    """Try ever more liberal readings, each on the cells that are still unread."""
    values = np.full(len(cells), np.nan)
    unread = cells.is_valid().to_numpy().nonzero()[0]
    cells = cells.drop_null()
    other = "comma" if decimal == "point" else "point"
    inside = ((r"^[^-0-9.,]*(-?[0-9.,]*[0-9])[^0-9]*$", r"\1"),) if salvage else ()
    for cleaning, mark in (
        ((), decimal),
        (_CLEANING, decimal),
        (_FULL_WIDTH.items(), decimal),
        ((), other),
        (inside, decimal),
    ):
        if not len(unread):
            break
        for pattern, replacement in cleaning:
            cells = pc.replace_substring_regex(cells, pattern, replacement)
        valid = pc.match_substring_regex(cells, _PATTERNS[mark]).to_numpy()
        plain = pc.replace_substring(cells.filter(valid), "," if mark == "point" else ".", "")
        plain = pc.replace_substring_regex(plain, f"['’{_SPACES}]", "")
        values[unread[valid]] = _floats(pc.replace_substring(plain, ",", "."))
        unread, cells = unread[~valid], cells.filter(~valid)
    return values, unread
