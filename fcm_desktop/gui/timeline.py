"""Play, pause, step and scrub through the recorded iterations."""

import math
import time

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QFrame, QSlider

from fcm_desktop.formatting import number
from fcm_desktop.gui.appearance import icon
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.widgets import Chooser, column, having, label, row, tool_button
from fcm_desktop.plots.chart_view import ChartView
from fcm_desktop.plots.quality_charts import objective_chart

_STEPS_PER_SECOND = 6
_LONGEST_SECONDS = 4


class Timeline(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._last_tick = document, 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._tick)
        self.back = tool_button("back", "Previous iteration", lambda: self.step(-1))
        self.play_button = tool_button("play", "Play or pause the fit", self.toggle)
        self.forward = tool_button("forward", "Next iteration", lambda: self.step(1))
        self.slider = having(QSlider(Qt.Orientation.Horizontal), pageStep=1)
        self.slider.setAccessibleName("Iteration")
        self.slider.valueChanged.connect(self.go_to)
        self.speed = Chooser(
            "Playback speed",
            lambda _: None,
            {each: f"{each:g}×" for each in (0.25, 0.5, 1, 2, 4)},
            least=3,
        )
        self.speed.show_key(1)
        self.speed.setToolTip("Playback speed")
        self.speed.setFixedWidth(68)
        self.readout, self._objective = label(kind="muted"), label(kind="muted")
        self.readout.setMinimumWidth(60)
        self.curve = ChartView("Objective by iteration", grows=False)
        self.curve.setFixedSize(190, 44)
        self.curve.picked.connect(lambda pick: self.go_to(pick["step"]))
        layout = row(
            self.back,
            self.play_button,
            self.forward,
            column(self.readout, self.slider, spacing=2),
            self.speed,
            column(self._objective, self.curve, spacing=0),
            margin=6,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.setProperty("kind", "paper")
        document.scene_changed.connect(self._refresh)
        document.position_changed.connect(self._refresh)
        document.fitted.connect(self.replay)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def replay(self) -> None:
        if self.isVisible():
            self._document.seek(0)
            self._run(True)

    def toggle(self) -> None:
        if self.playing:
            self.go_to(math.floor(self._document.position))
        elif self._document.position >= self.slider.maximum():
            self.replay()
        else:
            self._run(True)

    def step(self, steps: int) -> None:
        self.go_to(math.floor(self._document.position) + steps)

    def go_to(self, step: int) -> None:
        self._run(False)
        self._document.seek(step)

    def _run(self, playing: bool) -> None:
        self._last_tick = time.monotonic()
        self._timer.start() if playing else self._timer.stop()
        self.play_button.setIcon(icon("pause" if playing else "play"))

    def _tick(self) -> None:
        now, last, position = time.monotonic(), self.slider.maximum(), self._document.position
        pace = max(_STEPS_PER_SECOND, last / _LONGEST_SECONDS) * self.speed.key
        # Never past the next iteration, so that each one gets a frame.
        self._document.seek(
            min(position + (now - self._last_tick) * pace, math.floor(position) + 1)
        )
        self._last_tick = now
        if self._document.position >= last or self._document.result is None:
            self._run(False)

    def _refresh(self) -> None:
        scene, result, position = (
            self._document.scene,
            self._document.result,
            self._document.position,
        )
        self.setEnabled(result is not None)
        if scene is None or result is None:
            self.readout.setText("")
            self._objective.setText("")
            self.curve.show_chart(None, self.curve.theme)
            return
        step = result.history[int(position)]
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(result.history) - 1)
            self.slider.setValue(int(position))
        text = f"Iteration {result.iteration_at(int(position))} of {result.findings.iterations}"
        if not math.isnan(step.change):
            rule = "change" if result.settings.stop_on == "memberships" else "largest move"
            text += f", {rule} {number(step.change)}"
        self.readout.setText(text + " (on a sample)" * step.sampled)
        self._objective.setText(f"Objective {number(step.objective, 6)}")
        self.curve.show_chart(objective_chart(scene, position), scene.theme)
