"""Which rows lie inside an outline drawn on a scatter plot."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from fcm_desktop.arrays import Mask
from fcm_desktop.plots.points import Points
from fcm_desktop.plots.scatter import Scatter, Viewport


def rows_within(scatter: Scatter, view: Viewport, outline: list[tuple[float, float]]) -> Mask:
    """A mask over the table's rows. The outline is in the panel's pixels."""
    stencil = Image.new("1", (int(view.width) + 1, int(view.height) + 1))
    ImageDraw.Draw(stencil).polygon(outline, fill=1)
    points = Points(scatter.scene.data, scatter.axes)
    dots = replace(scatter, coloring=None).dots(points, view)
    shown = dots.within(view.width, view.height)
    rows = np.zeros(len(scatter.scene.data.table), bool)
    rows[points.table_rows[shown]] = np.asarray(stencil)[
        dots.y[shown].astype(np.intp), dots.x[shown].astype(np.intp)
    ]
    return rows
