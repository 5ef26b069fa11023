"""What columns of numbers are, given the others. Each rule sees those that are still undecided."""

import re
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from fcm_desktop.data.roles.evidence import Evidence, suggest
from fcm_desktop.data.table import Suggestion
from fcm_desktop.data.words import words

Found = dict[str, Suggestion]

_FEWEST_IN_A_BLOCK = 4
_LARGE_BLOCK, _LARGE_BLOCK_SHARE = 12, 0.8
_FEWEST_JUDGED_ROWS = 20
_COMPARED_ROWS = 5000
_MOST_COMPARED_COLUMNS = 20


def _all(columns: list[Evidence], suggestion: Suggestion) -> Found:
    return {each.name: suggestion for each in columns}


def coordinates(undecided: list[Evidence], everything: list[Evidence]) -> Found:
    """Places are left out only if something else can be clustered."""
    # A grid's coordinates may step evenly, and so have been taken for an axis.
    numbers = [
        each for each in everything if each.profile.low < each.profile.high and not each.about.role
    ]

    def named(kind: str, reach: float = np.inf) -> list[Evidence]:
        return [each for each in numbers if each.has_word(kind) and each.lies_within(-reach, reach)]

    def lettered(letter: str) -> dict[frozenset[str], Evidence]:
        """By the other words of the name."""
        others = {
            frozenset(each.words) - {letter}: each for each in numbers if letter in each.words
        }
        return {rest: each for rest, each in others.items() if rest <= words("names", "map")}

    places = []
    for across, up in (
        (named("longitude", 360), named("latitude", 90)),
        (named("easting"), named("northing")),
    ):
        if across and up:
            places += across + up
    x, y, z = map(lettered, "xyz")
    for rest in x.keys() & y.keys():
        far = all(each.profile.low > max(1000, 2 * each.span) for each in (x[rest], y[rest]))
        if far or (rest not in z and (rest or len(undecided) >= 5)):
            places += [x[rest], y[rest]]
    return (
        _all(places, suggest("coordinate", "a place on a map"))
        if set(undecided) - set(places)
        else {}
    )


def annotations(undecided: list[Evidence], everything: list[Evidence]) -> Found:
    """In a table of genes or proteins, only the samples are clustered."""
    if not any(each.has_word("molecule") and each.column.is_text for each in everything):
        return {}
    samples = [each for each in undecided if not each.has_word("annotation")]
    blocks = _blocks(samples)
    if (
        len(undecided) - len(samples) >= 3 and blocks
    ):  # A search engine's table, with several blocks.
        samples = max(blocks, key=lambda block: (block[0].has_word("preferred_block"), len(block)))
    if len(samples) < _FEWEST_IN_A_BLOCK:
        return {}
    others = list(set(undecided) - set(samples))
    return _all(others, suggest("description", "an annotation beside the samples"))


def _blocks(columns: list[Evidence]) -> list[list[Evidence]]:
    """Columns whose names differ only in their ends, such as "Intensity t1" and "Intensity t2"."""
    by_stem = defaultdict(list)
    for each in columns:
        by_stem[re.sub(r"\s\S*$|[\d._-]+$", "", each.name, count=1)].append(each)
    return [block for block in by_stem.values() if len(block) >= _FEWEST_IN_A_BLOCK]


def beside_a_series(undecided: list[Evidence], everything: list[Evidence]) -> Found:
    """A few columns beside a long numbered series, such as a spectrum or the hours of a day."""
    by_pattern = defaultdict(list)
    for each in undecided:
        by_pattern[re.sub(r"\d+([.,]\d+)?", "#", each.name)].append(each)
    series = max(by_pattern.values(), key=len, default=[])
    if len(series) < max(_LARGE_BLOCK, _LARGE_BLOCK_SHARE * len(undecided)):
        return {}
    others = [each for alike in by_pattern.values() if alike is not series for each in alike]
    low, high = min(each.profile.low for each in series), max(each.profile.high for each in series)
    unlike = [each for each in others if each.is_small or not each.lies_within(low, high)]
    return _all(unlike, suggest("description", "unlike the series beside it"))


def codes_of_a_text(undecided: list[Evidence], everything: list[Evidence]) -> Found:
    """1, 2, 3, ... for the values of another column, or any number that opens a row of it."""
    texts = [each for each in everything if each.column.is_text][:_MOST_COMPARED_COLUMNS]
    found = {}
    for each in undecided:
        distinct = each.profile.distinct
        numbers_them = each.is_dense and distinct <= each.rows / 3 and each.profile.low <= 1
        opens = each.place == 0 and each.profile.whole_numbers and not each.says_quantity
        partners = (
            texts
            if numbers_them
            else [t for t in texts if opens and t.place == 1 and each.rows >= _FEWEST_JUDGED_ROWS]
        )
        for text in (
            t
            for t in partners
            if distinct >= 5 and abs(t.profile.distinct - distinct) <= 0.05 * distinct
        ):
            cells = (column.column.cells[:_COMPARED_ROWS].to_pylist() for column in (each, text))
            if len(set(zip(*cells, strict=True))) <= 1.05 * len(np.unique(each.run)):
                found[each.name] = suggest("description", f"a number for each {text.name}")
    return found


def codes_beside_measurements(undecided: list[Evidence], everything: list[Evidence]) -> Found:
    """Small whole numbers are counts or ratings, unless something marks them as codes."""
    flags = [each for each in undecided if each.is_two_valued and not each.says_quantity]
    found = {}
    if not undecided or undecided[0].rows < _FEWEST_JUDGED_ROWS:
        return {}
    if len(flags) < len(undecided) / 2 and len(undecided) - len(flags) >= 2:
        found = _all(flags, suggest("description", "two values, like yes and no"))
    few = [each for each in undecided if each.profile.whole_numbers and each.profile.distinct <= 12]
    if len(undecided) - len(few) < max(2, len(few) - len(flags)):
        return found
    for each in (each for each in few if not each.says_quantity and each not in flags):
        at_an_end = each.is_unnamed and each.place in (0, 1, each.width - 1) and each.is_dense
        in_blocks = len(each.changes) == len(np.unique(each.run)) - 1 and each.is_small
        if at_an_end or in_blocks or (each.profile.low, each.profile.high) == (1, 3):
            found[each.name] = suggest("description", "few whole values, like codes")
    return found


CONTEXT_RULES: tuple[Callable[[list[Evidence], list[Evidence]], Found], ...] = (
    coordinates,
    annotations,
    codes_of_a_text,
    beside_a_series,
)
