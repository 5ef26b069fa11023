"""Separate the data from blank columns, blank rows, totals and notes."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.notices import ROWS_SET_ASIDE, Notice
from fcm_desktop.base.wording import counted, listed, shortened
from fcm_desktop.data.read.layout.header import column_names, count_footer_rows
from fcm_desktop.data.read.values.numbers import looks_numeric
from fcm_desktop.data.table import Cells, RawColumn, sample_cells

_TAIL_ROWS = 40


def _is_blank(cells: Cells) -> Cells:
    return pc.equal(pc.utf8_trim_whitespace(cells), "")


def is_empty(column: RawColumn) -> bool:
    cells = column.cells
    return not any(sample_cells(cells, 8)) and bool(pc.all(_is_blank(cells), min_count=0).as_py())


def names_of(header: list[list[str]], columns: list[RawColumn]) -> list[str]:
    if is_empty(columns[-1]):  # A separator that ends each row is no column of row names.
        header = [row + [""] * (len(columns) - len(row)) for row in header]
    return column_names(header, len(columns))


def filled_columns(names: list[str], columns: list[RawColumn]) -> tuple[list[str], list[RawColumn]]:
    """Less those that have neither a name nor a cell."""
    kept = [index for index, name in enumerate(names) if name or not is_empty(columns[index])]
    return [names[index] for index in kept or [0]], [columns[index] for index in kept or [0]]


def _blank_rows(cells: list[Cells]) -> np.ndarray:
    blank = np.ones(len(cells[0]), bool)
    for column in cells:
        blank &= _is_blank(column).to_numpy()
        if not blank.any():
            break
    return blank


def footer_rows_of(columns: list[RawColumn]) -> int:
    """Counted among the rows that are not blank."""
    cells = [each.cells for each in columns]
    filled = (~_blank_rows(cells)).nonzero()[0]
    end = int(filled[-1]) + 1 if len(filled) else 0
    start = max(end - _TAIL_ROWS, 0)
    tail = [
        list(row) for row in zip(*(each[start:end].to_pylist() for each in cells[:80]), strict=True)
    ]
    first_cells = [cell for cell in sample_cells(cells[0], 40) if cell]
    first_is_numeric = sum(map(looks_numeric, first_cells)) > len(first_cells) / 2
    count = count_footer_rows(tail, first_is_numeric)
    return int(np.count_nonzero(filled >= end - count))


def data_rows(
    names: list[str], columns: list[RawColumn], footer_rows: int
) -> tuple[list[RawColumn], int, list[Notice]]:
    """The rows that are data, how many were blank, and a notice of any others."""
    cells = [each.cells for each in columns]
    blank = _blank_rows(cells)
    aside = np.zeros(len(blank), bool)
    if footer_rows:
        aside[(~blank).nonzero()[0][-footer_rows:]] = True
    if all(names[:2]) and len(names) > 1:
        aside |= pc.and_(pc.equal(cells[0], names[0]), pc.equal(cells[1], names[1])).to_numpy()
    totals = pc.is_in(cells[0], pa.array(["Total", "TOTAL", "Grand Total"])).to_numpy()
    aside |= totals & (totals.sum() == 1)  # Repeated, it is one of the categories.
    aside |= pc.is_in(
        cells[0], pa.array(["Subtotal", "SUBTOTAL", "Sub-total", "subtotal"])
    ).to_numpy()
    notices = []
    if aside.any():
        shown = [
            excerpt(each[row].as_py() for each in cells[:80])
            for row in aside.nonzero()[0][:3].tolist()
        ]
        message = (
            f"Set aside {counted(int(aside.sum()), 'row')} of totals, notes or repeated names: "
        )
        notices.append(ROWS_SET_ASIDE(f"{message}{listed(shown)}."))
    kept = ~(blank | aside)
    count = int(kept.sum())
    rows = slice(count) if kept[:count].all() else kept
    return [each.rows(rows) for each in columns], int(blank.sum()), notices


def excerpt(cells: Iterable[str]) -> str:
    text = " ".join(filter(None, cells))
    return f"“{shortened(text, 40)}”"
