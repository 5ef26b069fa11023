"""Where the parts of a figure go."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from fcm_desktop.figures.figure import Figure, Panel
from fcm_desktop.figures.scales import Viewport
from fcm_desktop.render.spacing import legend_width, y_ticks
from fcm_desktop.render.text import font, text_width

EDGE = 10
_NAME_ROOM = 380
SLANTED_ROOM = 150
WRAPPED = Qt.TextFlag.TextWordWrap


class Layout:
    """Where the parts of a chart go. The height adapts to what the panels need."""

    def __init__(self, figure: Figure, width: float, height: float, titled: bool = False) -> None:
        self.figure, self.width, self.titled = figure, width, titled
        self.legend_width = legend_width(figure, width)
        room = width - self.legend_width - EDGE
        count = len(figure.panels)
        rows = math.ceil(count / max(1, room // figure.panel_size[0]))
        columns = math.ceil(count / rows)
        self.top = 34 if titled else 4
        bounds = QRectF(0, 0, width - 2 * EDGE, 1000)
        self.note = figure.note if titled else f"{figure.note} {figure.hint}".strip()
        note = QFontMetricsF(font()).boundingRect(bounds, WRAPPED, self.note).height()
        self.note_height = note + 12 if self.note else 0
        fixed = self.top + self.note_height
        if names := figure.panels[0].y.names:  # A few categories do not need the whole page.
            height = min(height, fixed + rows * max(90 + 56 * len(names), 190))
        slant = max(slant_of(panel, room / columns / 2) for panel in figure.panels[:3])
        self.height = max(height, fixed + rows * (figure.panel_size[1] + max(slant - 65, 0)))
        cell = QRectF(0, self.top, room / columns, (self.height - fixed) / rows)
        self.cells = [
            cell.translated(i % columns * cell.width(), i // columns * cell.height())
            for i in range(count)
        ]
        lefts = [_left_margin(panel, cell.height()) for panel in figure.panels]
        self.areas = []
        for index, (panel, each) in enumerate(zip(figure.panels, self.cells, strict=True)):
            left = min(max(lefts[index % columns :: columns]), each.width() / 2)
            bottom = _bottom_margin(panel, each.width() - left)
            area = each.adjusted(left, 24 if panel.title else 6, -EDGE, -bottom)
            self.areas.append(
                QRectF(area.x(), area.y(), max(area.width(), 1), max(area.height(), 1))
            )

    def viewport(self, index: int) -> Viewport:
        area = self.areas[index]
        return self.figure.panels[index].viewport(area.width(), area.height())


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
