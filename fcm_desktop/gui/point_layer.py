"""Keeps a scatter plot fluid at any size.

While the view moves, a large table is drawn from a fixed sample. Once it rests, a worker draws
every row and that picture takes over.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from fcm_desktop.arrays import Floats, Ints, spread_indices
from fcm_desktop.gui.jobs import Jobs
from fcm_desktop.plots.canvas import Canvas
from fcm_desktop.plots.points import Points
from fcm_desktop.plots.raster import MARKER_ROWS, draw_image, render
from fcm_desktop.plots.scatter import Scatter, Viewport

MOVING_ROWS = 200_000
_MOVING_CELLS = 5_000_000
_REST_MS = 150
_REACH = 8


class _Frame(NamedTuple):
    scatter: Scatter
    view: Viewport
    scale: float


class _Picture(NamedTuple):
    frame: _Frame
    image: QImage
    x: Floats
    y: Floats
    table_rows: Ints


def _picture(frame: _Frame, points: Points, scale: float) -> _Picture:
    dots = frame.scatter.dots(points, frame.view)
    image = render(
        dots, frame.view.width, frame.view.height, scale, frame.scatter.scene.theme.paper
    )
    kept = dots.within(frame.view.width, frame.view.height)
    if len(kept) > 2 * MOVING_ROWS:
        # Millions of rows share far fewer pixels, and hovering needs only one of each.
        owners = np.full((int(frame.view.height) + 1, int(frame.view.width) + 1), -1)
        owners[dots.y[kept].astype(np.intp), dots.x[kept].astype(np.intp)] = kept
        kept = owners[owners >= 0]
    return _Picture(frame, image, dots.x[kept], dots.y[kept], points.table_rows[kept])


class PointLayer(QObject):
    def __init__(self, jobs: Jobs, surface: QWidget) -> None:
        super().__init__(surface)
        self._jobs, self._surface = jobs, surface
        self._moving: Points | None = None
        self._all: Points | None = None
        self._picture: _Picture | None = None
        self.complete = False  # The picture on screen has every row.
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._draw_all)

    def forget(self) -> None:
        self._jobs.drop(self)
        self._moving = self._all = self._picture = None

    def draw(self, scatter: Scatter, canvas: Canvas) -> None:
        frame = _Frame(scatter, Viewport.of(canvas), canvas.scale)
        if self._picture is None or self._picture.frame != frame:
            self._jobs.drop(self)
            points = self._points_of(scatter)
            self.complete = points is self._all
            sharp = len(points.table_rows) * canvas.scale**2 <= MARKER_ROWS
            self._picture = _picture(frame, points, canvas.scale if sharp else 1)
            if not self.complete or (not sharp and canvas.scale > 1):
                self._rest.start()
        draw_image(canvas, self._picture.image)

    def _points_of(self, scatter: Scatter) -> Points:
        data = scatter.scene.data
        if self._moving is None or self._moving.axes is not scatter.axes:
            count, width = data.features.matrix.shape
            clusters = scatter.scene.result.clusters if scatter.scene.fitted else 1
            most = max(min(MOVING_ROWS, _MOVING_CELLS // (width + 2 * clusters)), 300)
            self._all = Points(data, scatter.axes)
            self._moving = (
                self._all
                if count <= most
                else Points(data, scatter.axes, spread_indices(count, most))
            )
        return self._moving

    def _draw_all(self) -> None:
        if self._picture and self._all and self._surface.isVisible():
            frame = self._picture.frame
            self._jobs.start(
                self, partial(_picture, frame, self._all, frame.scale), self._show_all, quiet=True
            )

    def _show_all(self, picture: _Picture) -> None:
        self._picture, self.complete = picture, True
        self._surface.update()

    def row_at(self, x: float, y: float) -> int | None:
        """The table row drawn nearest to a position in the panel, if one is near."""
        picture = self._picture
        if picture is None or not len(picture.x):
            return None
        gaps = np.square(picture.x - np.float32(x)) + np.square(picture.y - np.float32(y))
        return int(picture.table_rows[gaps.argmin()]) if gaps.min() <= _REACH**2 else None
