"""The light and dark colors, shared by the plots and the window."""

from typing import NamedTuple

import numpy as np

from fcm_desktop.base.arrays import Floats


class Theme(NamedTuple):
    paper: str
    window: str
    text: str
    muted: str
    grid: str
    border: str
    accent: str
    tint: str
    caution: str
    caution_tint: str


LIGHT = Theme(
    "#ffffff",
    "#f3f5f8",
    "#1c2430",
    "#5b6675",
    "#e9edf2",
    "#d3d9e1",
    "#1766c2",
    "#e2eefb",
    "#9a4a00",
    "#fdf1df",
)
DARK = Theme(
    "#191d24",
    "#22272f",
    "#e6eaf0",
    "#9ba6b5",
    "#272d37",
    "#3b4350",
    "#66aaf5",
    "#24384f",
    "#f2b866",
    "#3d3220",
)


def channels(*colors: str) -> Floats:
    """(colors, 3), from 0 to 255."""
    return np.array([list(bytes.fromhex(color[1:7])) for color in colors], np.float32)


def mix(start: str, end: str, share: float) -> str:
    blended = np.array([1 - share, share]) @ channels(start, end)
    return "#" + bytes(blended.round().astype(np.uint8)).hex()


def tints(theme: Theme) -> tuple[str, str]:
    """The stops of a heat map of amounts."""
    return mix(theme.paper, theme.muted, 0.06), theme.accent


def diverging(theme: Theme) -> tuple[str, str, str]:
    """The stops of a heat map from below to above."""
    return "#2166ac", mix(theme.paper, theme.muted, 0.08), "#c2410c"


def shade(theme: Theme, lift: float) -> str:
    """A background for text, from blue for below through the paper to orange for above."""
    below, _, above = diverging(theme)
    return mix(theme.paper, above if lift > 0 else below, min(abs(lift), 1.5) / 3)


def faded(color: str, opacity: float) -> str:
    return f"{color[:7]}{round(255 * opacity):02x}"


def ink_on(color: str) -> str:
    """A text color that reads on `color`."""
    return LIGHT.text if channels(color)[0] @ [0.3, 0.59, 0.11] > 140 else "#ffffff"


SEQUENTIAL = ("#3b2d7e", "#2c728e", "#28ae80", "#addc30", "#f5d90a")


def ramp(stops: tuple[str, ...], shares: Floats) -> Floats:
    """(3, values): colors along `stops` for shares from 0 to 1."""
    steps, places = np.linspace(0, 1, 256), np.linspace(0, 1, len(stops))
    table = np.array([np.interp(steps, places, each) for each in channels(*stops).T], np.float32)
    return table.take((np.nan_to_num(shares).clip(0, 1) * 255).astype(np.intp), axis=1)


def ramp_color(stops: tuple[str, ...], share: float) -> str:
    place = min(max(share, 0), 1) * (len(stops) - 1)
    index = min(int(place), len(stops) - 2)
    return mix(stops[index], stops[index + 1], place - index)
