"""Make a column, with its figures at a glance, from cells and their numbers."""

import re
from collections import Counter
from dataclasses import replace

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, spread_indices
from fcm_desktop.data.dates import day_comes_first
from fcm_desktop.data.table import Column, Profile, RawColumn, category_key, sample_cells

_PROFILED_ROWS = 10_000
_BINS = 16
_DATE = re.compile(
    r"(\d{1,4}([-/.])\w{1,3}\2\d{1,4}|\d{4}-\d\d|\d{1,2}:\d\d|\d{1,2} \w{3,9} \d{4}|"
    r"\w{3,9} \d{1,2}, \d{4})([ T:].*)?"
)


def number_column(name: str, raw: RawColumn, values: Floats) -> Column:
    gaps = np.isnan(values)
    present = values[~gaps] if gaps.any() else values
    if not len(present):
        return Column(name, raw.cells, None, Profile("empty", len(values)), raw.stored)
    low, high = float(present.min()), float(present.max())
    sample = present[spread_indices(len(present), _PROFILED_ROWS)]
    shares = (sample / 2 - low / 2) / (high / 2 - low / 2 or 1)
    deviations, distinct = shares - shares.mean(), len(np.unique(sample))
    squares = deviations * deviations
    bins = np.minimum(shares * _BINS, _BINS - 1).astype(np.intp)
    profile = Profile(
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
    return Column(name, raw.cells, values, profile, raw.stored)


def with_date_order(column: Column, day_first: bool | None) -> Column:
    """For dates that do not tell their order themselves."""
    if column.profile.kind != "date" or column.profile.day_first is not None:
        return column
    return replace(column, profile=msgspec.structs.replace(column.profile, day_first=day_first))


def text_column(name: str, raw: RawColumn, gap_texts: tuple[str, ...] = ("",)) -> Column:
    is_gap = pc.is_in(pc.utf8_trim_whitespace(raw.cells), pa.array(gap_texts))
    present = raw.cells.filter(pc.invert(is_gap))
    sample = sample_cells(present, _PROFILED_ROWS)
    profile = Profile("empty", len(raw.cells), gap_texts=gap_texts)
    if sample:
        counts = sorted(Counter(map(category_key, sample)).values(), reverse=True)
        dates = np.mean([bool(_DATE.fullmatch(cell)) for cell in sample[:200]]) > 0.8
        profile = Profile(
            "date" if dates else "text",
            len(raw.cells) - len(present),
            distinct=len(counts),
            all_different=len(counts) > 0.9 * len(sample),
            histogram=tuple(counts[:_BINS]),
            gap_texts=gap_texts,
            day_first=day_comes_first(present) if dates else None,
        )
    return Column(name, raw.cells, None, profile, raw.stored)
