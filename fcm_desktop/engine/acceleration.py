"""Ways to leap ahead of the plain iteration. The loop undoes a leap that raises the objective."""

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.engine.methods.cmeans import CMeans
from fcm_desktop.engine.rows import Rows

_MEMORY = 6
_REHEARSALS = 15


class Anderson:
    """Extrapolates a fixed-point iteration from its last few steps."""

    def __init__(self) -> None:
        self._differences: list[Floats] = []
        self._last: Floats | None = None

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
        leap = -np.linalg.solve(gram, residuals @ now[:size]) @ differences[:, size:]
        if (now[:size] + leap) @ now[:size] < 0:
            # Against the plain step lies a saddle point, so leave it at the same pace.
            leap = -leap
        return updated + leap.reshape(updated.shape)


class SampleGuide:
    """Plays the iteration forward on a sample, corrected by the sample's known error.

    The sample errs by nearly the same amount at nearby prototypes, so one pass over all rows
    does the work of many.
    """

    def __init__(self, method: CMeans, sample: Rows, tolerance: float) -> None:
        self._method, self._sample, self._tolerance = method, sample, tolerance

    def propose(self, current: Floats, updated: Floats) -> Floats:
        if np.linalg.norm(updated - current, axis=1).max() < self._tolerance / 10:
            return updated
        correction = updated - self._method.run_pass(self._sample, current).updated
        anderson = Anderson()
        for _ in range(_REHEARSALS):
            proposal = anderson.propose(current, updated)
            if np.linalg.norm(proposal - current, axis=1).max() < self._tolerance / 3:
                break
            current = proposal
            updated = self._method.run_pass(self._sample, current).updated + correction
        return proposal
