"""Fuzzy c-means with Manhattan distance, whose centers are weighted medians."""

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.parallel import BLOCK_CELLS, map_items, scratch
from fcm_desktop.engine.methods.cmeans import Measure
from fcm_desktop.engine.methods.plain import Plain
from fcm_desktop.engine.rows import Rows

_RUN = 256


class Manhattan(Plain):
    distance = "manhattan"
    distance_label = "Resist extremes (Manhattan)"
    description = "fuzzy c-means with Manhattan distance"
    citation = "Jajuga 1991"
    accelerated = False
    _sorted: tuple[Rows, list[Ints]] | None = None

    @classmethod
    def lone_cluster_costs(cls, matrix: Floats, weights: Floats | None) -> Floats:
        return np.abs(matrix - np.nanmedian(matrix, axis=0))

    def measure(self, rows: Rows, prototypes: Floats) -> Measure:
        def measure_block(block: Rows) -> tuple[Floats, Floats]:
            out = scratch("distances", self.clusters, len(block))
            offsets = scratch("per_axis", *out.shape)
            out[:] = 0
            for column, values in enumerate(block.values):
                np.subtract(values, prototypes[:, column, None], out=offsets)
                if block.coverage is not None:
                    offsets *= block.present[column] / block.coverage
                out += np.abs(offsets, out=offsets)
            return out, out.min(axis=0)

        return measure_block

    def lengths(self, dissimilarities: Floats, prototypes: Floats) -> Floats:
        return dissimilarities.copy()

    def gather(self, block: Rows, pulls: Floats) -> Floats:
        return pulls.T.copy()

    def _orders(self, rows: Rows) -> list[Ints]:
        """Each column's rows by value, in whole runs padded with an index past the last row."""
        if self._sorted is None or self._sorted[0] is not rows:

            def order_of(column: int) -> Ints:
                order = rows.values[column].argsort()
                if rows.coverage is not None:
                    order = order[rows.present[column, order] > 0]
                padding = (0, _RUN - len(order) % _RUN)
                return np.pad(order, padding, constant_values=len(rows)).reshape(-1, _RUN)

            self._sorted = rows, map_items(order_of, range(self.width))
        return self._sorted[1]

    def update(self, rows: Rows, gathered: list[Floats], previous: Floats) -> Floats:
        pulls = np.concatenate([*gathered, np.zeros((1, self.clusters))])
        orders, clusters = self._orders(rows), np.arange(self.clusters)
        ones, step = np.ones(_RUN), max(BLOCK_CELLS // (_RUN * self.clusters), 1)

        def medians(column: int) -> Floats:
            # Find the run that holds each median, then the row within it.
            order = orders[column]
            parts = (order[first : first + step] for first in range(0, len(order), step))
            runs = np.concatenate([ones @ pulls.take(part, axis=0) for part in parts])
            reached = runs.cumsum(axis=0)
            half = reached[-1] / 2 * (1 - 1e-12)
            run = (reached >= half).argmax(axis=0)
            within = pulls[order[run], clusters[:, None]].cumsum(axis=1)
            needed = np.minimum(half - (reached - runs)[run, clusters], within[:, -1])
            row = order[run, (within >= needed[:, None]).argmax(axis=1)]
            return np.where(
                half > 0, rows.values[column].take(row, mode="clip"), previous[:, column]
            )

        return np.column_stack(map_items(medians, range(self.width)))
