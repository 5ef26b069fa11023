"""Find rows that add up other rows, wherever they stand.

A real row must never be set aside, so a name alone is not enough and a sum must be no accident.
"""

import numpy as np
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints, Mask
from fcm_desktop.data.table import Column
from fcm_desktop.data.words import words

_MOST_COLUMNS = 60
_MOST_SEARCHED_ROWS = 100_000  # Longer tables are records, with at most a total at an end.
_MOST_SUSPECTS = 2000
_ROUNDING = 1e-3
_NEAR_MISS = 0.25
_FEWEST_PARTS = 3
_PROVED_SHARE = 0.25  # Of the rows named like totals, or of all rows, as parts of some sum.
# Digits that must agree. Each cuts the odds of an accident tenfold.
_DIGITS_IF_NAMED, _DIGITS_FOR_ALL_ROWS, _DIGITS_UNNAMED = 1.5, 3.5, 9
_FEWEST_COUNTRIES = 20
_LONGEST_LABEL = 70  # Longer cells are remarks.


def total_rows(columns: list[Column]) -> Mask:
    count = len(columns[0].cells)
    found = np.zeros(count, bool)
    numbers = [each.values for each in columns if each.values is not None][:_MOST_COLUMNS]
    if not numbers or count <= _FEWEST_PARTS:
        return found
    if count > _MOST_SEARCHED_ROWS:
        for row in (0, -1):
            found[row] = _is_sum_of_all(numbers, row)
        return found
    texts = [each for each in columns if each.is_text][:3]
    matrix = np.nan_to_num(np.column_stack(numbers))
    matrix[np.abs(matrix) > 1e100] = 0
    named = _named(texts, r"(?i)(^|\PL)(" + "|".join(words("layout", "total")) + r")(\PL|$)", count)
    _mark_named_subtotals(matrix, named, found)
    if texts:
        _mark_unnamed_subtotals(matrix, found)
    _mark_grand_total(matrix, named, found)
    return found | _labeled_alike(texts, named, found) | _groups_of_countries(texts, matrix)


def _labeled_alike(texts: list[Column], named: Mask, found: Mask) -> Mask:
    """A label that has proved to mark sums marks them all, also those of a single row."""
    alike = np.zeros(len(found), bool)
    for column in texts if (named & found).sum() > 1 else ():
        codes = column.spellings[1]
        proved = np.bincount(codes[named & found] + 1, minlength=codes.max() + 2)
        carried = np.bincount(codes + 1)
        alike |= ((proved > 1) & (proved >= carried / 2))[codes + 1]
    return alike & named


def _named(texts: list[Column], pattern: str, count: int) -> Mask:
    matches = [
        pc.match_substring_regex(each.cells, pattern).to_numpy()
        & (pc.utf8_length(each.cells).to_numpy() <= _LONGEST_LABEL)
        for each in texts
    ]
    return np.any([np.zeros(count, bool), *(each for each in matches if each.mean() < 0.4)], axis=0)


def _is_sum_of_all(numbers: list[Floats], row: int) -> bool:
    return len(numbers) > 1 and all(
        each[row] > 0 and np.isclose(2 * each[row], np.nansum(each), rtol=1e-6, atol=0)
        for each in numbers
    )


def _agreeing_digits(row: Floats, parts: Floats) -> float:
    """Over the columns in which `row` is the sum of several parts."""
    several = np.count_nonzero(parts, axis=0) >= 2
    several &= parts.min(axis=0, initial=0) > -np.abs(row)  # Else the sum is near 0 by design.
    errors = np.abs(row - parts.sum(axis=0)) / np.maximum(np.abs(row), 1e-200)
    agreeing = np.flatnonzero(several & (row != 0) & (errors <= _ROUNDING))
    # A sum is exact, and a rate is far off. Near misses are like columns that agree by accident.
    near_misses = np.count_nonzero(several & (errors > _ROUNDING) & (errors < _NEAR_MISS))
    if len(agreeing) <= near_misses:
        return 0
    # Columns that are multiples of each other agree together, so they count once.
    shares = (parts[:50, agreeing] / row[agreeing]).round(4)
    kept = agreeing[np.unique(shares, axis=1, return_index=True)[1]]
    written = [len(f"{abs(each):.9e}"[:11].replace(".", "").strip("0")) for each in row[kept]]
    digits = np.minimum(written, -np.log10(errors[kept] + 1e-12)) - 0.5
    # The more columns there are, the likelier some agree by accident.
    return float(digits.sum() - np.log10(len(row)) * (len(kept) - 1) / 2)


def _mark_named_subtotals(matrix: Floats, named: Mask, found: Mask) -> None:
    """Each against the rows up to the previous such row, or down to the next."""
    rows = np.flatnonzero(named)[:_MOST_SUSPECTS].tolist()
    digits = np.zeros(len(matrix))
    for before, row, after in zip([-1, *rows], rows, [*rows[1:], len(matrix)], strict=False):
        sides = matrix[before + 1 : row], matrix[row + 1 : after]
        digits[row] = max(_agreeing_digits(matrix[row], parts) for parts in sides)
    proved = np.count_nonzero(digits >= _DIGITS_IF_NAMED) >= _PROVED_SHARE * len(rows)
    found |= digits >= (_DIGITS_IF_NAMED if proved else _DIGITS_UNNAMED)


def _mark_unnamed_subtotals(matrix: Floats, found: Mask) -> None:
    """Such as a state above its counties. Running sums find the candidates."""
    amounts = np.flatnonzero((matrix >= 0).all(axis=0))
    if len(amounts) < 2:
        return
    leading = amounts[np.argsort(-matrix[:, amounts].max(axis=0))[:2]]
    needed = _DIGITS_UNNAMED + max(np.log10(len(matrix) / 100), 0)  # Each row is another chance.
    for order in (slice(None), slice(None, None, -1)):
        rows, sums, summed = matrix[order], np.zeros_like(found), np.zeros_like(found)
        for column in leading:
            for start, row in _runs_that_sum(rows[:, column])[:_MOST_SUSPECTS]:
                if _agreeing_digits(rows[row], rows[start:row]) >= needed:
                    sums[row] = summed[start:row] = True
        # Subtotals run through a table. A stray few are small counts that happen to add up.
        if summed.mean() >= _PROVED_SHARE:
            found[order] |= sums


def _runs_that_sum(values: Floats) -> Ints:
    """Pairs of a start and a row, where the row equals the sum of those from the start up to it."""
    before = np.concatenate([[0], np.cumsum(values)[:-1]])
    slack = 1e-12 * before[-1] + _ROUNDING / 20 * values
    starts = np.minimum(before.searchsorted(before - values - slack), len(values) - 1)
    fits = np.abs(before[starts] - (before - values)) <= slack
    rows = np.flatnonzero(fits & (values > 0) & (np.arange(len(values)) - starts >= _FEWEST_PARTS))
    return np.column_stack([starts[rows], rows])


def _mark_grand_total(matrix: Floats, named: Mask, found: Mask) -> None:
    """It is half of its column, once the subtotals are gone."""
    rest = np.flatnonzero(~found)
    remaining = matrix[rest]
    sums = remaining.sum(axis=0)
    for row in np.unique(rest[np.abs(remaining).argmax(axis=0)]):
        if not np.isclose(sums, 2 * matrix[row], rtol=_ROUNDING, atol=0).any():
            continue
        parts = matrix[rest[rest != row]]
        needed = _DIGITS_IF_NAMED if named[row] else _DIGITS_FOR_ALL_ROWS
        if (
            len(parts) >= (2 if named[row] else 5)
            and _agreeing_digits(matrix[row], parts) >= needed
        ):
            found[row] = True
            return


def _groups_of_countries(texts: list[Column], matrix: Floats) -> Mask:
    """By name, if they also tower over the other rows, as sums do and rates do not."""
    pattern = r"(?i)(^|\PL)(" + "|".join(words("layout", "aggregate")) + r")(\PL|$)"
    named = _named([each for each in texts if each.profile.all_different], pattern, len(matrix))
    if not named.any() or (~named).sum() < _FEWEST_COUNTRIES:
        return np.zeros(len(matrix), bool)
    towers = matrix[named] > np.maximum(
        np.quantile(matrix[~named], 0.9, axis=0), 5 * np.median(matrix[~named], axis=0)
    )
    return named & bool(towers.sum() > 0.6 * np.count_nonzero(matrix[named]) and named.sum() > 1)
