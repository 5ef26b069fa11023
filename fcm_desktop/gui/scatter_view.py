"""The live scatter plot: zoom, pan, orbit, hover, selection and dragging of centers."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from fcm_desktop.arrays import Mask
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.point_layer import PointLayer
from fcm_desktop.plots.camera import Camera
from fcm_desktop.plots.canvas import Canvas, Range
from fcm_desktop.plots.chart_view import ChartView
from fcm_desktop.plots.hover import describe_row
from fcm_desktop.plots.picking import rows_within
from fcm_desktop.plots.scatter import Scatter, Viewport
from fcm_desktop.plots.theme import faded

_GRIP = 11
_DEEPEST_ZOOM = 2e4
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class ScatterView(ChartView):
    turned = Signal(object)

    def __init__(self, document: Document, name: str) -> None:
        super().__init__(name, grows=False)
        self._document = document
        self.scatter: Scatter | None = None
        self.tool = "move"
        self.points = PointLayer(document.jobs, self.viewport())
        self.box = pg.ViewBox(
            self.centralWidget, enableMenu=False, enableMouse=False, defaultPadding=0
        )
        self._zoomed = False
        self._path: list[QPointF] = []  # The mouse since it was pressed.
        self._held_center: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(280, 200)

    def show_scatter(self, scatter: Scatter | None) -> None:
        before, self.scatter = self.chart, scatter
        if scatter is None:
            self.points.forget()
            self.show_chart(None, self.theme)
            return
        chart = scatter.chart(partial(self._draw_points, scatter))
        new, old = chart.panels[0], before and before.panels[0]
        if not old or (old.x, old.y, old.equal_aspect) != (new.x, new.y, new.equal_aspect):
            self._zoomed = False
        self.show_chart(chart, scatter.scene.theme)

    def arrange(self) -> None:
        super().arrange()
        if self.arranged:
            self.box.setGeometry(self.arranged.areas[0])
            self.box.setAspectLocked(self.arranged.chart.panels[0].equal_aspect)
            if not self._zoomed:
                x, y = self.arranged.whole_ranges(0)
                self.box.setRange(xRange=x, yRange=y)

    def ranges(self) -> list[tuple[Range, Range]]:
        x, y = map(tuple, self.box.viewRange())
        return [(x, y)] if self.arranged else []

    def reset_view(self) -> None:
        self._zoomed = False
        self.arrange()
        self.turned.emit(Camera())

    def zoomed_ranges(self) -> tuple[Range, Range] | None:
        return self.ranges()[0] if self._zoomed and self.arranged else None

    @property
    def _area(self) -> QRectF:
        assert self.arranged
        return self.arranged.areas[0]

    def _draw_points(self, scatter: Scatter, canvas: Canvas) -> None:
        self.points.draw(scatter, canvas)
        flat, accent = canvas.pixels, canvas.theme.accent
        if self.hasFocus() and self.window().testAttribute(
            Qt.WidgetAttribute.WA_KeyboardFocusChange
        ):
            flat.box(1, 1, canvas.width - 1, canvas.height - 1, None, accent)
        if self._held_center is not None and len(self._path) > 1:
            xs, ys = zip(*self._outline([self._path[0], self._path[-1]]), strict=True)
            flat.line(xs, ys, canvas.theme.text, 1.5, dashed=True)
            flat.marker(
                xs[1],
                ys[1],
                20,
                scatter.scene.styles.colors[self._held_center],
                canvas.theme.text,
                2,
            )
        elif self.tool != "move" and len(self._path) > 1:
            xs, ys = zip(*self._selection_outline(), strict=True)
            flat.area(xs, ys, faded(accent, 0.12), accent)

    def _outline(self, path: list[QPointF]) -> list[tuple[float, float]]:
        return [(each.x() - self._area.left(), each.y() - self._area.top()) for each in path]

    def _selection_outline(self) -> list[tuple[float, float]]:
        if self.tool == "lasso":
            return self._outline(self._path)
        (left, top), (right, bottom) = self._outline([self._path[0], self._path[-1]])
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def _center_at(self, position: QPointF) -> int | None:
        scatter = self.scatter
        if not scatter or scatter.solid or not scatter.scene.fitted or self.tool != "move":
            return None
        gaps = [
            (QPointF(self.position_of(x, y)) - position).manhattanLength()
            for x, y in scatter.centers.T
        ]
        return int(np.argmin(gaps)) if min(gaps) <= _GRIP else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.locate(event.position()):
            self.setFocus()
            self._path, self._held_center = [event.position()], self._center_at(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset_view()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if not self.scatter:
            return
        if not self._path:
            center, row = (
                self._center_at(position),
                self.points.row_at(*self._outline([position])[0]),
            )
            tip = "" if row is None else describe_row(self.scatter, row)
            if center is not None:
                tip = (
                    f"Center of {self.scatter.scene.styles.names[center]}\nDrag it to "
                    "refit from there."
                )
            self.show_tip(event, tip)
            shape = (
                Qt.CursorShape.CrossCursor if self.tool != "move" else Qt.CursorShape.ArrowCursor
            )
            self.viewport().setCursor(shape if center is None else Qt.CursorShape.OpenHandCursor)
        elif len(self._path) > 1 or (position - self._path[0]).manhattanLength() > 3:
            if self.tool == "move" and self._held_center is None:
                self._drag(position - self._path[-1], event.modifiers())
            self._path.append(position)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._path and self.scatter:
            adds = bool(
                event.modifiers()
                & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier)
            )
            self._finish(self.scatter, event.position(), adds)
        self._path, self._held_center = [], None
        self.viewport().update()

    def _finish(self, scatter: Scatter, position: QPointF, adds: bool) -> None:
        table = scatter.scene.data.table
        if len(self._path) == 1:
            row = self.points.row_at(*self._outline([position])[0])
            self._select(scatter, adds, np.arange(len(table)) == (-1 if row is None else row))
        elif self._held_center is not None:
            if (found := self.locate(position)) and self._document.settled:
                self._document.start_from(scatter.centers_after_drag(self._held_center, *found[1:]))
        elif self.tool != "move":
            view = Viewport(self._area.width(), self._area.height(), *self.ranges()[0])
            work = partial(rows_within, scatter, view, self._selection_outline())
            self._document.jobs.start(
                "select", work, partial(self._select, scatter, adds), quiet=True
            )

    def _select(self, scatter: Scatter, adds: bool, rows: Mask) -> None:
        scene = self._document.scene
        if scene and scene.data.table is scatter.scene.data.table:
            self._document.select(
                rows | scene.selection if adds and scene.selection is not None else rows
            )

    def _drag(self, shift: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        assert self.scatter
        if self.scatter.solid and not modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.turned.emit(
                self.scatter.options.camera.turned(-0.45 * shift.x(), 0.45 * shift.y())
            )
        else:
            x, y = self.ranges()[0]
            self._zoomed = True
            self.box.translateBy(
                x=-shift.x() * (x[1] - x[0]) / self._area.width(),
                y=shift.y() * (y[1] - y[0]) / self._area.height(),
            )

    def zoom(self, factor: float, about: tuple[float, float] | None = None) -> None:
        if self.chart:
            whole, (low, high) = self.chart.panels[0].x, self.ranges()[0][0]
            if 1 / _DEEPEST_ZOOM < factor * (high - low) / (whole.high - whole.low) < 20 or (
                factor < 1
            ) == (high - low > whole.high - whole.low):
                self._zoomed = True
                self.box.scaleBy((factor, factor), about and pg.Point(about))
                self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if found := self.locate(event.position()):
            self.zoom(0.9985 ** event.angleDelta().y(), found[1:])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.scatter and event.key() in _ARROWS:
            self._drag(QPointF(*_ARROWS[Qt.Key(event.key())]) * 20, event.modifiers())
            self.viewport().update()
        elif event.text() in ("+", "=", "-"):
            self.zoom(1.25 if event.text() == "-" else 0.8)
        elif event.key() == Qt.Key.Key_Home:
            self.reset_view()
        else:
            event.ignore()
