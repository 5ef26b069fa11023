"""The directions along which the clusters lie farthest apart: Fisher's discriminants."""

from typing import NamedTuple

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, centered, principal_axes, spread_indices
from fcm_desktop.data.prepare.components import Components

_JUDGED_ROWS, _JUDGED_CELLS = 3000, 1_000_000
_MOST_WHITENED_COLUMNS = 200
_RIDGE = 0.2  # Of the mean variance within clusters, so that a flat direction cannot win.
_TURNS = 40
_HIDDEN_SHARE = 0.06  # Of the rows, which only these axes show nearest to their own cluster.


class Separating(NamedTuple):
    components: Components
    hidden: bool  # Whether the principal components hide what these show.


def _turned_to_close_pairs(means: Floats, sizes: Floats) -> Floats:
    """Fisher's plane dwells on clusters that are far apart anyway. Turn it to part the close ones.

    `means` are in units of the spread within clusters. Three directions are returned.
    """
    first, second = np.triu_indices(len(means), 1)
    gaps, weights = means[first] - means[second], np.sqrt(sizes[first] * sizes[second])
    plane = np.eye(means.shape[1])[:, :2]
    for step in np.geomspace(0.3, 0.01, _TURNS):
        seen = gaps @ plane
        confusion = weights * np.exp(-np.square(seen).sum(axis=1) / 8)
        slope = gaps.T @ (seen * confusion[:, None])
        slope -= plane @ (plane.T @ slope)
        plane = np.linalg.qr(plane + step * slope / (np.linalg.norm(slope) + 1e-300))[0]
    plane = plane @ principal_axes(centered(means @ plane), 2)[0].T
    return np.vstack([plane.T, principal_axes(centered(means - means @ plane @ plane.T), 1)[0]])


def separating_axes(matrix: Floats, labels: Ints, principal: Components) -> Separating | None:
    """None where a plane shows all the columns anyway."""
    width = matrix.shape[1]
    rows = spread_indices(len(matrix), min(_JUDGED_ROWS, max(_JUDGED_CELLS // width, 200)))
    groups, own = np.unique(labels[rows], return_inverse=True)
    if width < 3 or len(groups) < 2:
        return None
    points, members = centered(matrix[rows]), np.eye(len(groups))[:, own]
    points /= np.abs(points).max() or 1
    sizes = members.sum(axis=1, keepdims=True)
    means = members @ points / sizes
    within, between = points - means[own], means * np.sqrt(sizes)
    if width <= _MOST_WHITENED_COLUMNS:
        variances, turn = np.linalg.eigh(within.T @ within)
        whitening = turn / np.sqrt(np.abs(variances) + _RIDGE * variances.mean() + 1e-12)
        axes = (
            np.linalg.svd(between @ whitening, full_matrices=False)[2][: len(groups) - 1]
            @ whitening.T
        )
        if len(axes) > 2:
            axes = _turned_to_close_pairs(means @ axes.T * np.sqrt(len(rows)), sizes[:, 0]) @ axes
    else:
        axes = np.linalg.svd(between, full_matrices=False)[2]
    # Two clusters part along one line only; the widest spread across it fills the other axes.
    axes = np.vstack([axes[: len(groups) - 1], principal_axes(within, 3)[0]])[:3]
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]

    def shown_apart(plane: Floats) -> float:
        places, middles = points @ plane[:2].T, means @ plane[:2].T
        spread = (places - middles[own]).std(axis=0) + 1e-12
        nearest = np.square((places[:, None] - middles) / spread).sum(axis=2).argmin(axis=1)
        return float(np.mean(nearest == own))

    hidden = shown_apart(axes) > shown_apart(principal.axes) + _HIDDEN_SHARE
    return Separating(Components.along(matrix, principal.mean, axes, np.zeros(len(axes))), hidden)
