"""A widget that paints a figure of any number of panels."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from fcm_desktop.figures.figure import Figure, Panel
from fcm_desktop.figures.theme import LIGHT, Theme
from fcm_desktop.gui.widgets.builders import plain_tip
from fcm_desktop.render.painter.layout import Layout
from fcm_desktop.render.painter.painting import Surface, paint
from fcm_desktop.render.pens import color_of


class ChartView(QWidget):
    picked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.theme = LIGHT
        self._layout: Layout | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)

    def show_figure(self, figure: Figure | None, theme: Theme) -> None:
        self.figure, self.theme = figure, theme
        self.setAccessibleDescription(f"{figure.title}. {figure.note}" if figure else "")
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        figure = self.figure
        self._layout = Layout(figure, self.width(), self.height()) if figure else None
        self.setMinimumHeight(int(Layout(figure, self.width(), 0).height) if figure else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), color_of(self.theme.paper))
            if self._layout:
                surface = Surface(painter, self.theme, self.devicePixelRatioF())
                paint(surface, self._layout, QRectF(event.rect()))

    def locate(self, position: QPointF) -> tuple[Panel, float, float] | None:
        """The panel under a position in the widget, and the data coordinates there."""
        layout = self._layout
        for index, area in enumerate(layout.areas if layout else []):
            if layout and area.contains(position):
                _, _, x, y = layout.viewport(index)
                across = (position.x() - area.left()) / area.width()
                up = (area.bottom() - position.y()) / area.height()
                place = x[0] + across * (x[1] - x[0]), y[0] + up * (y[1] - y[0])
                return layout.figure.panels[index], *place
        return None

    def position_of(self, x: float, y: float, panel: int = 0) -> QPoint:
        assert self._layout
        area, (_, _, xs, ys) = self._layout.areas[panel], self._layout.viewport(panel)
        across, up = (x - xs[0]) / (xs[1] - xs[0]), (y - ys[0]) / (ys[1] - ys[0])
        return (area.bottomLeft() + QPointF(across * area.width(), -up * area.height())).toPoint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self.locate(event.position())
        if event.button() == Qt.MouseButton.LeftButton and found and found[0].pick:
            self.picked.emit(found[0].pick(*found[1:]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self.locate(event.position())
        tip = found[0].tip(*found[1:]) if found and found[0].tip else ""
        QToolTip.showText(event.globalPosition().toPoint(), plain_tip(tip), self)
        clickable = found and found[0].pick
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor
        )
