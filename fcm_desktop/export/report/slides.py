"""The report as 16:9 slides. Its appendix goes into the first slide's notes."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pptx import Presentation
from pptx.util import Pt

from fcm_desktop.base import progress
from fcm_desktop.export.report import slide_shapes as shapes
from fcm_desktop.export.report.model import (
    Paragraph,
    Picture,
    Report,
    ReportTable,
    Section,
    TableLine,
)
from fcm_desktop.export.report.slide_shapes import Box
from fcm_desktop.export.report.web_page import png_of
from fcm_desktop.figures.theme import LIGHT

_SIZE = (960, 540)
_TITLE, _BODY = Box(40, 20, 880, 66), Box(40, 96, 880, 420)
_LEFT, _RIGHT = Box(40, 96, 390, 420), Box(440, 92, 490, 430)
_TITLE_ONLY = 5  # Among the template's layouts.
_LETTERS = 125


def slides_of(report: Report) -> bytes:
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = map(Pt, _SIZE)
    deck.core_properties.title = report.title[:250]
    deck.core_properties.last_modified_by = deck.core_properties.author = (
        deck.core_properties.comments
    ) = ""
    for layout in (deck.slide_master, *deck.slide_layouts):  # The template is 4:3.
        for shape in (each for each in layout.placeholders if each._element.spPr.xfrm is not None):
            shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3
    appendix = []
    for section in report.sections:
        progress.current().check()
        if section.key in ("summary", "clusters"):
            _add_portrait(deck, section, report)
        elif section.key in ("profile", "charts"):
            _add_pages(deck, section)
        else:
            appendix += [each.text for each in section.blocks if isinstance(each, Paragraph)]
    first = deck.slides[0] if len(deck.slides) else _new_slide(deck, report.title)
    first.notes_slide.notes_text_frame.text = "\n".join(appendix)
    content = io.BytesIO()
    deck.save(content)
    return content.getvalue()


def _new_slide(deck: Any, title: str, color: str = "") -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
    shape = slide.shapes.title
    shape.left, shape.top, shape.width, shape.height = _TITLE.units
    shapes.fill(shape.text_frame, _TITLE, [Paragraph(title)], 28, bold=True)
    shapes.add_rule(slide, Box(24, 30, 9, 46), color or LIGHT.accent)
    return slide


def _add_portrait(deck: Any, section: Section, report: Report) -> None:
    """The words on the left, and a chart on the right."""
    slide = _new_slide(deck, section.title or report.title, section.color)
    told = [each for each in section.blocks if isinstance(each, Paragraph)]
    shapes.add_text(slide, _LEFT, [Paragraph(section.subtitle or report.subtitle, "small"), *told])
    for block in section.blocks:
        if isinstance(block, ReportTable) and block.lines:
            shapes.add_bars(slide, _RIGHT, block)
        elif isinstance(block, Picture) and block.curve:
            shapes.add_curve(slide, _RIGHT, block.curve, section.color)
        elif isinstance(block, Picture):
            _add_picture(deck, "The clusters at a glance", block)


def _add_pages(deck: Any, section: Section) -> None:
    note = [each for each in section.blocks if isinstance(each, Paragraph)]
    for block in section.blocks:
        if isinstance(block, Picture):
            _add_picture(
                deck, block.figure.title, block._replace(figure=replace(block.figure, title=""))
            )
        elif isinstance(block, ReportTable):
            for table in (page for part in block.in_parts(_LETTERS) for page in _table_pages(part)):
                slide = _new_slide(deck, section.title)
                shapes.add_table(slide, _BODY, table)
                shapes.add_text(slide, Box(36, 492, 888, 40), note, 11)


def _table_pages(table: ReportTable) -> Iterator[ReportTable]:
    widths = shapes.column_widths(table, _BODY.width)
    room = _BODY.height - 26 - shapes.row_height(table.header, widths)
    page: list[TableLine] = []
    for line in table.lines:
        needed = sum(shapes.row_height(each.cells, widths) for each in [*page, line])
        if page and needed > room - (40 if len(line.cells) == 1 else 0):
            yield replace(table, lines=page)
            page = []
        page.append(line)
    yield replace(table, lines=page)


def _add_picture(deck: Any, title: str, picture: Picture) -> None:
    content, height = png_of(picture, _BODY.width * 0.9, _BODY.height * 0.9)
    scale = min(_BODY.height / height, 1 / 0.9)
    width = _BODY.width * 0.9 * scale
    box = Box((_SIZE[0] - width) / 2, _BODY.top, width, height * scale)
    _new_slide(deck, title).shapes.add_picture(io.BytesIO(content), *box.units)
