"""Where a model's centers lie along a plot's axes, and the way back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcm_desktop.analysis.result import Prepared
from fcm_desktop.base.arrays import Floats, column_means, spread_indices
from fcm_desktop.engine.model import Model
from fcm_desktop.figures.scatter.axes import Axis, build_axis
from fcm_desktop.figures.scatter.plotted_rows import PlottedRows
from fcm_desktop.figures.view_options import AxisKey

_MEAN_ROWS = 3000
_DROP_ROWS = 50_000


@dataclass(frozen=True, eq=False)
class Projection:
    data: Prepared
    keys: tuple[AxisKey, ...]

    @cached_property
    def axes(self) -> tuple[Axis, ...]:
        return tuple(build_axis(self.data, key) for key in self.keys)

    @cached_property
    def directions(self) -> Floats | None:
        """(axes, inputs), if every axis is a straight line through the clustered space."""
        known = [axis.direction for axis in self.axes if axis.direction is not None]
        return np.array(known) if len(known) == len(self.axes) else None

    @cached_property
    def shows_everything(self) -> bool:
        """The plane on screen is the whole clustered space."""
        lines = self.directions
        if lines is None or lines.shape != (2, 2) or not lines.any(axis=1).all():
            return False
        return bool(abs(np.linalg.det(lines / np.abs(lines).max(axis=1)[:, None])) > 1e-6)

    def place(self, points: Floats) -> Floats:
        """(axes, points): where clustered points lie along straight axes."""
        assert self.directions is not None
        return self.directions @ points.T + self._offsets

    def points_at(self, places: Floats) -> Floats:
        """The reverse of `place`, for a plane that shows everything."""
        assert self.directions is not None
        return np.linalg.solve(self.directions, places - self._offsets).T

    @property
    def _offsets(self) -> Floats:
        return np.array([[axis.offset] for axis in self.axes])

    def centers(self, model: Model) -> Floats:
        """(axes, clusters). On an axis that was not clustered, a center is its rows' mean."""
        if self.directions is not None:
            return self.place(model.centers)
        sample = spread_indices(len(self.data.features.rows), _MEAN_ROWS)
        pulls = model.memberships(self.data.features.matrix[sample]) ** model.settings.fuzziness
        values = np.column_stack([axis.values(self.data, sample) for axis in self.axes])
        means = [column_means(values, each) for each in pulls.T[: model.settings.clusters]]
        return np.array(means).T

    def centers_after_drag(self, model: Model, cluster: int, place: Sequence[float]) -> Floats:
        """All centers, in clustered units, with one moved to a place on the plot."""
        centers = model.centers.copy()
        if self.directions is not None:
            lengths = np.linalg.norm(self.directions, axis=1) + 1e-300
            shift = (place - self.centers(model)[:, cluster]) / lengths
            shift[~self.directions.any(axis=1)] = 0
            centers[cluster] += np.linalg.pinv(self.directions / lengths[:, None]) @ shift
        else:
            rows = PlottedRows(
                self.data, self.axes, spread_indices(len(self.data.features.rows), _DROP_ROWS)
            )
            target = [[axis.scale.to_unit(at)] for axis, at in zip(self.axes, place, strict=True)]
            gaps = np.square(rows.unit - target).sum(axis=0)
            nearest = rows.matrix[np.nan_to_num(gaps, nan=np.inf).argmin()]
            centers[cluster] = np.where(np.isnan(nearest), centers[cluster], nearest)
        return centers
