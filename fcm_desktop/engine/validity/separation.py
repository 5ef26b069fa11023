"""Whether neighboring clusters are parted by a dip in density."""

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, center_gaps


def bridge(matrix: Floats, centers: Floats, labels: Ints) -> float:
    """Near 0 where neighbors are parted by empty space; 1 or more where one group was cut."""
    gaps, worst = center_gaps(centers), 0.0
    stations = np.array([0, 1, 0.35, 0.5, 0.65])[:, None]
    for own, other in enumerate(gaps.argmin(axis=1)):
        offsets = np.nan_to_num(matrix[(labels == own) | (labels == other)] - centers[own])
        along = offsets @ (centers[other] - centers[own]) / max(gaps[own, other], 1e-300)
        nearness = np.minimum(np.abs(along - stations), 2) / 0.12
        densities = np.exp(-0.5 * nearness**2).sum(axis=1) + 0.5
        worst = max(worst, densities[2:].min() / densities[:2].min())
    return float(worst)
