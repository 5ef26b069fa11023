"""The ways to score a cluster count. Each method names its own, as its `count_index`."""

from collections.abc import Callable
from typing import NamedTuple

from fcm_desktop.analysis.selection.trials import Trial

_CUT_BRIDGE = 0.7  # From here up to 1, a bridge looks more and more like a cut through one group.
_CUT_PENALTY = 0.25
_COLLAPSE_PENALTY = 0.5


class Criterion(NamedTuple):
    score: Callable[[Trial], float]
    near_tie: float  # A finer, cleanly parted split wins with this share of the best score.
    shows_groups: float | None  # The least score of real groups; None: ask data without any.
    looks_further: bool  # Scores may fall and then rise again, so larger counts are probed.
    measure: str
    prefers_finer: bool = False  # A finer split may then win by being reproducible.


def _separation(trial: Trial) -> float:
    """The silhouette, marked down where neighbors are not parted by a dip in density."""
    cut = min(max((trial.bridge - _CUT_BRIDGE) / (1 - _CUT_BRIDGE), 0), 1)
    silhouette = (
        trial.indices["silhouette"]
        if trial.blurred_silhouette is None
        else trial.blurred_silhouette
    )
    score = (silhouette or 0) * (1 - _CUT_PENALTY * cut) * (1 - trial.noise_share)
    return score * _COLLAPSE_PENALTY if trial.collapsed else score


CRITERIA = {
    # A silhouette barely notices small groups, hence the near tie.
    "silhouette": Criterion(
        _separation,
        near_tie=0.97,
        shows_groups=None,
        looks_further=True,
        measure="the silhouette, marked down where a group was cut in two",
        prefers_finer=True,
    ),
    "gaps": Criterion(
        lambda trial: max(1 - trial.bridge, 0),
        near_tie=0.6,
        shows_groups=0.3,
        looks_further=False,
        measure="how empty the gaps between clusters are",
    ),
    "icl": Criterion(
        lambda trial: trial.indices["icl"] or 0,
        near_tie=1,
        shows_groups=0.02,
        looks_further=False,
        measure="the ellipse fit",
    ),
}
