"""How much room ticks and legends get, so that both back ends look alike."""

from collections.abc import Sequence

from fcm_desktop.figures.figure import ColorBar, Figure, LegendKey
from fcm_desktop.figures.scales import Range, Scale
from fcm_desktop.render.text import text_width

KEY_HEIGHT = 19
COLOR_BAR_HEIGHT = 120
_WIDEST_LEGEND = 260


def x_ticks(scale: Scale, shown: Range, width: float) -> list[tuple[float, str]]:
    if scale.names:
        return scale.ticks(shown, min(width / 18, len(scale.names)))
    widest = max((text_width(text) for _, text in scale.ticks(shown, 5)), default=0)
    return scale.ticks(shown, width / (30 + 1.3 * widest))


def y_ticks(scale: Scale, shown: Range, height: float) -> list[tuple[float, str]]:
    return scale.ticks(shown, height / 14 if scale.names else max(height / 40, 5))


def legend_width(figure: Figure, width: float) -> float:
    legend = figure.legend
    if isinstance(legend, ColorBar):
        names = [legend.low, legend.high]
    else:
        names = [key.name for key in legend[:60]]
    if not names:
        return 0
    needed = max(text_width(figure.legend_title) + 14, max(map(text_width, names)) + 28)
    return min(needed, _WIDEST_LEGEND, width / 3.5)


def keys_that_fit(keys: Sequence[LegendKey], height: float) -> tuple[Sequence[LegendKey], str]:
    """The first keys, and a phrase for the rest if there are any."""
    fitting = int(height // KEY_HEIGHT)
    if len(keys) <= fitting:
        return keys, ""
    shown = keys[: max(fitting - 1, 0)]
    return shown, f"{len(keys) - len(shown)} more"
