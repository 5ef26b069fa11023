"""A figure's axes and legend, as pyqtgraph items."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fcm_desktop.figures.figure import ColorBar, Figure, Legend, LegendKey
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.theme import Theme
from fcm_desktop.render.live.items import screen_pen
from fcm_desktop.render.painter.canvas import Canvas
from fcm_desktop.render.painter.painting import paint_color_bar
from fcm_desktop.render.spacing import COLOR_BAR_HEIGHT, KEY_HEIGHT, keys_that_fit, x_ticks, y_ticks
from fcm_desktop.render.text import elided, font

# pyqtgraph has no type hints, so its classes cannot be checked as bases.
# mypy: disable-error-code="misc"

_TEXT_SIZE = "11px"
_LABEL_MARGIN = 3  # With it, a label is as high as a key.


def plain_label(text: str, room: float) -> str:
    """pyqtgraph takes labels for HTML."""
    return html.escape(elided(text, room))


class ScaleAxis(pg.AxisItem):
    """Shows a scale's own ticks over a view in unit coordinates."""

    def __init__(self, side: str) -> None:
        self._scale, self._shown = Scale("", 0, 1), tuple[object, ...]()
        self._texts: dict[float, str] = {}
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=font(), tickAlpha=255, tickTextOffset=4, hideOverlappingLabels=20)
        self.label.setFont(font())

    def show_scale(self, scale: Scale, theme: Theme, room: float) -> None:
        if (scale, theme, room) == self._shown:
            return
        self._scale, self._shown = scale, (scale, theme, room)
        self.setPen(screen_pen(theme.border))
        self.setTickPen(screen_pen(theme.grid))
        self.setTextPen(theme.muted)
        self.setLabel(plain_label(scale.label, room), color=theme.text)
        self.setGrid(255)
        self.setZValue(-1000)

    def tickValues(self, low: float, high: float, length: float) -> list[tuple[float, list[float]]]:
        ticks = x_ticks if self.orientation == "bottom" else y_ticks
        shown = self._scale.from_unit(low), self._scale.from_unit(high)
        found = ticks(self._scale, shown, max(self.width(), self.height()))
        self._texts = {self._scale.to_unit(value): text for value, text in found}
        return [(1, list(self._texts))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self._texts[value] for value in values]


class _Sample(pg.ItemSample):
    """What stands left of a name in the legend: a marker, a color bar or nothing."""

    def __init__(self, shown: LegendKey | ColorBar | None, theme: Theme, width: float) -> None:
        super().__init__(None)
        self._shown, self._theme = shown, theme
        self.setFixedWidth(width)
        self.setFixedHeight(COLOR_BAR_HEIGHT + 4 if isinstance(shown, ColorBar) else KEY_HEIGHT)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self.width(), self.height())

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        canvas = Canvas.of_size(painter, self._theme, self.width(), self.height())
        if isinstance(self._shown, ColorBar):
            paint_color_bar(canvas, 0, 2, self._shown, self.width() - 17)
        elif self._shown:
            canvas.marker(6, KEY_HEIGHT / 2, 10, self._shown.color, shape=self._shown.shape)

    def mouseClickEvent(self, event: Any) -> None:
        event.ignore()


class FigureLegend(pg.LegendItem):
    def __init__(self) -> None:
        super().__init__(frame=False, horSpacing=0, labelTextSize=_TEXT_SIZE)
        self.layout.setContentsMargins(0, 0, 0, 0)
        self.title = pg.TextItem(anchor=(0, 1))
        self.title.setParentItem(self)
        self.title.setFont(font())
        self.title.setPos(-4, 0)
        self._shown: tuple[object, ...] = ()

    def show_legend(self, figure: Figure, theme: Theme, area: QRectF) -> None:
        if figure.legend_title:
            area = area.adjusted(0, KEY_HEIGHT, 0, 0)
        shown = figure.legend_title, figure.legend, theme, area.width(), area.height() // KEY_HEIGHT
        if shown != self._shown:
            self._shown = shown
            self.clear()
            self.title.setText(elided(figure.legend_title, area.width()), theme.muted)
            self.setLabelTextColor(theme.text)
            self._add_keys(figure.legend, theme, area)
        self.setPos(area.topLeft())

    def _add_keys(self, legend: Legend, theme: Theme, area: QRectF) -> None:
        if isinstance(legend, ColorBar):
            self.addItem(_Sample(legend, theme, area.width()), "")
            return
        keys, more = keys_that_fit(legend, area.height())
        for key in keys:
            self.addItem(_Sample(key, theme, 14), plain_label(key.name, area.width() - 24))
        if more:
            self.addItem(_Sample(None, theme, 14), plain_label(more, area.width() - 17))
        for _, label in self.items:
            label.item.document().setDocumentMargin(_LABEL_MARGIN)
            label.setText(label.text)
        self.resize(0, 0)  # Qt grows it to the least that holds the keys.

    def mouseDragEvent(self, event: Any) -> None:
        event.ignore()
