"""Cells of text in rows and columns, before any of them is taken for a header or a number."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from fcm_desktop.base.notices import Notice
from fcm_desktop.base.parallel import map_items
from fcm_desktop.data.read import limits
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import About, RawColumn, Stored

HEAD_ROWS = 1000


class Body(NamedTuple):
    columns: list[RawColumn]
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Grid:
    head: list[list[str]]
    body: Callable[[int, int], Body]  # From the first data row, and the header's width.
    found: ReadOptions
    description: list[str]
    sheets: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()


class FileFormat(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    signature: bytes  # A pattern for the file's first bytes.
    grid: Callable[[str, bytes, ReadOptions], Grid]  # From the file's name and content.
    write_example: Callable[[Path, dict[str, list[float]]], object] | None  # For the self-check.


class NoTable(Exception):
    """Says what a file is instead, as in "is empty". The reader adds its name and the remedy."""


def grid_of_columns(
    columns: list[RawColumn],
    found: ReadOptions,
    description: list[str],
    sheets: tuple[str, ...] = (),
) -> Grid:
    """For formats that store real numbers, which `columns` spell with a decimal point."""
    count = min(HEAD_ROWS, 100_000 // max(len(columns), 1) + 30)
    starts = (each.cells[:count].to_pylist() for each in columns)
    head = [list(row) for row in zip(*starts, strict=True)]

    def body(first_row: int, header_width: int) -> Body:
        return Body([each.rows(slice(first_row, None)) for each in columns])

    return Grid(head, body, found, description, sheets)


def grid_of_table(
    table: pa.Table, options: ReadOptions, description: str, about: Mapping[str, About]
) -> Grid:
    """For formats with named columns of one type each."""
    names = table.column_names
    limits.check_shape(table.num_rows, table.num_columns)

    def raw(index: int) -> RawColumn:
        values = table[index]
        try:
            cells = values.cast(pa.string())
        except pa.ArrowException:
            shown = [None if cell is None else str(cell) for cell in values.to_pylist()]
            cells = pa.chunked_array([shown], pa.string())
        stored = np.full(len(cells) + 1, _stored_as(values.type), np.uint8)
        stored[0] = stored[1:][values.is_null(nan_is_null=True).to_numpy()] = Stored.TEXT
        cells = pa.chunked_array([pa.array([names[index]]), *cells.fill_null("").chunks])
        return RawColumn(cells, stored, about.get(names[index], About()))

    found = options.replace(skip_rows=options.skip_rows or 0, header_rows=1)
    return grid_of_columns(map_items(raw, range(table.num_columns)), found, [description])


def _stored_as(kind: pa.DataType) -> Stored:
    if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return Stored.NUMBER
    if pa.types.is_boolean(kind):
        return Stored.BOOLEAN
    return Stored.DATE if pa.types.is_temporal(kind) else Stored.TEXT
