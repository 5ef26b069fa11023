"""Methods that keep outliers from pulling on the centers."""

import numpy as np

from fcm_desktop.arrays import Floats
from fcm_desktop.engine.methods.cmeans import CMeans
from fcm_desktop.engine.rows import Rows
from fcm_desktop.settings import FitSettings


class Noise(CMeans):
    """Davé's noise cluster: one more cluster, equally far from every row."""

    extra_clusters = 1

    def __init__(self, settings: FitSettings, width: int) -> None:
        super().__init__(settings, width)
        assert settings.noise_distance is not None
        self.farthest = settings.noise_distance**2

    def ratios(self, dissimilarities: Floats, nearest: Floats) -> tuple[Floats, Floats]:
        dissimilarities[-1] = self.farthest
        return super().ratios(dissimilarities, np.minimum(nearest, self.farthest))


class Possibilistic(CMeans):
    """Pal et al. 2005, with a = b = 1 and eta = 2. A prototype ends in its fixed reach, omega."""

    def prototypes_at(self, centers: Floats, rows: Rows) -> Floats:
        """Centers beside their reach, the fuzzy mean of squared distances around each."""
        plain = CMeans(FitSettings(clusters=self.clusters, fuzziness=self.fuzziness), self.width)
        memberships = plain.run_pass(rows, centers, keep_memberships=True).memberships
        assert memberships is not None
        pulls = rows.weighted(memberships**self.fuzziness)
        distances = rows.rough_distances(centers) / (1 if rows.coverage is None else rows.coverage)
        reach = np.einsum("ij,ij->i", pulls, distances) / np.maximum(pulls.sum(axis=1), 1e-300)
        return np.column_stack([centers, np.maximum(reach, 1e-14 * rows.spread**2)])

    def typicalities(self, dissimilarities: Floats, prototypes: Floats) -> Floats:
        reach = prototypes[:, -1:]
        typicalities = dissimilarities + reach
        return np.divide(reach, typicalities, out=typicalities)

    def pulls(
        self,
        block: Rows,
        measured: tuple[Floats, Floats],
        prototypes: Floats,
        memberships: Floats | None,
    ) -> tuple[Floats, Floats]:
        typicalities = self.typicalities(measured[0], prototypes)
        # t² D + omega (1 - t)² reduces to t D.
        extra_costs = np.einsum("ij,ij->j", typicalities, measured[0])
        pulls, costs = super().pulls(block, measured, prototypes, memberships)
        pulls += block.weighted(np.square(typicalities, out=typicalities))
        return pulls, costs + block.weighted(extra_costs)
