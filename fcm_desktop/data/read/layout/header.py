"""Tell titles, header rows and footers from the data."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.data.read.values.gaps import is_gap
from fcm_desktop.data.read.values.numbers import looks_numeric, rough_value

_SEARCHED_ROWS = 60
_SEARCHED_COLUMNS = 80
_TOTAL = re.compile(
    r"(grand |sub-?)?totals?( general| général)?|sum|summe|gesamt\w*|totale|totaal|mean|average|"
    r"итого|всего|合计|总计|合計",
    re.I,
)
_STATISTIC = re.compile(
    r"count|n|sd|std\.?( ?dev\.?)?|stdev|se|min\w*|max\w*|median|variance", re.I
)
_NOTE = re.compile(r"[#*(`]|(sources?|notes?|generated|exported|printed|end of)\b", re.I)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%‰€$£]|°.?|[kcmµn](m|g|l|L|s|V|A|W|Pa|Hz)|\w{1,4}/\w{1,3}|[gLVW]|Pa|Hz|"
    r"pp[mb]|USD|EUR|min|sec|years?|days?|units?|Units?"
)


class HeaderLayout(NamedTuple):
    skip_rows: int
    header_rows: int


def _is_word(cell: str) -> bool:
    """Text that is no attempt at a number, unlike 45+ or <0.5."""
    attempt = re.fullmatch(r"[<>≤≥~]=? ?[-0-9.,]+|[-0-9.,]+[+*]", cell)
    return not (is_gap(cell) or attempt or looks_numeric(cell))


class _Head:
    def __init__(self, rows: list[list[str]]) -> None:
        width = min(max(map(len, rows)), _SEARCHED_COLUMNS)
        cells = [[cell.strip() for cell in row[:width]] for row in rows[: 3 * _SEARCHED_ROWS]]
        self.cells = [row + [""] * (width - len(row)) for row in cells]
        self.filled = np.array([[bool(cell) for cell in row] for row in self.cells])
        self.values = np.array([[rough_value(cell) for cell in row] for row in self.cells])
        self.words = np.array([[_is_word(cell) for cell in row] for row in self.cells])
        self.numbers = ~np.isnan(self.values)
        counts = self.numbers.sum(axis=1)
        later = counts > 0
        later[: len(later) // 3] = False
        if not later.any():
            later = self.filled.any(axis=1)
        self.numeric = self.numbers[later].sum(axis=0) > self.words[later].sum(axis=0)
        self.usual_filled = np.median(self.filled[later].sum(axis=1))
        self.usual_numbers = np.median(counts[later])

    def is_wide(self, row: int) -> bool:
        filled = self.filled[row].sum() - (self.cells[row][0] == "#")
        is_comment = (
            self.cells[row][0].startswith("#")
            and self.words[row, 1:].any()
            and filled != self.usual_filled
        )
        return bool(filled > self.usual_filled / 2 and not is_comment)

    def is_blank_record(self, row: int) -> bool:
        """A named row whose measurements all read "absent" or the like, rather than a header."""
        words = {
            self.cells[row][column] for column in np.flatnonzero(self.numeric & self.words[row])
        }
        named = (self.words[row] & ~self.numeric).any()
        return bool(
            named and len(words) == 1 < self.numeric.sum() and not _UNIT.fullmatch(min(words))
        )

    def is_data(self, row: int) -> bool:
        numbers, words = (each[row, self.numeric].sum() for each in (self.numbers, self.words))
        return bool(numbers > words and numbers >= self.usual_numbers / 2 and self.is_wide(row))

    def is_words(self, row: int) -> bool:
        return bool(self.words[row, self.numeric].sum() > self.numbers[row, self.numeric].sum())

    def is_title_with_a_number(self, row: int) -> bool:
        """A line such as "Year, 2024" looks like data, but a header follows it."""
        below = range(row + 1, min(row + 12, _SEARCHED_ROWS, len(self.cells)))
        header = next((each for each in below if self.is_wide(each) and self.is_words(each)), None)
        if header is None or self.filled[row].sum() > 2 or not self.words[row, 0]:
            return False
        # In two columns, "Ann, 1" above "Bob, pending" is data unless something sets it apart.
        apart = not self.filled[row:header].any(axis=1).all()
        return bool(apart or self.numeric[0] or self.usual_filled > 2 or row + 1 == header == 1)

    def is_numbered_header(self, row: int, alone: bool) -> bool:
        """Years, times or wavelengths in order, unlike the values beneath them."""
        own = self.numbers[row] & self.numeric
        names, below = self.values[row, own], self.values[row + 1 :, own]
        if len(names) < 2 or not len(below):
            return False
        steps = np.diff(names)
        years = ((names >= 1800) & (names <= 2200) & (names % 1 == 0)).all()
        even = np.allclose(steps, steps[0]) and (len(names) > 2 or names[0] == 0)
        ordered = (steps > 0).all() or (years and (steps < 0).all())
        low, high = np.fmin.reduce(below), np.fmax.reduce(below)
        outside = (names > high + (high - low)) | (names < low - (high - low))
        fractions = (below % 1 > 0).sum(axis=0) > 0.7 * (~np.isnan(below)).sum(axis=0)
        unlike = outside | (fractions & (names % 1 == 0) & alone)
        if years:
            return bool(ordered and np.mean((below >= 1900) & (below <= 2100)) < 0.5)
        # A caption such as TIME tells a second header row from an unusual row of data.
        captioned = bool(self.words[row].any())
        patterned = (
            even or len(names) > 7 or (alone and captioned and len(names) > 2 and fractions.all())
        )
        return bool(
            ordered
            and patterned
            and len(below) > 2
            and (alone or captioned)
            and unlike.mean() > 0.6
        )


@np.errstate(all="ignore")  # Cells may be as large as 1e308.
def find_layout(rows: list[list[str]]) -> HeaderLayout:
    head = _Head(rows)
    searched = range(min(len(head.cells), _SEARCHED_ROWS))
    first_wide = next((row for row in searched if head.is_wide(row)), 0)
    data = [row for row in range(len(head.cells)) if head.is_data(row)]
    if not data:
        return HeaderLayout(first_wide, 1)
    records = [row for row in data if not head.is_title_with_a_number(row)]
    first = next(iter(records), data[0])
    above = [row for row in range(first) if head.is_wide(row) and head.is_words(row)]
    if head.is_numbered_header(first, alone=not above) and not _directly_above(head, above, first):
        return HeaderLayout(first, 1)
    if not above:
        named = head.words[first, 0] and head.numeric[0]
        sparse = [row for row in range(first) if head.numbers[row, head.numeric].any()]
        sparse = [row for row in sparse if not head.words[row, head.numeric].any()]
        return HeaderLayout(first, 1) if named else HeaderLayout(min([first, *sparse]), 0)
    while len(above) > 1 and above[-2] == above[-1] - 1 and head.is_blank_record(above[-1]):
        first = above.pop()
    start = above[-1]
    while start - 1 in above and head.filled[start - 1].sum() >= head.filled[start].sum() - 1:
        start -= 1
    end = above[-1] + 1
    while end < first and (head.is_words(end) or set("".join(head.cells[end])) == {"-"}):
        end += 1
    if end == first and head.is_numbered_header(end, alone=False):
        end += 1
    if start and _is_group_row(head, start - 1):
        start -= 1
    return HeaderLayout(start, end - start)


def _directly_above(head: _Head, above: list[int], row: int) -> bool:
    return row - 1 in above and head.filled[row - 1].sum() >= head.filled[row].sum() - 1


def _is_group_row(head: _Head, row: int) -> bool:
    """Merged cells over names that repeat, such as "Before" and "After" over "min, max"."""
    names = [cell for cell in head.cells[row + 1] if cell]
    return head.filled[row].sum() > 1 and len(set(names)) < len(names)


def column_names(header: list[list[str]], width: int) -> list[str]:
    """One name per column, from the most telling header row. A blank name stays blank."""
    rows = [[" ".join(cell.split()) for cell in row] for row in header]
    # NumPy starts its header with "#", and R writes no name over its row names.
    rows = [row[1:] if row[:1] == ["#"] and len(row) > width else row for row in rows]
    rows = [[re.sub(r"^# (?!of )", "", row[0]), *row[1:]] if row else row for row in rows]
    rows = [[""] + row if len(row) == width - 1 else row for row in rows]
    rows = [(row + [""] * width)[:width] for row in rows]
    if not rows:
        return [""] * width

    def fitness(index: int) -> tuple[int, bool, int]:
        # The first cell is often blank over row names, so it does not count.
        cells = list(filter(None, rows[index][1:]))
        units = any(map(_UNIT.fullmatch, cells)) or all(map(looks_numeric, cells))
        return len(cells), not units, -index if units else index

    main = max(range(len(rows)), key=fitness)
    names, repeats = rows[main], Counter(rows[main])
    for index, row in enumerate(rows):
        carried = ""
        for column, cell in enumerate(row if index != main else []):
            carried = cell or (carried if index < main else "")
            if not names[column] or repeats[names[column]] > 1:
                parts = (carried, names[column]) if index < main else (names[column], carried)
                names[column] = " ".join(filter(None, parts))
    return names


def distinct_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Number the blank and the repeated ones."""
    wanted = [name or f"Column {index}" for index, name in enumerate(names, 1)]
    seen, everything, result = set(taken), set(wanted), []
    for name in wanted:
        unique, copy = name, 1
        while unique in seen or (copy > 1 and unique in everything):
            copy += 1
            unique = f"{name} ({copy})"
        seen.add(unique)
        result.append(unique)
    return result


def count_footer_rows(tail: list[list[str]], first_is_numeric: bool) -> int:
    """How many of the last rows are totals, notes or blank."""
    certain = 0
    for index in range(len(tail) - 1, 0, -1):
        cells = [cell.strip() for cell in tail[index] if cell.strip()]
        lone = len(cells) == 1 and len(tail[index]) > 1 and _is_word(cells[0])
        after_blank = any(not "".join(row).strip() for row in tail[max(index - 3, 0) : index])
        leads = lone and bool(tail[index][0].strip())
        note = (lone and after_blank) or (leads and (first_is_numeric or _NOTE.match(cells[0])))
        label = next((cell for cell in cells if _is_word(cell)), "")
        label = "" if any(label in row for row in tail[:index]) else label.rstrip(":")
        if not cells or note or _TOTAL.fullmatch(label):
            certain = len(tail) - index
        elif not _STATISTIC.fullmatch(label):  # "Max" is a footer only below a total or a mean.
            break
    return certain


def ends_in_sums(columns: list[Floats]) -> bool:
    """Whether the last row holds the sums of the rows above, though no label says so."""
    ends = [each for each in columns if not np.isnan(each[-1])]
    return (
        len(ends) > 1
        and len(ends[0]) > 5
        and any(each[-1] for each in ends)
        and all(np.isclose(np.nansum(each[:-1]), each[-1], rtol=1e-4, atol=0) for each in ends)
    )
