"""A finished analysis, as one immutable value."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import msgspec
import numpy as np

from fcm_desktop.analysis.profiles import Profiles
from fcm_desktop.arrays import Floats, Ints, Mask
from fcm_desktop.data.components import Components
from fcm_desktop.data.features import Features
from fcm_desktop.data.table import Table
from fcm_desktop.engine.count import CountSweep
from fcm_desktop.engine.loop import Step
from fcm_desktop.engine.model import Assignment, Model
from fcm_desktop.engine.silhouette import Silhouettes
from fcm_desktop.engine.stability import Stability
from fcm_desktop.engine.trials import Trial
from fcm_desktop.engine.validity import Indices
from fcm_desktop.errors import Notice, counted
from fcm_desktop.settings import Settings

BORDERLINE_MARGIN = 0.2
CORE_MEMBERSHIP = 0.5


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


@dataclass(frozen=True, eq=False)
class Prepared:
    """Rows that can be plotted before they have clusters."""

    table: Table
    settings: Settings
    features: Features
    components: Components


@dataclass(frozen=True, eq=False)
class Placement:
    """A table's rows among a model's clusters."""

    table: Table
    features: Features
    model: Model
    placed: Assignment
    outliers: Mask

    @property
    def warnings(self) -> tuple[Notice, ...]:
        far = int(self.outliers.sum())
        message = f"{counted(far, 'row')} {'lies' if far == 1 else 'lie'} far from every center."
        flagged = (Notice("outliers", message),) if far else ()
        return (*self.table.reading.notices, *self.features.notices, *flagged)


@dataclass(frozen=True, eq=False)
class Result(Placement, Prepared):
    history: tuple[Step, ...]
    silhouettes: Silhouettes
    profiles: Profiles
    findings: Findings

    @property
    def clusters(self) -> int:
        return self.model.settings.clusters

    @property
    def fuzziness(self) -> float:
        return self.model.settings.fuzziness

    @property
    def objective(self) -> float:
        return self.history[-1].objective

    @property
    def sizes(self) -> Ints:
        return self.profiles.sizes

    @cached_property
    def centers(self) -> Floats:
        """In original units, where the preparation can be reversed."""
        return self.features.preparation.restore(self.model.centers)

    @property
    def warnings(self) -> tuple[Notice, ...]:
        return (*self.findings.notices, *super().warnings)

    def iteration_at(self, step: int) -> int:
        return step + self.findings.iterations + 1 - len(self.history)

    def model_at(self, step: int) -> Model:
        return self.model.at(self.history[step].prototypes)

    def stop_reason(self) -> str:
        iterations = counted(self.findings.iterations, "iteration")
        if not self.findings.converged:
            return f"Stopped at the limit of {iterations}, before settling."
        what = "memberships" if self.settings.stop_on == "memberships" else "centers"
        return f"Settled after {iterations}: the {what} stopped changing."

    def with_findings(self, **changes: Any) -> "Result":
        return replace(self, findings=msgspec.structs.replace(self.findings, **changes))

    def table_mask(self, per_used_row: Mask) -> Mask:
        mask = np.zeros(len(self.table), bool)
        mask[self.features.rows] = per_used_row
        return mask
