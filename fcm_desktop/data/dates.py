"""Dates and times as real values: days since 1970, with the time of day as a fraction."""

import re
import warnings
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import AMBIGUOUS_DATE, Notice
from fcm_desktop.data.table import Cells, Column, sample_cells

_DAY = np.timedelta64(1, "D")
_EPOCH = np.datetime64("1970-01-01", "us")
_YEAR_LAST = r"^\s*(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.]\d\d"
_SHORT_YEARS = {
    "19": r"^(\d\d?[-/.]\w+[-/.])([4-9]\d)\b",
    "20": r"^(\d\d?[-/.]\w+[-/.])([0-3]\d)\b",
}
_CLOCK = r"^\d\d?:\d\d"
_ZONE = r"(:\d\d(?:\.\d+)?) ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)$"
_PACKED_DATES = (1900_01_01, 2100_12_31)
_EPOCH_SECONDS = (1e8, 5e9)


def day_comes_first(cells: Cells) -> bool | None:
    """None where no cell tells, as in 03/04/2020. With dots, the day always does."""
    sample = pa.chunked_array([sample_cells(cells)], pa.string())
    if not pc.any(pc.match_substring_regex(sample, _YEAR_LAST)).as_py():
        return None
    for some in (sample, cells):
        parts = pc.extract_regex(pc.unique(some), _YEAR_LAST).drop_null().flatten()
        first, second = (pc.max(part.cast(pa.int8())).as_py() > 12 for part in parts)
        if first or second:
            return bool(first)
    return True if pc.any(pc.match_substring_regex(sample, r"^\d\d?\.")).as_py() else None


def is_packed_date(column: Column) -> bool:
    """Such as 20240131."""
    profile, (low, high) = column.profile, _PACKED_DATES
    if column.values is None or not (
        profile.whole_numbers and low <= profile.low <= profile.high <= high
    ):
        return False
    values = column.values[:5000][~np.isnan(column.values[:5000])]
    months, days = values // 100 % 100, values % 100
    return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())


def is_date(column: Column) -> bool:
    return column.profile.kind == "date" or is_packed_date(column)


def doubts_about(column: Column) -> list[Notice]:
    """For a column whose dates are being used."""
    if column.profile.kind != "date" or column.profile.day_first is not None:
        return []
    for cell in sample_cells(column.cells):
        if (found := re.match(_YEAR_LAST, cell)) and int(found["first"]) != int(found["second"]):
            message = (
                f"No date in {column.name} tells whether the day or the month comes first, so "
                f"{cell} was read with the month first."
            )
            return [AMBIGUOUS_DATE(message, column.name)]
    return []


def days_in(column: Column) -> Floats:
    """NaN in the gaps. Times are those on the clock, whatever zone is written after them."""
    if "days" not in column.derived:
        column.derived["days"] = _days_in(column)
    days: Floats = column.derived["days"]
    return days


def _days_in(column: Column) -> Floats:
    if column.profile.kind == "empty":
        return np.full(len(column.cells), np.nan)
    if column.values is not None and not is_packed_date(column):
        for unit in (1, 1000):
            if (
                _EPOCH_SECONDS[0] < column.profile.low / unit
                and column.profile.high / unit < _EPOCH_SECONDS[1]
            ):
                return column.values / unit / 86400
        raise UserError(
            f"{column.name} holds numbers that are no dates.", "Choose a column of dates."
        )
    if column.values is None:
        with suppress(pa.ArrowInvalid):
            return as_days(column.cells.cast(pa.timestamp("us")).to_numpy())
    return _parsed(column)


def _parsed(column: Column) -> Floats:
    import pandas as pd
    from pandas.tseries.api import guess_datetime_format

    cells = (
        column.cells
        if column.values is None
        else pa.chunked_array([column.values]).cast(pa.string())
    )
    encoded = cells.dictionary_encode().combine_chunks()
    spelled = pc.replace_substring_regex(pc.utf8_trim_whitespace(encoded.dictionary), _ZONE, r"\1")
    for century, pattern in _SHORT_YEARS.items():
        spelled = pc.replace_substring_regex(spelled, pattern, rf"\1{century}\2")
    texts = spelled.to_pandas()
    texts = texts.mask(texts.isin([*column.profile.gap_texts, "nan"]))
    texts = texts.mask(texts.str.contains(_CLOCK, na=False), "1970-01-01 " + texts)
    moments = pd.Series(pd.NaT, texts.index, "datetime64[us]")
    # A column may mix a few forms, such as dates with and without a time.
    while (left := texts[texts.notna() & moments.isna()]).size:
        example = left.iloc[0]
        day_first = bool(column.profile.day_first and re.match(_YEAR_LAST, example))
        with warnings.catch_warnings(action="ignore"):
            form = guess_datetime_format(example, dayfirst=day_first) or "mixed"
            found = pd.to_datetime(left, format=form, dayfirst=day_first, errors="coerce", utc=True)
        if pd.isna(found.iloc[0]):
            row = int((encoded.indices.to_numpy() == left.index[0]).argmax())
            raise UserError(
                f"{column.name} has “{column.text(row)[:40]}” in row {row + 1:,}, which is no "
                "date.",
                "Correct the cell, or name it as a gap code in the import options.",
            )
        moments = moments.fillna(found.dt.tz_localize(None).dt.as_unit("us"))
    return as_days(moments.to_numpy())[encoded.indices.to_numpy()]


def as_days(moments: np.ndarray) -> Floats:
    days: Floats = (moments - _EPOCH) / _DAY
    return days


def as_moments(days: Floats) -> np.ndarray:
    """To the millisecond, which days as floats hold exactly enough."""
    return _EPOCH + np.round(days * 86_400_000).astype("timedelta64[ms]")


def iso_texts(days: Floats) -> pa.Array:
    """With times only if there are any."""
    moments = pa.array(as_moments(days).astype("datetime64[s]"), from_pandas=True)
    has_times = (days % 1 > 0).any()
    return (moments if has_times else moments.cast(pa.date32())).cast(pa.string()).fill_null("")
