"""The labeled box around the 3-D plot: the unit cube, as the camera sees it."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.figures.marks import Area, Lines, Mark, Text
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.theme import Theme, faded
from fcm_desktop.figures.view_options import Camera

_SHORTEST_LABELED_EDGE = 60
_PIXELS_PER_TICK = 40
_DIGIT_WIDTH = 6


@lru_cache(maxsize=2)
def box_marks(
    camera: Camera, scales: tuple[Scale, ...], theme: Theme, pixels_per_unit: float
) -> tuple[Mark, ...]:
    """The three far walls with their grid, and ticks along the outer edges."""
    rotation = camera.rotation()
    project = rotation[:2].T
    far = np.where(rotation[2] > 0, -0.5, 0.5)
    walls: list[Mark] = []
    for first, second in ((0, 1), (0, 2), (1, 2)):
        side = _moved(far, first, -far[first])
        corners = [far, side, _moved(side, second, -far[second]), _moved(far, second, -far[second])]
        x, y = (corners @ project).T
        walls.append(Area(x, y, faded(theme.grid, 0.4), theme.border))
    grid, labels = [], list[Text]()
    for axis, scale in enumerate(scales):
        ends = [_moved(far, other, -far[other]) for other in range(3) if other != axis]
        # The floor's front edges carry x and y; the leftmost upright carries z.
        edge = min(ends, key=lambda end: rotation[0] @ end) if axis == 2 else ends[0]
        start, stop = (_moved(edge, axis, place) @ project for place in (-0.5, 0.5))
        length = float(np.linalg.norm(stop - start)) * pixels_per_unit
        ticks = scale.ticks(scale.ends, max(length / _PIXELS_PER_TICK, 4))
        for value, _ in ticks:
            across = [ends[0], far, ends[1]]
            grid.append([_moved(point, axis, scale.to_unit(value)) for point in across] @ project)
        if length > _SHORTEST_LABELED_EDGE:
            labels += _edge_labels(scale, ticks, start, stop, length, theme, upright=axis == 2)
    x, y = np.reshape(grid, (-1, 3, 2)).transpose(2, 0, 1)
    return (*walls, Lines(x, y, faded(theme.border, 0.7)), *labels)


def _moved(point: Floats, axis: int, place: float) -> Floats:
    moved = point.copy()
    moved[axis] = place
    return moved


def _edge_labels(
    scale: Scale,
    ticks: list[tuple[float, str]],
    start: Floats,
    stop: Floats,
    length: float,
    theme: Theme,
    upright: bool,
) -> Iterator[Text]:
    along = (stop - start) / np.linalg.norm(stop - start)
    normal = np.array([-along[1], along[0]])
    right, up = (normal * np.sign(start @ normal)).tolist()  # Away from the middle of the box.
    anchor = 0.5 - right / 2, 0.5 + up / 2
    for value, text in ticks:
        share = scale.to_unit(value) + 0.5
        if 0.04 < share < 0.96:  # Ticks at the corners would collide.
            x, y = start + (stop - start) * share
            yield Text(x, y, text, theme.muted, anchor, size=10, offset=(6 * right, -6 * up))
    widest = max((len(text) for _, text in ticks), default=0) * _DIGIT_WIDTH
    away = 30 + 0.85 * widest * abs(right)
    angle = (math.degrees(math.atan2(-along[1], along[0])) + 90.01) % 180 - 90.01
    x, y = (start + stop) / 2
    yield Text(
        x,
        y,
        scale.label.replace(" of variance", ""),
        theme.text,
        offset=(away * right, -away * up),
        angle=-90 if upright else angle,
        room=max(length + 30, 110),
    )
