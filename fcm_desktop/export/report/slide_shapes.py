"""Text, charts and tables on a slide, all of which stay editable. Places are in points."""

import io
import math
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_TICK_LABEL_POSITION, XL_TICK_MARK
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Pt

from fcm_desktop.base.wording import shortened
from fcm_desktop.export.report.model import Curve, Paragraph, ReportTable, TableLine
from fcm_desktop.export.tables.summary_sheet import write_text
from fcm_desktop.figures.theme import LIGHT

_LETTER, _LINE = 0.56, 1.22  # A generous letter's width and a line's height, by the text's size.
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid".
_TABLE_SIZE = 11


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def units(self) -> list[Any]:
        return [Pt(each) for each in self]


def _color(color: str) -> Any:
    return RGBColor(*bytes.fromhex(color[1:7]))  # type: ignore[no-untyped-call]


def _plain(text: str) -> str:
    """XML cannot hold control characters."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def line_count(text: str, width: float, size: float) -> int:
    doubled = "".join(
        each * 2 if unicodedata.east_asian_width(each) in "WF" else each for each in text
    )
    letters = max(int(width / (_LETTER * size)), 1)
    return sum(len(textwrap.wrap(line, letters)) or 1 for line in doubled.split("\n"))


def fill(
    frame: Any, box: Box, paragraphs: Sequence[Paragraph], largest: int, bold: bool = False
) -> None:
    """In the largest size that fits."""

    def height(size: int) -> float:
        lines = sum(
            line_count(f"{each.label} {each.text}", box.width - 15, size) for each in paragraphs
        )
        return size * (_LINE * lines + 0.6 * (len(paragraphs) - 1))

    size = next((size for size in range(largest, 6, -1) if height(size) <= box.height - 8), 6)
    frame.word_wrap = True
    lines = [each._replace(text=line) for each in paragraphs for line in each.text.splitlines()]
    for place, each in enumerate(lines):
        paragraph = frame.add_paragraph() if place else frame.paragraphs[0]
        paragraph.alignment, paragraph.space_before = PP_ALIGN.LEFT, Pt(0.6 * size if place else 0)
        for text, is_label in ((f"{each.label} " if each.label else "", True), (each.text, False)):
            run = paragraph.add_run()
            run.text, run.font.size, run.font.bold = _plain(text), Pt(size), bold or is_label
            run.font.italic = each.kind == "comment"
            run.font.color.rgb = _color(LIGHT.muted if each.kind == "small" else LIGHT.text)


def add_text(slide: Any, box: Box, paragraphs: Sequence[Paragraph], largest: int = 18) -> None:
    fill(slide.shapes.add_textbox(*box.units).text_frame, box, paragraphs, largest)


def add_rule(slide: Any, box: Box, color: str) -> None:
    shape = slide.shapes.add_shape(1, *box.units)
    shape.fill.solid()
    shape.fill.fore_color.rgb, shape.shadow.inherit = _color(color), False
    shape.line.fill.background()


class _ChartData(CategoryChartData):
    @property
    def xlsx_blob(self) -> bytes:
        """The chart's own workbook. python-pptx would write a name such as =A1 as a formula."""
        import xlsxwriter

        content, series = io.BytesIO(), self[0]
        with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
            sheet = book.add_worksheet("Sheet1")
            write_text(sheet, 0, 1, series.name)
            for line, (category, value) in enumerate(
                zip(self.categories, series.values, strict=True), 1
            ):
                write_text(sheet, line, 0, category.label)
                sheet.write(line, 1, value)
        return content.getvalue()


def _add_chart(slide: Any, box: Box, kind: Any, curve: Curve, size: float) -> Any:
    data: Any = _ChartData()  # type: ignore[no-untyped-call]
    data.categories = [_plain(name) for name in curve.names]
    data.add_series(curve.label, [None if math.isnan(each) else each for each in curve.values])
    chart = slide.shapes.add_chart(kind, *box.units, data).chart
    chart.has_legend, chart.font.size = False, Pt(size)
    title = chart.chart_title.text_frame.paragraphs[0].add_run()
    title.text, title.font.size, title.font.bold = curve.label, Pt(13), False
    chart.chart_title.include_in_layout = False
    chart.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    chart.category_axis.major_tick_mark = XL_TICK_MARK.NONE
    chart.value_axis.major_gridlines.format.line.color.rgb = _color(LIGHT.grid)
    return chart


def add_bars(slide: Any, box: Box, table: ReportTable) -> None:
    size = max(min(13, int(0.55 * (box.height - 60) / len(table.lines))), 7)
    longest = 90 if len(table.lines) < 8 else int(box.width / 2 / (_LETTER * size))
    detail = "{}: {} against {}" if table.signed else "{0} ({2})"
    names = [
        detail.format(shortened(line.cells[0], longest), *line.cells[1:]) for line in table.lines
    ]
    chart = _add_chart(
        slide,
        box,
        XL_CHART_TYPE.BAR_CLUSTERED,
        Curve(names, [line.bar for line in table.lines], table.bars),
        size,
    )
    chart.category_axis.reverse_order, chart.plots[0].gap_width = True, 45
    low, high = table.bar_range
    chart.value_axis.minimum_scale, chart.value_axis.maximum_scale = 1.5 * low, 1.3 * high
    chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
    series = chart.plots[0].series[0]
    series.invert_if_negative, series.data_labels.show_value = False, True
    series.data_labels.number_format = "+0.0;−0.0" if table.signed else "#,##0"
    series.data_labels.number_format_is_linked = False
    for place, line in enumerate(table.lines):
        point = series.points[place].format
        point.fill.solid()
        point.fill.fore_color.rgb = _color(line.color)
        # Unless each bar says otherwise, PowerPoint leaves a negative one white.
        element = series._element.findall(qn("c:dPt"))[-1]
        element.insert(1, element.makeelement(qn("c:invertIfNegative"), {"val": "0"}))


def add_curve(slide: Any, box: Box, curve: Curve, color: str) -> None:
    chart = _add_chart(
        slide,
        box,
        XL_CHART_TYPE.LINE,
        curve._replace(names=[shortened(each, 30) for each in curve.names]),
        12,
    )
    (
        chart.value_axis.tick_labels.number_format,
        chart.value_axis.tick_labels.number_format_is_linked,
    ) = "0.0", False
    series = chart.plots[0].series[0]
    series.smooth, series.format.line.width, series.format.line.color.rgb = (
        False,
        Pt(3),
        _color(color),
    )


def column_widths(table: ReportTable, width: float) -> list[float]:
    others = [(each + 1) * _LETTER * _TABLE_SIZE for each in table.letters()]
    more = min(max((width * 0.62 - sum(others)) / len(others), 0), 70)
    return [width - sum(others) - more * len(others), *(each + more for each in others)]


def row_height(cells: Sequence[str], widths: Sequence[float]) -> float:
    widths = widths if len(cells) > 1 else [sum(widths)]
    return 7 + _TABLE_SIZE * _LINE * max(
        line_count(cell, width - 8, _TABLE_SIZE) for cell, width in zip(cells, widths, strict=True)
    )


def add_table(slide: Any, box: Box, table: ReportTable) -> None:
    lines, widths = [TableLine(table.header), *table.lines], column_widths(table, box.width)
    made = slide.shapes.add_table(len(lines), len(widths), *box.units).table
    made._tbl.tblPr[0].text = _PLAIN_TABLE
    for column, width in zip(made.columns, widths, strict=True):
        column.width = Pt(width)
    for number, (row, line) in enumerate(zip(made.rows, lines, strict=True)):
        row.height, cells = Pt(row_height(line.cells, widths)), list(row.cells)
        if len(line.cells) == 1:
            cells[0].merge(cells[-1])
        for place, cell in enumerate(cells):
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell.margin_top = cell.margin_bottom = Pt(2)
            cell.margin_left = cell.margin_right = Pt(4)
            paragraph = cell.text_frame.paragraphs[0]
            run = paragraph.add_run()
            run.text = _plain(line.cells[place] if place < len(line.cells) else "") or " "
            run.font.size, run.font.bold = Pt(_TABLE_SIZE), not number or len(line.cells) == 1
            paragraph.alignment = PP_ALIGN.RIGHT if place else PP_ALIGN.LEFT
            if (
                color := LIGHT.window
                if not number
                else line.shades[place - 1]
                if place and line.shades
                else ""
            ):
                cell.fill.solid()
                cell.fill.fore_color.rgb = _color(color)
