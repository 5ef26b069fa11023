"""The result as an Excel workbook. Text is always written as text."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import pyarrow.compute as pc
import xlsxwriter

from fcm_desktop import progress
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.errors import UserError
from fcm_desktop.export import tables
from fcm_desktop.export.rows import Field, RowSheet
from fcm_desktop.export.tables import Cell
from fcm_desktop.files import atomic_write

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL_LENGTH = 1_048_576, 16_384, 32_767
_BATCH_CELLS = 20_000
# Excel would drop the leading zeros, or round away the digits past the fifteenth.
_KEEP_AS_TEXT = r"^\s*(0[0-9]+|[0-9]{16,})\s*$"


def check_fits_excel(result: Result, styles: Styles) -> None:
    rows, columns = len(result.table), len(RowSheet(result, styles).header)
    if rows >= EXCEL_ROWS or columns > EXCEL_COLUMNS:
        raise UserError(
            f"An Excel sheet holds {EXCEL_ROWS - 1:,} rows and {EXCEL_COLUMNS:,} columns; this "
            f"table needs {rows:,} and {columns:,}.",
            "Export the tables as CSV, which has no such limit.",
        )


def write_workbook(path: Path, result: Result, styles: Styles) -> None:
    check_fits_excel(result, styles)
    small = {
        "centers": tables.centers_table(result, styles),
        "profiles": tables.profiles_table(result, styles),
        "quality": tables.quality_table(result),
        "settings": tables.settings_table(result),
    } | tables.study_tables(result)
    sheet = RowSheet(result, styles)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as spill,
        atomic_write(path) as file,
    ):
        book = xlsxwriter.Workbook(
            file,
            {
                "constant_memory": True,
                "tmpdir": spill,
                "use_zip64": len(sheet.rows) * len(sheet.header) > 3e7,
            },
        )
        try:
            _add_sheet(book, "rows", [list(sheet.header)], _data_rows(sheet, path.name))
            for name, rows in small.items():
                _add_sheet(book, name, rows, ())
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from error
        finally:
            for each in book.worksheets():
                each.row_data_fh.close()


def _add_sheet(
    book: xlsxwriter.Workbook, name: str, rows: tables.Rows, more: Iterable[Sequence[Cell]]
) -> None:
    sheet = book.add_worksheet(name.replace("_", " ").capitalize())
    for index, column in enumerate(zip(*rows[:50], strict=True)):
        longest = max(len(cell) if isinstance(cell, str) else 9 for cell in column)
        sheet.set_column(index, index, min(max(longest + 3, 11), 110))
    sheet.freeze_panes(1, 0)
    heading = book.add_format({"bold": True, "bg_color": "#e8edf3", "bottom": 1})
    last = 0
    for last, row in enumerate(chain(rows, more)):
        for index, cell in enumerate(row):
            if isinstance(cell, str):
                if len(cell) > EXCEL_CELL_LENGTH:
                    cause = f"A cell in row {last:,} is too long for Excel."
                    raise UserError(cause, "Export the tables as CSV, which has no such limit.")
                if cell.startswith("<r>") and cell.endswith("</r>"):
                    # XlsxWriter would take this for its own markup.
                    sheet.write_rich_string(last, index, cell[:1], cell[1:2], cell[2:])
                elif cell:
                    sheet.write_string(last, index, cell, None if last else heading)
            elif cell is not None:
                sheet.write_number(last, index, cell)
    if name == "rows":
        sheet.autofilter(0, 0, last, len(rows[0]) - 1)


def _data_rows(sheet: RowSheet, file_name: str) -> Iterator[Sequence[Cell]]:
    step = _BATCH_CELLS // len(sheet.header) + 1
    for first in range(0, len(sheet.rows), step):
        progress.report(f"Writing {file_name}", first / len(sheet.rows))
        yield from zip(*map(_cells, sheet.fields(sheet.rows[first : first + step])), strict=True)


def _cells(field: Field) -> list[Cell]:
    texts = None if field.cells is None else field.cells.to_pylist()
    if field.numbers is None:
        return texts or []
    numbers = field.numbers.tolist()
    if texts is None:
        return [each if each == each else None for each in numbers]
    as_text = pc.match_substring_regex(field.cells, _KEEP_AS_TEXT).to_pylist()
    return [
        text if keep or each != each else each
        for text, keep, each in zip(texts, as_text, numbers, strict=True)
    ]
