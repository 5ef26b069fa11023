"""Paint a chart into PNG, SVG or PDF. None of this needs the window's thread."""

import io
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from fcm_desktop.plots.chart import Chart
from fcm_desktop.plots.painting import Layout, Surface, paint
from fcm_desktop.plots.theme import LIGHT

DOTS_PER_INCH = 96


class FigureSize(NamedTuple):
    """In logical pixels. The height adapts to the chart unless the size is `exact`."""

    width: float = 900
    height: float = 600
    scale: float = 2.0
    exact: bool = False


def _lay_out(chart: Chart, size: FigureSize) -> tuple[Layout, float]:
    """The layout, and its scale: an exact size shrinks a chart that needs more room."""
    layout, shrink = Layout(chart, size.width, size.height, titled=True), 1.0
    if size.exact:
        while layout.height > size.height * shrink:
            shrink *= 1.1
            layout = Layout(chart, size.width * shrink, size.height * shrink, titled=True)
        layout.height, layout.note_height = (
            size.height * shrink,
            layout.note_height + size.height * shrink - layout.height,
        )
    return layout, size.scale / shrink


def _paint_page(painter: QPainter, layout: Layout, scale: float, vector: bool) -> None:
    painter.fillRect(QRectF(0, 0, layout.width + 1, layout.height + 1), QColor(LIGHT.paper))
    paint(Surface(painter, LIGHT, scale, vector), layout)


def picture(chart: Chart, size: FigureSize) -> Image.Image:
    layout, scale = _lay_out(chart, size)
    pixels = round(layout.width * scale), round(layout.height * scale)
    image = QImage(*pixels, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _paint_page(painter, layout, scale, vector=False)
    return Image.frombytes("RGB", pixels, image.constBits(), "raw", "BGRX")


def png_bytes(image: Image.Image, scale: float) -> bytes:
    content = io.BytesIO()
    image.save(content, "PNG", dpi=(DOTS_PER_INCH * scale,) * 2, compress_level=4)
    return content.getvalue()


def figure_bytes(chart: Chart, kind: str, size: FigureSize) -> bytes:
    if kind == "png":
        return png_bytes(picture(chart, size), size.scale)
    layout, buffer = _lay_out(chart, size)[0], QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device: QSvgGenerator | QPdfWriter
    if kind == "svg":
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        device.setOutputDevice(buffer)
        device.setSize(QSize(round(layout.width), round(layout.height)))
        device.setViewBox(QRectF(0, 0, layout.width, layout.height))
        device.setDescription(chart.note)
    else:
        device = QPdfWriter(buffer)
        inches = QSizeF(layout.width, layout.height) / DOTS_PER_INCH
        device.setPageSize(
            QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        device.setPageMargins(QMarginsF())
    device.setResolution(DOTS_PER_INCH)
    device.setTitle(chart.title)
    with QPainter(device) as painter:
        _paint_page(painter, layout, size.scale, vector=True)
    return bytes(buffer.data().data())
