"""Type and profile the columns of a table, and note every guess that was needed."""

import re

import numpy as np
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints, spread_indices
from fcm_desktop.base.notices import AMBIGUOUS_NUMBER, ODD_CELLS_FOUND, Notice
from fcm_desktop.base.parallel import map_items
from fcm_desktop.base.wording import counted, listed
from fcm_desktop.data.read.values import numbers
from fcm_desktop.data.read.values.gap_codes import blank_gap_codes
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import Cells, Column, Profile, sample_cells

_PROFILED_ROWS = 10_000
_BINS = 16
_DATE = re.compile(
    r"(\d{1,4}([-/.])\w{1,3}\2\d{1,4}|\d{4}-\d\d|\d{1,2}:\d\d|\d{1,2} \w{3,9} \d{4}|"
    r"\w{3,9} \d{1,2}, \d{4})([ T:].*)?"
)


def type_columns(
    named: dict[str, Cells], options: ReadOptions, usual_decimal: str | None
) -> tuple[dict[str, Column], ReadOptions, list[Notice]]:
    """The columns, the options with the decimal mark and gap codes found, and notices."""
    codes, size = options.missing_values, max(40, min(400, 40_000 // len(named)))
    sampled = map_items(lambda cells: numbers.find_clues(cells, codes, size), list(named.values()))
    clues = {name: clue for name, clue in zip(named, sampled, strict=True) if clue.numeric}
    decimal, notices = _file_decimal(clues, options, usual_decimal)

    def parse(name: str) -> tuple[Floats, Ints]:
        mark = options.decimal or clues[name].decimal or decimal
        cells = numbers.without_unit(named[name], clues[name].unit)
        return numbers.parse_numbers(cells, mark, codes, options.odd_cells == "numbers")

    parsed = dict(zip(clues, map_items(parse, list(clues)), strict=True))
    values = {name: each[0] for name, each in parsed.items()}
    notices += _odd_cells(named, {name: odd for name, (_, odd) in parsed.items() if len(odd)})
    detected, coded = blank_gap_codes(values) if options.detect_codes else ([], [])
    notices += coded
    found = options.replace(decimal=decimal, missing_values=(*codes, *detected))

    def column(name: str) -> Column:
        cells = named[name]
        profile = _number_profile(values[name]) if name in values else _text_profile(cells)
        return Column(name, cells, values.get(name) if profile.kind == "number" else None, profile)

    return dict(zip(named, map_items(column, list(named)), strict=True)), found, notices


def _file_decimal(
    clues: dict[str, numbers.Clues], options: ReadOptions, usual: str | None
) -> tuple[str, list[Notice]]:
    if options.decimal:
        return options.decimal, []
    marks = [clue.decimal for clue in clues.values() if clue.decimal]
    unsettled = {name: c.ambiguous for name, c in clues.items() if c.ambiguous and not c.decimal}
    commas = any("," in cell for cell in unsettled.values())
    guess = "comma" if commas and options.separator == "semicolon" else "point"
    decimal = max(sorted(set(marks)), key=marks.count, default=usual or guess)
    if set(marks) == {usual or decimal}:
        unsettled = {}
    elif not commas and (usual or options.separator != "semicolon") and decimal == "point":
        unsettled = {}  # Outside semicolon files, 1.234 is no surprise.
    unsettled |= {name: c.ambiguous for name, c in clues.items() if c.ambiguous and c.mixed}
    if not unsettled:
        return decimal, []
    name, cell = next(iter(unsettled.items()))
    is_decimal = ("," in cell) == ((clues[name].decimal or decimal) == "comma")
    message = (
        f"Numbers such as {cell} in {listed(list(unsettled))} are ambiguous; this one was read as "
        f"{re.sub('[.,]', '.' if is_decimal else '', cell)}. If that is wrong, set the decimal "
        "mark in the import options."
    )
    return decimal, [AMBIGUOUS_NUMBER(message)]


def _odd_cells(named: dict[str, Cells], odd: dict[str, Ints]) -> list[Notice]:
    notices = []
    for name, rows in odd.items():
        shown = [
            f"“{named[name][row].as_py()[:30]}” (row {row + 1:,})" for row in rows[:5].tolist()
        ]
        message = f"{name} has {counted(len(rows), 'cell')} with no plain number, counted as gaps: "
        notices.append(ODD_CELLS_FOUND(message + ", ".join(shown) + ".", name))
    return notices


def _number_profile(values: Floats) -> Profile:
    gaps = np.isnan(values)
    present = values[~gaps] if gaps.any() else values
    if not len(present):
        return Profile("empty", len(values))
    low, high = float(present.min()), float(present.max())
    sample = present[spread_indices(len(present), _PROFILED_ROWS)]
    shares = (sample / 2 - low / 2) / (high / 2 - low / 2 or 1)
    deviations, distinct = shares - shares.mean(), len(np.unique(sample))
    squares = deviations * deviations
    bins = np.minimum(shares * _BINS, _BINS - 1).astype(np.intp)
    return Profile(
        "number",
        len(values) - len(present),
        low,
        high,
        distinct=distinct,
        all_different=distinct == len(sample),
        whole_numbers=bool((sample == sample.round()).all()),
        skew=float((squares * deviations).mean() / (squares.mean() ** 1.5 or 1)),
        histogram=tuple(np.bincount(bins, minlength=_BINS).tolist()),
    )


def _text_profile(cells: Cells) -> Profile:
    gaps = numbers.listed_gaps(pc.utf8_trim_whitespace(cells), ())
    present = cells.filter(pc.invert(gaps))
    sample = sample_cells(present, _PROFILED_ROWS)
    if not sample:
        return Profile("empty", len(cells))
    counts = sorted(
        np.unique(np.array(sample, object), return_counts=True)[1].tolist(), reverse=True
    )
    dates = np.mean([bool(_DATE.fullmatch(cell)) for cell in sample[:200]]) > 0.8
    return Profile(
        "date" if dates else "text",
        len(cells) - len(present),
        distinct=len(counts),
        all_different=len(counts) > 0.9 * len(sample),
        histogram=tuple(counts[:_BINS]),
    )
