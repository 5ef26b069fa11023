"""Marker shapes, which tell clusters apart without color."""

import math
from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

# Corners, turn in degrees, outer radius, and inner radius for a star. The first shape is a disc.
_POLYGONS = (
    (3, -90, 0.68, None),
    (4, 45, 0.62, None),
    (4, 0, 0.64, None),
    (3, 90, 0.68, None),
    (5, -90, 0.7, 0.32),
    (4, 45, 0.72, 0.28),
    (3, 0, 0.68, None),
    (4, 0, 0.72, 0.28),
    (3, 180, 0.68, None),
)
SHAPES = len(_POLYGONS) + 1


def marker_path(shape: int, diameter: float) -> QPainterPath:
    path = QPainterPath()
    if shape % SHAPES == 0:
        path.addEllipse(QPointF(), diameter / 2, diameter / 2)
    else:
        path.addPolygon(QPolygonF([corner * diameter for corner in _corners(shape % SHAPES)]))
        path.closeSubpath()
    return path


@cache
def _corners(shape: int) -> list[QPointF]:
    count, turn, outer, inner = _POLYGONS[shape - 1]
    radii = [outer] * count if inner is None else [outer, inner] * count
    angles = (math.radians(turn + 360 * index / len(radii)) for index in range(len(radii)))
    return [QPointF(math.cos(a), math.sin(a)) * r for a, r in zip(angles, radii, strict=True)]
