"""What sets each cluster apart."""

from dataclasses import dataclass

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, column_means, spread_indices
from fcm_desktop.base.parallel import map_items
from fcm_desktop.data.prepare.features import Features
from fcm_desktop.data.prepare.preparation import Input
from fcm_desktop.engine.model import Assignment, Model

_TYPICAL_ROWS = 3
_SLIGHT_LIFT, _NOTABLE_LIFT, _STRONG_LIFT = 0.05, 0.4, 1.5


@dataclass(frozen=True, eq=False)
class Profiles:
    sizes: Ints  # One per group, noise last.
    lifts: Floats  # (clusters, inputs): standard deviations of each center from the mean.
    separation: Floats  # Per input, the share of its variance that lies between clusters.
    overlap: Floats  # (clusters, clusters): shared membership over combined membership.
    typical_rows: list[list[int]]  # Table rows, nearest to the center first.
    outlier_limits: Floats  # Per group, the distance beyond which a row is unlike it.
    sentences: list[str]

    @property
    def ranking(self) -> Ints:
        return np.argsort(-self.separation, kind="stable")


def describe(features: Features, model: Model, placed: Assignment) -> Profiles:
    count, clusters = len(features.matrix), model.settings.clusters
    sample = spread_indices(
        count, min(50_000, 5_000_000 // max(features.matrix.shape[1], clusters))
    )
    matrix, labels = features.matrix[sample], placed.labels[sample]
    inside = labels < clusters if (labels < clusters).any() else slice(None)
    matrix, labels = matrix[inside], labels[inside]
    mean = column_means(matrix)
    variance = np.maximum(column_means(np.square(matrix - mean)), 1e-300)
    between = np.zeros_like(mean)
    for cluster in np.unique(labels):
        between += np.square(column_means(matrix[labels == cluster] - mean)) * np.mean(
            labels == cluster
        )
    lifts = np.where(variance > 1e-300, (model.centers - mean) / np.sqrt(variance), 0)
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
        lifts,
        np.minimum(between / variance, 1),
        _overlap(placed.memberships[sample[:: clusters // 10 + 1], :clusters].T.copy()),
        list(typical_rows),
        np.array(limits),
        [_sentence(each, features.preparation.inputs) for each in lifts],
    )


def _fence(distances: Floats) -> float:
    low, high = np.quantile(distances, [0.25, 0.75])
    return float(max(high + 3 * (high - low), 1.5 * high))


def _overlap(memberships: Floats) -> Floats:
    shared = np.array([np.minimum(memberships, each).sum(axis=1) for each in memberships])
    totals = memberships.sum(axis=1)
    overlap: Floats = shared / np.maximum(totals[:, None] + totals - shared, 1e-300)
    return overlap


def _sentence(lifts: Floats, inputs: tuple[Input, ...]) -> str:
    phrases, notable = [], np.abs(lifts).max() >= _NOTABLE_LIFT
    for index in np.argsort(-np.abs(lifts), kind="stable")[:3]:
        if abs(lifts[index]) >= (_NOTABLE_LIFT if notable else _SLIGHT_LIFT):
            words = ("low", "high") if inputs[index].category is None else ("seldom", "often")
            strength = "very " if abs(lifts[index]) > _STRONG_LIFT else ""
            strength = strength if notable else "slightly "
            phrases.append(f"{strength}{words[bool(lifts[index] > 0)]} {inputs[index].name}")
    text = ", ".join(phrases) or "near the average in every column"
    return text[0].upper() + text[1:]
