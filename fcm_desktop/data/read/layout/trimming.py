"""Separate the data from blank columns, blank rows, totals and notes."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.notices import ROWS_SET_ASIDE, Notice
from fcm_desktop.base.wording import counted, listed, shortened
from fcm_desktop.data.read.layout.header import column_names, count_footer_rows
from fcm_desktop.data.read.values.numbers import looks_numeric
from fcm_desktop.data.table import Cells, sample_cells

_TAIL_ROWS = 40


def _is_blank(cells: Cells) -> Cells:
    return pc.equal(pc.utf8_trim_whitespace(cells), "")


def named_columns(
    header: list[list[str]], cells: list[Cells], description: list[str]
) -> tuple[list[str], list[Cells]]:
    """Names beside their cells, less the columns that have neither."""

    def is_empty(column: Cells) -> bool:
        return not any(sample_cells(column, 8)) and bool(pc.all(_is_blank(column)).as_py())

    empty = [is_empty(column) for column in cells]
    if empty[-1] and header:  # A separator that ends each row is no column of row names.
        header = [row + [""] * (len(cells) - len(row)) for row in header]
    names = column_names(header, len(cells))
    kept = [index for index, name in enumerate(names) if name or not empty[index]] or [0]
    if len(kept) < len(cells):
        description.append(f"{counted(len(cells) - len(kept), 'empty column')} dropped")
    return [names[index] for index in kept], [cells[index] for index in kept]


def _blank_rows(cells: list[Cells]) -> np.ndarray:
    blank = np.ones(len(cells[0]), bool)
    for column in cells:
        blank &= _is_blank(column).to_numpy()
        if not blank.any():
            break
    return blank


def footer_rows_of(cells: list[Cells]) -> int:
    """Counted among the rows that are not blank."""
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
    names: list[str], cells: list[Cells], footer_rows: int
) -> tuple[list[Cells], int, list[Notice]]:
    """The rows that are data, how many were blank, and a notice of any others."""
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
            excerpt(each[row].as_py() for each in cells[:6])
            for row in aside.nonzero()[0][:3].tolist()
        ]
        message = (
            f"Set aside {counted(int(aside.sum()), 'row')} of totals, notes or repeated names: "
        )
        notices.append(ROWS_SET_ASIDE(f"{message}{listed(shown)}."))
    kept = ~(blank | aside)
    count = int(kept.sum())
    cells = [each[:count] if kept[:count].all() else each.filter(kept) for each in cells]
    return cells, int(blank.sum()), notices


def excerpt(cells: Iterable[str]) -> str:
    text = " ".join(filter(None, cells))
    return f"“{shortened(text, 40)}”"
