"""The report with its figures, as one web page or as a PDF."""

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QPageLayout,
    QPageSize,
    QPainter,
    QPainterStateGuard,
    QPdfWriter,
    QTextDocument,
)

from fcm_desktop.base import progress
from fcm_desktop.export.report.text import Picture, report_html
from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import LIGHT
from fcm_desktop.render.figure_files import DOTS_PER_INCH, FigureSize, picture, png_bytes, start_qt
from fcm_desktop.render.painter.layout import Layout
from fcm_desktop.render.painter.painting import Surface, paint
from fcm_desktop.render.text import font

_FIGURE = FigureSize(760, 500, 2.0)
_PAGE = QSizeF(660, 990)
_FIGURE_GAP = 24


def web_report(scene: Scene, figures: list[Figure]) -> bytes:
    pictures = [
        Picture(figure.title, png_bytes(picture(figure, _FIGURE), _FIGURE.scale))
        for figure in figures
    ]
    return report_html(scene.result, scene.styles, pictures).encode()


def pdf_report(scene: Scene, figures: list[Figure]) -> bytes:
    """The text, then the figures as vectors."""
    start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DOTS_PER_INCH)
    writer.setTitle(f"Clusters in {scene.result.table.source.name}")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(17, 16, 17, 8), QPageLayout.Unit.Millimeter)
    text = QTextDocument()
    text.documentLayout().setPaintDevice(writer)
    text.setDefaultFont(font(12))
    text.setHtml(report_html(scene.result, scene.styles, None))
    text.setPageSize(_PAGE)
    figure_pages = _paginate(figures)
    pages = text.pageCount() + len(figure_pages)
    with QPainter(writer) as painter:
        for page in range(pages):
            progress.report("Laying out the report", page / pages)
            if page:
                writer.newPage()
            painter.setFont(font(10))
            painter.drawText(
                round(_PAGE.width()) - 40, round(_PAGE.height()) + 20, f"{page + 1} / {pages}"
            )
            with QPainterStateGuard(painter):
                if page < text.pageCount():
                    top = page * _PAGE.height()
                    painter.translate(0, -top)
                    text.drawContents(painter, QRectF(0, top, _PAGE.width(), _PAGE.height()))
                else:
                    _paint_figures(painter, figure_pages[page - text.pageCount()])
    return bytes(buffer.data().data())


def _shrink(layout: Layout) -> float:
    return min(_PAGE.width() / layout.width, _PAGE.height() / layout.height)


def _paginate(figures: list[Figure]) -> list[list[Layout]]:
    pages: list[list[Layout]] = []
    room = 0.0
    for figure in figures:
        layout = Layout(figure, _FIGURE.width, _FIGURE.height, titled=True)
        height = layout.height * _shrink(layout)
        if height > room:
            pages.append([])
            room = _PAGE.height()
        pages[-1].append(layout)
        room -= height + _FIGURE_GAP
    return pages


def _paint_figures(painter: QPainter, layouts: list[Layout]) -> None:
    for layout in layouts:
        with QPainterStateGuard(painter):
            painter.scale(_shrink(layout), _shrink(layout))
            paint(Surface(painter, LIGHT, _FIGURE.scale, vector=True), layout)
        painter.translate(0, layout.height * _shrink(layout) + _FIGURE_GAP)
