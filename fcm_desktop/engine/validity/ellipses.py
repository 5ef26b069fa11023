"""How well one ellipse per cluster explains the rows."""

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints


def ellipse_fit(points: Floats, labels: Ints) -> float:
    """Integrated classification likelihood per row, of decorrelated points.

    It is measured against a single ellipse, so 0 or less means no clusters.
    """
    count, width = points.shape
    overall = np.atleast_2d(np.cov(points, rowvar=False, bias=True))
    groups, total = np.unique(labels), np.linalg.slogdet(overall)[1] / 2
    for group in groups:
        members = points[labels == group]
        offsets = members - members.mean(axis=0)
        # One row's worth of the overall spread keeps a tiny or flat cluster from scoring infinity.
        covariance = (offsets.T @ offsets + overall) / (len(members) + 1)
        share = len(members) / count
        total += share * (np.log(share) - np.linalg.slogdet(covariance)[1] / 2)
    parameters = (len(groups) - 1) * (width + 1) * (width + 2) / 2
    return float(total - parameters * np.log(count) / (2 * count))
