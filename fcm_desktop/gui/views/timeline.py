"""Play, pause, step and scrub through the recorded iterations."""

import math
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QSlider

from fcm_desktop.analysis.result import GIVEN_START, Result
from fcm_desktop.base.wording import number
from fcm_desktop.figures.charts.quality import timeline_curve
from fcm_desktop.figures.figure import GoToStep
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.appearance import icon, theme
from fcm_desktop.gui.widgets.builders import column, having, label, row, tool_button
from fcm_desktop.gui.widgets.controls import Chooser
from fcm_desktop.render.live.view import LiveView


class Timeline(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, playback = desk, desk.playback
        self.back = tool_button("back", "Previous iteration", partial(playback.advance, -1))
        self.play_button = tool_button("play", "Play or pause the fit", playback.toggle)
        self.forward = tool_button("forward", "Next iteration", partial(playback.advance, 1))
        self.slider = having(QSlider(Qt.Orientation.Horizontal), pageStep=1)
        self.slider.setAccessibleName("Iteration")
        self.slider.valueChanged.connect(playback.go_to)
        self.speed = Chooser(
            "Playback speed",
            partial(setattr, playback, "speed"),
            {each: f"{each:g}×" for each in (0.25, 0.5, 1, 2, 4)},
            least=3,
        )
        self.speed.show_key(1)
        self.speed.setToolTip("Playback speed")
        self.speed.setFixedWidth(68)
        self.readout, self._objective = label(kind="muted"), label(kind="muted")
        self.readout.setMinimumWidth(60)
        self.curve = LiveView(
            "Objective by iteration", pg.ViewBox(enableMouse=False, enableMenu=False)
        )
        self.curve.setFixedSize(190, 44)
        self.curve.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.curve.scene().sigMouseClicked.connect(self._pick)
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
        desk.scene_changed.connect(self._refresh)
        playback.moved.connect(self._refresh)
        desk.fitter.fitted.connect(self._replay)

    def _replay(self) -> None:
        if self.isVisible():
            self._desk.playback.replay()

    def _pick(self, click: Any) -> None:
        if self.curve.figure and self.curve.panel.pick:
            place = self.curve.data_at(self.curve.box.mapSceneToView(click.scenePos()))
            if isinstance(pick := self.curve.panel.pick(*place), GoToStep):
                self._desk.playback.go_to(pick.step)

    def _refresh(self) -> None:
        scene, result, playback = self._desk.scene, self._desk.result, self._desk.playback
        self.setEnabled(result is not None)
        self.play_button.setIcon(icon("pause" if playback.playing else "play"))
        if scene is None or result is None:
            self.readout.setText("")
            self._objective.setText("")
            self.curve.prepare_for(None, theme())
            return
        with QSignalBlocker(self.slider):
            self.slider.setRange(playback.first, playback.last)
            self.slider.setValue(playback.step)
        self.readout.setText(_readout(result, playback.step))
        objective = result.history[playback.step].objective if playback.step >= 0 else None
        self._objective.setText(f"Objective {number(objective, 6)}")
        self.curve.prepare_for(timeline_curve(scene, max(playback.position, 0)), scene.theme)
        self.curve.fit_range()
        self.curve.show_marks(self.curve.panel.marks)


def _readout(result: Result, index: int) -> str:
    text = f"Iteration {result.iteration_at(index)} of {result.findings.iterations}"
    if index == GIVEN_START:
        return f"{text}: the starting memberships"
    step = result.history[index]
    if not math.isnan(step.change):
        rule = "change" if result.settings.stop_on == "memberships" else "largest move"
        text += f", {rule} {number(step.change)}"
    return f"{text} (on a sample)" if step.sampled else text
