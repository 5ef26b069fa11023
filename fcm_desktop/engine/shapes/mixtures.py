"""Gaussian mixtures on a small sample: the search for ellipses that Gath-Geva then follows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.engine.frame import Frame

_MOST_STEPS = 50
_SETTLED = 3e-4  # In log-likelihood per row.
_RIDGE = 1e-5  # Of the overall covariance.
_SPLITS_TRIED = 2


class Mixture(NamedTuple):
    """Figures are per row, and higher is better."""

    labels: Ints
    certainty: Floats  # The probability of each row's label.
    clusters: int
    shared: bool
    likelihood: float
    bic: float
    icl: float  # Less than `bic` by how much the ellipses overlap.


def parameter_count(count: int, width: int, shared: bool) -> float:
    return count * (width + 1) - 1 + (1 if shared else count) * width * (width + 1) / 2


def whitened(matrix: Floats) -> Floats:
    """Without correlations or gaps, and with unit variances."""
    return Frame.decorrelated(matrix, None, keep_volume=False).inward(matrix)


class Mixtures:
    """For points without gaps, whose covariance is about the identity."""

    def __init__(self, points: Floats) -> None:
        self.points, self._width = points, points.shape[1]
        self._pairs = first, second = np.triu_indices(self._width)
        # Both steps of EM are one matrix product with these.
        self._terms = np.column_stack(
            [np.ones(len(points)), points, points[:, first] * points[:, second]]
        )

    def best(self, starts: Iterable[Ints], count: int, shared: bool) -> Mixture:
        return max(
            (self._fit(each, count, shared) for each in starts), key=lambda each: each.likelihood
        )

    def splits(self, mixture: Mixture) -> Iterator[Ints]:
        """Starts for one more ellipse: the largest ones, each cut across its length."""
        sizes = np.bincount(mixture.labels, minlength=mixture.clusters)
        for largest in np.argsort(-sizes, kind="stable")[
            : min(_SPLITS_TRIED, np.count_nonzero(sizes > 5))
        ]:
            own = mixture.labels == largest
            offsets = self.points - self.points[own].mean(axis=0)
            length = np.linalg.eigh(offsets[own].T @ offsets[own])[1][:, -1]
            yield np.where(own & (offsets @ length > 0), mixture.clusters, mixture.labels)
        if mixture.clusters == 1:  # Or two that cross, one of them through the farthest row.
            squares = np.square(self.points).sum(axis=1)
            along = self.points @ self.points[squares.argmax()]
            yield (2 * along**2 > squares * squares.max()).astype(np.intp)

    def _fit(self, labels: Ints, count: int, shared: bool) -> Mixture:
        shares, likelihood, rows = np.eye(count)[:, labels], -np.inf, len(self.points)
        for _ in range(_MOST_STEPS):
            shares = self._log_densities(shares @ self._terms, shared)
            highest = shares.max(axis=0)
            shares = np.exp(shares - highest)
            totals = shares.sum(axis=0)
            shares /= totals
            before, likelihood = likelihood, float((highest + np.log(totals)).mean())
            if likelihood - before < _SETTLED:
                break
        bic = likelihood - parameter_count(count, self._width, shared) * np.log(rows) / (2 * rows)
        return Mixture(
            shares.argmax(axis=0),
            shares.max(axis=0),
            count,
            shared,
            likelihood,
            bic,
            bic - np.log(totals).mean(),
        )

    def _log_densities(self, moments: Floats, shared: bool) -> Floats:
        width, (first, second) = self._width, self._pairs
        sizes = moments[:, 0] + 1e-9
        means = moments[:, 1 : width + 1] / sizes[:, None]
        scatter = np.empty((len(sizes), width, width))
        scatter[:, first, second] = scatter[:, second, first] = moments[:, width + 1 :]
        scatter -= sizes[:, None, None] * means[:, :, None] * means[:, None]
        pooled = scatter.sum(axis=0) / sizes.sum()
        # One row's worth of the pooled spread keeps a tiny ellipse from scoring infinity.
        own = (
            np.broadcast_to(pooled, scatter.shape)
            if shared
            else (scatter + pooled) / (sizes + 1)[:, None, None]
        )
        covariances = own + _RIDGE * np.eye(width)
        inverses = np.linalg.inv(covariances)
        linear = np.einsum("kij,kj->ki", inverses, means)
        constant = (
            np.log(sizes / sizes.sum())
            - (np.linalg.slogdet(covariances)[1] + (linear * means).sum(axis=1)) / 2
        )
        quadratic = -inverses[:, first, second] * np.where(first == second, 0.5, 1)
        return np.column_stack([constant, linear, quadratic]) @ self._terms.T
