"""Keeps a scatter plot fluid at any size.

While the view moves, a large table is drawn from a fixed sample. Once it rests, a worker draws
every row and that picture takes over.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QPointF, QTimer

from fcm_desktop.base.arrays import spread_indices
from fcm_desktop.figures.marks import Points
from fcm_desktop.figures.scales import Viewport
from fcm_desktop.figures.scatter.plotted_rows import PlottedRows
from fcm_desktop.figures.scatter.scatter import Scatter
from fcm_desktop.gui.document.jobs import Jobs
from fcm_desktop.render.live.view import LiveView
from fcm_desktop.render.raster import MARKER_ROWS, Raster, rasterize

MOVING_ROWS = 200_000
_MOVING_CELLS = 5_000_000
_REST_MS = 150
_REACH = 8


class _Picture(NamedTuple):
    raster: Raster
    rows: PlottedRows


def _picture(
    points: Points, rows: PlottedRows, view: Viewport, scale: float, paper: str
) -> _Picture:
    raster = rasterize(points, view, scale, paper)
    if len(raster.shown) > 2 * MOVING_ROWS:
        # Millions of rows share far fewer pixels, and hovering needs only one of each.
        owners = np.full((int(view.height) + 1, int(view.width) + 1), -1)
        owners[raster.y.astype(np.intp), raster.x.astype(np.intp)] = np.arange(len(raster.x))
        kept = owners[owners >= 0]
        raster = raster._replace(shown=raster.shown[kept], x=raster.x[kept], y=raster.y[kept])
    return _Picture(raster, rows)


class PointLayer(QObject):
    def __init__(self, jobs: Jobs, view: LiveView) -> None:
        super().__init__(view)
        self._jobs, self._view = jobs, view
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._draw_all)
        self.forget()

    def forget(self) -> None:
        self._jobs.drop(self)
        self._scatter: Scatter | None = None
        self._moving: PlottedRows | None = None
        self._all: PlottedRows | None = None
        self._picture: _Picture | None = None
        self.complete = False  # The picture on screen has every row.

    def moving_rows(self, scatter: Scatter) -> PlottedRows:
        """As many as can be drawn in one frame."""
        data = scatter.scene.data
        if self._moving is None or self._moving.axes is not scatter.axes:
            count, width = data.features.matrix.shape
            centers = scatter.scene.result.model.center_count if scatter.scene.fitted else 1
            most = max(min(MOVING_ROWS, _MOVING_CELLS // (width + 2 * centers)), 300)
            self._moving = self._all = PlottedRows(data, scatter.axes)
            if count > most:
                self._moving = PlottedRows(data, scatter.axes, spread_indices(count, most))
        return self._moving

    def draw(self, scatter: Scatter, points: Points) -> None:
        """`points` are those of the moving rows."""
        self._jobs.drop(self)
        rows, scale, self._scatter = self.moving_rows(scatter), self._scale, scatter
        sharp = scale == 1 or len(points.x) * scale**2 <= MARKER_ROWS
        view, paper = self._view.shown_view(), scatter.scene.theme.paper
        self._show(_picture(points, rows, view, scale if sharp else 1, paper), rows is self._all)
        if self.complete and sharp:
            self._rest.stop()
        else:
            self._rest.start()

    @property
    def _scale(self) -> float:
        return self._view.devicePixelRatioF()

    def _draw_all(self) -> None:
        scatter, rows = self._scatter, self._all
        if scatter and rows and self._view.isVisible():
            view, scale = self._view.shown_view(), self._scale

            def work() -> _Picture:
                return _picture(scatter.points(rows), rows, view, scale, scatter.scene.theme.paper)

            self._jobs.start(self, work, partial(self._show, complete=True), quiet=True)

    def _show(self, picture: _Picture, complete: bool) -> None:
        self._picture, self.complete = picture, complete
        self._view.show_raster(picture.raster)

    def row_at(self, position: QPointF) -> int | None:
        """The table row drawn nearest to a position in the view's box, if one is near."""
        if self._picture is None or not len(self._picture.raster.shown):
            return None
        raster, x, y = self._picture.raster, np.float32(position.x()), np.float32(position.y())
        gaps = np.square(raster.x - x) + np.square(raster.y - y)
        nearest = self._picture.rows.table_rows[raster.shown[gaps.argmin()]]
        return int(nearest) if gaps.min() <= _REACH**2 else None
