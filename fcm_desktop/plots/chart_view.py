"""A pyqtgraph view that shows any chart."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QToolTip, QWidget

from fcm_desktop.plots.canvas import Range
from fcm_desktop.plots.chart import Chart, Panel
from fcm_desktop.plots.painting import Layout, Surface, paint
from fcm_desktop.plots.theme import LIGHT, Theme


def plain_tip(text: str) -> str:
    """Qt takes tooltips for HTML, so users' text is escaped."""
    spacing = "pre" if max(map(len, text.split("\n"))) < 60 else "pre-wrap"
    return text and f'<p style="white-space:{spacing}">{html.escape(text)}</p>'


class _ChartItem(pg.GraphicsWidget):  # type: ignore[misc]
    def __init__(self, view: "ChartView") -> None:
        super().__init__()
        self._view = view
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self._view.paint_chart(painter, option.exposedRect)


class ChartView(pg.GraphicsView):  # type: ignore[misc]
    picked = Signal(object)

    def __init__(self, name: str, grows: bool = True) -> None:
        self.chart: Chart | None = None
        self.arranged: Layout | None = None
        super().__init__()
        self.theme, self._grows = LIGHT, grows
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setCentralItem(_ChartItem(self))

    def show_chart(self, chart: Chart | None, theme: Theme) -> None:
        self.chart, self.theme = chart, theme
        self.setBackground(theme.paper)
        self.setAccessibleDescription(f"{chart.title}. {chart.note}" if chart else "")
        self.arrange()
        self.viewport().update()

    def arrange(self) -> None:
        self.arranged = Layout(self.chart, self.width(), self.height()) if self.chart else None
        if self._grows:
            self.setMinimumHeight(
                int(Layout(self.chart, self.width(), 0).height) if self.chart else 0
            )

    def ranges(self) -> list[tuple[Range, Range]]:
        return (
            [self.arranged.whole_ranges(i) for i in range(len(self.arranged.areas))]
            if self.arranged
            else []
        )

    def paint_chart(self, painter: QPainter, exposed: QRectF) -> None:
        if self.arranged:
            paint(
                Surface(painter, self.theme, self.devicePixelRatioF()),
                self.arranged,
                self.ranges(),
                exposed,
            )

    def locate(self, position: QPointF) -> tuple[Panel, float, float] | None:
        """The panel under a position in the widget, and the data coordinates there."""
        if self.arranged:
            for panel, area, (x, y) in zip(
                self.arranged.chart.panels, self.arranged.areas, self.ranges(), strict=True
            ):
                if area.contains(position):
                    across = (position.x() - area.left()) / area.width()
                    up = (area.bottom() - position.y()) / area.height()
                    return panel, x[0] + across * (x[1] - x[0]), y[0] + up * (y[1] - y[0])
        return None

    def position_of(self, x: float, y: float, panel: int = 0) -> QPoint:
        assert self.arranged
        area, (xs, ys) = self.arranged.areas[panel], self.ranges()[panel]
        across, up = (x - xs[0]) / (xs[1] - xs[0]), (y - ys[0]) / (ys[1] - ys[0])
        return QPoint(
            round(area.left() + across * area.width()), round(area.bottom() - up * area.height())
        )

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.chart:
            self.arrange()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self.locate(event.position())
        if event.button() == Qt.MouseButton.LeftButton and found and found[0].pick:
            self.picked.emit(found[0].pick(*found[1:]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self.locate(event.position())
        self.show_tip(event, found[0].tip(*found[1:]) if found and found[0].tip else "")
        clickable = found and found[0].pick
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor
        )

    def show_tip(self, event: QMouseEvent, text: str) -> None:
        QToolTip.showText(event.globalPosition().toPoint(), plain_tip(text), self)
