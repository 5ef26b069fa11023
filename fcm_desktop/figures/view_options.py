"""What the user has chosen for the plots. A project saves it."""

import math
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np

from fcm_desktop.base.arrays import Floats


class AxisKey(NamedTuple):
    kind: Literal["component", "column", "membership", "row"]
    name: str = ""


class ColorKey(NamedTuple):
    kind: Literal["blend", "hard", "ambiguity", "membership", "column"] = "blend"
    name: str = ""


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


class ScatterOptions(msgspec.Struct, frozen=True, kw_only=True):
    """None follows the data."""

    axes: tuple[AxisKey, ...] | None = None
    color: ColorKey = ColorKey()
    equal_aspect: bool | None = None
    trails: bool = True
    contours: bool = False
    camera: Camera = Camera()


class ViewOptions(msgspec.Struct, frozen=True, kw_only=True):
    flat: ScatterOptions = ScatterOptions()
    solid: ScatterOptions = ScatterOptions()
    compared: str | None = None  # The column that the clusters are compared with.

    def scatter(self, dimensions: int) -> ScatterOptions:
        return self.flat if dimensions == 2 else self.solid

    def with_scatter(self, dimensions: int, **changes: Any) -> "ViewOptions":
        options = msgspec.structs.replace(self.scatter(dimensions), **changes)
        return msgspec.structs.replace(self, **{"flat" if dimensions == 2 else "solid": options})
