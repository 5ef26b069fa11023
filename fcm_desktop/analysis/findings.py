"""What an analysis and its studies find out, besides the model."""

import msgspec

from fcm_desktop.analysis.selection.count import CountSweep
from fcm_desktop.analysis.selection.trials import Trial
from fcm_desktop.analysis.selection.verdict import Verdict
from fcm_desktop.base.notices import Notice
from fcm_desktop.engine.validity.indices import Indices


class Stability(msgspec.Struct, frozen=True):
    jaccard: list[float]  # Each cluster's mean agreement with its best match in a refit.
    resamples: int
    rows: int


class Alternative(msgspec.Struct, frozen=True):
    """Another good count."""

    clusters: int
    method: str
    stability: float  # The mean Jaccard of its weakest cluster, in halves of the rows.


class Snapshot(msgspec.Struct, frozen=True):
    """A few rows' memberships in a trial fit, for drawing it small."""

    fuzziness: float
    rows: list[int]
    memberships: list[list[float]]


class FuzzinessSweep(msgspec.Struct, frozen=True):
    trials: list[Trial]  # At the result's count.
    snapshots: list[Snapshot]
    grid: list[Trial]  # Every count by every fuzziness.


class Findings(msgspec.Struct, frozen=True):
    """What a project saves of a result, besides the model and its history."""

    iterations: int
    converged: bool
    indices: Indices
    count_reason: str
    fuzziness_reason: str
    notices: tuple[Notice, ...]
    count_sweep: CountSweep | None = None
    fuzziness_sweep: FuzzinessSweep | None = None
    stability: Stability | None = None
    method_reason: str = "The method was given."
    verdict: Verdict = "overlapping"
    alternatives: tuple[Alternative, ...] = ()
