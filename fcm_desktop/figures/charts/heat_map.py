"""A panel of colored, labeled cells."""

from collections.abc import Callable, Sequence

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.figures.figure import Panel, Pick
from fcm_desktop.figures.marks import HeatCells, Mark
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.theme import Theme, tints


def heat_panel(
    columns: Scale,
    rows: Scale,
    shares: Floats,
    stops: tuple[str, ...],
    label: Callable[[int, int], str],
    pick: Callable[[int, int], Pick] | None,
    more_marks: Sequence[Mark] = (),
) -> Panel:
    """`shares` (rows, columns) run from 0 to 1. The callbacks take a row and a column."""
    height, width = shares.shape
    labels = [[label(row, column) for column in range(width)] for row in range(height)]

    def cell(x: float, y: float) -> tuple[int, int]:
        return min(max(round(y), 0), height - 1), min(max(round(x), 0), width - 1)

    def tip(x: float, y: float) -> str:
        row, column = cell(x, y)
        return f"{rows.names[row]}, {columns.names[column]}: {labels[row][column]}"

    marks = [HeatCells(shares, stops, labels), *more_marks]
    return Panel(
        columns, rows, marks, grid=False, tip=tip, pick=pick and (lambda x, y: pick(*cell(x, y)))
    )


def counts_panel(
    theme: Theme,
    columns: Scale,
    rows: Scale,
    counts: Ints,
    pick: Callable[[int, int], Pick] | None = None,
) -> Panel:
    """A cross-table, shaded by the share of each row."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return heat_panel(
        columns, rows, shares, tints(theme), lambda row, column: f"{counts[row, column]:,}", pick
    )
