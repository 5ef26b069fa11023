"""Paint a figure that is laid out: axes, panels, legend and note."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterStateGuard

from fcm_desktop.base import progress
from fcm_desktop.figures.figure import ColorBar, Panel
from fcm_desktop.figures.theme import Theme, ramp_color
from fcm_desktop.render.painter.canvas import Canvas
from fcm_desktop.render.painter.layout import (
    EDGE,
    LEVEL_BAR_WIDTH,
    NOTE_LINE,
    SLANTED_ROOM,
    TITLE_LINE,
    TITLE_PIXELS,
    Layout,
    slant_of,
)
from fcm_desktop.render.painter.marks import paint_mark
from fcm_desktop.render.spacing import COLOR_BAR_HEIGHT, KEY_HEIGHT, keys_that_fit, x_ticks, y_ticks
from fcm_desktop.render.text import text_width


class Surface(NamedTuple):
    painter: QPainter
    theme: Theme
    scale: float = 1.0
    vector: bool = False


def paint(surface: Surface, layout: Layout, exposed: QRectF | None = None) -> None:
    painter, figure, theme = surface.painter, layout.figure, surface.theme
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    page = Canvas.of_size(painter, theme, layout.width, layout.height)
    for line, text in enumerate(layout.title):
        page.text(EDGE, 8 + TITLE_LINE * line, text, anchor=(0, 0), size=TITLE_PIXELS, bold=True)
    for index, (panel, area) in enumerate(zip(figure.panels, layout.areas, strict=True)):
        if exposed is not None and not exposed.intersects(layout.cells[index]):
            continue
        progress.current().check()
        canvas = Canvas(painter, theme, *layout.viewport(index), surface.scale, surface.vector)
        with QPainterStateGuard(painter):
            painter.translate(area.topLeft())
            _paint_axes(canvas, panel, area.left() - layout.cells[index].left())
            painter.setClipRect(
                QRectF(0, 0, area.width(), area.height()), Qt.ClipOperation.IntersectClip
            )
            for mark in panel.marks:
                paint_mark(canvas, mark)
    (_paint_legend_below if layout.keys_below else _paint_legend)(page, layout)
    for line, text in enumerate(layout.note):
        page.text(
            EDGE,
            layout.height - layout.note_height + 4 + NOTE_LINE * line,
            text,
            theme.muted,
            (0, 0),
        )


def _paint_axes(canvas: Canvas, panel: Panel, left: float) -> None:
    flat, theme, width, height = canvas.pixels, canvas.theme, canvas.width, canvas.height
    flat.text(-left + EDGE, -12, panel.title, anchor=(0, 0.5), bold=True, room=width + left - EDGE)
    slant = slant_of(panel, width)
    level_names = panel.x.names and not slant
    for value, text in x_ticks(panel.x, canvas.x_range, math.inf if level_names else width):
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
                room=min(SLANTED_ROOM, (x + left) * 1.35),
            )
        elif x + text_width(text) / 2 < width + 2 * EDGE:
            flat.text(x, height + 4, text, theme.muted, (0.5, 0))
    room = left - EDGE - (18 if panel.y.label else 0)
    for value, text in y_ticks(panel.y, canvas.y_range, height):
        y = canvas.y(value)
        if panel.grid and not panel.y.names:
            flat.line([0, width], [y, y], theme.grid)
        flat.text(
            -6,
            y,
            text,
            theme.muted,
            (1, 0.5),
            room=room - 6 if panel.y.names or panel.y.landmarks else 1e6,
        )
    if not panel.x.bare:
        flat.line([0, 0, width], [0, height, height], theme.border)
        middle = min(
            width / 2, max(width + EDGE - text_width(panel.x.label) / 2, (width - left + EDGE) / 2)
        )
        flat.text(middle, height + 20 + slant, panel.x.label, anchor=(0.5, 0), room=width + left)
    if not panel.y.bare:
        flat.text(-left + EDGE + 3, height / 2, panel.y.label, angle=-90, room=height + 24)


def _paint_legend_below(page: Canvas, layout: Layout) -> None:
    legend, top = layout.figure.legend, layout.height - layout.note_height - layout.legend_height
    (x, y), *places = ((left, top + KEY_HEIGHT * (line + 0.5)) for left, line in layout.keys_below)
    page.text(
        x, y, layout.figure.legend_title, page.theme.muted, (0, 0.5), room=layout.width - 2 * EDGE
    )
    if isinstance(legend, ColorBar):
        (x, y), steps = places[0], LEVEL_BAR_WIDTH // 3
        page.text(x, y, legend.low, anchor=(0, 0.5))
        x += text_width(legend.low) + 5
        for step in range(steps):
            page.box(
                x + 3 * step,
                y - 5,
                x + 3 * step + 3.5,
                y + 5,
                ramp_color(legend.stops, step / (steps - 1)),
            )
        page.text(x + LEVEL_BAR_WIDTH + 5, y, legend.high, anchor=(0, 0.5))
        return
    for key, (x, y) in zip(legend, places, strict=False):
        page.marker(x + 6, y, 10, key.color, shape=key.shape)
        page.text(x + 15, y, key.name, anchor=(0, 0.5), room=layout.width - x - 20)


def _paint_legend(page: Canvas, layout: Layout) -> None:
    legend, room = layout.figure.legend, layout.legend_width - 24
    x, y = layout.width - layout.legend_width - 4, layout.areas[0].top() + 8
    if layout.figure.legend_title:
        page.text(x, y, layout.figure.legend_title, page.theme.muted, (0, 0.5), room=room + 24)
        y += KEY_HEIGHT
    if isinstance(legend, ColorBar):
        paint_color_bar(page, x, y - 4, legend, room)
        return
    shown, more = keys_that_fit(legend, layout.height - layout.note_height - y)
    for key in shown:
        page.marker(x + 6, y, 10, key.color, shape=key.shape)
        page.text(x + 17, y, key.name, anchor=(0, 0.5), room=room)
        y += KEY_HEIGHT
    page.text(x, y, more, page.theme.muted, (0, 0.5))


def paint_color_bar(page: Canvas, x: float, top: float, bar: ColorBar, room: float) -> None:
    steps = COLOR_BAR_HEIGHT // 3
    for step in range(steps):
        color = ramp_color(bar.stops, 1 - step / (steps - 1))
        page.box(x, top + 3 * step, x + 11, top + 3 * step + 3.5, color)
    page.text(x + 17, top + 6, bar.high, anchor=(0, 0.5), room=room)
    page.text(x + 17, top + COLOR_BAR_HEIGHT - 6, bar.low, anchor=(0, 0.5), room=room)
