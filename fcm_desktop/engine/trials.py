"""Trial fits on a sample, from which the automatic choices and the sweeps are made."""

from dataclasses import dataclass, field
from functools import partial

import msgspec
import numpy as np

from fcm_desktop.arrays import Floats, Ints, centered, column_means, spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.separation import COINCIDENT, FuzzinessChoice, choose_fuzziness, separations
from fcm_desktop.engine.silhouette import silhouettes
from fcm_desktop.engine.validity import Indices, center_gaps, indices_of
from fcm_desktop.parallel import map_blocks
from fcm_desktop.settings import FitSettings

SAMPLE_ROWS = 5000
SILHOUETTE_ROWS = 2000
CLEAN_BRIDGE = 0.4
_CRISP = 1.2
_SAMPLE_CELLS = 1_500_000


class Trial(msgspec.Struct, frozen=True):
    """One fit's figures. Sums are scaled from the sample up to all rows."""

    clusters: int
    fuzziness: float
    objective: float
    indices: Indices
    bridge: float  # Density between the least separated neighbors, over that at their centers.
    noise_share: float
    collapsed: bool


def canonical_sample(matrix: Floats, size: int) -> Ints:
    """Rows spread from the innermost to the outermost, whatever order they came in."""
    count, width = matrix.shape
    sums = map_blocks(lambda part: np.nansum(matrix[part], axis=0), count, width)
    middle = np.sum(sums, axis=0) / count

    def remoteness(part: slice) -> Floats:
        return np.nansum(np.square(matrix[part] - middle), axis=1)

    order = np.concatenate(map_blocks(remoteness, count, width)).argsort()
    picks = spread_indices(count, size)
    picks[-1] = count - 1
    return order[picks]


@dataclass
class Trials:
    matrix: Floats
    weights: Floats | None
    rows: Ints
    scale: float
    settings: FitSettings
    _fits: dict[tuple[int, float], tuple[Model, float]] = field(default_factory=dict)

    @classmethod
    def on(cls, matrix: Floats, weights: Floats | None, settings: FitSettings) -> "Trials":
        size = max(min(SAMPLE_ROWS, _SAMPLE_CELLS // matrix.shape[1]), 30 * settings.clusters)
        rows = canonical_sample(matrix, size)
        if count_distinct(matrix[rows], settings.clusters) < settings.clusters:
            rows = np.arange(len(matrix))
        searching = FitSettings(
            method=settings.method,
            distance=settings.distance,
            noise_distance=settings.noise_distance,
            seed=settings.seed,
            max_iterations=200,
        )
        sampled_weights = None if weights is None else weights[rows]
        return cls(matrix[rows], sampled_weights, rows, len(matrix) / len(rows), searching)

    def model(self, clusters: int, fuzziness: float) -> Model:
        if (clusters, fuzziness) not in self._fits:
            settings = self.settings.replace(clusters=clusters, fuzziness=fuzziness)
            found = fit(self.matrix, settings, weights=self.weights)
            self._fits[clusters, fuzziness] = found.model, found.objective
        return self._fits[clusters, fuzziness][0]

    def fuzziness_for(self, clusters: int) -> FuzzinessChoice:
        crisp = self.model(clusters, _CRISP)
        labels = crisp.memberships(self.matrix).argmax(axis=1)
        sizable = np.bincount(labels, minlength=clusters)[:clusters].min() >= 10
        clear = sizable and bridge(self.matrix, crisp.centers, labels) < CLEAN_BRIDGE
        return choose_fuzziness(
            self.matrix, partial(self.model, clusters), labels if clear else None
        )

    def trial(self, clusters: int, fuzziness: float) -> Trial:
        model = self.model(clusters, fuzziness)
        placed = model.assign(self.matrix)
        widths = silhouettes(self.matrix, placed.labels, clusters, SILHOUETTE_ROWS)
        indices = indices_of(self.matrix, model, placed, widths)
        for name in ("sse", "fukuyama_sugeno"):
            if (value := indices[name]) is not None:
                indices[name] = value * self.scale
        return Trial(
            clusters,
            fuzziness,
            self._fits[clusters, fuzziness][1] * self.scale,
            indices,
            bridge(self.matrix, model.centers, placed.labels),
            float(np.mean(placed.labels == clusters)),
            bool(separations(self.matrix, model).min() < COINCIDENT),
        )

    def single_cluster_objective(self) -> float | None:
        """The objective at c = 1, for the methods where that is a plain sum of distances."""
        if self.settings.method != "fcm":
            return None
        if self.settings.distance == "manhattan":
            costs = np.abs(self.matrix - np.nanmedian(self.matrix, axis=0))
        elif self.settings.distance == "mahalanobis":
            costs = np.square(centered(self.model(2, 2.0).frame.inward(self.matrix)))
        else:
            costs = np.square(self.matrix - column_means(self.matrix, self.weights))
        per_row = np.nanmean(costs, axis=1) * costs.shape[1]
        return float(np.sum(per_row * (1 if self.weights is None else self.weights)) * self.scale)


def bridge(matrix: Floats, centers: Floats, labels: Ints) -> float:
    """Near 0 where neighbors are parted by empty space; 1 or more where one group was cut."""
    gaps, worst = center_gaps(centers), 0.0
    stations = np.array([0, 1, 0.35, 0.5, 0.65])[:, None]
    for own, other in enumerate(gaps.argmin(axis=1)):
        offsets = np.nan_to_num(matrix[(labels == own) | (labels == other)] - centers[own])
        along = offsets @ (centers[other] - centers[own]) / max(gaps[own, other], 1e-300)
        nearness = np.minimum(np.abs(along - stations), 2) / 0.12
        densities = np.exp(-0.5 * nearness**2).sum(axis=1) + 0.5
        worst = max(worst, densities[2:].min() / densities[:2].min())
    return float(worst)
