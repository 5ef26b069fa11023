"""Trial fits on a sample, from which the automatic choices and the sweeps are made."""

from dataclasses import dataclass, field

import msgspec
import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, spread_indices
from fcm_desktop.base.parallel import map_blocks
from fcm_desktop.data.prepare.features import Features
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.rows import coverage_of
from fcm_desktop.engine.settings import FitSettings
from fcm_desktop.engine.validity.indices import Indices, indices_of
from fcm_desktop.engine.validity.separation import bridge
from fcm_desktop.engine.validity.silhouette import silhouettes

SAMPLE_ROWS = 5000
SILHOUETTE_ROWS = 2000
CLEAN_BRIDGE = 0.4  # Below this, neighbors are parted by nearly empty space.
COINCIDENT = 0.25  # Below this separation, two centers are as good as one.
_SAMPLE_CELLS = 1_500_000
_ROWS_PER_CLUSTER = 30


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
    def on(cls, features: Features, settings: FitSettings, clusters: int) -> "Trials":
        """With a sample that is large enough for this many clusters."""
        matrix, weights = features.matrix, features.weights
        size = max(min(SAMPLE_ROWS, _SAMPLE_CELLS // matrix.shape[1]), _ROWS_PER_CLUSTER * clusters)
        rows = canonical_sample(matrix, size)
        if count_distinct(matrix[rows], clusters) < clusters:
            rows = np.arange(len(matrix))
        settings = settings.replace(column_shares=features.preparation.column_shares)
        sampled_weights = None if weights is None else weights[rows]
        return cls(matrix[rows], sampled_weights, rows, len(matrix) / len(rows), settings)

    def model(self, clusters: int, fuzziness: float) -> Model:
        if (clusters, fuzziness) not in self._fits:
            settings = self.settings.replace(clusters=clusters, fuzziness=fuzziness)
            found = fit(self.matrix, settings, weights=self.weights)
            self._fits[clusters, fuzziness] = found.model, found.objective
        return self._fits[clusters, fuzziness][0]

    def trial(self, clusters: int, fuzziness: float) -> Trial:
        model = self.model(clusters, fuzziness)
        placed = model.assign(self.matrix)
        widths = silhouettes(self.matrix, placed.labels, model.settings, SILHOUETTE_ROWS)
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
            bool(model.separations(self.matrix).min() < COINCIDENT),
        )

    def single_cluster_objective(self) -> float | None:
        """The objective at c = 1, for the methods where that is a plain sum of distances."""
        costs = self.settings.method_class.lone_cluster_costs(self.matrix, self.weights)
        if costs is None:
            return None
        per_row = np.nansum(costs, axis=1)
        if np.isnan(costs).any():
            per_row /= coverage_of(~np.isnan(costs).T, self.settings.column_shares)
        return float(np.sum(per_row * (1 if self.weights is None else self.weights)) * self.scale)
