"""Methods that keep outliers from pulling on the centers."""

from collections.abc import Callable

import numpy as np

from fcm_desktop.base.arrays import Floats, spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.frame import Frame
from fcm_desktop.engine.methods.cmeans import CMeans, Tuning
from fcm_desktop.engine.methods.method import Method, PlainFit, Problem, Start
from fcm_desktop.engine.methods.plain import FROM_PLAIN_FIT
from fcm_desktop.engine.rows import Rows

_INNER_SHARE = 0.85
_NOISE_MULTIPLE = 2.5


class Noise(Method):
    """Davé's noise cluster: one more cluster, equally far from every row."""

    key = "noise"
    label = "Set outliers aside (noise cluster)"
    special_settings = ("noise_distance",)
    ignores_far_values = True
    description = "fuzzy c-means with a noise cluster"
    citation = "Davé 1991"
    extra_clusters = 1

    def __init__(self, tuning: Tuning, width: int) -> None:
        super().__init__(tuning, width)
        assert tuning.noise_distance is not None
        self.farthest = tuning.noise_distance**2

    @classmethod
    def automatic_settings(
        cls, tuning: Tuning, matrix: Floats, fit_plain: Callable[[Floats, float], PlainFit]
    ) -> dict[str, float]:
        """A multiple of the upper quartile of distances to the centers that the inner rows have."""
        if tuning.noise_distance is not None:
            return {}
        sample = matrix[spread_indices(len(matrix), 4000)]
        sample = sample[:, ~np.isnan(sample).all(axis=0)]
        remoteness = np.nanmean(np.square(sample - np.nanmedian(sample, axis=0)), axis=1)
        inner = sample[remoteness <= np.quantile(remoteness, _INNER_SHARE)]
        typical = 0.0
        if count_distinct(inner, tuning.clusters) == tuning.clusters:
            frame = Frame.centered(inner)
            rows = frame.rows(sample)
            centers = frame.inward(fit_plain(inner, min(tuning.fuzziness, 1.5)).centers)
            _, nearest = CMeans(tuning, rows.width).measure(rows, centers)(rows)
            typical = float(np.quantile(np.sqrt(nearest), 0.75))
        widest = float(np.sqrt(remoteness.max() * sample.shape[1])) or 1.0
        return {"noise_distance": _NOISE_MULTIPLE * typical if typical > 1e-9 * widest else widest}

    def ratios(self, dissimilarities: Floats, nearest: Floats) -> tuple[Floats, Floats]:
        dissimilarities[-1] = self.farthest
        return super().ratios(dissimilarities, np.minimum(nearest, self.farthest))


class Possibilistic(Method):
    """Pal et al. 2005, with a = b = 1 and eta = 2. A prototype ends in its fixed reach, omega."""

    key = "possibilistic"
    label = "Rate typicality (possibilistic)"
    search = None
    rates_typicality = True
    needs_columns = False
    description = "possibilistic fuzzy c-means, with a = b = 1 and eta = 2"
    citation = "Pal et al. 2005"

    @classmethod
    def start_wording(cls, textbook: bool) -> str:
        return FROM_PLAIN_FIT

    def start(self, problem: Problem) -> Start:
        settled = problem.fit_plain(tolerance=None, max_iterations=1000)
        prototypes = self.prototypes_at(problem.frame.inward(settled.centers), problem.rows)
        if problem.centers is not None:
            prototypes[:, :-1] = problem.frame.inward(problem.centers)
        return Start(prototypes, 0)

    def prototypes_at(self, centers: Floats, rows: Rows) -> Floats:
        """Centers beside their reach, the fuzzy mean of squared distances around each."""
        plain = CMeans(self.tuning, self.width)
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
