"""Cells of text in rows and columns, before any of them is taken for a header or a number."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fcm_desktop.data.table import Cells
from fcm_desktop.errors import Notice, UserError
from fcm_desktop.read_options import ReadOptions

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


def no_table(name: str, why: str) -> UserError:
    return UserError(
        f"{name} {why}.", "Open a table saved as CSV or other text, Excel, ODS or Parquet."
    )
