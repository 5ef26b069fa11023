"""Play, pause, step and scrub through the recorded iterations."""

import math
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSlider

from fcm_desktop.analysis.result import GIVEN_START, Result
from fcm_desktop.base.wording import number
from fcm_desktop.figures.charts.quality import timeline_curve
from fcm_desktop.figures.figure import GoToStep
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.appearance import icon, theme
from fcm_desktop.gui.widgets.builders import button, having, plain_tip, row, tool_button
from fcm_desktop.gui.widgets.controls import Chooser, ElidedLabel
from fcm_desktop.render.live.view import LiveView

_ROOMY = 620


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
        self.speed.setFixedWidth(64)
        self.readout = ElidedLabel()
        self.random_start = button(
            "Watch from a random start",
            desk.watch_random_start,
            "link",
            "See the centers find their groups from a poor start. The result stays as it is.",
        )
        self.curve = LiveView(
            "Objective by iteration", pg.ViewBox(enableMouse=False, enableMenu=False)
        )
        self.curve.setFixedSize(64, 24)
        self.curve.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.curve.scene().sigMouseClicked.connect(self._pick)
        layout = row(
            self.back,
            self.play_button,
            self.forward,
            self.slider,
            self.readout,
            self.curve,
            self.speed,
            self.random_start,
            spacing=4,
            margin=3,
        )
        layout.setStretch(3, 2)
        layout.setStretch(4, 5)
        self.setLayout(layout)
        self.setProperty("kind", "paper")
        desk.scene_changed.connect(self._refresh)
        playback.moved.connect(self._refresh)
        desk.fitter.fitted.connect(self._replay)

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy = self.width() >= _ROOMY
        self.random_start.setText("Watch from a random start" if roomy else "Random start")
        self.curve.setVisible(roomy)

    def minimumSizeHint(self) -> QSize:
        return QSize(400, super().minimumSizeHint().height())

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
            self.curve.prepare_for(None, theme())
            return
        with QSignalBlocker(self.slider):
            self.slider.setRange(playback.first, playback.last)
            self.slider.setValue(playback.step)
        path, ended = scene.path, playback.step == playback.last and not scene.watched
        told = _readout(path, playback.step, ended)
        self.readout.setText((self._desk.watch_outcome if ended else "") or told)
        objective = path.history[playback.step].objective if playback.step >= 0 else None
        self.readout.setToolTip(plain_tip(self.readout.text()))
        self.curve.setToolTip(f"The objective, or total misfit: {number(objective, 6)}")
        self.curve.prepare_for(timeline_curve(scene, max(playback.position, 0)), scene.theme)
        self.curve.fit_range()
        self.curve.show_marks(self.curve.panel.marks)


def _readout(result: Result, index: int, ended: bool) -> str:
    text = f"Iteration {result.iteration_at(index)} of {result.findings.iterations}"
    if index == GIVEN_START:
        return f"{text}: the starting memberships"
    step = result.history[index]
    if not math.isnan(step.change) and (result.settings.textbook or not ended):
        rule = "change" if result.settings.stop_on == "memberships" else "largest move"
        text += f", {rule} {number(step.change)}"
    return f"{text} (on a sample)" if step.sampled else text
