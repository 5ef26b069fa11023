"""Paint each kind of mark on a canvas."""

from typing import assert_never

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Ints
from fcm_desktop.figures.marks import (
    Area,
    Bar,
    Centers,
    Dots,
    Hairlines,
    HeatCells,
    Lines,
    Mark,
    Points,
    Text,
)
from fcm_desktop.figures.theme import faded, ink_on, mix, ramp, ramp_color
from fcm_desktop.render.painter.canvas import Canvas
from fcm_desktop.render.raster import MARKER_ROWS, OPACITY, emphasis, marker_size, rasterize
from fcm_desktop.render.text import SMALLEST_TEXT_PIXELS, text_width

_HAIRLINE = 0.5
_DENSE_SCALE = 1.5  # Many points take a pixel each, so they would fade at a higher resolution.
_MOST_DRAWN_CELLS = 900  # More are painted as one picture, without labels.


def paint_mark(canvas: Canvas, mark: Mark) -> None:
    match mark:
        case Lines():
            _paint_lines(canvas, mark)
        case Hairlines():
            _paint_hairlines(canvas, mark)
        case Area():
            canvas.area(mark.x, mark.y, mark.fill, mark.stroke)
        case Bar():
            (left, right), (bottom, top) = mark.x, mark.y
            canvas.box(left, bottom, right, top, mark.fill, mark.stroke, mark.width)
        case Dots():
            for x, y in np.column_stack([mark.x, mark.y]):
                canvas.marker(x, y, mark.size, mark.fill, mark.stroke, mark.width, mark.shape)
        case Centers():
            for index, (x, y, color) in enumerate(zip(mark.x, mark.y, mark.colors, strict=True)):
                paint_center(canvas, x, y, index + 1, color, mark.size)
        case HeatCells():
            _paint_cells(canvas, mark)
        case Text():
            x, y = canvas.x(mark.x) + mark.offset[0], canvas.y(mark.y) + mark.offset[1]
            canvas.pixels.text(
                x,
                y,
                mark.text,
                mark.color,
                mark.anchor,
                size=mark.size,
                room=mark.room,
                angle=mark.angle,
            )
        case Points():
            _paint_points(canvas, mark)
        case _:
            assert_never(mark)


def paint_center(canvas: Canvas, x: float, y: float, number: int, color: str, size: int) -> None:
    canvas.marker(x, y, size + 3, canvas.theme.paper, faded(canvas.theme.text, 0.8))
    canvas.marker(x, y, size - 1, color)
    canvas.text(x, y, str(number), ink_on(color), size=size // 2 + 1, bold=True)


def _paint_lines(canvas: Canvas, lines: Lines) -> None:
    xs, ys = lines.grid()
    if xs.shape[1] == 2 and not lines.dashed:
        canvas.segments(xs.ravel(), ys.ravel(), lines.color, lines.width)
        return
    for x, y in zip(xs, ys, strict=True):
        canvas.line(x, y, lines.color, lines.width, lines.dashed)


def _paint_hairlines(canvas: Canvas, lines: Hairlines) -> None:
    """Qt draws a line of one device pixel far faster, so a thinner one is drawn paler instead."""
    pixels = _HAIRLINE * canvas.scale
    for y, color in zip(lines.y, lines.colors, strict=True):
        progress.current().check()
        present = ~np.isnan(y)
        if canvas.vector:  # A translucent line would be written as a filled outline.
            ink, width = mix(canvas.theme.paper, color, lines.opacity), _HAIRLINE
        else:
            ink, width = faded(color, lines.opacity * min(pixels, 1)), max(pixels, 1) / canvas.scale
        canvas.line(lines.x[present], y[present], ink, width)


def _paint_cells(canvas: Canvas, cells: HeatCells) -> None:
    rows, columns = cells.shares.shape
    if cells.shares.size > _MOST_DRAWN_CELLS or not cells.labels:
        colors = ramp(cells.stops, cells.shares).transpose(1, 2, 0)
        # Enlarged, so that a viewer's smoothing does not blur the cells.
        pixels = (
            np.ascontiguousarray(colors, np.uint8)
            .repeat(1000 // rows + 1, 0)
            .repeat(1000 // columns + 1, 1)
        )
        corners = (
            QPointF(canvas.x(-0.5), canvas.y(-0.5)),
            QPointF(canvas.x(columns - 0.5), canvas.y(rows - 0.5)),
        )
        _paint_picture(canvas, pixels, QImage.Format.Format_RGB888, QRectF(*corners))
        return
    widest = max(text_width(label) for line in cells.labels for label in line)
    size = min(11, int(11 * (canvas.width / columns - 3) / widest))
    for row, column in np.ndindex(rows, columns):
        color = ramp_color(cells.stops, cells.shares.item(row, column))
        canvas.box(column - 0.5, row - 0.5, column + 0.5, row + 0.5, color, canvas.theme.paper)
        if canvas.height / rows >= 14 and size >= SMALLEST_TEXT_PIXELS:
            canvas.text(column, row, cells.labels[row][column], ink_on(color), size=size)


def _paint_points(canvas: Canvas, points: Points) -> None:
    if not canvas.vector or len(points.x) > MARKER_ROWS:
        scale = _DENSE_SCALE if len(points.x) > MARKER_ROWS else canvas.scale
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        raster = rasterize(points, canvas.view, scale, canvas.theme.paper)
        _paint_picture(
            canvas, raster.pixels, QImage.Format.Format_RGBA8888, QRectF(0, 0, *raster.size)
        )
        return
    x, y = points.pixels(canvas.view)
    flat, size = canvas.pixels, marker_size(len(x), canvas.width, canvas.height)
    shown = canvas.view.holds(x, y)
    colors, priority, ink = emphasis(points, shown, canvas.theme.paper)
    for place in range(len(shown)) if priority is None else np.argsort(priority, kind="stable"):
        row = shown[place]
        fill = faded("#" + bytes(colors[:, place].astype(np.uint8)).hex(), OPACITY * ink[place])
        diameter = size if points.nearness is None else size * (0.75 + points.nearness[row] / 2)
        shape = 0 if points.shapes is None else int(points.shapes[row])
        flat.marker(x[row], y[row], diameter, fill, shape=shape)


def _paint_picture(canvas: Canvas, pixels: Ints, layout: QImage.Format, area: QRectF) -> None:
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], layout)
    canvas.painter.drawImage(area, image.copy())
