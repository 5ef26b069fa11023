"""A table as it was read: every cell as typed, and the numbers among them."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Literal, TypeAlias

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import Notice
from fcm_desktop.base.wording import listed
from fcm_desktop.data.settings import ColumnUse, Role, Uses
from fcm_desktop.data.source import ReadOptions, Source

Cells: TypeAlias = pa.ChunkedArray
Kind = Literal["number", "text", "date", "empty"]
_BLANK_TEXT = ["", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "?"]


class Profile(msgspec.Struct, frozen=True):
    """A column at a glance. The figures after `high` come from a sample of long columns."""

    kind: Kind
    gaps: int
    low: float = 0.0
    high: float = 0.0
    distinct: int = 0
    all_different: bool = False
    whole_numbers: bool = False
    skew: float = 0.0
    histogram: tuple[int, ...] = ()


class Suggestion(msgspec.Struct, frozen=True):
    use: ColumnUse
    reason: str


class Reading(msgspec.Struct, frozen=True):
    """How a table was read: what was asked for, and what that came to."""

    asked: ReadOptions = ReadOptions()
    found: ReadOptions = ReadOptions()
    summary: str = ""
    sheets: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells
    values: Floats | None  # NaN in the gaps; None unless the column holds numbers.
    profile: Profile

    @cached_property
    def categories(self) -> tuple[list[str], Ints]:
        """The distinct cells in order, and each row's index among them (-1 for a gap)."""
        trimmed = pc.utf8_trim_whitespace(self.cells)
        present = trimmed if self.values is None else trimmed.filter(~np.isnan(self.values))
        names = pc.unique(present)
        names = names.filter(pc.invert(pc.is_in(names, pa.array(_BLANK_TEXT))))
        keys = names if self.values is None else self.values[pc.index_in(names, trimmed).to_numpy()]
        names = names.take(pc.sort_indices(pa.array(keys)))
        codes = pc.index_in(trimmed, names).fill_null(-1).to_numpy()
        return names.to_pylist(), codes

    def text(self, row: int) -> str:
        return str(self.cells[int(row)].as_py())


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    columns: dict[str, Column]
    suggestions: dict[str, Suggestion]
    reading: Reading

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).cells)

    def column(self, name: str) -> Column:
        if name not in self.columns:
            raise UserError(
                f"{self.source.name} has no column named “{name}”.",
                f"Its columns are {listed(list(self.columns), 12)}.",
            )
        return self.columns[name]

    def has_rows_of(self, other: "Table") -> bool:
        """Whether two readings of one source give the same rows."""
        layout = attrgetter("sheet", "transpose", "skip_rows", "header_rows")
        return len(self) == len(other) and layout(self.reading.found) == layout(other.reading.found)

    def use(self, name: str, uses: Uses) -> ColumnUse:
        return uses.get(name) or self.suggestions[name].use

    def with_role(self, uses: Uses, *roles: Role) -> list[str]:
        """The user's choices keep their order if they cover every column."""
        names = uses if uses.keys() == self.columns.keys() else self.columns
        return [name for name in names if self.use(name, uses).role in roles]


def sample_cells(cells: Cells, size: int = 400) -> list[str]:
    """Runs of cells from all along a column, trimmed."""
    starts = range(0, len(cells), len(cells) // 8 + 1)
    parts = [cells] if len(cells) <= size else [cells.slice(start, size // 8) for start in starts]
    return [cell.strip() for part in parts for cell in part.to_pylist()]
