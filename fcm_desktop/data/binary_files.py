"""Read workbooks and Parquet files into a grid."""

import datetime
import re
import zipfile
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet
import python_calamine

from fcm_desktop import progress
from fcm_desktop.data import limits
from fcm_desktop.data.grid import HEAD_ROWS, Body, Grid, no_table
from fcm_desktop.data.numbers import looks_numeric
from fcm_desktop.data.table import Cells
from fcm_desktop.errors import UserError, listed
from fcm_desktop.parallel import map_items
from fcm_desktop.read_options import ReadOptions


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
        raise no_table(path.name, "is damaged, password-protected or not a workbook") from error
    if not sheet.height:
        raise no_table(path.name, f"has nothing on sheet “{sheet.name}”")
    limits.check_shape(sheet.height, sheet.width)
    rows, batches = sheet.iter_rows(), []
    while batch := [list(map(_text, row)) for row in islice(rows, 20_000 // sheet.width + 1)]:
        progress.current().check()
        batches.append([pa.array(cells, pa.string()) for cells in zip(*batch, strict=True)])
    columns = [pa.chunked_array([pa.concat_arrays(each)]) for each in zip(*batches, strict=True)]
    of_several = f" (1 of {len(sheets)})" if len(sheets) > 1 else ""
    description = [f"Sheet “{sheet.name}”{of_several}"]
    return _grid(columns, options.replace(sheet=sheet.name), description, sheets)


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


def parquet_grid(path: Path, options: ReadOptions) -> Grid:
    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
        table.validate(full=True)
        names = table.column_names
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise no_table(path.name, "is a damaged Parquet file") from error

    def as_text(index: int) -> Cells:
        try:
            cells = table[index].cast(pa.string())
        except pa.ArrowException:
            shown = [None if cell is None else str(cell) for cell in table[index].to_pylist()]
            cells = pa.chunked_array([shown], pa.string())
        return pa.chunked_array([pa.array([names[index]]), *cells.fill_null("").chunks])

    found = options.replace(skip_rows=options.skip_rows or 0, header_rows=1)
    return _grid(map_items(as_text, range(len(names))), found, ["Parquet"])


def _grid(
    columns: list[Cells], found: ReadOptions, description: list[str], sheets: tuple[str, ...] = ()
) -> Grid:
    count = min(HEAD_ROWS, 100_000 // max(len(columns), 1) + 30)
    head = [list(row) for row in zip(*(each[:count].to_pylist() for each in columns), strict=True)]

    def body(first_row: int, header_width: int) -> Body:
        return Body([cells[first_row:] for cells in columns])

    return Grid(head, body, found, description, sheets, usual_decimal="point")
