"""Choose the fuzziness: the softest that still gives distinct, informative clusters."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from fcm_desktop.analysis.selection.trials import CLEAN_BRIDGE, COINCIDENT, Trials
from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.settings import FUZZINESS
from fcm_desktop.engine.shapes.dips import bridges
from fcm_desktop.engine.validity.agreement import cross_table
from fcm_desktop.engine.validity.indices import modified_coefficient

FUZZINESS_LADDER = (2.0, 1.7, 1.5, 1.4, 1.3, 1.2, 1.15, 1.1, 1.07, 1.05, 1.03, 1.02, 1.01)
_USUAL = FUZZINESS_LADDER[0]
_DISTINCT = 0.6  # The least separation between any two centers.
_INFORMATIVE = 0.2  # The least modified partition coefficient worth showing.
_CRISP = 1.2  # A fuzziness at which no group is overlooked.
_SMALLEST_CLEAR_GROUP = 10
_LOST_GROUP = 0.9  # The most soundness that a fit can have if it gives up a clear group.
_NEARLY_AS_SOUND = 0.1


class FuzzinessChoice(NamedTuple):
    fuzziness: float
    reason: str


def schwammle_jensen(rows: int, columns: int) -> float:
    exponent = -0.0406 * math.log(rows) - 0.1134
    return 1 + (1418 / rows + 22.05) * columns**-2 + (12.33 / rows + 0.243) * columns**exponent


def stated_fuzziness(
    given: float | None, rule: str, shape: tuple[int, ...]
) -> FuzzinessChoice | None:
    """If it takes no trial fits."""
    if given is not None:
        return FuzzinessChoice(given, "The fuzziness was given.")
    if rule != "schwammle-jensen":
        return None
    reason = (
        f"The fuzziness is Schwämmle and Jensen's estimate for {shape[0]:,} rows by {shape[1]:,}."
    )
    return FuzzinessChoice(min(schwammle_jensen(*shape), FUZZINESS.high), reason)


def fuzziness_for(trials: Trials, clusters: int) -> FuzzinessChoice:
    if natural := trials.settings.method_class.natural_fuzziness:
        return FuzzinessChoice(natural, f"A fuzziness of {natural:g} suits this method.")
    crisp = trials.model(clusters, _CRISP)
    labels = crisp.labels(trials.matrix)
    sizable = np.bincount(labels, minlength=clusters)[:clusters].min() >= _SMALLEST_CLEAR_GROUP
    clear = sizable and max(bridges(trials.matrix, crisp.centers, labels)) < CLEAN_BRIDGE
    return descend_ladder(trials.matrix, partial(trials.model, clusters), labels if clear else None)


def descend_ladder(
    matrix: Floats, model_at: Callable[[float], Model], clear_groups: Ints | None = None
) -> FuzzinessChoice:
    """The first fuzziness on the ladder whose fit is sound.

    If a crisp fit found `clear_groups`, they must be kept: a softer fit may give up a small group
    to halve a large one.
    """
    apart, soundness = {}, {}
    for fuzziness in FUZZINESS_LADDER:
        model = model_at(fuzziness)
        memberships = model.memberships(matrix)
        apart[fuzziness] = model.separations(matrix).min()
        checks = [apart[fuzziness] / _DISTINCT, _decidedness(memberships) / _INFORMATIVE]
        if clear_groups is not None and not _keeps(clear_groups, memberships):
            checks.append(_LOST_GROUP)
        soundness[fuzziness] = min(checks)
        if soundness[fuzziness] >= 1:
            return FuzzinessChoice(fuzziness, _reason(fuzziness, apart[_USUAL]))
    enough = max(soundness.values()) - _NEARLY_AS_SOUND
    fuzziness = next(each for each in soundness if soundness[each] >= enough)
    return FuzzinessChoice(fuzziness, "No fuzziness keeps all centers distinct; this is best.")


def _reason(fuzziness: float, usual_separation: float) -> str:
    if fuzziness == _USUAL:
        return "The usual fuzziness of 2 keeps the centers distinct."
    fault = "centers coincide" if usual_separation < COINCIDENT else "the clusters blur together"
    return (
        f"At the usual fuzziness of 2, {fault}. {fuzziness:g} is the largest value tried that "
        "keeps them distinct."
    )


def _keeps(groups: Ints, memberships: Floats) -> bool:
    """Whether each group is the majority in some cluster."""
    count = memberships.shape[1]
    majorities = cross_table(groups, memberships.argmax(axis=1), count, count).argmax(axis=0)
    return set(groups.tolist()) <= set(majorities.tolist())


def _decidedness(memberships: Floats) -> float:
    """The modified partition coefficient, counting noise as one more cluster."""
    coefficient = np.square(memberships).sum() / len(memberships)
    return modified_coefficient(float(coefficient), memberships.shape[1])
