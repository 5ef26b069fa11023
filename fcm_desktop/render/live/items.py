"""Each kind of mark that moves, as a pyqtgraph item that is reused from frame to frame.

Items live in unit coordinates, -0.5 to 0.5 along each scale, so that data in any units is safe
from the rounding in Qt's transforms.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPen

from fcm_desktop.base.arrays import Floats
from fcm_desktop.figures.figure import Panel
from fcm_desktop.figures.marks import Area, Centers, Dots, Lines, Text
from fcm_desktop.figures.theme import LIGHT, Theme
from fcm_desktop.render.markers import marker_path
from fcm_desktop.render.painter.canvas import Canvas
from fcm_desktop.render.painter.marks import paint_center
from fcm_desktop.render.pens import brush_of, color_of, pen_of
from fcm_desktop.render.text import elided, font

# pyqtgraph has no type hints, so its classes cannot be checked as bases.
# mypy: disable-error-code="misc"


_EVERYWHERE = QRectF(-100, -100, 200, 200)


class Stage(NamedTuple):
    """What an item needs to know to place a mark."""

    panel: Panel
    theme: Theme
    pixel: tuple[float, float]  # A logical pixel's width and height, in unit coordinates.

    def unit(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        return self.panel.x.to_unit(np.asarray(x, float)), self.panel.y.to_unit(
            np.asarray(y, float)
        )


def screen_pen(color: str | None, width: float = 1, dashed: bool = False) -> QPen:
    pen = pen_of(color, width * QGuiApplication.primaryScreen().devicePixelRatio(), dashed)
    pen.setCosmetic(True)  # Its width is then in device pixels, whatever the zoom.
    return pen


class _Curve(pg.PlotCurveItem):
    def boundingRect(self) -> QRectF:
        """Views repaint whole, so the exact bounds, which are slow to work out, gain nothing."""
        return _EVERYWHERE


class LinesItem(_Curve):
    def show_mark(self, lines: Lines, stage: Stage) -> None:
        x, y = stage.unit(*lines.grid())
        joined = np.ones(x.shape, bool)
        joined[:, -1] = False
        pen = screen_pen(lines.color, lines.width, lines.dashed)
        self.setData(x.ravel(), y.ravel(), connect=joined.ravel(), pen=pen, antialias=True)


class AreaItem(_Curve):
    def show_mark(self, area: Area, stage: Stage) -> None:
        x, y = (np.append(each, each[0]) for each in stage.unit(area.x, area.y))
        pen, brush = screen_pen(area.stroke), brush_of(area.fill)
        self.setData(x, y, pen=pen, brush=brush, fillLevel="enclosed", antialias=True)


class DotsItem(_Curve):
    """Markers at a curve's points. A `ScatterPlotItem` would add a millisecond to each frame."""

    def show_mark(self, dots: Dots, stage: Stage) -> None:
        self._dots = dots
        self.setData(*stage.unit(dots.x, dots.y))

    def paint(self, painter: QPainter, *_: object) -> None:
        dots, to_pixels = self._dots, painter.transform()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen_of(dots.stroke, dots.width))
        painter.setBrush(brush_of(dots.fill))
        path = marker_path(dots.shape, dots.size)
        for x, y in zip(*self.getData(), strict=True):
            painter.drawPath(path.translated(to_pixels.map(QPointF(x, y))))


class LabelItem(pg.TextItem):
    def __init__(self) -> None:
        super().__init__()
        self.textItem.document().setDocumentMargin(0)
        self._look: tuple[str, int] | None = None

    def show_mark(self, text: Text, stage: Stage) -> None:
        if self._look != (text.color, text.size):
            self._look = text.color, text.size
            self.setColor(color_of(text.color))
            self.setFont(font(text.size))
        self.setPlainText(elided(text.text, text.room, text.size))
        self.setAnchor(text.anchor)
        if self.angle != -text.angle:
            self.setAngle(-text.angle)
        x, y = stage.unit(text.x, text.y)
        self.setPos(x + text.offset[0] * stage.pixel[0], y - text.offset[1] * stage.pixel[1])


class CenterItem(pg.TargetItem):
    """A numbered disc that can be dragged."""

    def __init__(self, cluster: int) -> None:
        super().__init__(symbol="o", movable=False)
        self.cluster, self._color, self._theme = cluster, LIGHT.accent, LIGHT

    def show_center(self, centers: Centers, stage: Stage) -> None:
        self._color, self._theme = centers.colors[self.cluster], stage.theme
        self.scale = centers.size + 5
        if not self.moving:
            self.setPos(*stage.unit(centers.x[self.cluster], centers.y[self.cluster]))
        self.viewTransformChanged()

    def paint(self, painter: QPainter, *_: object) -> None:
        at = painter.transform().map(QPointF())
        painter.resetTransform()
        size = self.scale - 3 if self.mouseHovering else self.scale - 5
        ratio = painter.device().devicePixelRatioF()
        disc = _disc(self.cluster + 1, self._color, size, self._theme, ratio)
        painter.drawImage(at - QPointF(size / 2 + 3, size / 2 + 3), disc)


@lru_cache(maxsize=1024)
def _disc(number: int, color: str, size: int, theme: Theme, ratio: float) -> QImage:
    side = math.ceil((size + 6) * ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        middle = size / 2 + 3
        paint_center(Canvas.of_size(painter, theme, 1, 1), middle, middle, number, color, size)
    return image


MARK_ITEMS: dict[type, type] = {Lines: LinesItem, Area: AreaItem, Dots: DotsItem, Text: LabelItem}
