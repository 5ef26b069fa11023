"""Where a run begins."""

import math

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.engine.methods.cmeans import CMeans
from fcm_desktop.engine.rows import Rows


def random_start(kind: str, rows: Rows, method: CMeans, rng: np.random.Generator) -> Floats:
    if kind == "memberships":
        memberships = rng.random((method.clusters, len(rows)))
        return method.from_memberships(rows, memberships / memberships.sum(axis=0))
    return method.prototypes_at(_pick_rows(rows, method, rng, spread=kind == "kmeans++"), rows)


def _pick_rows(rows: Rows, method: CMeans, rng: np.random.Generator, spread: bool) -> Floats:
    """Distinct rows: by greedy k-means++ if `spread`, otherwise all equally likely."""
    tries = 2 + int(math.log(method.clusters)) if spread else 1
    centers = np.empty((method.clusters, rows.width))
    nearest = np.full(len(rows), method.farthest)
    odds = rows.masses
    for index, draws in enumerate(rng.random((method.clusters, tries))):
        cumulative = odds.cumsum()
        picks = cumulative.searchsorted(draws[: tries if index else 1] * cumulative[-1])
        candidates = rows.values[:, picks].T
        costs = np.minimum(rows.rough_distances(candidates), nearest)
        best = (costs @ rows.masses).argmin()
        centers[index], nearest = candidates[best], costs[best]
        odds = rows.masses * (nearest if spread else nearest > 1e-14 * rows.norms)
    return centers
