"""Paint a chart into PNG, TIFF, SVG or PDF. None of this needs the window's thread."""

import html
import io
import re
import sys
from typing import Any

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QFontInfo,
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from fcm_desktop.base.errors import UserError
from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.style import MM_PER_INCH, FigureStyle
from fcm_desktop.figures.theme import LIGHT
from fcm_desktop.render.painter.layout import Layout
from fcm_desktop.render.painter.painting import Surface, paint
from fcm_desktop.render.text import TEXT_PIXELS, font, printing

DOTS_PER_INCH = 96
_POINTS_PER_INCH = 72
_USUAL_HEIGHT, _NARROW_HEIGHT = 2 / 3, 0.9  # Of the width.
_NARROW_MM = 120
_MOST_PIXELS = 150_000_000


def start_qt() -> None:
    """Start the least of Qt that can draw text, unless a window already has."""
    if QGuiApplication.instance() is None:
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QGuiApplication(["fcm-batch", *platform])


def _pixels_per_inch(style: FigureStyle) -> float:
    """Of the layout. The size of the text sets it, so text never shrinks to make room."""
    return TEXT_PIXELS * _POINTS_PER_INCH / style.points


def printed_layout(figure: Figure, style: FigureStyle) -> Layout:
    start_qt()
    per_mm = _pixels_per_inch(style) / MM_PER_INCH
    height = style.height or style.width * (
        _NARROW_HEIGHT if style.width < _NARROW_MM else _USUAL_HEIGHT
    )
    with printing(style.font):
        layout = Layout(style.apply_to(figure), style.width * per_mm, height * per_mm, titled=True)
        # Captions and legends add to the height, and leave the plot its own.
        if style.height is None:
            extra = layout.note_height + layout.legend_height
            return Layout(layout.figure, layout.width, height * per_mm + extra, titled=True)
    layout.note_height += max(height * per_mm - layout.height, 0)
    layout.height = max(layout.height, height * per_mm)
    return layout


def _paint_page(painter: QPainter, layout: Layout, family: str, scale: float, vector: bool) -> None:
    painter.fillRect(QRectF(0, 0, layout.width + 1, layout.height + 1), QColor(LIGHT.paper))
    with printing(family):
        paint(Surface(painter, LIGHT, scale, vector), layout)


def picture(figure: Figure, style: FigureStyle) -> Image.Image:
    return picture_of(
        printed_layout(figure, style), style.dpi / _pixels_per_inch(style), style.font
    )


def picture_of(layout: Layout, scale: float, family: str = "") -> Image.Image:
    pixels = round(layout.width * scale), round(layout.height * scale)
    if pixels[0] * pixels[1] > _MOST_PIXELS:
        raise UserError(
            f"The picture would have {pixels[0]:,} by {pixels[1]:,} pixels.",
            "Lower its resolution, or choose SVG or PDF.",
        )
    image = QImage(*pixels, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _paint_page(painter, layout, family, scale, vector=False)
    return Image.frombytes("RGB", pixels, image.constBits(), "raw", "BGRX")


def qt_image(image: Image.Image) -> QImage:
    return QImage(image.tobytes(), *image.size, 3 * image.width, QImage.Format.Format_RGB888).copy()


def figure_bytes(figure: Figure, kind: str, style: FigureStyle) -> bytes:
    if kind in ("png", "tiff"):
        content, dpi = io.BytesIO(), (style.dpi, style.dpi)
        options: dict[str, Any] = (
            {"compress_level": 2} if kind == "png" else {"compression": "tiff_lzw"}
        )
        picture(figure, style).save(content, kind, dpi=dpi, **options)
        return content.getvalue()
    layout, per_inch, buffer = printed_layout(figure, style), _pixels_per_inch(style), QBuffer()
    size = QSizeF(layout.width, layout.height) / per_inch * MM_PER_INCH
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
        device.setPageSize(
            QPageSize(size, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        device.setPageMargins(QMarginsF())
    device.setResolution(DOTS_PER_INCH)
    device.setTitle(figure.title)
    with QPainter(device) as painter:
        if kind == "pdf":
            painter.scale(DOTS_PER_INCH / per_inch, DOTS_PER_INCH / per_inch)
        _paint_page(painter, layout, style.font, style.dpi / per_inch, vector=True)
    written = bytes(buffer.data().data())
    return _finished_svg(written, size, style.font) if kind == "svg" else written


def _finished_svg(svg: bytes, size: QSizeF, family: str) -> bytes:
    """With its printed size, and more fonts than Qt's one, which the reader's computer may lack."""
    with printing(family):
        name = html.escape(QFontInfo(font()).family().replace("'", ""))
    fonts = f"font-family=\"'{name}', Arial, Helvetica, sans-serif\"".encode()
    sized = f'<svg width="{size.width():.2f}mm" height="{size.height():.2f}mm"'.encode()
    svg = re.sub(rb'<svg width="[^"]*" height="[^"]*"', sized, svg, count=1)
    return re.sub(rb'font-family="[^"<>]*"(?=[^<>]*>)', lambda _: fonts, svg)
