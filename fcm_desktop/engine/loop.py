"""The one iteration loop: stopping, acceleration and history."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fcm_desktop.arrays import Floats
from fcm_desktop.engine.frame import Frame
from fcm_desktop.engine.methods.cmeans import CMeans, Pass
from fcm_desktop.engine.rows import Rows

_MEMORY = 6


class Step(NamedTuple):
    prototypes: Floats
    objective: float
    change: float  # What the stopping rule saw; NaN on a first step.
    sampled: bool = False


class Stop(NamedTuple):
    tolerance: float
    steps: int
    on_memberships: bool = False
    frame: Frame | None = None  # Measures moves in the caller's units rather than the rows'.


class Anderson:
    """Extrapolates a fixed-point iteration from its last few steps."""

    def __init__(self) -> None:
        self._differences: list[Floats] = []
        self._last: Floats | None = None

    def forget(self) -> None:
        self._differences.clear()

    def change_rows(self) -> None:
        """Keep the slopes learned on a sample, since they nearly hold for more rows."""
        self._last = None

    def propose(self, current: Floats, updated: Floats) -> Floats:
        size = updated.size
        now = np.concatenate([updated - current, updated], axis=None)
        if self._last is not None:
            difference = now - self._last
            length = np.sqrt(difference[:size] @ difference[:size])
            if length > 0:
                self._differences = [*self._differences[1 - _MEMORY :], difference / length]
        self._last = now
        if not self._differences:
            return updated
        differences = np.array(self._differences)
        residuals = differences[:, :size]
        gram = residuals @ residuals.T
        gram.flat[:: len(gram) + 1] += 1e-8
        mix = np.linalg.solve(gram, residuals @ now[:size])
        leap = -mix @ differences[:, size:]
        if (now[:size] + leap) @ now[:size] < 0:
            # Against the plain step lies a saddle point, so leave it at the same pace.
            leap = -leap
        proposal: Floats = updated + leap.reshape(updated.shape)
        return proposal


@dataclass
class Run:
    """One path of prototypes, which may be continued on more and more rows."""

    method: CMeans
    upcoming: Floats
    accelerate: bool = True
    steps: list[Step] = field(default_factory=list)
    merit: float = np.inf
    converged: bool = False
    memberships: Floats | None = None
    _anderson: Anderson = field(default_factory=Anderson)

    def advance(self, rows: Rows, stop: Stop, sampled: bool = False, final: bool = False) -> "Run":
        """Iterate until the change is within tolerance, or the run has `stop.steps` steps."""
        self._anderson.change_rows()
        accelerate = self.accelerate and self.method.accelerated
        prototypes: Floats = self.upcoming
        change = np.nan
        previous: Pass | None = None
        self.converged = False
        while len(self.steps) < stop.steps:
            settled = stop.tolerance > 0 and change <= stop.tolerance and not stop.on_memberships
            ending = final and (settled or len(self.steps) + 1 == stop.steps)
            state = self.method.run_pass(
                rows, prototypes, ending or stop.on_memberships, not ending
            )
            if previous is not None:
                overshot = not state.merit <= previous.merit * (1 + 1e-12)
                if overshot and prototypes is not previous.updated:
                    self._anderson.forget()
                    prototypes = previous.updated
                    change = self._move(self.steps[-1].prototypes, prototypes, stop)
                    continue
                if stop.on_memberships:
                    assert state.memberships is not None and previous.memberships is not None
                    change = float(np.square(state.memberships - previous.memberships).sum())
            self.steps.append(Step(prototypes, state.objective, change, sampled))
            self.merit, self.memberships = state.merit, state.memberships
            self.upcoming, previous = state.updated, state
            self.converged = change <= stop.tolerance
            if self.converged and stop.tolerance > 0:
                break
            following = (
                self._anderson.propose(prototypes, state.updated) if accelerate else state.updated
            )
            change = self._move(prototypes, following, stop)
            if change <= stop.tolerance and following is not state.updated:
                # A stalled extrapolation must not pass for convergence.
                change = max(change, self._move(prototypes, state.updated, stop))
            prototypes = following
        return self

    def _move(self, before: Floats, after: Floats, stop: Stop) -> float:
        offsets = (after - before)[:, : self.method.width]
        if stop.frame is not None:
            offsets = stop.frame.stretch(offsets)
        return float(np.sqrt(np.einsum("ij,ij->i", offsets, offsets).max()))
