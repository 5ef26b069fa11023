"""Paint a chart into PNG, SVG or PDF. None of this needs the window's thread."""

import html
import io
import re
import sys
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.theme import LIGHT
from fcm_desktop.render.painter.layout import Layout
from fcm_desktop.render.painter.painting import Surface, paint

DOTS_PER_INCH = 96


class FigureSize(NamedTuple):
    """In logical pixels. The height adapts to the figure unless the size is `exact`."""

    width: float = 900
    height: float = 600
    scale: float = 2.0
    exact: bool = False


def start_qt() -> None:
    """Start the least of Qt that can draw text, unless a window already has."""
    if QGuiApplication.instance() is None:
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QGuiApplication(["fcm-batch", *platform])


def _lay_out(figure: Figure, size: FigureSize) -> tuple[Layout, float]:
    """The layout, and its scale: an exact size shrinks a chart that needs more room."""
    start_qt()
    layout, shrink = Layout(figure, size.width, size.height, titled=True), 1.0
    if size.exact:
        while layout.height > size.height * shrink:
            shrink *= 1.1
            layout = Layout(figure, size.width * shrink, size.height * shrink, titled=True)
        layout.height, layout.note_height = (
            size.height * shrink,
            layout.note_height + size.height * shrink - layout.height,
        )
    return layout, size.scale / shrink


def _paint_page(painter: QPainter, layout: Layout, scale: float, vector: bool) -> None:
    painter.fillRect(QRectF(0, 0, layout.width + 1, layout.height + 1), QColor(LIGHT.paper))
    paint(Surface(painter, LIGHT, scale, vector), layout)


def picture(figure: Figure, size: FigureSize) -> Image.Image:
    layout, scale = _lay_out(figure, size)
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


def figure_bytes(figure: Figure, kind: str, size: FigureSize) -> bytes:
    if kind == "png":
        return png_bytes(picture(figure, size), size.scale)
    layout, buffer = _lay_out(figure, size)[0], QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device: QSvgGenerator | QPdfWriter
    if kind == "svg":
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        device.setOutputDevice(buffer)
        device.setSize(QSize(round(layout.width), round(layout.height)))
        device.setViewBox(QRectF(0, 0, layout.width, layout.height))
        device.setDescription(figure.note)
    else:
        device = QPdfWriter(buffer)
        inches = QSizeF(layout.width, layout.height) / DOTS_PER_INCH
        device.setPageSize(
            QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        device.setPageMargins(QMarginsF())
    device.setResolution(DOTS_PER_INCH)
    device.setTitle(figure.title)
    with QPainter(device) as painter:
        _paint_page(painter, layout, size.scale, vector=True)
    content = bytes(buffer.data().data())
    return _with_usual_fonts(content) if kind == "svg" else content


def _with_usual_fonts(svg: bytes) -> bytes:
    """Qt names one font, which the reader's computer may lack."""
    family = html.escape(QFontInfo(QFont()).family().replace("'", ""))
    fonts = f"font-family=\"'{family}', Arial, Helvetica, sans-serif\"".encode()
    return re.sub(rb'font-family="[^"<>]*"(?=[^<>]*>)', lambda _: fonts, svg)
