"""Plain fuzzy c-means, in the columns as they are or with their correlations removed."""

import numpy as np

from fcm_desktop.base.arrays import Floats, centered, column_means
from fcm_desktop.engine.frame import Frame
from fcm_desktop.engine.methods.method import Method

ESTIMATED_GAPS = "had each gap estimated from the row's other cells, by regression"
FROM_PLAIN_FIT = "the result of plain fuzzy c-means"
NOT_ROUND = "The silhouette assumes round clusters, so it understates these."


class Plain(Method):
    key = "fcm"
    label = "Round groups (fuzzy c-means)"
    special_settings = ("distance",)
    needs_columns = False
    description = "fuzzy c-means with Euclidean distance"

    @classmethod
    def lone_cluster_costs(cls, matrix: Floats, weights: Floats | None) -> Floats:
        return np.square(matrix - column_means(matrix, weights))


class Mahalanobis(Plain):
    distance = "mahalanobis"
    distance_label = "Correlated columns (Mahalanobis)"
    needs_columns = True
    count_index = "icl"
    description = "fuzzy c-means with Mahalanobis distance"
    gap_wording = ESTIMATED_GAPS
    caveat = NOT_ROUND

    @classmethod
    def frame_for(cls, matrix: Floats, weights: Floats | None) -> Frame:
        return Frame.decorrelated(matrix, weights, keep_volume=False)

    @classmethod
    def lone_cluster_costs(cls, matrix: Floats, weights: Floats | None) -> Floats:
        return np.square(centered(cls.frame_for(matrix, weights).inward(matrix)))

    def numbering_keys(self, centers: Floats, frame: Frame) -> list[Floats]:
        # Unlike the sum, the distance from the middle survives any linear map of the columns.
        return [*super().numbering_keys(centers, frame), np.linalg.norm(centers, axis=1).round(5)]
