"""Silhouettes on hard labels, in blocks, so that no n x n matrix is ever built."""

from dataclasses import dataclass

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, column_means, spread_indices
from fcm_desktop.base.parallel import map_blocks, scratch
from fcm_desktop.engine.rows import Shares
from fcm_desktop.engine.settings import FitSettings

EXACT_ROWS = 10_000
SAMPLE_ROWS = 4000
_MOST_PRODUCTS = 5e9


@dataclass(frozen=True)
class Silhouettes:
    rows: Ints
    values: Floats
    sampled: bool

    @property
    def mean(self) -> float:
        return float(self.values.mean()) if len(self.values) else 0.0


def silhouettes(
    matrix: Floats, labels: Ints, settings: FitSettings, most: int = EXACT_ROWS
) -> Silhouettes:
    """Of the rows that are not noise; of a sample where there are over `most`."""
    eligible = (labels < settings.clusters).nonzero()[0]
    most = min(most, int((_MOST_PRODUCTS / matrix.shape[1]) ** 0.5))
    size = len(eligible) if len(eligible) <= most else min(most, SAMPLE_ROWS)
    # Sorted by cluster, so that a sample takes its share of each.
    rows = eligible[labels[eligible].argsort(kind="stable")[spread_indices(len(eligible), size)]]
    _, starts, own, sizes = np.unique(
        labels[rows], return_index=True, return_inverse=True, return_counts=True
    )
    values = np.zeros(size)
    if len(sizes) > 1:
        sums, each = _distance_sums(matrix[rows], starts, settings.column_shares), np.arange(size)
        within = sums[each, own] / np.maximum(sizes[own] - 1, 1)
        sums[each, own] = np.inf
        between = (sums / sizes).min(axis=1)
        scale = np.maximum(within, between)
        np.divide(between - within, scale, out=values, where=(sizes[own] > 1) & (scale > 0))
    return Silhouettes(rows, values, size < len(eligible))


def _distance_sums(points: Floats, starts: Ints, shares: Shares) -> Floats:
    """Each point's summed distance to each run of points. Gaps give partial distances."""
    present = (~np.isnan(points)).astype(float)
    points = np.nan_to_num(points - column_means(points))
    squares, complete = points * points, present.all()
    if complete:
        squares, present = squares.sum(axis=1, keepdims=True), present[:, :1]
    left = np.hstack([-2 * points, squares, present])
    right = np.hstack([points, present, squares]).T.copy()

    parts = np.array(shares or [1] * points.shape[1])

    def sum_block(part: slice) -> Floats:
        distances = scratch("distances", part.stop - part.start, len(points))
        np.matmul(left[part], right, out=distances)
        if not complete:
            distances *= parts.sum() / np.maximum(present[part] * parts @ present.T, 1)
        np.fill_diagonal(distances[:, part], 0)
        np.sqrt(np.abs(distances, out=distances), out=distances)
        return np.add.reduceat(distances, starts, axis=1)

    return np.concatenate(map_blocks(sum_block, len(points), len(points)))
