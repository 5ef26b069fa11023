"""Cells of text in rows and columns, before any of them is taken for a header or a number."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fcm_desktop.base.notices import Notice
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import Cells

HEAD_ROWS = 1000


class Body(NamedTuple):
    columns: list[Cells]
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Grid:
    head: list[list[str]]
    body: Callable[[int, int], Body]  # From the first data row, and the header's width.
    found: ReadOptions
    description: list[str]
    sheets: tuple[str, ...] = ()
    usual_decimal: str | None = None  # Known for files that store real numbers.


class FileFormat(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    signature: bytes  # A pattern for the file's first bytes.
    grid: Callable[[Path, ReadOptions], Grid]
    write_example: Callable[[Path, dict[str, list[float]]], object]  # For the self-check.


class NoTable(Exception):
    """Says what a file is instead, as in "is empty". The reader adds its name and the remedy."""


def grid_of_columns(
    columns: list[Cells], found: ReadOptions, description: list[str], sheets: tuple[str, ...] = ()
) -> Grid:
    """For formats that store real numbers, which `columns` spell with a decimal point."""
    count = min(HEAD_ROWS, 100_000 // max(len(columns), 1) + 30)
    head = [list(row) for row in zip(*(each[:count].to_pylist() for each in columns), strict=True)]

    def body(first_row: int, header_width: int) -> Body:
        return Body([cells[first_row:] for cells in columns])

    return Grid(head, body, found, description, sheets, usual_decimal="point")
