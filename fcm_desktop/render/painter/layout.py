"""Where the parts of a figure go."""

import math

from PySide6.QtCore import QRectF

from fcm_desktop.base.wording import sentences
from fcm_desktop.figures.figure import ColorBar, Figure, Panel
from fcm_desktop.figures.scales import Viewport
from fcm_desktop.render.spacing import KEY_HEIGHT, legend_width, y_ticks
from fcm_desktop.render.text import text_width, wrapped

EDGE = 10
SLANTED_ROOM = 150
TITLE_PIXELS, TITLE_LINE, NOTE_LINE = 13, 18, 14
LEVEL_BAR_WIDTH = 90
MOST_KEYS, _MOST_KEYS_BESIDE = 60, 16
_NAME_ROOM = 380
_LEAST_NAME_ROOM = 110
_NARROW = 420  # Up to here, the legend goes below.


class Layout:
    """Where the parts of a chart go. The height adapts to what the panels need."""

    def __init__(self, figure: Figure, width: float, height: float, titled: bool = False) -> None:
        self.figure, self.width = figure, width
        self.title = (
            wrapped(figure.title, width - 2 * EDGE, TITLE_PIXELS, bold=True) if titled else []
        )
        self.note = wrapped(
            figure.note if titled else sentences(figure.note, figure.hint), width - 2 * EDGE
        )
        self.top = 4 + (8 + TITLE_LINE * len(self.title) if self.title else 0)
        self.note_height: float = 10 + NOTE_LINE * len(self.note) if self.note else 0
        self.keys_below = _keys_below(figure, width)
        self.legend_width = 0 if self.keys_below else legend_width(figure, width)
        self.legend_height = KEY_HEIGHT * (self.keys_below[-1][1] + 1) + 4 if self.keys_below else 0
        room, count = width - self.legend_width - EDGE, len(figure.panels)
        rows = math.ceil(count / max(1, room // figure.panel_size[0]))
        columns = math.ceil(count / rows)
        fixed = self.top + self.note_height + self.legend_height
        if names := figure.panels[0].y.names:  # A few categories do not need the whole page.
            height = min(height, fixed + rows * max(90 + 56 * len(names), 190))
        slant = max(slant_of(panel, room / columns / 2) for panel in figure.panels[:3])
        self.height = max(height, fixed + rows * (figure.panel_size[1] + max(slant - 45, 0)))
        tall, widest = (self.height - fixed) / rows, max(room / columns / 2, _LEAST_NAME_ROOM)
        margins = [_left_margin(panel, tall) for panel in figure.panels]
        lefts = [min(max(margins[column::columns]), widest) for column in range(columns)]
        # The plotting areas are equally wide, whatever their axes take.
        widths = [left + max(room - sum(lefts), 0) / columns for left in lefts]
        self.cells, self.areas = [], []
        for index, panel in enumerate(figure.panels):
            row, column = divmod(index, columns)
            each = QRectF(sum(widths[:column]), self.top + row * tall, widths[column], tall)
            self.cells.append(each)
            left = lefts[column]
            bottom = _bottom_margin(panel, each.width() - left - EDGE)
            area = each.adjusted(left, 24 if panel.title else 6, -EDGE, -bottom)
            self.areas.append(
                QRectF(area.x(), area.y(), max(area.width(), 1), max(area.height(), 1))
            )

    def viewport(self, index: int) -> Viewport:
        area = self.areas[index]
        return self.figure.panels[index].viewport(area.width(), area.height())


def _keys_below(figure: Figure, width: float) -> list[tuple[float, int]]:
    """The left edge and the line of the legend's title and of each key, if it goes below.

    It does on a narrow figure, and where names would be cut short at the side.
    """
    legend, title = (
        figure.legend,
        text_width(figure.legend_title) + 10 if figure.legend_title else 0,
    )
    if isinstance(legend, ColorBar):
        widths = (
            [text_width(legend.low + legend.high) + LEVEL_BAR_WIDTH + 12]
            if width <= _NARROW
            else []
        )
    else:
        widths = [text_width(key.name) + 28 for key in legend[:MOST_KEYS]]
        fits_beside = width > _NARROW and max(widths, default=0) <= legend_width(figure, width)
        widths = [] if fits_beside and len(widths) <= _MOST_KEYS_BESIDE else widths
    places, left, line = [], float(EDGE), 0
    for each in [title, *widths] if widths else []:
        if left + each > width and left > EDGE:
            left, line = EDGE, line + 1
        places.append((left, line))
        left += each
    return places


def _left_margin(panel: Panel, height: float) -> float:
    ticks = y_ticks(panel.y, panel.zoom[1] if panel.zoom else panel.y.ends, height)
    widest = min(max((text_width(text) for _, text in ticks), default=0), _NAME_ROOM)
    return EDGE + widest + (18 if panel.y.label and not panel.y.bare else 0) + (10 if ticks else 0)


def slant_of(panel: Panel, width: float) -> float:
    """The height of category names that must be slanted to fit; 0 if they fit level."""
    names = panel.x.names
    widest = max(map(text_width, names[:: len(names) // 50 + 1]), default=0)
    return min(widest, SLANTED_ROOM) * 0.72 if names and widest + 6 > width / len(names) else 0


def _bottom_margin(panel: Panel, width: float) -> float:
    return 6 if panel.x.bare else 22 + slant_of(panel, width) + (16 if panel.x.label else 0)
