"""Silhouettes on hard labels. Only a sample ever has all its distances in memory."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, centered, spread_indices
from fcm_desktop.base.parallel import map_blocks, scratch
from fcm_desktop.engine.rows import Shares
from fcm_desktop.engine.settings import FitSettings

EXACT_ROWS = 10_000
SAMPLE_ROWS = 4000
_SHARED_ROWS = 2000
_MOST_PRODUCTS = 5e9


@dataclass(frozen=True)
class Silhouettes:
    rows: Ints
    values: Floats
    sampled: bool

    @property
    def mean(self) -> float:
        return float(self.values.mean()) if len(self.values) else 0.0


def silhouettes(matrix: Floats, labels: Ints, settings: FitSettings) -> Silhouettes:
    """Of the rows that are not noise; of a sample where there are too many."""
    eligible = (labels < settings.clusters).nonzero()[0]
    most = _affordable(EXACT_ROWS, matrix)
    size = len(eligible) if len(eligible) <= most else min(most, SAMPLE_ROWS)
    # Sorted by cluster, so that a sample takes its share of each.
    rows = eligible[labels[eligible].argsort(kind="stable")[spread_indices(len(eligible), size)]]
    _, starts, own = np.unique(labels[rows], return_index=True, return_inverse=True)
    if len(starts) < 2:
        return Silhouettes(rows, np.zeros(size), size < len(eligible))
    distances_from = _measure(matrix[rows], settings.column_shares)
    sums = map_blocks(
        lambda part: np.add.reduceat(distances_from(part), starts, axis=1), size, size
    )
    return Silhouettes(rows, _widths(np.concatenate(sums), own), size < len(eligible))


class SharedDistances:
    """The distances within one sample, measured once for the silhouettes of many partitions."""

    def __init__(self, matrix: Floats, shares: Shares) -> None:
        self._rows = spread_indices(len(matrix), _affordable(_SHARED_ROWS, matrix))
        points, size = matrix[self._rows], len(self._rows)
        # Silhouettes have no unit, and this one keeps any table within single precision.
        distances_from = _measure(points / (np.abs(centered(points)).max() or 1), shares)
        self._distances = np.empty((size, size), np.float32)
        map_blocks(lambda part: np.copyto(self._distances[part], distances_from(part)), size, size)

    def silhouettes(self, labels: Ints, clusters: int) -> Silhouettes:
        """`labels` are those of the whole matrix."""
        sampled, labels = len(self._rows) < len(labels), labels[self._rows]
        eligible = labels < clusters
        present, own = np.unique(labels[eligible], return_inverse=True)
        if len(present) < 2:
            return Silhouettes(self._rows[eligible], np.zeros(len(own)), sampled)
        members, size = (labels[:, None] == present).astype(np.float32), len(labels)
        sums = np.concatenate(map_blocks(lambda part: self._distances[part] @ members, size, size))
        return Silhouettes(
            self._rows[eligible], _widths(sums[eligible].astype(float), own), sampled
        )


def _affordable(rows: int, matrix: Floats) -> int:
    return min(rows, int((_MOST_PRODUCTS / matrix.shape[1]) ** 0.5))


def _widths(sums: Floats, own: Ints) -> Floats:
    """From each row's summed distance to each cluster, and its own cluster."""
    sizes, each = np.bincount(own), np.arange(len(own))
    within = sums[each, own] / np.maximum(sizes[own] - 1, 1)
    sums[each, own] = np.inf
    between = (sums / sizes).min(axis=1)
    scale, widths = np.maximum(within, between), np.zeros(len(own))
    np.divide(between - within, scale, out=widths, where=(sizes[own] > 1) & (scale > 0))
    return widths


def _measure(points: Floats, shares: Shares) -> Callable[[slice], Floats]:
    """For a block of points, their distances to all, in a scratch buffer. Gaps are left out."""
    gaps, points = np.isnan(points), centered(points)
    complete = not gaps.any()
    if complete:
        squares = np.einsum("ij,ij->i", points, points)[:, None]
        present = np.ones_like(squares)
    else:
        squares, present = points * points, (~gaps).astype(float)
    right = np.hstack([points, present, squares]).T
    parts = np.array(shares or [1] * points.shape[1])

    def distances_from(part: slice) -> Floats:
        distances = scratch("distances", part.stop - part.start, len(points))
        left = np.hstack([-2 * points[part], squares[part], present[part]])
        np.matmul(left, right, out=distances)
        if not complete:
            distances *= parts.sum() / np.maximum(present[part] * parts @ present.T, 1)
        np.fill_diagonal(distances[:, part], 0)
        return np.sqrt(np.abs(distances, out=distances), out=distances)

    return distances_from
