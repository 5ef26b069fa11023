"""Tell whether there are any groups, by comparing with data that has none."""

from collections.abc import Iterator

import msgspec
import numpy as np

from fcm_desktop.analysis.selection.criteria import CRITERIA
from fcm_desktop.analysis.selection.trials import FEWEST_JUDGED_ROWS, Trials, blurred
from fcm_desktop.base.arrays import Floats, centered, principal_axes, spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.settings import FitSettings
from fcm_desktop.engine.shapes.dips import bridges
from fcm_desktop.engine.validity.silhouette import silhouettes

_COMPARED_ROWS = 1000
_FEW_ROWS = 200  # Below this, chance varies more and is drawn a third time.
_SILHOUETTE_LEAD = 1.03
_SMALL_SAMPLE_LEAD = 0.5  # Added to the lead, over the square root of the rows.
_DEEPER_DIP = 0.7
_FEW_VALUES = 20
_CONSTANT_SUM = 0.2
_ROWS_TO_SEE_A_DIP = 50  # In each cluster.


class Structure(msgspec.Struct, frozen=True):
    """A silhouette beside the best that the same count reaches on data without clusters."""

    silhouette: float
    by_chance: float
    found: bool


def compare_with_chance(trials: Trials, clusters: int, fuzziness: float) -> Structure:
    """Compare with Gaussian clouds and uniform boxes that have the data's covariance."""
    compared = spread_indices(len(trials.matrix), _COMPARED_ROWS)
    matrix = trials.judged[compared]
    rows, model = len(matrix), trials.model(clusters, fuzziness)
    own, own_bridge = _clarity(matrix, model)
    chance = [*_clarity_by_chance(matrix, clusters, fuzziness)]
    if trials.is_blurred:
        plain = FitSettings(clusters=clusters, fuzziness=fuzziness, max_iterations=50)
        chance += _clarity_if_shuffled(trials.matrix[compared], plain)
    widths, dips = zip(*chance, strict=True)
    criterion = CRITERIA[model.method.count_index]
    if criterion.shows_groups is None:
        wider = own > max(widths) * (_SILHOUETTE_LEAD + _SMALL_SAMPLE_LEAD / rows**0.5)
        # Columns of noise drown a silhouette, but not the dip in density between two groups.
        deeper = own_bridge < _DEEPER_DIP * min(*dips, 1)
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
            yield _clarity(noise * spreads, fit(noise * spreads, plain, hurried=True).model)


def _clarity_if_shuffled(answers: Floats, settings: FitSettings) -> Iterator[tuple[float, float]]:
    """For a table of few values: the same answers, given at random."""
    if max(len(np.unique(column)) for column in answers.T) > _FEW_VALUES or answers.shape[1] < 2:
        return
    # Rankings have one sum in every row, and keep it when each row is shuffled.
    ranks = np.nansum(answers, axis=1).std() < _CONSTANT_SUM * np.nanstd(answers)
    rng = np.random.default_rng(0)
    for _ in range(2):
        shuffled = rng.permuted(np.nan_to_num(answers), axis=int(ranks))
        if count_distinct(shuffled, settings.clusters) == settings.clusters:
            judged = np.nan_to_num(blurred(answers) - answers) + shuffled
            yield _clarity(judged, fit(shuffled, settings, hurried=True).model)


def _clarity(matrix: Floats, model: Model) -> tuple[float, float]:
    labels = model.labels(matrix)
    widths = silhouettes(matrix, labels, model.settings)
    return widths.mean, max(bridges(matrix, model.centers, labels))
