"""Suggest what each column is for, as an analyst would, with the reason."""

import re

import numpy as np

from fcm_desktop.data.settings import ColumnUse, Role
from fcm_desktop.data.table import Column, Suggestion, sample_cells

MAX_CATEGORIES = 50
_KEY_WORDS = set("id uuid zip zipcode postcode sku".split())
_NUMBERING_WORDS = set(
    "no nr number num row # case obs account unnamed key index idx code serial phone postal ssn "
    "invoice ticket respondent participant patient subject customer".split()
)
_ORDINARY_ID_ENDING = re.compile(r"(ac|[pl]a|flu|liqu|hum|val|sol|lip|gr|b|cov|o)id$")
_CLASS_WORDS = set(
    "class label cluster group type category region channel target species segment gender "
    "code sex status variety cultivar".split()
)
_COUNT_WORDS = set("count n num number children size age".split())
_TIME_RANGES = {"month": (1, 12), "date": (1800, 1e14), "timestamp": (1e8, 1e19)}
_TIME_RANGES |= dict.fromkeys(("year", "yr", "jahr"), (1800, 2200))
_PLACE_WORDS = set("lat latitude lon long lng longitude easting northing".split())
_SCALES = [
    "strongly disagree|disagree|somewhat disagree|neutral|neither agree nor disagree|"
    "somewhat agree|agree|strongly agree",
    "very dissatisfied|dissatisfied|neutral|satisfied|very satisfied",
    "never|rarely|sometimes|often|usually|very often|always",
    "very low|low|medium|high|very high",
    "very poor|poor|fair|average|good|very good|excellent",
]


def known_order(column: Column) -> tuple[str, ...]:
    """A text column's answers from low to high, if they belong to a familiar scale."""
    if column.profile.kind == "text" and 2 < column.profile.distinct <= 16:
        for scale in (each.split("|") for each in _SCALES):
            ranks = {
                answer: scale.index(answer.lower())
                for answer in column.categories[0]
                if answer.lower() in scale
            }
            if len(ranks) == len(column.categories[0]):
                return tuple(sorted(ranks, key=ranks.__getitem__))
    return ()


def suggest_roles(columns: dict[str, Column]) -> dict[str, Suggestion]:
    found = {name: _on_its_own(column, len(columns) == 1) for name, column in columns.items()}
    open_columns = [columns[name] for name, suggestion in found.items() if suggestion is None]
    in_context = _in_context(open_columns)
    suggestions = {name: found[name] or in_context[name] for name in columns}
    if len(open_columns) < 2:
        for name, column in columns.items():
            if levels := known_order(column):
                use = ColumnUse(role="feature", levels=levels)
                suggestions[name] = Suggestion(use, "answers on a scale")
    return suggestions


def _suggest(role: Role, reason: str) -> Suggestion:
    return Suggestion(ColumnUse(role=role), reason)


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return re.findall(r"[^\W\d_][^\W_]*|#", spaced) or [""]


def _on_its_own(column: Column, only: bool) -> Suggestion | None:
    """What a column shows without the others; None for numbers that may be measurements."""
    profile, rows = column.profile, len(column.cells)
    if profile.kind == "empty":
        return _suggest("ignored", "empty")
    if profile.kind == "date":
        return _suggest("description", "dates or times")
    if profile.kind == "text":
        if profile.all_different and profile.gaps < rows / 2:
            return _suggest("label", "names the rows")
        return _suggest("description", "text")
    if profile.low == profile.high:
        return _suggest("ignored", "the same in every row")
    if profile.gaps > rows / 2:
        return _suggest("ignored", "mostly empty")
    return _whole_numbers(column) if profile.whole_numbers and not only else None


def _whole_numbers(column: Column) -> Suggestion | None:
    assert column.values is not None
    profile, words, rows = column.profile, _words(column.name), len(column.cells)
    key_role: Role = "label" if profile.all_different else "description"
    # A name counts only if it is short, and if the values bear it out.
    last = words[-1] if len(words) <= 2 else ""
    same_length = len(f"{profile.low:.0f}") == len(f"{profile.high:.0f}")
    compact = profile.high - profile.low < 3 * profile.distinct
    glued = re.search(r"id$|nummer$", last) and not _ORDINARY_ID_ENDING.search(last)
    numbered = last in _NUMBERING_WORDS and column.name != "NO"  # NO is nitric oxide.
    many = profile.distinct > min(0.3 * rows, 1000) and (
        profile.all_different or same_length or compact
    )
    if words[0] == "id" or words[-1] in _KEY_WORDS or glued or (numbered and many):
        return _suggest(key_role, "a key, by its name")
    if any(re.fullmatch(r"0\d+", cell) for cell in sample_cells(column.cells, 40)):
        return _suggest(key_role, "codes with leading zeros")
    for low, high in (_TIME_RANGES[word] for word in (words[0], last) if word in _TIME_RANGES):
        if low <= profile.low and profile.high <= high:
            return _suggest("description", "dates or times")
    if (
        last in _CLASS_WORDS
        and profile.distinct <= 200
        and (compact or profile.distinct < rows / 10)
    ):
        return _suggest("description", "category codes")
    if profile.all_different:
        steps = np.diff(column.values[:5000])
        dense = profile.high - profile.low < 1.1 * rows
        if (rows >= 5 and (steps == 1).mean() > 0.8) or (rows >= 20 and dense):
            return _suggest("label", "a running number")
        if rows >= 20 and profile.low >= 1e7 and same_length and abs(profile.skew) < 0.5:
            return _suggest("label", "long unique numbers, like a key")
    return None


def _in_context(columns: list[Column]) -> dict[str, Suggestion]:
    suggestions = {column.name: _suggest("feature", "measurements") for column in columns}
    small = [column for column in columns if _has_few_values(column) and not _is_count(column)]
    answers = [column for column in small if column.profile.high - column.profile.low >= 2]
    if len(answers) >= 3 and len(answers) >= 0.6 * len(columns):
        tops = [column.profile.high for column in answers]
        one_scale = 4 <= max(tops) <= 7 and tops.count(max(tops)) >= 3
        for column in columns:
            if column in answers:
                suggestions[column.name] = _suggest("feature", "answers on a scale")
            elif one_scale and not (_has_few_values(column) and column.profile.high == max(tops)):
                suggestions[column.name] = _suggest("description", "not on the answers' scale")
    elif len(small) <= 5 and sum(not _has_few_values(column) for column in columns) >= 2:
        for column in small:
            suggestions[column.name] = _suggest("description", "few whole values, like codes")
    places = [column for column in columns if _is_place(column)]
    if len(places) == 2 and len(columns) >= 4:
        suggestions |= {each.name: _suggest("coordinate", "a place on a map") for each in places}
    return suggestions


def _has_few_values(column: Column) -> bool:
    profile = column.profile
    compact = profile.high - profile.low < profile.distinct + 2
    in_range = profile.low >= 0 and profile.high <= 10
    return profile.whole_numbers and compact and in_range and len(column.cells) >= 20


def _is_count(column: Column) -> bool:
    """By a word such as "number", or a plural such as "bedrooms"."""
    words = _words(column.name)
    plural = len(words) <= 2 and re.search(r"[^su]s$", words[-1])
    return bool(plural or _COUNT_WORDS.intersection(words))


def _is_place(column: Column) -> bool:
    profile, words = column.profile, _words(column.name)
    far_from_origin = profile.low > max(1000, 2 * (profile.high - profile.low))
    return (words[0] in _PLACE_WORDS and len(words) == 1) or (
        words in (["x"], ["y"]) and far_from_origin
    )
