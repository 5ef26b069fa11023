"""Read any supported file into a table."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa

from fcm_desktop.base import progress
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import DOUBTFUL_HEADER, Notice
from fcm_desktop.base.wording import counted, listed
from fcm_desktop.data.read import limits
from fcm_desktop.data.read.formats.registry import format_names, format_of
from fcm_desktop.data.read.formats.text_files import text_grid
from fcm_desktop.data.read.grid import Grid, NoTable
from fcm_desktop.data.read.layout import trimming
from fcm_desktop.data.read.layout.header import (
    HeaderLayout,
    distinct_names,
    ends_in_sums,
    find_layout,
)
from fcm_desktop.data.read.values.columns import type_columns
from fcm_desktop.data.read.values.numbers import looks_numeric
from fcm_desktop.data.roles.suggest import suggest_roles
from fcm_desktop.data.source import ReadOptions, Source
from fcm_desktop.data.table import RawColumn, Reading, Table, sample_cells


def read_table(
    source: Source, asked: ReadOptions | None = None, like: Table | None = None
) -> Table:
    """Columns that `like` has too are read as they were there."""
    progress.report(f"Reading {source.name}")
    try:
        return _read(source, asked or ReadOptions(), like)
    except NoTable as error:
        remedy = f"Open a table in one of these formats: {format_names()}."
        raise UserError(f"{source.name} {error}.", remedy) from error


def _read(source: Source, asked: ReadOptions, like: Table | None) -> Table:
    grid = _open_grid(source, asked)
    if not any(cell.strip() for row in grid.head for cell in row):
        raise NoTable("is empty")
    skip_rows, header_rows = _layout(grid)
    first_row = skip_rows + header_rows
    if not any(map(any, grid.head[first_row:])):
        raise UserError(
            f"{source.name} has no rows of data.", "Open a file with rows below its header."
        )
    header = grid.head[skip_rows:first_row]
    try:
        cells, notices = grid.body(first_row, max(map(len, header), default=0))
    except UserError as error:
        raise UserError(f"{source.name} cannot be read. {error.cause}", error.remedy) from error
    titles = [row for row in grid.head[:skip_rows] if any(row)]
    description = [*grid.description, *_header_phrases(len(titles), header_rows)]
    found = grid.found.replace(skip_rows=skip_rows, header_rows=header_rows)
    sheets = grid.sheets
    del grid  # It holds the whole file.

    progress.report("Finding the numbers")
    width = len(cells)
    names, cells = trimming.filled_columns(trimming.names_of(header, cells), cells)
    footer_rows = trimming.footer_rows_of(cells) if asked.footer_rows is None else asked.footer_rows
    while True:
        kept, blank_rows, set_aside = trimming.data_rows(names, cells, footer_rows)
        if not len(kept[0].cells):
            raise UserError(f"{source.name} has no rows of data.", "Check the import options.")
        final_names, kept = trimming.filled_columns(names, kept)
        empty_columns = width - len(kept)
        if asked.transpose:
            final_names, kept = _transposed(final_names, kept)
        named = dict(zip(distinct_names(final_names), kept, strict=True))
        columns, decimal, guesses = type_columns(named, found, like, source.usual_decimal)
        numeric = [each.values for each in columns.values() if each.values is not None]
        may_trim = asked.footer_rows is None and not asked.transpose
        if not (may_trim and ends_in_sums(numeric)):
            break
        footer_rows += 1
    if empty_columns:
        description.append(f"{counted(empty_columns, 'empty column')} dropped")
    if decimal == "comma":
        description.append("decimal commas")
    if asked.transpose:
        description.append("transposed")
    if blank_rows:
        description.append(f"{counted(blank_rows, 'empty row')} dropped")
    reading = Reading(
        asked,
        found.replace(footer_rows=footer_rows, decimal=decimal),
        ", ".join(description) + ".",
        sheets,
        (
            *notices,
            *_doubtful_header(header),
            *_doubtful_titles(titles, len(names)),
            *set_aside,
            *guesses,
        ),
    )
    pa.default_memory_pool().release_unused()
    return Table(source, columns, suggest_roles(columns), reading)


def read_numbers(path: Path) -> tuple[tuple[float, ...], ...]:
    """A file of initial centers or memberships."""
    options = ReadOptions(skip_rows=0, header_rows=0, footer_rows=0, detect_codes=False)
    columns = [each.values for each in read_table(Source.file(path), options).columns.values()]
    if any(values is None or np.isnan(values).any() for values in columns):
        raise UserError(f"{path.name} has text or gaps.", "Give only numbers, with no header.")
    return tuple(map(tuple, np.array(columns).T.tolist()))


def _open_grid(source: Source, options: ReadOptions) -> Grid:
    if source.path is None:
        return text_grid(source.name, source.pasted, options)
    try:
        return format_of(source.path).grid(source.path, options)
    except OSError as error:
        raise UserError(
            f"Could not open {source.path}: {error.strerror or error}.",
            "Check that the file is there and that you may read it.",
        ) from error


def _layout(grid: Grid) -> tuple[int, int]:
    skip_rows, header_rows = grid.found.skip_rows, grid.found.header_rows
    if skip_rows is not None and header_rows is not None:
        return skip_rows, header_rows
    rows = grid.head[skip_rows or 0 :]
    guess = find_layout(rows) if any(map(any, rows)) else HeaderLayout(0, 0)
    if skip_rows is None:
        return guess.skip_rows, guess.header_rows if header_rows is None else header_rows
    return skip_rows, min(guess.skip_rows + guess.header_rows, 20)


def _header_phrases(titles: int, header_rows: int) -> list[str]:
    header = {0: "no header", 1: "a header row"}.get(header_rows, f"{header_rows} header rows")
    return [f"{counted(titles, 'title row')} skipped", header] if titles else [header]


def _doubtful_titles(titles: list[list[str]], width: int) -> list[Notice]:
    """A skipped row that fills every column and holds a number could also have been data."""
    full = [row for row in titles if sum(map(bool, row)) >= width and any(map(looks_numeric, row))]
    if not full:
        return []
    message = f"Skipped as a title: {listed(list(map(trimming.excerpt, full)))}."
    return [DOUBTFUL_HEADER(f"{message} The import options can change this.")]


def _doubtful_header(header: list[list[str]]) -> list[Notice]:
    """Several header rows, or one of numbers other than years, could also have held data."""
    numbers = [cell for row in header for cell in row if looks_numeric(cell)]
    numbers = [cell for cell in numbers if not re.fullmatch(r"(18|19|20|21)\d\d", cell)]
    if not header or (len(header) == 1 and len(numbers) <= len(header[0]) / 2):
        return []
    message = f"Read as header, not data: {listed(list(map(trimming.excerpt, header)))}."
    return [DOUBTFUL_HEADER(f"{message} The import options can change this.")]


def _transposed(names: list[str], columns: list[RawColumn]) -> tuple[list[str], list[RawColumn]]:
    first = columns[0].cells
    rows = len(first)
    limits.check_shape(len(columns), rows)
    new_names, labels, corner = [""] * rows, [], ""
    if len(columns) > 1 and not all(map(looks_numeric, filter(None, sample_cells(first)))):
        new_names = [cell.strip() for cell in first.to_pylist()]
        corner, names, columns = names[0], names[1:], columns[1:]
    if any(names):
        labels = [RawColumn(pa.chunked_array([names], pa.string()))]
        new_names.insert(0, corner or "Name")
    flat = pa.concat_arrays([chunk for each in columns for chunk in each.cells.chunks])
    stored = None if columns[0].stored is None else np.array([each.stored for each in columns]).T
    starts = np.arange(len(columns)) * rows
    return new_names, labels + [
        RawColumn(
            pa.chunked_array([flat.take(starts + row)]), None if stored is None else stored[row]
        )
        for row in range(rows)
    ]
