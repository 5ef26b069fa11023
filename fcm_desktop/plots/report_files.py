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

from fcm_desktop import progress
from fcm_desktop.export.report import Figure, report_html
from fcm_desktop.plots.canvas import font
from fcm_desktop.plots.chart import Chart
from fcm_desktop.plots.figure_files import DOTS_PER_INCH, FigureSize, picture, png_bytes
from fcm_desktop.plots.painting import Layout, Surface, paint
from fcm_desktop.plots.scene import Scene
from fcm_desktop.plots.theme import LIGHT

_FIGURE = FigureSize(760, 500, 2.0)
_PAGE = QSizeF(660, 990)
_FIGURE_GAP = 24


def web_report(scene: Scene, charts: list[Chart]) -> bytes:
    figures = [
        Figure(chart.title, png_bytes(picture(chart, _FIGURE), _FIGURE.scale)) for chart in charts
    ]
    return report_html(scene.result, scene.styles, figures).encode()


def pdf_report(scene: Scene, charts: list[Chart]) -> bytes:
    """The text, then the figures as vectors."""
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
    figure_pages = _paginate(charts)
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


def _paginate(charts: list[Chart]) -> list[list[Layout]]:
    pages: list[list[Layout]] = []
    room = 0.0
    for chart in charts:
        layout = Layout(chart, _FIGURE.width, _FIGURE.height, titled=True)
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
