"""The 3-D view: a projection of the unit cube, and its labeled box."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fcm_desktop.arrays import Floats
from fcm_desktop.plots.canvas import Canvas
from fcm_desktop.plots.chart import Scale
from fcm_desktop.plots.theme import faded


class Camera(NamedTuple):
    azimuth: float = -32.0
    elevation: float = 22.0

    def turned(self, across: float, up: float) -> "Camera":
        return Camera(self.azimuth + across, min(max(self.elevation + up, -89), 89))

    def rotation(self) -> Floats:
        """From cube coordinates (-0.5 to 0.5) to right, up and toward the viewer."""
        turn, tilt = map(math.radians, self)
        right = np.array([math.cos(turn), -math.sin(turn), 0])
        toward = np.array(
            [-math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)]
        )
        return np.array([right, np.cross(toward, right), toward])


def draw_box(canvas: Canvas, camera: Camera, scales: Sequence[Scale]) -> None:
    """The three far walls with their grid, and ticks along the outer edges."""
    rotation, theme = camera.rotation(), canvas.theme
    far = np.where(rotation[2] > 0, -0.5, 0.5)

    def project(*points: Floats) -> tuple[Floats, Floats]:
        x, y = rotation[:2] @ np.array(points).T
        return x, y

    def moved(point: Floats, axis: int, place: float) -> Floats:
        return np.where(np.arange(3) == axis, place, point)

    for first, second in ((0, 1), (0, 2), (1, 2)):
        side = moved(far, first, -far[first])
        corners = project(
            far, side, moved(side, second, -far[second]), moved(far, second, -far[second])
        )
        canvas.area(*corners, faded(theme.grid, 0.4), theme.border)
    flat = canvas.pixels
    for axis, scale in enumerate(scales):
        others = [each for each in range(3) if each != axis]
        ends = [moved(far, other, -far[other]) for other in others]
        # The floor's front edges carry x and y; the leftmost upright carries z.
        edge = min(ends, key=lambda end: rotation[0] @ end) if axis == 2 else ends[0]
        start, stop, middle = (
            np.array([canvas.x(x), canvas.y(y)])
            for x, y in zip(
                *project(moved(edge, axis, -0.5), moved(edge, axis, 0.5), np.zeros(3)), strict=True
            )
        )
        length = float(np.linalg.norm(stop - start))
        along = (stop - start) / (length or 1)
        outward = np.array([-along[1], along[0]]) * np.sign(
            (start - middle) @ [-along[1], along[0]]
        )
        ticks = scale.ticks((scale.low, scale.high), max(length / 40, 4))
        for value, text in ticks:
            share = (value - scale.low) / (scale.high - scale.low)
            line = (moved(point, axis, share - 0.5) for point in (ends[0], far, ends[1]))
            canvas.line(*project(*line), faded(theme.border, 0.7))
            if length > 60 and 0.04 < share < 0.96:  # Ticks at the corners would collide.
                anchor = 0.5 - outward[0] * 0.5, 0.5 - outward[1] * 0.5
                x, y = start + (stop - start) * share + outward * 6
                flat.text(x, y, text, theme.muted, anchor, size=10)
        if length > 60:
            widest = max((len(text) for _, text in ticks), default=0) * 6
            x, y = (start + stop) / 2 + outward * (30 + widest * abs(outward[0]) * 0.85)
            angle = (math.degrees(math.atan2(along[1], along[0])) + 90.01) % 180 - 90.01
            flat.text(
                x,
                y,
                scale.label.replace(" of variance", ""),
                angle=-90 if axis == 2 else angle,
                room=max(length + 30, 110),
            )
