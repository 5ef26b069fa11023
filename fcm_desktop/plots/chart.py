"""What a chart is: panels with scales and a way to draw themselves, and a legend."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from fcm_desktop.arrays import Mask
from fcm_desktop.plots.canvas import Canvas, Range

# What a click asks for: table rows to select, or settings to change.
Pick = Mask | dict[str, Any] | None


@dataclass(frozen=True)
class Scale:
    label: str
    low: float
    high: float
    names: Sequence[str] = ()  # Categories at 0, 1, 2, ...
    whole: bool = False
    log: bool = False  # Positions are log(1 + value).
    bare: bool = False

    @classmethod
    def around(
        cls, label: str, values: Sequence[float], padding: float = 0.08, **kinds: Any
    ) -> "Scale":
        low, high = float(min(values)), float(max(values))
        span = high - low if high - low > 1e-13 * abs(high) else abs(high) or 1
        return cls(label, low - padding * span, high + padding * span, **kinds)

    @classmethod
    def across(cls, label: str, names: Sequence[str]) -> "Scale":
        return cls(label, -0.5, len(names) - 0.5, names)

    @classmethod
    def down(cls, label: str, names: Sequence[str]) -> "Scale":
        return cls(label, len(names) - 0.5, -0.5, names)

    def ticks(self, shown: Range, most: float) -> list[tuple[float, str]]:
        low, high, most = float(min(shown)), float(max(shown)), max(most, 2)
        if self.bare:
            return []
        if self.names:
            return [(float(place), name) for place, name in enumerate(self.names)][
                :: math.ceil(len(self.names) / most)
            ]
        if not self.log:
            return _round_ticks(low, high, most, self.whole)
        values = np.expm1(np.clip([low, high], -30, 300)).tolist()
        if high - low < 4.5:
            ticks = _round_ticks(values[0], values[1], most, False)
        else:
            powers = range(0, int(high / math.log(10)) + 1, math.ceil((high - low) / 2.3 / most))
            ticks = [
                (10.0**power, f"{10**power:,}" if power < 7 else f"1e{power}") for power in powers
            ]
        return [
            (math.log1p(value), text)
            for value, text in ticks
            if values[0] <= value <= values[1] and value > -1
        ]


def _round_ticks(low: float, high: float, most: float, whole: bool) -> list[tuple[float, str]]:
    rough = max((high - low) / most, 1 if whole else 1e-300)
    power = math.floor(math.log10(rough))
    step = next(each * 10.0**power for each in (1, 2, 5, 10) if each * 10.0**power >= rough)
    power = math.floor(math.log10(step) + 1e-9)
    values = [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
    largest = max(abs(low), abs(high))
    if 1e-4 < largest < 1e10:
        style = f"{',' * (largest >= 1e4)}.{max(-power, 0)}f"
    else:
        style = f".{min(max(math.floor(math.log10(largest or 1)) - power + 1, 1), 16)}g"
    return [(value, format(value, style)) for value in values]


@dataclass(frozen=True)
class Panel:
    x: Scale
    y: Scale
    draw: Callable[[Canvas], None]
    title: str = ""
    equal_aspect: bool = False
    grid: bool = True
    pick: Callable[[float, float], Pick] | None = None
    tip: Callable[[float, float], str] | None = None


class Key(NamedTuple):
    name: str
    color: str
    shape: int = 0


class ColorBar(NamedTuple):
    stops: tuple[str, ...]
    low: str
    high: str


@dataclass(frozen=True)
class Chart:
    title: str
    panels: Sequence[Panel]
    note: str = ""
    legend_title: str = ""
    legend: Sequence[Key] | ColorBar = ()
    panel_size: tuple[int, int] = (210, 150)  # The least width and height of a panel.
    hint: str = ""  # What a click does. Files leave it out.

    def zoomed(self, x: Range, y: Range) -> "Chart":
        (panel,) = self.panels
        across, up = replace(panel.x, low=x[0], high=x[1]), replace(panel.y, low=y[0], high=y[1])
        return replace(self, panels=[replace(panel, x=across, y=up)])
