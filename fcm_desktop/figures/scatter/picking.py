"""Which rows lie inside an outline drawn on a scatter plot."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from fcm_desktop.base.arrays import Mask
from fcm_desktop.figures.scales import Viewport
from fcm_desktop.figures.scatter.plotted_rows import PlottedRows
from fcm_desktop.figures.scatter.scatter import Scatter


def rows_within(scatter: Scatter, view: Viewport, outline: list[tuple[float, float]]) -> Mask:
    """A mask over the table's rows. The outline is in the view's pixels."""
    stencil = Image.new("1", (int(view.width) + 1, int(view.height) + 1))
    ImageDraw.Draw(stencil).polygon(outline, fill=1)
    plotted = PlottedRows(scatter.scene.data, scatter.axes)
    x, y = replace(scatter, coloring=None).points(plotted).pixels(view)
    shown = view.holds(x, y)
    inside = np.asarray(stencil)[y[shown].astype(np.intp), x[shown].astype(np.intp)]
    rows = np.zeros(len(scatter.scene.data.table), bool)
    rows[plotted.table_rows[shown]] = inside
    return rows
