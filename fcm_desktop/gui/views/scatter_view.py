"""The live scatter plot: it shows a `Scatter`, and turns gestures into selections and edits."""

from dataclasses import replace
from functools import partial

import msgspec
import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QToolTip

from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Mask
from fcm_desktop.figures.marks import Points
from fcm_desktop.figures.scatter.hover import describe_row
from fcm_desktop.figures.scatter.picking import rows_within
from fcm_desktop.figures.scatter.scatter import Scatter
from fcm_desktop.figures.view_options import Camera
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.point_layer import PointLayer
from fcm_desktop.gui.views.scatter_box import ScatterBox
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import plain_tip
from fcm_desktop.render.live.items import CenterItem
from fcm_desktop.render.live.view import LiveView
from fcm_desktop.render.pens import pen_of

_DEGREES_PER_PIXEL = 0.45
_KEY_PIXELS = 20
_KEY_ZOOMS = {"+": 0.8, "=": 0.8, "-": 1.25}
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class ScatterView(LiveView):
    turned = Signal(Camera)  # Once a turn has ended.

    def __init__(self, desk: Desk, name: str) -> None:
        self._desk = desk
        self.scatter: Scatter | None = None
        self.zoomed = self._drawing = False
        super().__init__(name, ScatterBox())
        self.points = PointLayer(desk.jobs, self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(280, 160)
        self.box.sigRangeChanged.connect(self._range_changed)
        self.box.hovered.connect(self._hover)
        self.box.clicked.connect(self._click)
        self.box.double_clicked.connect(self.reset_view)
        self.box.outlined.connect(self._select_within)
        self.box.turning.connect(self._turn)
        self.box.turned.connect(self._finish_turn)

    def set_tool(self, tool: str) -> None:
        self.box.tool = tool
        self.box.setCursor(
            Qt.CursorShape.ArrowCursor if tool == "move" else Qt.CursorShape.CrossCursor
        )
        self._draw()

    def show_scatter(self, scatter: Scatter | None) -> None:
        before, self.scatter = self.scatter, scatter
        if scatter is None:
            self.points.forget()
            self.prepare_for(None, theme())
            return
        if before is None or before.empty_panel != scatter.empty_panel:
            self.zoomed = False
        self.box.turns = scatter.solid
        self.box.use_theme(scatter.scene.theme)
        self._draw()

    def _draw(self) -> None:
        scatter = self.scatter
        if scatter is None or self._drawing:
            return
        self._drawing = True  # Laying out and setting the range would each call this again.
        try:
            self.prepare_for(scatter.empty_figure(), scatter.scene.theme)
            self.fit_range(keep_zoom=self.zoomed)
        finally:
            self._drawing = False
        with progress.ahead_of_jobs():
            self.figure = scatter.figure(self.points.moving_rows(scatter), self.shown_view())
            self.show_marks(self.panel.marks)
            self.points.draw(scatter, self.panel.marks_of(Points)[0])
        for center in self.centers:
            center.movable = self.box.tool == "move" and not scatter.solid

    def _range_changed(self) -> None:
        if not self._drawing:
            self.zoomed = True
            self._draw()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._drawing = True
        super().resizeEvent(event)
        self._drawing = False
        self._draw()

    def reset_view(self) -> None:
        self.zoomed = False
        self._draw()
        if self.scatter and self.scatter.solid:
            self.turned.emit(Camera())

    def new_center(self, cluster: int) -> CenterItem:
        center = super().new_center(cluster)
        center.sigPositionChangeFinished.connect(self._drop_center)
        return center

    def _drop_center(self, center: CenterItem) -> None:
        scatter, place = self.scatter, center.pos()
        if scatter and self._desk.fitter.settled and self.box.viewRect().contains(place):
            moved = scatter.projection.centers_after_drag(
                scatter.model, center.cluster, self.data_at(place)
            )
            self._desk.start_from(moved)
        self._draw()

    def _hover(self, position: QPointF, on_screen: QPoint) -> None:
        if self.scatter is None:
            return
        row = self.points.row_at(position)
        tip = "" if row is None else describe_row(self.scatter, row)
        for center in self.centers:
            if center.isVisible() and center.mouseHovering:
                name = self.scatter.scene.styles.names[center.cluster]
                tip = f"Center of {name}\nDrag it to refit from there."
        QToolTip.showText(on_screen, plain_tip(tip), self)

    def _click(self, position: QPointF, adds: bool) -> None:
        if self.scatter:
            rows = np.zeros(len(self.scatter.scene.data.table), bool)
            if (row := self.points.row_at(position)) is not None:
                rows[row] = True
            self._select(self.scatter, adds, rows)

    def _select_within(self, outline: list[tuple[float, float]], adds: bool) -> None:
        if self.scatter:
            work = partial(rows_within, self.scatter, self.shown_view(), outline)
            done = partial(self._select, self.scatter, adds)
            self._desk.jobs.start("select", work, done, quiet=True)

    def _select(self, scatter: Scatter, adds: bool, rows: Mask) -> None:
        scene = self._desk.scene
        if scene and scene.data.table is scatter.scene.data.table:
            self._desk.select(
                rows | scene.selection if adds and scene.selection is not None else rows
            )

    def _turn(self, shift: QPointF) -> None:
        if self.scatter:
            options, degrees = self.scatter.options, shift * _DEGREES_PER_PIXEL
            camera = options.camera.turned(-degrees.x(), degrees.y())
            options = msgspec.structs.replace(options, camera=camera)
            self.show_scatter(replace(self.scatter, options=options))

    def _finish_turn(self) -> None:
        if self.scatter and self.scatter.solid:
            self.turned.emit(self.scatter.options.camera)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.scatter and event.key() in _ARROWS:
            shift = QPointF(*_ARROWS[Qt.Key(event.key())]) * _KEY_PIXELS
            if self.scatter.solid and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._turn(shift)
            else:
                self.box.translateBy(self.box.mapToView(QPointF()) - self.box.mapToView(shift))
        elif self.scatter and event.text() in _KEY_ZOOMS:
            self.box.scaleBy((_KEY_ZOOMS[event.text()],) * 2)
        elif event.key() == Qt.Key.Key_Home:
            self.reset_view()
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and not event.isAutoRepeat():
            self._finish_turn()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        by_keyboard = self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        if self.hasFocus() and by_keyboard:
            painter.setPen(pen_of(self.theme.accent))
            painter.drawRect(self.box.sceneBoundingRect())
