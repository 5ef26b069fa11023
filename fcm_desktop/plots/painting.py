"""Lay a chart out and paint it: axes, panels, legend and note."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterStateGuard

from fcm_desktop import progress
from fcm_desktop.plots.canvas import Canvas, Range, font, text_width
from fcm_desktop.plots.chart import Chart, ColorBar, Panel
from fcm_desktop.plots.theme import Theme, ramp_color

_EDGE = 10
_NAME_ROOM = 160
_KEY_HEIGHT = 19
_WRAPPED = Qt.TextFlag.TextWordWrap


class Surface(NamedTuple):
    painter: QPainter
    theme: Theme
    scale: float = 1.0
    vector: bool = False


class Layout:
    """Where the parts of a chart go. The height adapts to what the panels need."""

    def __init__(self, chart: Chart, width: float, height: float, titled: bool = False) -> None:
        self.chart, self.width, self.titled = chart, width, titled
        self.legend_width = self._legend_width()
        room = width - self.legend_width - _EDGE
        count = len(chart.panels)
        rows = math.ceil(count / max(1, room // chart.panel_size[0]))
        columns = math.ceil(count / rows)
        self.top = 34 if titled else 4
        bounds = QRectF(0, 0, width - 2 * _EDGE, 1000)
        self.note = chart.note if titled else f"{chart.note} {chart.hint}".strip()
        note = QFontMetricsF(font()).boundingRect(bounds, _WRAPPED, self.note).height()
        self.note_height = note + 12 if self.note else 0
        fixed = self.top + self.note_height
        if names := chart.panels[0].y.names:  # A few categories do not need the whole page.
            height = min(height, fixed + rows * max(90 + 56 * len(names), 190))
        self.height = max(height, fixed + rows * chart.panel_size[1])
        cell = QRectF(0, self.top, room / columns, (self.height - fixed) / rows)
        self.cells = [
            cell.translated(i % columns * cell.width(), i // columns * cell.height())
            for i in range(count)
        ]
        lefts = [_left_margin(panel, cell.height()) for panel in chart.panels]
        self.areas = []
        for index, (panel, each) in enumerate(zip(chart.panels, self.cells, strict=True)):
            left = min(max(lefts[index % columns :: columns]), each.width() / 2)
            bottom = _bottom_margin(panel, each.width() - left)
            area = each.adjusted(left, 24 if panel.title else 6, -_EDGE, -bottom)
            self.areas.append(
                QRectF(area.x(), area.y(), max(area.width(), 1), max(area.height(), 1))
            )

    def _legend_width(self) -> float:
        legend = self.chart.legend
        names = (
            [legend.low, legend.high]
            if isinstance(legend, ColorBar)
            else [key.name for key in legend[:60]]
        )
        if not names:
            return 0
        return min(
            max(text_width(self.chart.legend_title) + 14, max(map(text_width, names)) + 28),
            150,
            self.width / 4,
        )

    def whole_ranges(self, index: int) -> tuple[Range, Range]:
        panel, area = self.chart.panels[index], self.areas[index]
        x, y = (panel.x.low, panel.x.high), (panel.y.low, panel.y.high)
        if not panel.equal_aspect:
            return x, y
        per_pixel = max((x[1] - x[0]) / area.width(), (y[1] - y[0]) / area.height())
        across, up = per_pixel * area.width() / 2, per_pixel * area.height() / 2
        return (sum(x) / 2 - across, sum(x) / 2 + across), (sum(y) / 2 - up, sum(y) / 2 + up)


def _y_tick_count(panel: Panel, height: float) -> float:
    return height / 14 if panel.y.names else max(height / 40, 5)


def _left_margin(panel: Panel, height: float) -> float:
    ticks = panel.y.ticks((panel.y.low, panel.y.high), _y_tick_count(panel, height))
    widest = min(max((text_width(text) for _, text in ticks), default=0), _NAME_ROOM)
    return _EDGE + widest + (18 if panel.y.label and not panel.y.bare else 0) + (10 if ticks else 0)


def _slant(panel: Panel, width: float) -> float:
    """The height of category names that must be slanted to fit; 0 if they fit level."""
    names = panel.x.names
    widest = max(map(text_width, names[:: len(names) // 50 + 1]), default=0)
    return min(widest, 90) * 0.72 if names and widest + 6 > width / len(names) else 0


def _bottom_margin(panel: Panel, width: float) -> float:
    return 6 if panel.x.bare else 22 + _slant(panel, width) + (16 if panel.x.label else 0)


def paint(
    surface: Surface,
    layout: Layout,
    ranges: Sequence[tuple[Range, Range]] = (),
    exposed: QRectF | None = None,
) -> None:
    painter, chart, theme = surface.painter, layout.chart, surface.theme
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    page = Canvas(painter, theme, layout.width, layout.height, (0, 1), (0, 1)).pixels
    if layout.titled:
        page.text(
            _EDGE, 18, chart.title, anchor=(0, 0.5), size=14, bold=True, room=layout.width - 20
        )
    for index, (panel, area) in enumerate(zip(chart.panels, layout.areas, strict=True)):
        if exposed is not None and not exposed.intersects(layout.cells[index]):
            continue
        progress.current().check()
        shown = ranges[index] if ranges else layout.whole_ranges(index)
        canvas = Canvas(
            painter, theme, area.width(), area.height(), *shown, surface.scale, surface.vector
        )
        with QPainterStateGuard(painter):
            painter.translate(area.topLeft())
            _paint_axes(canvas, panel, area.left() - layout.cells[index].left())
            painter.setClipRect(
                QRectF(0, 0, area.width(), area.height()), Qt.ClipOperation.IntersectClip
            )
            panel.draw(canvas)
    _paint_legend(page, layout)
    painter.setFont(font())
    painter.setPen(QColor(theme.muted))
    bounds = QRectF(
        _EDGE, layout.height - layout.note_height + 6, layout.width - 2 * _EDGE, layout.note_height
    )
    painter.drawText(bounds, _WRAPPED, layout.note)


def _paint_axes(canvas: Canvas, panel: Panel, left: float) -> None:
    flat, theme, width, height = canvas.pixels, canvas.theme, canvas.width, canvas.height
    flat.text(
        -left + _EDGE, -12, panel.title, anchor=(0, 0.5), bold=True, room=width + left - _EDGE
    )
    slant = _slant(panel, width)
    sample = panel.x.ticks(canvas.x_range, 5)
    spacing = (
        18 if panel.x.names else 30 + 1.3 * max((text_width(text) for _, text in sample), default=0)
    )
    for value, text in panel.x.ticks(
        canvas.x_range, width / spacing if slant or not panel.x.names else 1e6
    ):
        x = canvas.x(value)
        if panel.grid:
            flat.line([x, x], [0, height], theme.grid)
        if slant:
            flat.text(
                x,
                height + 8,
                text,
                theme.muted,
                (1, 0.5),
                angle=-45,
                room=min(90, (x + left) * 1.35),
            )
        elif x + text_width(text) / 2 < width + 2 * _EDGE:
            flat.text(x, height + 4, text, theme.muted, (0.5, 0))
    room = left - _EDGE - (18 if panel.y.label else 0)
    for value, text in panel.y.ticks(canvas.y_range, _y_tick_count(panel, height)):
        y = canvas.y(value)
        if panel.grid and not panel.y.names:
            flat.line([0, width], [y, y], theme.grid)
        flat.text(-6, y, text, theme.muted, (1, 0.5), room=room - 6 if panel.y.names else 1e6)
    if not panel.x.bare:
        flat.line([0, 0, width], [0, height, height], theme.border)
        flat.text(width / 2, height + 20 + slant, panel.x.label, anchor=(0.5, 0), room=width + 16)
    if not panel.y.bare:
        flat.text(-left + _EDGE + 3, height / 2, panel.y.label, angle=-90, room=height + 24)


def _paint_legend(page: Canvas, layout: Layout) -> None:
    legend, room = layout.chart.legend, layout.legend_width - 24
    x, y = layout.width - layout.legend_width - 4, layout.areas[0].top() + 8
    if layout.chart.legend_title:
        page.text(x, y, layout.chart.legend_title, page.theme.muted, (0, 0.5), room=room + 24)
        y += _KEY_HEIGHT
    if isinstance(legend, ColorBar):
        for step in range(40):
            color = ramp_color(legend.stops, 1 - step / 39)
            page.box(x, y + 3 * step - 4, x + 11, y + 3 * step - 0.5, color)
        page.text(x + 17, y + 2, legend.high, anchor=(0, 0.5), room=room)
        page.text(x + 17, y + 110, legend.low, anchor=(0, 0.5), room=room)
        return
    fitting = int((layout.height - layout.note_height - y) // _KEY_HEIGHT)
    shown = legend if len(legend) <= fitting else legend[: max(fitting - 1, 0)]
    for key in shown:
        page.marker(x + 6, y, 10, key.color, shape=key.shape)
        page.text(x + 17, y, key.name, anchor=(0, 0.5), room=room)
        y += _KEY_HEIGHT
    if len(shown) < len(legend):
        page.text(x, y, f"and {len(legend) - len(shown)} more", page.theme.muted, (0, 0.5))
