"""Whether neighboring clusters are parted by a dip in density."""

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, center_gaps, centered, without_gaps

_STATIONS = np.linspace(-0.15, 1.15, 27)[:, None]
_BLUR = 0.11


def bridges(matrix: Floats, centers: Floats, labels: Ints) -> list[float]:
    """From each cluster to its nearest: near 0 across empty space, 1 or more if a group was cut."""
    gaps, found = center_gaps(centers), []
    stations = np.array([0, 1, 0.35, 0.5, 0.65])[:, None]
    for own, other in enumerate(gaps.argmin(axis=1)):
        offsets = without_gaps(matrix[(labels == own) | (labels == other)] - centers[own])
        along = offsets @ (centers[other] - centers[own]) / max(gaps[own, other], 1e-300)
        nearness = np.minimum(np.abs(along - stations), 2) / 0.12
        densities = np.exp(-0.5 * nearness**2).sum(axis=1) + 0.5
        found.append(float(densities[2:].min() / densities[:2].min()))
    return found


def valley(first: Floats, second: Floats, as_ellipses: bool) -> float:
    """The density between two groups of rows over that within them: 0 for a gap, 1 for no dip.

    It is seen along the line between their means, or along the line that parts ellipses best.
    """
    if min(len(first), len(second)) < 2:
        return 1.0
    first, second = first - first.mean(axis=0), second - first.mean(axis=0)
    line = second.mean(axis=0)
    if as_ellipses:
        spread = sum(centered(each).T @ centered(each) / len(each) for each in (first, second))
        line = np.linalg.pinv(spread, hermitian=True) @ line
    start, end = np.median(first @ line), np.median(second @ line)
    if not end > start:
        return 1.0
    along = (np.concatenate([first @ line, second @ line]) - start) / (end - start)
    nearness = np.minimum(np.abs(along - _STATIONS) / _BLUR, 30)
    density = np.exp(-0.5 * nearness**2).sum(axis=1) + 0.5
    peaks = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    return float((density / peaks).min())
