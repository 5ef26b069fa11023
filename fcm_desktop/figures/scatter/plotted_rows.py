"""The rows of a scatter plot, with their positions and colors remembered between frames."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fcm_desktop.analysis.result import Placement, Prepared
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.engine.model import Model
from fcm_desktop.figures.scatter.axes import Axis, Subset
from fcm_desktop.figures.scatter.coloring import Coloring

_COLORED_CELLS = 2_000_000


class PlottedRows:
    def __init__(self, data: Prepared, axes: Sequence[Axis], subset: Ints | None = None) -> None:
        self.data, self.axes = data, axes
        self.subset: Subset = slice(None) if subset is None else subset
        self._painted: tuple[Coloring, Floats, Floats, Ints | None] | None = None

    @cached_property
    def table_rows(self) -> Ints:
        return self.data.features.rows[self.subset]

    @cached_property
    def unit(self) -> Floats:
        """(axes, rows), each from -0.5 to 0.5 along its scale."""
        unit = np.empty((len(self.axes), len(self.table_rows)), np.float32)
        for index, axis in enumerate(self.axes):
            unit[index] = axis.scale.to_unit(axis.values(self.data, self.subset))
        return unit

    @cached_property
    def matrix(self) -> Floats:
        whole = self.data.features.matrix
        return whole if isinstance(self.subset, slice) else whole.T.take(self.subset, axis=1).T

    def _memberships(self, model: Model, part: slice, rows: Subset) -> Floats:
        """(groups, rows), for a part of the plotted rows."""
        if isinstance(self.data, Placement) and model is self.data.model:
            return self.data.placed.memberships.T[:, rows]
        return model.memberships(self.matrix[part]).T

    def colors(self, coloring: Coloring, model: Model) -> tuple[Floats, Ints | None]:
        last = self._painted
        if last is None or last[0] is not coloring or not np.array_equal(last[1], model.prototypes):
            step, painted = _COLORED_CELLS // model.groups, []
            for first in range(0, len(self.table_rows), step):
                progress.current().check()
                part = slice(first, first + step)
                rows = part if isinstance(self.subset, slice) else self.subset[part]
                painted.append(coloring.paint(self._memberships(model, part, rows), rows))
            colors, shapes = zip(*painted, strict=True)
            joined = None if shapes[0] is None else np.concatenate(shapes)
            self._painted = last = coloring, model.prototypes, np.hstack(colors), joined
        return last[2:]
