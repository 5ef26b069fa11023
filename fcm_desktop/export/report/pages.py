"""The report on A4 pages: as a PDF, and as pictures for the preview."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, pairwise

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPainterStateGuard, QPdfWriter

from fcm_desktop.base import progress
from fcm_desktop.export.report.model import Paragraph, Picture, Report, Section
from fcm_desktop.export.report.strips import (
    WIDTH,
    Strip,
    heading_strips,
    paragraph_strips,
    picture_strip,
    table_strips,
    text_strips,
)
from fcm_desktop.figures.theme import LIGHT
from fcm_desktop.render.figure_files import DOTS_PER_INCH, start_qt
from fcm_desktop.render.painter.canvas import Canvas
from fcm_desktop.render.text import printing

_PAPER = (794, 1123)
_TOP, _HEIGHT, _SPARE_MARGIN = 48, 1005, 30
_LOWEST_PICTURE = 200


def _section_strips(section: Section, room: float) -> list[Strip]:
    """The summary's picture takes whatever room its page has left."""
    parts = [
        []
        if isinstance(block, Picture)
        else paragraph_strips(block)
        if isinstance(block, Paragraph)
        else list(table_strips(block))
        for block in section.blocks
    ]
    spare = room - sum(strip.height for part in parts for strip in part) - 12
    for place, block in enumerate(section.blocks):
        if isinstance(block, Picture):
            fitted = min(max(spare, _LOWEST_PICTURE), 1.4 * block.height)
            height, tallest = (
                (fitted, fitted) if section.key == "summary" else (block.height, _HEIGHT - 60)
            )
            parts[place] = [picture_strip(block, height, tallest), Strip(8)]
    if section.key == "profile":  # Its note introduces the table.
        parts[0] = [each._replace(with_next=True) for each in parts[0]]
    strips = [*heading_strips(section), *(strip for part in parts for strip in part)]
    if section.key == "clusters" and sum(each.height for each in strips) < _HEIGHT / 2:
        return [*(each._replace(with_next=True) for each in strips), Strip(0)]
    return strips


def _paginated(report: Report) -> list[list[Strip]]:
    pages = [
        [
            *text_strips(report.title, 23, bold=True),
            *text_strips(report.subtitle, 11, LIGHT.muted),
            Strip(12),
        ]
    ]

    def room() -> float:
        return _HEIGHT - sum(each.height for each in pages[-1])

    for previous, section in pairwise([None, *report.sections]):
        assert section
        if previous and previous.key == "summary" and len(pages) == 1:
            pages.append([])
        for run in _runs(_section_strips(section, room())):
            if sum(each.height for each in run if each.paint or each.with_next) > room():
                pages.append([run[0].header] if run[0].header else [])
            pages[-1] += run if pages[-1] else dropwhile(lambda each: each.paint is None, run)
    # A last line or two may reach into the margin, rather than have a page to themselves.
    if (
        len(pages) > 2
        and sum(each.height for page in pages[-2:] for each in page) < _HEIGHT + _SPARE_MARGIN
    ):
        pages[-2:] = [pages[-2] + pages[-1]]
    return [page for page in pages if page]


def _runs(strips: list[Strip]) -> Iterator[list[Strip]]:
    """Those that must share a page."""
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if not strip.with_next:
            yield run
            run = []


def _paint_page(
    painter: QPainter, pages: list[list[Strip]], number: int, scale: float, vector: bool
) -> None:
    progress.report("Laying out the report", number / len(pages))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    canvas, top = (
        replace(Canvas.of_size(painter, LIGHT, WIDTH, _HEIGHT), scale=scale, vector=vector),
        float(_TOP),
    )
    left = (_PAPER[0] - WIDTH) / 2
    for strip in pages[number]:
        if strip.paint:
            with QPainterStateGuard(painter):
                painter.translate(left, top)
                strip.paint(canvas)
        top += strip.height
    canvas.text(
        left + WIDTH, _PAPER[1] - 32, f"{number + 1} / {len(pages)}", LIGHT.muted, (1, 0.5), size=10
    )


def pdf_of(report: Report) -> bytes:
    start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DOTS_PER_INCH)
    writer.setTitle(report.title)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with printing(), QPainter(writer) as painter:
        pages = _paginated(report)
        for number in range(len(pages)):
            if number:
                writer.newPage()
            _paint_page(painter, pages, number, 2, vector=True)
    return bytes(buffer.data().data())


def page_pictures(report: Report, width: int, most: int) -> tuple[list[QImage], int]:
    """The first pages, and how many there are."""
    scale, images = width / _PAPER[0], []
    with printing():
        pages = _paginated(report)
        for number in range(min(len(pages), most)):
            images.append(QImage(width, round(_PAPER[1] * scale), QImage.Format.Format_RGB32))
            images[-1].fill(QColor(LIGHT.paper))
            with QPainter(images[-1]) as painter:
                painter.scale(scale, scale)
                _paint_page(painter, pages, number, scale, vector=False)
    return images, len(pages)
