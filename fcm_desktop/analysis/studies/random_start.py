"""A fit from a random start, made only to be watched."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fcm_desktop.analysis.result import Result
from fcm_desktop.base.arrays import centered, column_means, spread_indices
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.validity.agreement import adjusted_rand, cross_table, match_clusters

_ROWS, _CELLS = 20_000, 1_000_000
_MOST_ITERATIONS = 80
_TOLERANCE = 1e-3  # Of the spread.
_SAME = 0.9  # Adjusted Rand index.


class RandomStart(NamedTuple):
    path: Result  # The result, but with this fit's history and model.
    outcome: str


def from_a_random_start(result: Result, seed: int) -> RandomStart:
    features, clusters = result.features, result.clusters
    rows = spread_indices(
        len(features.matrix), max(min(_ROWS, _CELLS // features.matrix.shape[1]), 20 * clusters)
    )
    matrix, weights = (
        features.matrix[rows],
        None if features.weights is None else features.weights[rows],
    )
    offsets = centered(matrix)
    distinct = np.unique(offsets, axis=0)
    # Drawn toward one row, so that the centers have a way to go.
    picked = distinct[
        np.random.default_rng(seed).choice(
            len(distinct), clusters, replace=len(distinct) < clusters
        )
    ]
    centers = column_means(matrix) + 0.6 * picked[0] + 0.4 * picked
    tolerance = _TOLERANCE * float(np.sqrt(np.square(offsets).sum(axis=1).mean()))
    settings = result.model.settings.replace(
        textbook=True, tolerance=tolerance, stop_on="centers", max_iterations=_MOST_ITERATIONS
    )
    found = fit(matrix, settings, weights=weights, centers=centers)
    theirs, ours = (
        found.memberships.argmax(axis=1),
        result.placed.memberships[rows, :clusters].argmax(axis=1),
    )
    matched = match_clusters(theirs, ours, clusters, clusters)
    order, scale = (
        [matched[cluster][0] for cluster in range(clusters)],
        len(features.matrix) / len(rows),
    )
    history = tuple(
        step._replace(prototypes=step.prototypes[order], objective=step.objective * scale)
        for step in found.history
    )
    path = replace(
        result,
        model=found.model.at(history[-1].prototypes),
        history=history,
        settings=result.settings.replace(initial_memberships=(), stop_on="centers"),
    )
    same = adjusted_rand(cross_table(theirs, ours, clusters, clusters)) > _SAME
    outcome = (
        "Same clusters from that start"
        if same
        else "That start ended elsewhere; here is the result again"
    )
    return RandomStart(path.with_findings(iterations=found.iterations), outcome)
