"""Whether fitted centers are distinct, and the fuzziness at which they are."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fcm_desktop.arrays import Floats, Ints, column_means
from fcm_desktop.engine.fitting import SHAPED_METHODS
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.validity import center_gaps, cross_table, modified_coefficient

FUZZINESS_LADDER = (2.0, 1.7, 1.5, 1.4, 1.3, 1.2, 1.15, 1.1, 1.07, 1.05, 1.03, 1.02, 1.01)
DISTINCT = 0.6
COINCIDENT = 0.25
_INFORMATIVE = 0.2  # The least modified partition coefficient worth showing.


def separations(matrix: Floats, model: Model) -> Floats:
    """For each pair of clusters, about 1 if they are distinct and 0 if they coincide.

    It is the gap between two centers over the gap between the means of their rows. Too much
    fuzziness pulls the centers together while the means stay apart, in any units and dimension.
    """
    clusters = model.settings.clusters
    memberships = model.memberships(matrix)
    labels = memberships.argmax(axis=1)
    members = [labels == cluster for cluster in range(clusters)]
    if model.settings.method in SHAPED_METHODS:
        # Crossing ellipses may share a center, so ask how clearly rows prefer their own.
        preference = 2 * (1 - 2 * memberships / (memberships + memberships.max(axis=1)[:, None]))
        means = np.array([column_means(preference[own]) for own in members])
        ratios: Floats = (means + means.T) / 2
    else:
        points, centers = model.frame.inward(matrix), model.frame.inward(model.centers)
        filled = np.where(np.isnan(points), centers[np.minimum(labels, clusters - 1)], points)
        # A cluster with no rows here is compared by a gap as wide as the data.
        means = np.array(
            [filled[own].mean(0) if own.any() else filled[0] * np.nan for own in members]
        )
        apart = np.nan_to_num(center_gaps(means), nan=filled.var(axis=0).sum(), posinf=1)
        ratios = np.sqrt(center_gaps(centers) / np.maximum(apart, 1e-300))
    np.fill_diagonal(ratios, np.inf)
    return ratios


class FuzzinessChoice(NamedTuple):
    fuzziness: float
    reason: str


def choose_fuzziness(
    matrix: Floats, model_at: Callable[[float], Model], clear_groups: Ints | None = None
) -> FuzzinessChoice:
    """The largest fuzziness, up to 2, with distinct centers and informative memberships.

    If a crisp fit found `clear_groups`, they must be kept: a softer fit may give up a small group
    to halve a large one.
    """
    apart, soundness = {}, {}
    for fuzziness in FUZZINESS_LADDER:
        model = model_at(fuzziness)
        apart[fuzziness] = separations(matrix, model).min()
        soundness[fuzziness] = min(
            apart[fuzziness] / DISTINCT, _decidedness(matrix, model) / _INFORMATIVE
        )
        if clear_groups is not None and not _keeps(
            clear_groups, model.memberships(matrix).argmax(axis=1), model.groups
        ):
            soundness[fuzziness] = min(soundness[fuzziness], 0.9)
        if soundness[fuzziness] >= 1:
            break
    else:
        fuzziness = next(
            each for each in soundness if soundness[each] >= max(soundness.values()) - 0.1
        )
        return FuzzinessChoice(fuzziness, "No fuzziness keeps all centers distinct; this is best.")
    if fuzziness == 2:
        return FuzzinessChoice(fuzziness, "The usual fuzziness of 2 keeps the centers distinct.")
    fault = "centers coincide" if apart[2.0] < COINCIDENT else "the clusters blur together"
    return FuzzinessChoice(
        fuzziness,
        f"At the usual fuzziness of 2, {fault}. {fuzziness:g} is the largest value tried that "
        "keeps them distinct.",
    )


def _keeps(groups: Ints, labels: Ints, count: int) -> bool:
    """Whether each group is the majority in some cluster."""
    majorities = cross_table(groups, labels, count, count).argmax(axis=0)
    return set(groups.tolist()) <= set(majorities.tolist())


def _decidedness(matrix: Floats, model: Model) -> float:
    """The modified partition coefficient, counting noise as one more cluster."""
    coefficient = np.square(model.memberships(matrix)).sum() / len(matrix)
    return modified_coefficient(float(coefficient), model.groups)
