"""Read a workbook's sheet into a grid."""

import datetime
import re
import zipfile
from itertools import islice
from pathlib import Path

import pyarrow as pa
import python_calamine

from fcm_desktop.base import progress
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import listed
from fcm_desktop.data.read import limits
from fcm_desktop.data.read.grid import FileFormat, Grid, NoTable, grid_of_columns
from fcm_desktop.data.read.values.numbers import looks_numeric
from fcm_desktop.data.source import ReadOptions


def workbook_grid(path: Path, options: ReadOptions) -> Grid:
    try:
        _check_unpacked_size(path)
        with path.open("rb") as file:
            book = python_calamine.CalamineWorkbook.from_filelike(file)
        sheets = tuple(book.sheet_names)
        if options.sheet is not None and options.sheet not in sheets:
            raise UserError(
                f"{path.name} has no sheet named “{options.sheet}”.",
                f"It has {listed(sheets, 12)}.",
            )
        sheet = (
            book.get_sheet_by_name(options.sheet, load_merged_cells=False)
            if options.sheet
            else _main_sheet(book)
        )
    except (python_calamine.CalamineError, zipfile.BadZipFile, zipfile.zlib.error) as error:  # type: ignore[attr-defined]
        raise NoTable("is damaged, password-protected or not a workbook") from error
    if not sheet.height:
        raise NoTable(f"has nothing on sheet “{sheet.name}”")
    limits.check_shape(sheet.height, sheet.width)
    rows, batches = sheet.iter_rows(), []
    while batch := [list(map(_text, row)) for row in islice(rows, 20_000 // sheet.width + 1)]:
        progress.current().check()
        batches.append([pa.array(cells, pa.string()) for cells in zip(*batch, strict=True)])
    columns = [pa.chunked_array([pa.concat_arrays(each)]) for each in zip(*batches, strict=True)]
    of_several = f" (1 of {len(sheets)})" if len(sheets) > 1 else ""
    description = [f"Sheet “{sheet.name}”{of_several}"]
    return grid_of_columns(columns, options.replace(sheet=sheet.name), description, sheets)


def _check_unpacked_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked, cells = sum(entry.file_size for entry in archive.infolist()), 0
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)', sheet.read(4096))
                if corner:
                    width = sum(26**i * (code - 64) for i, code in enumerate(corner[1][::-1]))
                    cells = max(cells, width * int(corner[2]))
    if unpacked > limits.MAX_WORKBOOK_BYTES or cells > limits.MAX_WORKBOOK_CELLS:
        raise UserError(
            f"{path.name} unpacks to {unpacked / 1e6:,.0f} MB and spans {cells:,} "
            "cells; the limits "
            f"are {limits.MAX_WORKBOOK_BYTES / 1e6:,.0f} MB and {limits.MAX_WORKBOOK_CELLS:,}.",
            "Save the table alone as CSV.",
        )


def _main_sheet(book: python_calamine.CalamineWorkbook) -> python_calamine.CalamineSheet:
    """The first visible sheet with a fair number of numbers, or else the one with the most."""
    visible = python_calamine.SheetVisibleEnum.Visible
    names = [each.name for each in book.sheets_metadata if each.visible == visible]
    found = []
    for name in names or book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = islice(sheet.iter_rows(), 60) if sheet.height else ()
        numbers = sum(looks_numeric(_text(cell)) for row in rows for cell in row[:100])
        if numbers >= 40:
            return sheet
        found.append((numbers, sheet))
    if not found:
        raise python_calamine.CalamineError("no sheets")
    return max(found, key=lambda each: each[0])[1]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _write_example(path: Path, columns: dict[str, list[float]]) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for index, (name, values) in enumerate(columns.items()):
            sheet.write_column(0, index, [name, *values])


WORKBOOK = FileFormat(
    "Excel, ODS",
    (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    workbook_grid,
    _write_example,
)
