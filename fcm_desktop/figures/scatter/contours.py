"""Lines that show a cluster's extent: membership contours and ellipses."""

from collections.abc import Iterator, Sequence

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.engine.model import Model
from fcm_desktop.figures.marks import Lines, Mark
from fcm_desktop.figures.scales import Viewport
from fcm_desktop.figures.scatter.projection import Projection

CONTOUR_LEVELS = (0.5, 0.7, 0.9)
_GRID = (100, 80)
_ELLIPSE_DEVIATIONS = 2


def contour_marks(
    projection: Projection, model: Model, colors: Sequence[str], view: Viewport
) -> Iterator[Mark]:
    xs, ys = np.linspace(*view.x_range, _GRID[0]), np.linspace(*view.y_range, _GRID[1])
    memberships = model.memberships(projection.points_at(np.reshape(np.meshgrid(xs, ys), (2, -1))))
    for cluster in range(model.settings.clusters):
        field = memberships[:, cluster].reshape(len(ys), len(xs))
        x, y = np.hstack([level_segments(field, level) for level in CONTOUR_LEVELS])
        x, y = xs[0] + x * (xs[1] - xs[0]), ys[0] + y * (ys[1] - ys[0])
        yield Lines(x.reshape(-1, 2), y.reshape(-1, 2), colors[cluster])


def ellipse_marks(projection: Projection, model: Model, colors: Sequence[str]) -> Iterator[Mark]:
    directions, covariances = projection.directions, model.covariances
    if directions is None or covariances is None:
        return
    turns = np.linspace(0, 2 * np.pi, 73)
    circle = _ELLIPSE_DEVIATIONS * np.array([np.cos(turns), np.sin(turns)])
    for cluster, center in enumerate(projection.centers(model).T):
        variances, axes = np.linalg.eigh(directions @ covariances[cluster] @ directions.T)
        x, y = center[:, None] + axes * np.sqrt(np.abs(variances)) @ circle
        yield Lines(x, y, colors[cluster], 1.5)


def level_segments(field: Floats, level: float) -> tuple[Floats, Floats]:
    """Column and row positions of the ends of each segment, in consecutive pairs."""
    rows, columns = np.mgrid[: field.shape[0], : field.shape[1]]
    corners = [
        (slice(None, -1), slice(None, -1)),
        (slice(None, -1), slice(1, None)),
        (slice(1, None), slice(1, None)),
        (slice(1, None), slice(None, -1)),
    ]
    values, xs, ys = (
        np.stack([each[corner] for corner in corners], axis=-1).reshape(-1, 4)
        for each in (field - level, columns, rows)
    )
    # A level enters and leaves each cell, so its crossings come in pairs.
    cell, start = ((values > 0) != np.roll(values > 0, -1, axis=1)).nonzero()
    end = (start + 1) % 4
    share = values[cell, start] / (values[cell, start] - values[cell, end])
    x, y = (each[cell, start] + share * (each[cell, end] - each[cell, start]) for each in (xs, ys))
    return x, y
