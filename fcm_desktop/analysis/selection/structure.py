"""Tell whether there are any groups, by comparing with data that has none."""

from collections.abc import Iterator

import msgspec
import numpy as np

from fcm_desktop.analysis.selection.criteria import CRITERIA
from fcm_desktop.analysis.selection.trials import Trials
from fcm_desktop.base.arrays import Floats, centered, principal_axes, spread_indices
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.settings import FitSettings
from fcm_desktop.engine.validity.separation import bridge
from fcm_desktop.engine.validity.silhouette import silhouettes

FEWEST_JUDGED_ROWS = 20
_COMPARED_ROWS = 1000
_FEW_ROWS = 200  # Below this, chance varies more and is drawn a third time.
_SILHOUETTE_LEAD = 1.03
_SMALL_SAMPLE_LEAD = 0.5  # Added to the lead, over the square root of the rows.
_DEEPER_DIP = 0.7
_ROWS_TO_SEE_A_DIP = 50  # In each cluster.


class Structure(msgspec.Struct, frozen=True):
    """A silhouette beside the best that the same count reaches on data without clusters."""

    silhouette: float
    by_chance: float
    found: bool


def compare_with_chance(trials: Trials, clusters: int, fuzziness: float) -> Structure:
    """Compare with Gaussian clouds and uniform boxes that have the data's covariance."""
    matrix = trials.matrix[spread_indices(len(trials.matrix), _COMPARED_ROWS)]
    rows, model = len(matrix), trials.model(clusters, fuzziness)
    own, own_bridge = _clarity(matrix, model)
    widths, bridges = zip(*_clarity_by_chance(matrix, clusters, fuzziness), strict=True)
    criterion = CRITERIA[model.method.count_index]
    if criterion.shows_groups is None:
        wider = own > max(widths) * (_SILHOUETTE_LEAD + _SMALL_SAMPLE_LEAD / rows**0.5)
        # Columns of noise drown a silhouette, but not the dip in density between two groups.
        deeper = own_bridge < _DEEPER_DIP * min(*bridges, 1)
        found = wider or (deeper and rows >= _ROWS_TO_SEE_A_DIP * clusters)
    else:
        found = criterion.score(trials.trial(clusters, fuzziness)) > criterion.shows_groups
    return Structure(own, max(widths), bool(found) or rows < FEWEST_JUDGED_ROWS)


def _clarity_by_chance(
    matrix: Floats, clusters: int, fuzziness: float
) -> Iterator[tuple[float, float]]:
    spreads = np.sqrt(principal_axes(centered(matrix), 200)[1]) + 1e-150
    rng, shape = np.random.default_rng(0), (len(matrix), len(spreads))
    plain = FitSettings(clusters=clusters, fuzziness=fuzziness, tolerance=1e-3 * spreads[0])
    draws = 1 + sum(len(matrix) < rows for rows in (_COMPARED_ROWS, _FEW_ROWS))
    for _ in range(draws):
        for noise in (rng.normal(size=shape), rng.uniform(-(3**0.5), 3**0.5, shape)):
            yield _clarity(noise * spreads, fit(noise * spreads, plain).model)


def _clarity(matrix: Floats, model: Model) -> tuple[float, float]:
    labels = model.memberships(matrix).argmax(axis=1)
    widths = silhouettes(matrix, labels, model.settings)
    return widths.mean, bridge(matrix, model.centers, labels)
