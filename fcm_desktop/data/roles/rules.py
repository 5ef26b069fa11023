"""What a column of numbers is when it is no measurement. The first rule that applies decides."""

import re
from collections.abc import Callable

import numpy as np

from fcm_desktop.data.dates import is_packed_date
from fcm_desktop.data.roles.evidence import Evidence, suggest
from fcm_desktop.data.table import About, Column, Suggestion, sample_cells
from fcm_desktop.data.words import words

_ROWS_FOR_A_PATTERN = 20
_MOST_STEPS = 0.9  # The share of steps that must follow a pattern.
_EVEN_WITHIN = 0.15
_MOST_CLASSES = 200
_FEW_CLASSES = 12
_LONG_NUMBER = 1e7
_ORDINARY_ID_ENDING = re.compile(r"(ac|[pl]a|flu|liqu|hum|val|sol|lip|gr|b|cov|o|m|rap|k)id$")
# The lowest and highest value of each part, and a value that a whole cycle of it reaches.
_DATE_PARTS = {
    "quarter": (0, 4, 4),
    "month": (0, 12, 11),
    "week": (0, 53, 52),
    "weekday": (0, 7, 0),
    "day": (0, 31, 30),
    "day_of_year": (0, 366, 0),
    "hour": (0, 24, 23),
    "minute": (0, 60, 59),
}
_YEARS = (1500, 2200)
_DATES = suggest("description", "dates or times")


def _key(column: Evidence, reason: str) -> Suggestion:
    return suggest("label" if column.profile.all_different else "description", reason)


def key_by_name(column: Evidence) -> Suggestion | None:
    profile, first, last = column.profile, column.words[0], column.words[-1]
    if not profile.whole_numbers:
        return None
    # A word may end in "id" by chance, and a key is not 0 in most rows as a count can be.
    glued = (
        re.search("id$", last)
        and not _ORDINARY_ID_ENDING.search(last)
        and np.median(column.run) != 0
    )
    if {first, last} & words("names", "key") or (glued and len(column.words) <= 2):
        return _key(column, "a key, by its name")
    if column.says_quantity or "of" in column.words:
        return None
    if (
        column.has_word("postal")
        or column.ends_in("code")
        or first in words("names", "code") - {"cd"}
    ):
        return _key(column, "codes, by their name")
    same_length = len(f"{profile.low:.0f}") == len(f"{profile.high:.0f}")
    many = profile.distinct > min(0.3 * column.rows, 1000)
    like_keys = many and (
        column.name.isalpha()
        or profile.all_different
        or same_length
        or column.span < 3 * profile.distinct
    )
    # "Store no" numbers stores, where "Visit no" counts up to a handful.
    spelled_out = last in ("number", "nummer")
    of_things = len(column.words) > 1 and (
        spelled_out or (column.ends_in("counting") and profile.high > 30)
    )
    numbered = len(column.words) <= 3 and column.ends_in("numbering") and column.name != "NO"
    return _key(column, "a key, by its name") if numbered and (like_keys or of_things) else None


def leading_zeros(column: Evidence) -> Suggestion | None:
    padded = column.profile.whole_numbers and any(
        re.fullmatch(r"0\d+", cell) for cell in sample_cells(column.column.cells, 40)
    )
    return _key(column, "codes with leading zeros") if padded else None


def year(column: Evidence) -> Suggestion | None:
    if not column.profile.whole_numbers:
        return None
    named = not words("date_parts", "year").isdisjoint(column.words)
    inside = (column.run >= _YEARS[0]) & (column.run <= _YEARS[1])
    if inside.sum() > _MOST_STEPS * len(inside):
        in_order = len(column.changes) > 2 and (np.abs(column.changes) == 1).mean() > _MOST_STEPS
        return _DATES if in_order or (named and np.ptp(column.run[inside]) < 400) else None
    last = column.words[-1] in words("date_parts", "year") and not column.says_quantity
    short = column.is_dense and (len(column.words) == 1 or column.profile.low > 30)
    return _DATES if last and short else None


def date_part(column: Evidence) -> Suggestion | None:
    if column.says_quantity or not column.profile.whole_numbers:
        return None
    whole = "".join(column.words)
    for part, (low, high, reached) in _DATE_PARTS.items():
        names = words("date_parts", part)
        if names.isdisjoint([whole, *column.words]) or not column.lies_within(low, high):
            continue
        # "Cigarettes a day" could stay under 31 too, but would not fill the month evenly.
        fills = column.profile.high >= reached and abs(column.profile.skew) < 0.7
        if whole in names or (fills and len(column.words) <= 3):
            return _DATES
    return None


def date_as_number(column: Evidence) -> Suggestion | None:
    """20240131, or seconds since 1970."""
    if is_packed_date(column.column):
        return _DATES
    stamped = {"date", "timestamp", "datetime", "time", "epoch"} & {
        column.words[0],
        column.words[-1],
    }
    return _DATES if stamped and column.profile.low > 1e8 else None


def running_number(column: Evidence) -> Suggestion | None:
    profile, rows = column.profile, column.rows
    if not profile.whole_numbers or len(column.steps) < 4:
        return None
    ranks = profile.low <= 1 and profile.high > rows / 2 and profile.distinct > _FEW_CLASSES
    if ranks and column.has_word("rank"):
        return suggest("description", "a ranking of the rows")
    if not profile.all_different:
        return None
    if (column.steps == 1).mean() > 0.8 or (
        rows >= _ROWS_FOR_A_PATTERN and column.span < 1.1 * rows
    ):
        return suggest("label", "a running number")
    return None


def axis(column: Evidence) -> Suggestion | None:
    """Depth or time: it runs one way, and either its name or its even steps say so."""
    steps = column.steps
    one_way = max(np.count_nonzero(steps > 0), np.count_nonzero(steps < 0))
    if len(steps) < _ROWS_FOR_A_PATTERN / 2 or one_way <= _MOST_STEPS * len(steps):
        return None
    usual = np.median(steps)
    # Calendar steps are only nearly even, which in a short table a trend can be too.
    within = _EVEN_WITHIN if len(steps) > 100 else 1e-3
    even = (np.abs(steps / usual - 1) < within).mean() > _MOST_STEPS
    named = column.has_word("axis") and (column.place < 4 or "depth" in column.words)
    if column.profile.whole_numbers and usual == 1 and not named:
        return None
    return suggest("axis", "runs along the table") if even or named else None


def counter(column: Evidence) -> Suggestion | None:
    """It counts up in equal steps and perhaps starts again, each value as often as the others."""
    changes = column.changes
    if not column.profile.whole_numbers or len(changes) < _FEW_CLASSES or column.says_quantity:
        return None
    counts = np.unique(column.run, return_counts=True)[1]
    equally_often = (np.abs(counts - np.median(counts)) <= 0.1 * np.median(counts) + 1).mean() > 0.7
    step = np.median(changes)
    restarts = (changes < 0) & (column.run[1:][column.steps != 0] == column.run.min())
    counts_up = step > 0 and ((changes == step) | restarts).mean() > 0.95 and restarts.mean() < 0.3
    if counts_up and equally_often:
        return suggest("description", "counts up, like a date or a numbering")
    return None


def unnamed_key(column: Evidence) -> Suggestion | None:
    profile = column.profile
    if not profile.whole_numbers or column.rows < _ROWS_FOR_A_PATTERN or column.says_quantity:
        return None
    same_length = len(f"{profile.low:.0f}") == len(f"{profile.high:.0f}")
    if (
        profile.all_different
        and profile.low >= _LONG_NUMBER
        and same_length
        and abs(profile.skew) < 0.5
    ):
        return suggest("label", "long unique numbers, like a key")
    nearly_unique = len(np.unique(column.run)) > 0.85 * len(column.run)
    ascending = (column.steps > 0).all() and len(column.run) > 2 * _ROWS_FOR_A_PATTERN
    if column.place == 0 and (
        ascending or (column.is_unnamed and nearly_unique and profile.low > 9999)
    ):
        return _key(column, "unique numbers in the first column, like a key")
    return None


def class_code(column: Evidence) -> Suggestion | None:
    profile, is_last = column.profile, column.place == column.width - 1
    if not profile.whole_numbers or column.says_quantity or profile.distinct > _MOST_CLASSES:
        return None
    few = profile.distinct <= _FEW_CLASSES and column.rows >= _ROWS_FOR_A_PATTERN
    named = column.ends_in("class") and (len(column.words) <= 2 or few)
    repeats = profile.distinct < column.rows / (2 if len(column.words) == 1 else 10)
    if named and (column.is_dense or repeats):
        return suggest("description", "category codes")
    if few and is_last and len(column.words) == 1 and column.ends_in("outcome"):
        return suggest("description", "an outcome, by its name")
    return None


def holds_codes(column: Column) -> bool:
    """Whether its numbers name things, so that their mean says nothing."""
    evidence = Evidence(column, About(), 1, 3)
    return (
        any(rule(evidence) for rule in (key_by_name, date_as_number, leading_zeros, class_code))
        and not evidence.is_two_valued
    )


RULES: tuple[Callable[[Evidence], Suggestion | None], ...] = (
    key_by_name,
    year,
    date_part,
    date_as_number,
    leading_zeros,
    axis,
    running_number,
    counter,
    unnamed_key,
    class_code,
)
