"""Fuzzy c-means with Manhattan distance, whose centers are weighted medians."""

import math

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.parallel import BLOCK_CELLS, map_items, scratch
from fcm_desktop.engine.methods.cmeans import Measure
from fcm_desktop.engine.methods.plain import Plain
from fcm_desktop.engine.rows import Rows

_LONGEST_RUN = 256


class Manhattan(Plain):
    distance = "manhattan"
    distance_label = "Resist extremes (Manhattan)"
    description = "fuzzy c-means with Manhattan distance"
    citation = "Jajuga 1991"
    accelerated = False
    _sorted: tuple[Rows, Ints] | None = None

    @classmethod
    def lone_cluster_costs(cls, matrix: Floats, weights: Floats | None) -> Floats:
        return np.abs(matrix - np.nanmedian(matrix, axis=0))

    def measure(self, rows: Rows, prototypes: Floats) -> Measure:
        def measure_block(block: Rows) -> tuple[Floats, Floats]:
            out = scratch("distances", self.clusters, len(block))
            out[:] = 0
            for columns in self._column_groups(out.size):
                values = block.values[columns, None]
                offsets = scratch("per_axis", len(values), *out.shape)
                np.subtract(values, prototypes.T[columns, :, None], out=offsets)
                if block.coverage is not None:
                    offsets *= block.present[columns, None] / block.coverage
                np.abs(offsets, out=offsets)
                out += offsets.sum(axis=0) if len(offsets) > 1 else offsets[0]
            return out, out.min(axis=0)

        return measure_block

    def lengths(self, dissimilarities: Floats, prototypes: Floats) -> Floats:
        return dissimilarities.copy()

    def gather(self, block: Rows, pulls: Floats) -> Floats:
        return pulls.T.copy()

    def _column_groups(self, cells_per_column: int) -> list[slice]:
        """As many columns at a time as fit in cache."""
        step = max(BLOCK_CELLS // max(cells_per_column, 1), 1)
        return [slice(first, first + step) for first in range(0, self.width, step)]

    def _orders(self, rows: Rows) -> Ints:
        """(columns, runs, rows) in the order of value. An index past the last row pads them."""
        if self._sorted is None or self._sorted[0] is not rows:
            count, run = len(rows), min(math.isqrt(len(rows)), _LONGEST_RUN)
            orders = np.full((self.width, math.ceil(count / run) * run), count)

            def sort(columns: slice) -> None:
                present = True if rows.coverage is None else rows.present[columns] > 0
                values = np.where(present, rows.values[columns], np.inf)
                order = values.argsort()
                order[np.isinf(np.take_along_axis(values, order, axis=1))] = count
                orders[columns, :count] = order

            map_items(sort, self._column_groups(count))
            self._sorted = rows, orders.reshape(self.width, -1, run)
        return self._sorted[1]

    def update(self, rows: Rows, gathered: list[Floats], previous: Floats) -> Floats:
        pulls = np.concatenate([*gathered, np.zeros((1, self.clusters))])
        orders, clusters = self._orders(rows), np.arange(self.clusters)
        ones = np.ones(orders.shape[2])
        step = max(BLOCK_CELLS // (len(ones) * self.clusters), 1)

        def medians(columns: slice) -> Floats:
            """(columns, clusters). Find the run that holds each median, then the row within it."""
            order = orders[columns]
            parts = (order[:, first : first + step] for first in range(0, order.shape[1], step))
            runs = np.concatenate([ones @ pulls.take(part, axis=0) for part in parts], axis=1)
            reached, each = runs.cumsum(axis=1), np.arange(len(order))[:, None]
            half = reached[:, -1] / 2 * (1 - 1e-12)
            run = (reached >= half[:, None]).argmax(axis=1)
            members = order[each, run]
            within = pulls[members, clusters[:, None]].cumsum(axis=2)
            needed = np.minimum(half - (reached - runs)[each, run, clusters], within[..., -1])
            row = members[each, clusters, (within >= needed[..., None]).argmax(axis=2)]
            found = rows.values[columns][each, np.minimum(row, len(rows) - 1)]
            return np.where(half > 0, found, previous.T[columns])

        return np.concatenate(map_items(medians, self._column_groups(pulls.size))).T.copy()
