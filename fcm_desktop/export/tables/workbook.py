"""The result as an Excel workbook. Text is always written as text."""

import io
import re
import zipfile
from functools import cache, partial
from pathlib import Path
from typing import Any

from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.files import atomic_write
from fcm_desktop.data.table import Table, sample_cells
from fcm_desktop.export.export import Export, Handover
from fcm_desktop.export.tables.arrow_text import in_batches
from fcm_desktop.export.tables.rows import RowSheet, SourceRowSheet
from fcm_desktop.export.tables.sheet_xml import NUMBER_FORMATS, rows_xml
from fcm_desktop.export.tables.small_tables import (
    Sheet,
    centers_table,
    means_table,
    profile_table,
    quality_table,
    settings_table,
    study_tables,
)
from fcm_desktop.export.tables.summary_sheet import add_summary, write_text
from fcm_desktop.figures.scene import Scene

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_576, 16_384
_ROWS_PARTS = ("xl/worksheets/sheet2.xml", "xl/worksheets/sheet3.xml")


def _check_fits_excel(handover: Handover) -> None:
    rows = len(handover.result.table)
    columns = len(RowSheet(handover.result, handover.styles).header)
    if rows >= EXCEL_ROWS or columns > EXCEL_COLUMNS:
        raise UserError(
            f"An Excel sheet holds {EXCEL_ROWS - 1:,} rows and {EXCEL_COLUMNS:,} columns; this "
            f"table needs {rows:,} and {columns:,}.",
            "Export the tables as CSV, which has no such limit.",
        )


def _write_workbook(path: Path, handover: Handover) -> None:
    _check_fits_excel(handover)
    result, styles = handover.result, handover.styles
    long = {"Rows": (RowSheet(result, styles, by_name=True), result.table)}
    lineage, source = result.table.lineage, SourceRowSheet.of(result, styles)
    if lineage and source and len(source.rows) < EXCEL_ROWS:
        long["Source rows"] = source, lineage.source
    by_part = dict(zip(_ROWS_PARTS, long.values(), strict=False))
    with (
        zipfile.ZipFile(_without_rows(handover.scene, long)) as parts,
        atomic_write(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in parts.namelist():
            if name in by_part:
                _write_rows(archive, name, parts.read(name), *by_part[name])
            else:
                archive.writestr(name, parts.read(name))


def _write_rows(
    archive: zipfile.ZipFile, name: str, empty: bytes, sheet: RowSheet, table: Table
) -> None:
    head, closing, tail = empty.partition(b"</sheetData>")
    head, _, samples = head.partition(b'<row r="2"')
    style_ids = dict(
        zip(NUMBER_FORMATS, map(int, re.findall(rb' s="(\d+)"', samples)), strict=True)
    )
    head = re.sub(rb'(<dimension ref="A1:[A-Z]+)2', b"\\g<1>%d" % (len(sheet.rows) + 1), head)
    text_bytes = sum(column.cells.nbytes for column in table.columns.values())
    may_pass_2_gb = 70 * len(sheet.rows) * len(sheet.header) + 2 * text_bytes > 2e9
    with archive.open(name, "w", force_zip64=may_pass_2_gb) as part:
        part.write(head)
        part.writelines(in_batches(sheet, partial(rows_xml, sheet, style_ids), "the workbook"))
        part.write(closing + tail)


def _without_rows(scene: Scene, long: dict[str, tuple[RowSheet, Table]]) -> io.BytesIO:
    """The whole workbook, but its long sheets have only the header and a cell in each format."""
    import xlsxwriter

    result, styles = scene.result, scene.styles
    sheets: dict[str, Sheet] = {
        "profile": profile_table(result, styles.names),
        "means": means_table(result, styles),
        "centers": centers_table(result, styles),
        "quality": quality_table(result),
        "settings": settings_table(result),
    }
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        add_summary(book, scene)
        for name, (sheet, table) in long.items():
            added = _add_sheet(book, name, [list(sheet.header)])
            added.autofilter(0, 0, len(sheet.rows), len(sheet.header) - 1)
            for index, code in enumerate(NUMBER_FORMATS.values()):
                added.write_blank(1, index, None, book.add_format({"num_format": code}))
            for index, column in enumerate(table.columns.values()):
                # A date or a long number that does not fit its column shows as ####.
                longest = max(map(len, [column.name, *sample_cells(column.cells, 40)]))
                added.set_column(index, index, min(max(longest + 4, 12), 40))
        for name, rows in (sheets | study_tables(result)).items():
            _add_sheet(book, name.replace("_", " ").capitalize(), _by_name(rows, styles))
    return content


def _by_name(rows: Sheet, styles: Styles) -> Sheet:
    """A first column of cluster numbers becomes one of names."""
    if rows[0][0] != "cluster":
        return rows
    kept = [place for place, name in enumerate(rows[0]) if place and name != "cluster_name"]
    return [
        [first, *(row[place] for place in kept)]
        for first, row in zip(["cluster", *styles.names], rows, strict=False)
    ]


def _add_sheet(book: Any, name: str, rows: Sheet) -> Any:
    sheet = book.add_worksheet(name)
    for index, column in enumerate(zip(*rows[:50], strict=True)):
        longest = max(len(cell) if isinstance(cell, str) else 11 for cell in column)
        sheet.set_column(index, index, min(max(longest + 4, 12), 110))
    sheet.freeze_panes(1, 0)
    heading = book.add_format({"bold": True, "bg_color": "#e8edf3", "bottom": 1})
    look = cache(lambda code: book.add_format({"num_format": code}))
    for line, row in enumerate(rows):
        for index, cell in enumerate(row):
            if isinstance(cell, str):
                write_text(sheet, line, index, cell, None if line else heading)
            elif cell is not None:
                sheet.write_number(line, index, cell, look(_number_format(cell)))
    return sheet


def _number_format(value: float) -> str:
    size = abs(value)
    if size >= 1e12 or 0 < size < 1e-3:
        return "0.00E+00"
    return "#,##0" if size >= 1000 or value == round(value) else "0.00" if size >= 1 else "0.000"


WORKBOOK_EXPORT = Export(
    key="workbook",
    write=_write_workbook,
    file_name="results.xlsx",
    signature=b"xl/charts/chart1.xml",
    check=_check_fits_excel,
    flag="xlsx",
    help="Write results.xlsx.",
    menu_text="E&xcel workbook…",
    icon="table",
)
