"""Which moment of the recorded fit is on screen."""

import math
import time

from PySide6.QtCore import QObject, QTimer, Signal

from fcm_desktop.analysis.result import Result

_STEPS_PER_SECOND = 6
_LONGEST_SECONDS = 4


class Playback(QObject):
    moved = Signal()  # Also when it starts or stops.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.position = 0.0  # In steps of the history.
        self.first = self.last = 0
        self.speed = 1.0
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def step(self) -> int:
        return math.floor(self.position)

    def load(self, result: Result | None) -> None:
        """Stand at the end of this fit. The views learn of it with the new scene."""
        self._timer.stop()
        self.first = result.first_step if result else 0
        self.position = self.last = len(result.history) - 1 if result else 0

    def replay(self) -> None:
        self._play_from(self.first)

    def toggle(self) -> None:
        if self.playing:
            self.go_to(self.step)
        else:
            self._play_from(self.position if self.position < self.last else self.first)

    def advance(self, steps: int) -> None:
        self.go_to(self.step + steps)

    def finish(self) -> None:
        self.go_to(self.last)

    def go_to(self, position: float) -> None:
        self._timer.stop()
        self._seek(position)

    def _play_from(self, position: float) -> None:
        self._last_tick = time.monotonic()
        self._timer.start()
        self._seek(position)

    def _seek(self, position: float) -> None:
        self.position = min(max(position, self.first), self.last)
        if self.position == self.last:
            self._timer.stop()
        self.moved.emit()

    def _tick(self) -> None:
        now, pace = time.monotonic(), max(_STEPS_PER_SECOND, self.last / _LONGEST_SECONDS)
        elapsed, self._last_tick = now - self._last_tick, now
        # Never past the next iteration, so that each one gets a frame.
        self._seek(min(self.position + elapsed * pace * self.speed, self.step + 1))
