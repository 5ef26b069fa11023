"""The result as an Excel workbook. Text is always written as text."""

import io
import re
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.files import atomic_write
from fcm_desktop.data.table import sample_cells
from fcm_desktop.export.export import Export, Handover
from fcm_desktop.export.tables.arrow_text import in_batches
from fcm_desktop.export.tables.rows import RowSheet
from fcm_desktop.export.tables.sheet_xml import NUMBER_FORMATS, rows_xml
from fcm_desktop.export.tables.small_tables import (
    Sheet,
    centers_table,
    means_table,
    profiles_table,
    quality_table,
    settings_table,
    study_tables,
)

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_576, 16_384
_ROWS_PART = "xl/worksheets/sheet1.xml"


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
    sheet = RowSheet(result, styles)
    with (
        zipfile.ZipFile(_without_rows(result, styles, sheet)) as parts,
        atomic_write(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in parts.namelist():
            if name != _ROWS_PART:
                archive.writestr(name, parts.read(name))
        head, closing, tail = parts.read(_ROWS_PART).partition(b"</sheetData>")
        head, _, samples = head.partition(b'<row r="2"')
        style_ids = dict(
            zip(NUMBER_FORMATS, map(int, re.findall(rb' s="(\d+)"', samples)), strict=True)
        )
        head = re.sub(rb'(<dimension ref="A1:[A-Z]+)2', b"\\g<1>%d" % (len(sheet.rows) + 1), head)
        text_bytes = sum(column.cells.nbytes for column in result.table.columns.values())
        may_pass_2_gb = 70 * len(sheet.rows) * len(sheet.header) + 2 * text_bytes > 2e9
        with archive.open(_ROWS_PART, "w", force_zip64=may_pass_2_gb) as part:
            part.write(head)
            part.writelines(in_batches(sheet, partial(rows_xml, sheet, style_ids), path.name))
            part.write(closing + tail)


def _without_rows(result: Result, styles: Styles, sheet: RowSheet) -> io.BytesIO:
    """The whole workbook, but its first sheet has only the header and a cell in each format."""
    import xlsxwriter

    sheets: dict[str, Sheet] = {
        "rows": [list(sheet.header)],
        "means": means_table(result, styles),
        "centers": centers_table(result, styles),
        "profiles": profiles_table(result, styles),
        "quality": quality_table(result),
        "settings": settings_table(result),
    }
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for name, rows in (sheets | study_tables(result)).items():
            _add_sheet(book, name.replace("_", " ").capitalize(), rows)
        first = book.worksheets()[0]
        first.autofilter(0, 0, len(sheet.rows), len(sheet.header) - 1)
        for index, code in enumerate(NUMBER_FORMATS.values()):
            first.write_blank(1, index, None, book.add_format({"num_format": code}))
        for index, column in enumerate(result.table.columns.values()):
            # A date or a long number that does not fit its column shows as ####.
            longest = max(map(len, [column.name, *sample_cells(column.cells, 40)]))
            first.set_column(index, index, min(max(longest + 4, 12), 40))
    return content


def _add_sheet(book: Any, name: str, rows: Sheet) -> None:
    sheet = book.add_worksheet(name)
    for index, column in enumerate(zip(*rows[:50], strict=True)):
        longest = max(len(cell) if isinstance(cell, str) else 9 for cell in column)
        sheet.set_column(index, index, min(max(longest + 4, 12), 110))
    sheet.freeze_panes(1, 0)
    heading = book.add_format({"bold": True, "bg_color": "#e8edf3", "bottom": 1})
    for line, row in enumerate(rows):
        for index, cell in enumerate(row):
            if isinstance(cell, str) and cell.startswith("<r>") and cell.endswith("</r>"):
                # As one string, XlsxWriter would take this for its own markup.
                sheet.write_rich_string(line, index, cell[:1], cell[1:2], cell[2:])
            elif isinstance(cell, str):
                sheet.write_string(line, index, cell, None if line else heading)
            elif cell is not None:
                sheet.write_number(line, index, cell)


WORKBOOK_EXPORT = Export(
    key="workbook",
    write=_write_workbook,
    file_name="results.xlsx",
    signature=_ROWS_PART.encode(),
    check=_check_fits_excel,
    flag="xlsx",
    help="Write results.xlsx.",
    menu_text="E&xcel workbook…",
    icon="table",
)
