"""A one-panel figure in a pyqtgraph `PlotItem`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF

from fcm_desktop.figures.figure import Figure, Panel
from fcm_desktop.figures.marks import Centers, Mark, Points
from fcm_desktop.figures.scales import Viewport
from fcm_desktop.figures.theme import LIGHT, Theme
from fcm_desktop.render.live.guides import FigureLegend, ScaleAxis
from fcm_desktop.render.live.items import MARK_ITEMS, CenterItem, Stage
from fcm_desktop.render.raster import Raster
from fcm_desktop.render.spacing import legend_width, y_ticks
from fcm_desktop.render.text import text_width

_MARGIN = 8
_WHOLE = [-0.5, 0.5]
_DEEPEST_ZOOM = 2e4

pg.setConfigOption("mouseRateLimit", 0)  # Or the end of a quick gesture is dropped.


class LiveView(pg.PlotWidget):  # type: ignore[misc]
    """The `box` handles the mouse. Points are shown apart from the figure, with `show_raster`."""

    def __init__(self, name: str, box: pg.ViewBox) -> None:
        self.figure: Figure | None = None
        self.theme = LIGHT
        self.box, self.legend, self.image = box, FigureLegend(), pg.ImageItem(axisOrder="row-major")
        self.centers: list[CenterItem] = []
        self._pools: dict[type, list[Any]] = {kind: [] for kind in MARK_ITEMS}
        self._showing: dict[Any, tuple[Mark, Stage]] = {}
        self._guides: tuple[object, ...] = ()
        self._axes = {side: ScaleAxis(side) for side in ("bottom", "left")}
        super().__init__(viewBox=box, axisItems=self._axes, enableMenu=False)
        self.setAccessibleName(name)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.plotItem.hideButtons()
        self.plotItem.hide()
        self.legend.setParentItem(self.plotItem)
        box.disableAutoRange()
        box.setDefaultPadding(0)
        box.setLimits(minXRange=1 / _DEEPEST_ZOOM, minYRange=1 / _DEEPEST_ZOOM)
        box.addItem(self.image, ignoreBounds=True)

    def prepare_for(self, figure: Figure | None, theme: Theme) -> None:
        """Set the axes and the legend, which settles the size of the box."""
        self.figure, self.theme = figure, theme
        self.plotItem.setVisible(figure is not None)
        if figure is None:
            self.setBackground(theme.paper)
            self.image.clear()
            self._showing.clear()
            return
        (panel,) = figure.panels
        guides = panel.x, panel.y, figure.legend_title, figure.legend, theme, self.size()
        if guides != self._guides:
            self._guides = guides
            self.setBackground(theme.paper)
            self.setAccessibleDescription(f"{figure.title}. {figure.note}")
            self._arrange(figure, panel)

    def _arrange(self, figure: Figure, panel: Panel) -> None:
        width, height = self.width(), self.height()
        for side, scale, room in (("bottom", panel.x, width * 0.7), ("left", panel.y, height - 50)):
            self._axes[side].setVisible(not scale.bare)
            self._axes[side].show_scale(scale, self.theme, room)
        if not panel.y.bare:
            ticks = y_ticks(panel.y, panel.y.ends, height)
            self._axes["left"].setWidth(max(text_width(text) for _, text in [*ticks, (0, "")]) + 36)
            self._axes["bottom"].setHeight(34)
        legend = legend_width(figure, width)
        area = QRectF(width - legend - 4, _MARGIN - 2, legend, height - 2 * _MARGIN)
        self.legend.show_legend(figure, self.theme, area)
        self.plotItem.layout.setContentsMargins(_MARGIN, _MARGIN - 2, legend + 2 * _MARGIN, 2)
        self.plotItem.layout.activate()

    @property
    def panel(self) -> Panel:
        assert self.figure
        return self.figure.panels[0]

    def fit_range(self, keep_zoom: bool = False) -> None:
        """Show the whole panel, or what is showing; either way at the aspect that it asks for."""
        panel = self.panel
        spans = panel.x.high - panel.x.low, panel.y.high - panel.y.low
        self.box.setAspectLocked(panel.equal_aspect, spans[0] / spans[1])
        if not keep_zoom and self.box.targetRange() != [_WHOLE, _WHOLE]:
            self.box.setRange(xRange=_WHOLE, yRange=_WHOLE)
        self.box.updateMatrix()

    def shown_view(self) -> Viewport:
        """The box's size, and its ranges in the data's units."""
        (left, right), (bottom, top) = self.box.viewRange()
        x, y = self.panel.x.from_unit, self.panel.y.from_unit
        size = max(self.box.width(), 1), max(self.box.height(), 1)
        return Viewport(*size, (x(left), x(right)), (y(bottom), y(top)))

    def data_at(self, unit: QPointF) -> tuple[float, float]:
        return self.panel.x.from_unit(unit.x()), self.panel.y.from_unit(unit.y())

    def position_of(self, x: float, y: float) -> QPoint:
        """In the widget."""
        unit = QPointF(self.panel.x.to_unit(x), self.panel.y.to_unit(y))
        return self.mapFromScene(self.box.mapViewToScene(unit))

    def _pixel(self) -> tuple[float, float]:
        shown = self.box.viewRect()
        return shown.width() / max(self.box.width(), 1), shown.height() / max(self.box.height(), 1)

    def show_marks(self, marks: Sequence[Mark]) -> None:
        stage = Stage(replace(self.panel, marks=(), zoom=None), self.theme, self._pixel())
        used, centers = dict.fromkeys(self._pools, 0), 0
        for depth, mark in enumerate(marks):
            if isinstance(mark, Points):
                self.image.setZValue(depth)
            elif isinstance(mark, Centers):
                centers = len(mark.x)
                self._show_centers(mark, stage, depth)
            else:
                item = self._item(type(mark), used[type(mark)])
                used[type(mark)] += 1
                item.setZValue(depth)
                item.show()
                if self._showing.get(item) != (mark, stage):
                    self._showing[item] = mark, stage
                    item.show_mark(mark, stage)
        for kind, pool in self._pools.items():
            for item in pool[used[kind] :]:
                item.hide()
        for item in self.centers[centers:]:
            item.hide()

    def _item(self, kind: type, index: int) -> Any:
        pool = self._pools[kind]
        if index == len(pool):
            pool.append(MARK_ITEMS[kind]())
            self.box.addItem(pool[-1], ignoreBounds=True)
        return pool[index]

    def _show_centers(self, centers: Centers, stage: Stage, depth: int) -> None:
        while len(self.centers) < len(centers.x):
            self.centers.append(self.new_center(len(self.centers)))
            self.box.addItem(self.centers[-1], ignoreBounds=True)
        for item in self.centers[: len(centers.x)]:
            item.setZValue(depth)
            item.show_center(centers, stage)
            item.show()

    def new_center(self, cluster: int) -> CenterItem:
        return CenterItem(cluster)

    def show_raster(self, raster: Raster) -> None:
        """Made for the view that is showing, which it covers pixel for pixel."""
        shown, (across, up), (width, height) = self.box.viewRect(), self._pixel(), raster.size
        self.image.setImage(raster.pixels, autoLevels=False)
        self.image.setRect(QRectF(shown.left(), shown.bottom(), width * across, -height * up))
