"""Repeated and discrete values are no evidence of groups, but real types of respondent are."""

import numpy as np
import pytest

from tests.helpers import analyzed

RANDOM = {
    "ratings": lambda rng, rows, items: rng.integers(1, 6, (rows, items)),
    "skewed ratings": lambda rng, rows, items: 1 + rng.binomial(4, 0.75, (rows, items)),
    "rankings": lambda rng, rows, items: 1 + rng.random((rows, items)).argsort(axis=1),
    "yes or no": lambda rng, rows, items: 1 * (rng.random((rows, items)) < 0.5),
    "rare ticks": lambda rng, rows, items: (
        1 * (rng.random((rows, items)) < rng.uniform(0.05, 0.4, items))
    ),
}


@pytest.mark.parametrize(("rows", "items"), [(800, 3), (1200, 6), (300, 14)])
@pytest.mark.parametrize("kind", RANDOM)
def test_random_answers_are_a_few_slices(kind, rows, items):
    result = analyzed(RANDOM[kind](np.random.default_rng(rows), rows, items))
    assert (result.findings.verdict, result.clusters <= 8) == ("slices", True)


@pytest.mark.parametrize(("types", "items"), [(2, 8), (3, 10), (4, 12), (5, 20), (6, 16)])
@pytest.mark.parametrize("answers", ["ratings", "yes or no"])
def test_planted_types_are_counted(answers, types, items):
    rng = np.random.default_rng(types)
    if answers == "ratings":
        means = rng.choice([1.5, 3, 4.5], (types, items))[np.arange(700) % types]
        table = np.clip(means + rng.normal(0, 0.8, means.shape), 1, 5).round().astype(int)
    else:
        chances = rng.choice([0.1, 0.9], (types, 2 * items))[np.arange(700) % types]
        table = 1 * (rng.random(chances.shape) < chances)
    result = analyzed(table)
    assert (result.clusters, result.findings.verdict != "slices") == (types, True)
