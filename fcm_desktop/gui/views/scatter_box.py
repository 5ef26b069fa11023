"""The mouse on a scatter plot. pyqtgraph pans and zooms; this adds turning and selecting."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, Qt, Signal

from fcm_desktop.figures.theme import Theme, faded

_LEFT = Qt.MouseButton.LeftButton
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class ScatterBox(pg.ViewBox):  # type: ignore[misc]
    """Positions are in the box's own pixels."""

    hovered = Signal(QPointF, QPoint)  # The second is on the screen.
    clicked = Signal(QPointF, bool)  # Whether it adds to the selection.
    double_clicked = Signal()
    outlined = Signal(list, bool)
    turning = Signal(QPointF)
    turned = Signal()

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.tool = "move"
        self.turns = False  # A drag then turns the camera, and pans only with Shift.
        self.outline = pg.PlotCurveItem(fillLevel="enclosed", antialias=True)
        self.outline.setParentItem(self)
        self._path: list[QPointF] = []

    def use_theme(self, theme: Theme) -> None:
        self.outline.setPen(theme.accent)
        self.outline.setBrush(faded(theme.accent, 0.12))

    def hoverEvent(self, event: Any) -> None:
        if not event.isExit() and not event.buttons():
            self.hovered.emit(event.pos(), event.screenPos().toPoint())

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == _LEFT:
            event.accept()
            if event.double():
                self.double_clicked.emit()
            else:
                self.clicked.emit(event.pos(), bool(event.modifiers() & _ADDING))

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        pans = not self.turns or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.button() != _LEFT or axis is not None or (self.tool == "move" and pans):
            super().mouseDragEvent(event, axis)
            return
        event.accept()
        if self.tool != "move":
            self._trace(event)
        elif event.isFinish():
            self.turned.emit()
        else:
            self.turning.emit(event.pos() - event.lastPos())

    def _trace(self, event: Any) -> None:
        start, here = event.buttonDownPos(), event.pos()
        if self.tool == "box":
            self._path = [start, QPointF(here.x(), start.y()), here, QPointF(start.x(), here.y())]
        else:
            self._path = [start, here] if event.isStart() else [*self._path, here]
        corners = [(point.x(), point.y()) for point in [*self._path, start]]
        if event.isFinish():
            self.outline.clear()
            self.outlined.emit(corners, bool(event.modifiers() & _ADDING))
        else:
            self.outline.setData(*np.array(corners).T)
