"""The 2-D and 3-D tabs: the scatter plot and its controls."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QButtonGroup

from fcm_desktop.figures.catalog import Chart
from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.scatter.axes import axis_choices, best_axes
from fcm_desktop.figures.scatter.coloring import color_choices
from fcm_desktop.figures.scatter.scatter import Scatter
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.view_options import AxisKey, Camera
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.scatter_view import ScatterView
from fcm_desktop.gui.views.tab import Tab
from fcm_desktop.gui.widgets.builders import (
    button,
    column,
    frame,
    label,
    menu_button,
    row,
    tool_button,
)
from fcm_desktop.gui.widgets.controls import Chooser

_TOGGLES = {
    "equal_aspect": "Equal scale on both axes",
    "trails": "Center trails",
    "contours": "Membership contours",
}


class ScatterTab(Tab):
    follows_timeline = True

    def __init__(self, desk: Desk, dimensions: int) -> None:
        super().__init__(desk)
        self.dimensions = dimensions
        self.view = ScatterView(
            desk, f"{dimensions}-D plot. Arrow keys move it, plus and minus zoom."
        )
        self.view.turned.connect(self._keep_camera)
        self.note = label(kind="muted", wrap=True)
        self.note.setContentsMargins(10, 4, 10, 2)
        self.axes = [Chooser(f"{letter} axis", self._choose_axes) for letter in "XYZ"[:dimensions]]
        self.color = Chooser("Color by", lambda key: self._choose(color=key))
        self.best = button(
            "Best pair" if dimensions == 2 else "Best three",
            self._choose_best,
            tip="Show the columns that tell the clusters apart best",
        )
        self.tools, group = {}, QButtonGroup(self)
        drag = (
            "Drag to pan, or drag a center to refit"
            if dimensions == 2
            else "Drag to turn; Shift-drag to pan"
        )
        for name, text in (
            ("move", drag),
            ("box", "Select with a box"),
            ("lasso", "Select with a lasso"),
        ):
            self.tools[name] = tool_button(name, text, partial(self.view.set_tool, name))
            self.tools[name].setCheckable(True)
            group.addButton(self.tools[name])
        self.tools["move"].setChecked(True)
        more, menu = menu_button("options", "Plot options")
        self.toggles = {name: menu.addAction(text) for name, text in _TOGGLES.items()}
        for name, action in self.toggles.items():
            action.setCheckable(True)
            action.setVisible(dimensions == 2 or name == "trails")
            action.triggered.connect(partial(self._toggle, name))
        axes = [
            item
            for letter, chooser in zip("XYZ", self.axes, strict=False)
            for item in (label(letter, "muted"), chooser)
        ]
        reset = tool_button("fit", "Show everything", self.view.reset_view)
        second = row(
            label("Color", "muted"), self.color, 10, *self.tools.values(), reset, more, spacing=4
        )
        self._controls = frame(column(row(*axes, self.best), second, spacing=4))
        layout = column(self._controls, self.view, self.note, spacing=2, margin=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        desk.playback.moved.connect(self._show_moment)

    def forget(self) -> None:
        for chooser in (*self.axes, self.color):
            chooser.offer({})
        self.release()

    def release(self) -> None:
        self.view.show_scatter(None)

    def _choose(self, **options: Any) -> None:
        view = self.desk.project.view.with_scatter(self.dimensions, **options)
        self.desk.change_view("Change the plot", view)

    def _keep_camera(self, camera: Camera) -> None:
        view = self.desk.project.view.with_scatter(self.dimensions, camera=camera)
        self.desk.change_view("Turn the plot", view, continues=True)

    def _toggle(self, name: str) -> None:
        self._choose(**{name: self.toggles[name].isChecked()})

    def _choose_axes(self, _: AxisKey) -> None:
        self._choose(axes=tuple(chooser.key for chooser in self.axes))

    def _choose_best(self) -> None:
        if self.desk.result:
            self._choose(axes=best_axes(self.desk.result, self.dimensions))

    def refresh(self) -> None:
        scene = self.desk.scene
        self._controls.setEnabled(scene is not None)
        if scene is None:
            self.release()
            return
        scatter = Scatter.of(scene, self.dimensions, self.view.scatter)
        options = scatter.options
        self.note.setText(scatter.empty_figure().note)
        self.note.setVisible(bool(self.note.text()))
        self.view.show_scatter(replace(scatter, position=self.desk.playback.position))
        for chooser, key in zip(self.axes, scatter.projection.keys, strict=True):
            chooser.offer(axis_choices(scene.data))
            chooser.show_key(key)
        self.color.offer(color_choices(scene))
        self.color.show_key(options.color)
        self.best.setEnabled(scene.fitted)
        for name, action in self.toggles.items():
            action.setChecked(getattr(options, name))
        possible, text = scatter.projection.shows_everything, _TOGGLES["contours"]
        self.toggles["contours"].setEnabled(possible)
        self.toggles["contours"].setText(
            text if possible else f"{text} (need exactly two clustered columns)"
        )

    def _show_moment(self) -> None:
        """A cheap frame: nothing else has changed."""
        scatter, position = self.view.scatter, self.desk.playback.position
        if not self.isVisible():
            self.invalidate()
        elif scatter and scatter.position != position:
            self.view.show_scatter(replace(scatter, position=position))

    def chart_on_screen(self) -> Chart | None:
        if self.view.scatter is None:
            return None
        position = self.desk.playback.position
        view = self.view.shown_view() if self.view.zoomed else None

        def build(scene: Scene) -> Figure:
            return replace(Scatter.of(scene, self.dimensions), position=position).figure(view=view)

        return Chart(f"scatter_{self.dimensions}d", build)
