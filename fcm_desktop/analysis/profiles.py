"""What sets each cluster apart."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcm_desktop.analysis.sentences import describe_levels, describe_shape
from fcm_desktop.base.arrays import Floats, Ints, column_means, spread_indices
from fcm_desktop.base.parallel import map_items
from fcm_desktop.data.prepare.features import Features
from fcm_desktop.data.prepare.preparation import Preparation
from fcm_desktop.data.table import Table
from fcm_desktop.engine.model import Assignment, Model

_TYPICAL_ROWS = 3


class Means(NamedTuple):
    """Plain figures over the rows of each hard cluster. NaN where a cluster has no value."""

    clusters: Floats  # (clusters, inputs)
    overall: Floats
    spreads: Floats  # The standard deviation of all clustered rows.

    @property
    def lifts(self) -> Floats:
        return np.nan_to_num(self.clusters - self.overall) / np.where(
            self.spreads > 0, self.spreads, 1
        )


@dataclass(frozen=True, eq=False)
class Profiles:
    sizes: Ints  # One per group, noise last.
    means: Means  # In original units; under per-row scaling, of the rows' shapes.
    lifts: Floats  # (clusters, inputs): as `means.lifts`, but in the units that were clustered.
    separation: Floats  # Per input, the share of its variance that lies between clusters.
    overlap: Floats  # (clusters, clusters): shared membership over combined membership.
    typical_rows: list[list[int]]  # Table rows, nearest to the center first.
    outlier_limits: Floats  # Per group, the distance beyond which a row is unlike it.
    sentences: list[str]

    def most_telling(self, count: int, in_order: bool) -> Ints:
        """Inputs, either in their own order or the most telling first."""
        return np.sort(self.ranking[:count]) if in_order else self.ranking[:count]

    @property
    def ranking(self) -> Ints:
        return np.argsort(-self.separation, kind="stable")


def describe(table: Table, features: Features, model: Model, placed: Assignment) -> Profiles:
    count, clusters = len(features.matrix), model.settings.clusters
    sample = spread_indices(
        count, min(50_000, 5_000_000 // max(features.matrix.shape[1], clusters))
    )
    matrix, labels = features.matrix[sample], placed.labels[sample]
    inside = labels < clusters if (labels < clusters).any() else slice(None)
    matrix, labels = matrix[inside], labels[inside]
    mean = column_means(matrix)
    variance = np.maximum(column_means(np.square(matrix - mean)), 1e-300)
    offsets = np.array([column_means(matrix[labels == each] - mean) for each in range(clusters)])
    between = np.bincount(labels, minlength=clusters)[:clusters] @ np.square(offsets) / len(labels)
    lifts = np.where(variance > 1e-300, offsets / np.sqrt(variance), 0)
    means = _means(table, features, placed.labels, clusters)
    overall_limit = _fence(placed.distance[sample][inside])

    def members_of(group: int) -> tuple[int, list[int], float]:
        members = (placed.labels == group).nonzero()[0]
        distances = placed.distance[members]
        nearest = (
            np.argpartition(distances, _TYPICAL_ROWS)[:_TYPICAL_ROWS]
            if len(members) > _TYPICAL_ROWS
            else np.arange(len(members))
        )
        typical = features.rows[members[nearest[distances[nearest].argsort(kind="stable")]]]
        limit = (
            _fence(distances[spread_indices(len(members), 50_000)])
            if len(members) >= 20
            else overall_limit
        )
        return len(members), typical.tolist(), limit if group < clusters else 0

    sizes, typical_rows, limits = zip(*map_items(members_of, range(model.groups)), strict=True)
    return Profiles(
        np.array(sizes),
        means,
        lifts,
        np.minimum(between / variance, 1),
        _overlap(placed.memberships[sample[:: clusters // 10 + 1], :clusters].T.copy()),
        list(typical_rows),
        np.array(limits),
        _sentences(features.preparation, means, lifts),
    )


def shown_values(table: Table, features: Features, index: int) -> Floats:
    """An input for the clustered rows: in original units or, under per-row scaling, as shapes."""
    preparation = features.preparation
    if preparation.compares_shapes:
        return features.matrix[:, index] * preparation.divisors[index]
    return features.used(preparation.inputs[index].values(table))


def _means(table: Table, features: Features, labels: Ints, clusters: int) -> Means:
    preparation, groups = features.preparation, labels.astype(np.intp)

    def of_input(index: int) -> Floats:
        values = shown_values(table, features, index)
        present = ~np.isnan(values)
        own, values = (groups, values) if present.all() else (groups[present], values[present])
        unit = np.abs(values).max(initial=0) or 1  # Or the squares of tiny values would vanish.
        with np.errstate(invalid="ignore"):
            means = (np.bincount(own, values, clusters) / np.bincount(own, None, clusters))[
                :clusters
            ]
        spread = unit * np.std(values / unit, ddof=1) if len(values) > 1 else 0
        return np.append(means, [values.sum() / max(len(values), 1), spread])

    figures = np.array(map_items(of_input, range(len(preparation.inputs)))).T
    return Means(figures[:-2], *figures[-2:])


def _sentences(preparation: Preparation, means: Means, lifts: Floats) -> list[str]:
    if preparation.compares_shapes:
        names = np.array(preparation.titles, object)[preparation.measured].tolist()
        return [describe_shape(shape[preparation.measured], names) for shape in means.clusters]
    # After a log, a cluster can be high in a column and yet have a mean below the overall one.
    agreed = np.where(np.sign(lifts) == np.sign(means.lifts), lifts, 0)
    return [describe_levels(each, preparation.inputs) for each in agreed]


def _fence(distances: Floats) -> float:
    low, high = np.quantile(distances, [0.25, 0.75])
    return float(max(high + 3 * (high - low), 1.5 * high))


def _overlap(memberships: Floats) -> Floats:
    shared = np.array([np.minimum(memberships, each).sum(axis=1) for each in memberships])
    totals = memberships.sum(axis=1)
    overlap: Floats = shared / np.maximum(totals[:, None] + totals - shared, 1e-300)
    return overlap
