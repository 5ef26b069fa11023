"""The one point renderer: antialiased markers for small tables, density shading for large ones."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fcm_desktop.arrays import Floats, Ints, Mask
from fcm_desktop.plots.canvas import Canvas
from fcm_desktop.plots.markers import SHAPES, marker_path
from fcm_desktop.plots.theme import channels

MARKER_ROWS = 20_000
_OPACITY = 0.88
_PHASES = 3
_DEPTH_SIZES = (0.8, 1.0, 1.2)


class Dots(NamedTuple):
    """Points at logical pixel positions; NaN is not drawn."""

    x: Floats
    y: Floats
    colors: Floats  # (3, points)
    shapes: Ints | None = None
    nearness: Floats | None = None  # From 0 at the back to 1 at the front.
    selected: Mask | None = None

    def within(self, width: float, height: float) -> Ints:
        return ((self.x >= 0) & (self.x < width) & (self.y >= 0) & (self.y < height)).nonzero()[0]


def marker_size(count: int, width: float, height: float) -> float:
    room = min(math.sqrt(width * height) / 480, 1.15) ** 0.6
    return round(2 * min(12, max(2.5, 30 / max(count, 1) ** 0.235 * room))) / 2


def draw_dots(canvas: Canvas, dots: Dots) -> None:
    if not canvas.vector or len(dots.x) > MARKER_ROWS:
        # Qt compresses an embedded picture without releasing the GIL, so it is kept modest.
        scale = min(canvas.scale, 1.5) if canvas.vector else canvas.scale
        draw_image(canvas, render(dots, canvas.width, canvas.height, scale, canvas.theme.paper))
        return
    flat, size = canvas.pixels, marker_size(len(dots.x), canvas.width, canvas.height)
    shown = dots.within(canvas.width, canvas.height)
    colors, priority, ink = _emphasis(dots, shown, canvas.theme.paper)
    for place in np.argsort(priority, kind="stable").tolist():
        row, fill = shown[place], QColor(*colors[:, place].astype(int).tolist())
        fill.setAlphaF(_OPACITY * float(ink[place]))
        diameter = size * (1 if dots.nearness is None else 0.75 + dots.nearness[row] / 2)
        shape = 0 if dots.shapes is None else int(dots.shapes[row])
        flat.marker(dots.x[row], dots.y[row], diameter, fill, shape=shape)


def draw_image(canvas: Canvas, image: QImage) -> None:
    ratio = image.devicePixelRatio()
    canvas.painter.drawImage(QRectF(0, 0, image.width() / ratio, image.height() / ratio), image)


def render(dots: Dots, width: float, height: float, scale: float, paper: str) -> QImage:
    """Overlapping points average their colors, so no cluster hides another by drawing order."""
    as_markers = len(dots.x) <= MARKER_ROWS
    scale = scale if as_markers else min(scale, 2)
    columns, rows = math.ceil(width * scale), math.ceil(height * scale)
    shown = dots.within(width, height)
    x, y = dots.x[shown] * np.float32(scale), dots.y[shown] * np.float32(scale)
    colors, priority, ink = _emphasis(dots, shown, paper)
    if len(shown) <= MARKER_ROWS:
        diameter = marker_size(len(shown) if not as_markers else len(dots.x), width, height) * scale
        owners, pixels, cover, shade = _stamp(dots, shown, x, y, diameter, columns, rows)
        ink, colors = ink[owners] * cover, colors.take(owners, axis=1) * shade
        priority = priority[owners]
    else:
        pixels = np.minimum(y.astype(np.intp), rows - 1) * columns + np.minimum(
            x.astype(np.intp), columns - 1
        )
    touched, totals, means = _average(pixels, ink, priority, colors, rows * columns)
    if len(shown) <= MARKER_ROWS:
        opacity = 1 - np.exp(-totals)
    else:
        crowded = np.quantile(totals[:: len(totals) // 5000 + 1], 0.98)
        shading = np.minimum(np.log(np.maximum(totals, 1)) / math.log(max(float(crowded), 2)), 1)
        opacity = np.minimum(totals, 1) * (0.5 + 0.5 * shading)
    packed = (opacity * 255).astype(np.uint32)
    for channel in means:
        packed = packed << 8 | (channel * opacity).astype(np.uint32)
    image = QImage(columns, rows, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    np.frombuffer(image.bits(), np.uint32)[touched] = packed
    image.setDevicePixelRatio(scale)
    return image


def _emphasis(dots: Dots, shown: Ints, paper: str) -> tuple[Floats, Floats, Floats]:
    """Colors, say in a shared pixel, and ink: distant and unselected points recede."""
    colors = dots.colors if len(shown) == len(dots.x) else dots.colors.take(shown, axis=1)
    priority = ink = np.ones(len(shown), np.float32)
    if dots.nearness is not None:
        nearness = dots.nearness[shown]
        haze = (0.75 - nearness).clip(0, 0.6) * np.float32(0.8)
        colors = colors + (channels(paper).T - colors) * haze
        priority = np.exp(10 * nearness)
    if dots.selected is not None:
        selected = dots.selected[shown]
        colors = np.where(selected, colors, 0.4 * colors + 0.6 * channels(paper).T)
        ink = np.where(selected, np.float32(1), np.float32(0.4))
        priority = np.where(selected, priority * 1000, priority)
    return colors, priority, ink


def _average(
    pixels: Ints, ink: Floats, priority: Floats, colors: Floats, size: int
) -> tuple[Ints, Floats, list[Floats]]:
    """The pixels that have ink, how much, and their mean colors."""
    bins = pixels
    if len(pixels) < size:
        # Naming each pixel after one of its points keeps the sums as short as the data.
        names = np.empty(size, np.intp)
        names[pixels] = np.arange(len(pixels))
        bins = names[pixels]
    totals = np.bincount(bins, ink).astype(float, copy=False)
    used = (totals > 0).nonzero()[0]
    weights = ink * priority
    inverse = 1 / np.bincount(bins, weights)[used]
    means: list[Floats] = [
        np.bincount(bins, weights * channel)[used] * inverse for channel in colors
    ]
    return used if bins is pixels else pixels[used], totals[used], means


def _stamp(
    dots: Dots, shown: Ints, x: Floats, y: Floats, diameter: float, columns: int, rows: int
) -> tuple[Ints, Ints, Floats, Floats]:
    """For each pixel under each marker: the point, the pixel, its ink and its shade."""
    sizes = (
        (diameter,) if dots.nearness is None else tuple(diameter * each for each in _DEPTH_SIZES)
    )
    offsets, covers, shades = _stamps(sizes, 1 if dots.shapes is None else SHAPES)
    variant = np.zeros(len(shown), np.intp) if dots.shapes is None else dots.shapes[shown] % SHAPES
    if dots.nearness is not None:
        variant = variant * len(sizes) + (dots.nearness[shown] * 5 - 1).clip(0, 2).astype(np.intp)
    for along in (y, x):
        variant = variant * _PHASES + np.minimum(along % 1 * _PHASES, _PHASES - 1).astype(np.intp)
    across = x.astype(np.int32)[:, None] + offsets[1][variant]
    down = y.astype(np.int32)[:, None] + offsets[0][variant]
    cover = covers[variant]
    kept = (
        ((cover > 0) & (across >= 0) & (across < columns) & (down >= 0) & (down < rows))
        .ravel()
        .nonzero()[0]
    )
    pixels = (down * columns + across).take(kept).astype(np.intp)
    return kept // cover.shape[1], pixels, cover.take(kept), shades[variant].take(kept)


@lru_cache(maxsize=32)
def _stamps(sizes: tuple[float, ...], shapes: int) -> tuple[Ints, Floats, Floats]:
    """Each variant's inked pixels, by shape, size and position within a pixel."""
    reach = math.ceil(max(sizes) * 0.75) + 1
    side, pictures = 2 * reach + 1, []
    for shape, size, row, column in np.ndindex(shapes, len(sizes), _PHASES, _PHASES):
        image = QImage(side, side, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(reach + (column + 0.5) / _PHASES, reach + (row + 0.5) / _PHASES)
            painter.fillPath(marker_path(shape, sizes[size]), Qt.GlobalColor.red)
            painter.fillPath(marker_path(shape, sizes[size] * 0.76), Qt.GlobalColor.yellow)
        pictures.append(np.frombuffer(image.constBits(), np.uint32).copy())
    whole, core = ((np.array(pictures) >> shift & 255) / np.float32(255) for shift in (16, 8))
    order = np.argsort(-whole, axis=1)[:, : np.count_nonzero(whole, axis=1).max()]
    whole, core = (np.take_along_axis(each, order, 1).astype(np.float32) for each in (whole, core))
    offsets = np.array(np.divmod(order, side), np.int32) - reach
    return offsets, -np.log1p(-_OPACITY * whole), 0.8 + 0.2 * core


def draw_cells(canvas: Canvas, colors: Floats) -> None:
    """Fill the canvas with a grid of colors (3, rows, columns)."""
    cells = np.ascontiguousarray(colors.transpose(1, 2, 0), np.uint8).repeat(8, 0).repeat(8, 1)
    image = QImage(
        cells.data, cells.shape[1], cells.shape[0], cells.strides[0], QImage.Format.Format_RGB888
    )
    canvas.painter.drawImage(QRectF(0, 0, canvas.width, canvas.height), image.copy())
