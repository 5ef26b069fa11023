"""Methods that give each cluster its own covariance. They work in a decorrelated frame.

A prototype is a center, a flattened covariance and the cluster's share of the rows.
"""

import numpy as np

from fcm_desktop.arrays import Floats
from fcm_desktop.engine.methods.cmeans import CMeans, Measure
from fcm_desktop.engine.rows import Rows
from fcm_desktop.parallel import scratch

# Variances below this share of a cluster's largest are raised to it.
_THINNEST = 1e-8


class GustafsonKessel(CMeans):
    @property
    def cells_per_row(self) -> int:
        return self.clusters * max(self.width // 2, 1)

    def prototypes_at(self, centers: Floats, rows: Rows) -> Floats:
        ball = np.eye(self.width).ravel() * rows.spread**2 / self.width
        shape = np.append(ball, 1 / self.clusters)
        return np.hstack([centers, np.tile(shape, (self.clusters, 1))])

    def covariances(self, prototypes: Floats) -> Floats:
        return prototypes[:, self.width : -1].reshape(-1, self.width, self.width)

    def _axes(self, prototypes: Floats) -> tuple[Floats, Floats]:
        variances, axes = np.linalg.eigh(self.covariances(prototypes))
        # A cluster of identical rows has no variance at all, so the centers lend a scale.
        smallest = 1e-12 * np.square(prototypes[:, : self.width]).mean() + 1e-300
        return np.maximum(variances, np.maximum(_THINNEST * variances[:, -1:], smallest)), axes

    def _factors(self, variances: Floats, prototypes: Floats) -> tuple[Floats, Floats | None]:
        """What multiplies, and what is added to, each cluster's squared Mahalanobis distance."""
        return np.exp(np.log(variances).mean(axis=1)), None

    def measure(self, rows: Rows, prototypes: Floats) -> Measure:
        variances, axes = self._axes(prototypes)
        factors, offsets = self._factors(variances, prototypes)
        maps = (axes * np.sqrt(factors[:, None] / variances)[:, None, :]).transpose(0, 2, 1)
        shifts = maps @ prototypes[:, : self.width, None]
        stacked = np.concatenate([maps, -shifts], axis=2).reshape(-1, self.width + 1)

        def measure_block(block: Rows) -> tuple[Floats, Floats]:
            mapped = scratch("per_axis", self.clusters, self.width, len(block))
            np.matmul(stacked, block.packed[:-1], out=mapped.reshape(len(stacked), -1))
            out = scratch("distances", self.clusters, len(block))
            np.einsum("ijk,ijk->ik", mapped, mapped, out=out)
            if offsets is not None:
                out += offsets[:, None]
            return out, out.min(axis=0)

        return measure_block

    def gather(self, block: Rows, pulls: Floats) -> Floats:
        """Moments (clusters, features + 1, features + 1) of the values with a 1 appended."""
        lifted = block.packed[:-1]
        pulled = scratch("per_axis", self.clusters, len(lifted), len(block))
        np.multiply(pulls[:, None, :], lifted, out=pulled)
        moments = pulled.reshape(-1, len(block)) @ lifted.T
        return moments.reshape(self.clusters, len(lifted), len(lifted))

    def update(self, rows: Rows, gathered: list[Floats], previous: Floats) -> Floats:
        moments = sum(gathered[1:], gathered[0])
        totals = moments[:, -1, -1]
        alive = totals > 1e-200 * totals.max()
        means = moments[alive] / totals[alive, None, None]
        centers = means[:, -1, :-1]
        covariances = means[:, :-1, :-1] - centers[:, :, None] * centers[:, None, :]
        updated = previous.copy()
        updated[alive] = np.column_stack(
            [centers, covariances.reshape(len(centers), -1), totals[alive] / totals.sum()]
        )
        return updated


class GathGeva(GustafsonKessel):
    """Its dissimilarities are logarithms, because the exponential overflows."""

    accelerated = False

    def _factors(self, variances: Floats, prototypes: Floats) -> tuple[Floats, Floats]:
        offsets = np.log(variances).sum(axis=1) / 2 - np.log(prototypes[:, -1])
        return np.full(self.clusters, 0.5), offsets

    def lengths(self, dissimilarities: Floats, prototypes: Floats) -> Floats:
        offsets = self._factors(self._axes(prototypes)[0], prototypes)[1]
        return np.sqrt(2 * np.abs(dissimilarities - offsets[:, None]))

    def ratios(self, dissimilarities: Floats, nearest: Floats) -> tuple[Floats, Floats]:
        np.subtract(nearest, dissimilarities, out=dissimilarities)
        return np.exp(dissimilarities, out=dissimilarities), np.exp(np.minimum(nearest, 600))
