"""A panel of colored, labeled cells."""

from collections.abc import Callable

import numpy as np

from fcm_desktop.arrays import Floats
from fcm_desktop.plots.canvas import Canvas, text_width
from fcm_desktop.plots.chart import Panel, Pick, Scale
from fcm_desktop.plots.raster import draw_cells
from fcm_desktop.plots.theme import ink_on, ramp, ramp_color


def heat_panel(
    columns: Scale,
    rows: Scale,
    shares: Floats,
    stops: tuple[str, ...],
    label: Callable[[int, int], str],
    pick: Callable[[int, int], Pick] | None = None,
    marked: tuple[int, int] | None = None,
) -> Panel:
    """`shares` (rows, columns) run from 0 to 1. The callbacks take a row and a column."""

    def draw(canvas: Canvas) -> None:
        width, height = canvas.width / shares.shape[1], canvas.height / shares.shape[0]
        if shares.size > 900:
            draw_cells(canvas, ramp(stops, shares))
            return
        widest = max(text_width(label(*cell)) for cell in np.ndindex(shares.shape))
        size = min(11, int(11 * (width - 3) / widest))
        for row, column in np.ndindex(shares.shape):
            color, text = ramp_color(stops, shares.item(row, column)), label(row, column)
            canvas.box(column - 0.5, row - 0.5, column + 0.5, row + 0.5, color, canvas.theme.paper)
            if height >= 14 and size >= 8:
                canvas.text(column, row, text, ink_on(color), size=size)
        if marked:
            row, column = marked
            canvas.box(
                column - 0.47, row - 0.47, column + 0.47, row + 0.47, None, canvas.theme.text, 2
            )

    def cell(x: float, y: float) -> tuple[int, int]:
        return min(max(round(y), 0), shares.shape[0] - 1), min(
            max(round(x), 0), shares.shape[1] - 1
        )

    def tip(x: float, y: float) -> str:
        row, column = cell(x, y)
        return f"{rows.names[row]}, {columns.names[column]}: {label(row, column)}"

    return Panel(
        columns, rows, draw, grid=False, tip=tip, pick=pick and (lambda x, y: pick(*cell(x, y)))
    )
