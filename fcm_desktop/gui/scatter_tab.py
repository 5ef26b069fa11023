"""The 2-D and 3-D tabs: the scatter plot and its controls."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from PySide6.QtWidgets import QButtonGroup, QMenu

from fcm_desktop.data.roles import MAP_COORDINATES
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.scatter_view import ScatterView
from fcm_desktop.gui.tab import Tab
from fcm_desktop.gui.widgets import Chooser, button, column, frame, label, row, tool_button
from fcm_desktop.plots.axes import AxisKey, axis_choices, best_axes, default_axes
from fcm_desktop.plots.catalog import Builder
from fcm_desktop.plots.chart import Chart
from fcm_desktop.plots.coloring import ColorKey, build_coloring, color_choices
from fcm_desktop.plots.scatter import Options, Scatter
from fcm_desktop.plots.scene import Scene

_TOGGLES = {
    "equal_aspect": "Equal scale on both axes",
    "trails": "Center trails",
    "contours": "Membership contours",
}


class ScatterTab(Tab):
    follows_timeline = True

    def __init__(self, document: Document, dimensions: int) -> None:
        super().__init__(document)
        self._dimensions = dimensions
        self.view = ScatterView(
            document, f"{dimensions}-D plot. Arrow keys move it, plus and minus zoom."
        )
        self.view.turned.connect(lambda camera: self._redraw(camera=camera))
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
            self.tools[name] = tool_button(name, text, partial(setattr, self.view, "tool", name))
            self.tools[name].setCheckable(True)
            group.addButton(self.tools[name])
        self.tools["move"].setChecked(True)
        more, menu = tool_button("options", "Plot options"), QMenu(self, toolTipsVisible=True)
        self.toggles = {name: menu.addAction(text) for name, text in _TOGGLES.items()}
        for name, action in self.toggles.items():
            action.setCheckable(True)
            action.setVisible(dimensions == 2 or name == "trails")
            action.triggered.connect(partial(self._toggle, name))
        more.setMenu(menu)
        more.setPopupMode(more.ToolButtonPopupMode.InstantPopup)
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
        self.setLayout(column(self._controls, self.view, spacing=2, margin=8))
        document.position_changed.connect(self._redraw)

    @property
    def _chosen(self) -> dict[str, Any]:
        """The user's options; the rest follow the data."""
        return self.document.plot_options.setdefault(self._dimensions, {})

    def forget(self) -> None:
        for chooser in (*self.axes, self.color):
            chooser.offer({})
        self.release()

    def release(self) -> None:
        self.view.show_scatter(None)

    def _choose(self, **options: Any) -> None:
        self._chosen.update(options)
        self.refresh()

    def _toggle(self, name: str) -> None:
        self._choose(**{name: self.toggles[name].isChecked()})

    def _choose_axes(self, _: AxisKey) -> None:
        self._choose(axes=tuple(chooser.key for chooser in self.axes))

    def _choose_best(self) -> None:
        if self.document.result:
            self._choose(axes=best_axes(self.document.result, self._dimensions))

    def options(self, scene: Scene) -> Options:
        """The user's choices, as far as they still apply."""
        defaults = {"axes": default_axes(scene.data, self._dimensions)}
        # A reopened project holds plain lists in place of the tuples.
        options = msgspec.convert(
            list((Options(())._asdict() | defaults | self._chosen).values()), Options
        )
        if not axis_choices(scene.data).keys() >= set(options.axes):
            options = options._replace(axes=defaults["axes"])
        if options.color not in color_choices(scene):
            options = options._replace(color=ColorKey())
        suggestions = scene.data.table.suggestions
        places = [
            key
            for key in options.axes
            if key.kind == "column" and suggestions[key.name].reason == MAP_COORDINATES
        ]
        return options._replace(equal_aspect=self._chosen.get("equal_aspect", len(places) == 2))

    def refresh(self) -> None:
        scene, old = self.document.scene, self.view.scatter
        self._controls.setEnabled(scene is not None)
        if scene is None:
            self.release()
            return
        options = self.options(scene)
        if old and old.scene.data is scene.data and old.options.axes == options.axes:
            # The same axes keep their cached points.
            same_colors = (
                old.options.color,
                old.scene.styles,
                old.scene.theme,
                old.scene.shapes,
            ) == (options.color, scene.styles, scene.theme, scene.shapes)
            coloring = (
                old.coloring
                if same_colors or not scene.fitted
                else build_coloring(scene, options.color)
            )
            scatter = Scatter(scene, options, old.axes, coloring)
        else:
            scatter = Scatter.of(scene, options)
        self.view.show_scatter(replace(scatter, position=self.document.position))
        for chooser, key in zip(self.axes, options.axes, strict=True):
            chooser.offer(axis_choices(scene.data))
            chooser.show_key(key)
        self.color.offer(color_choices(scene))
        self.color.show_key(options.color)
        self.best.setEnabled(scene.fitted)
        for name, action in self.toggles.items():
            action.setChecked(getattr(options, name))
        self.toggles["contours"].setEnabled(scatter.has_contours)
        self.toggles["contours"].setText(
            _TOGGLES["contours"]
            + " (need exactly two clustered columns)" * (not scatter.has_contours)
        )

    def _redraw(self, **options: Any) -> None:
        """A cheap frame: only the moment or the camera has changed."""
        self._chosen.update(options)
        if not self.isVisible():
            self.invalidate()
        elif old := self.view.scatter:
            self.view.show_scatter(
                replace(
                    old, options=old.options._replace(**options), position=self.document.position
                )
            )

    def current_chart(self, final: bool = False) -> tuple[str, Builder] | None:
        if self.document.scene is None:
            return None
        options = self.options(self.document.scene)
        position, ranges = (
            (math.inf, None) if final else (self.document.position, self.view.zoomed_ranges())
        )

        def build(scene: Scene) -> Chart:
            chart = replace(Scatter.of(scene, options), position=position).chart()
            return chart.zoomed(*ranges) if ranges else chart

        return f"scatter_{self._dimensions}d", build
