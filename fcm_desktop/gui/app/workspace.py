"""The layout of an open table: settings on the left, views in the middle, results on the right."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QTabWidget

from fcm_desktop.figures.catalog import COMPARE
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.panels.columns_panel import ColumnsPanel
from fcm_desktop.gui.panels.inspector import Inspector
from fcm_desktop.gui.panels.notices import ReadAgain
from fcm_desktop.gui.panels.parameter_panel import ParameterPanel
from fcm_desktop.gui.panels.results_panel import ResultsPanel
from fcm_desktop.gui.views.new_rows_tab import NEW_ROWS
from fcm_desktop.gui.views.scatter_tab import ScatterTab
from fcm_desktop.gui.views.tab import Tab
from fcm_desktop.gui.views.tabs import TABS
from fcm_desktop.gui.views.timeline import Timeline
from fcm_desktop.gui.widgets.builders import column, frame, scrolling
from fcm_desktop.gui.widgets.keyboard import tab_stops


class Workspace(QSplitter):
    def __init__(self, desk: Desk, actions: dict[str, QAction], read_again: ReadAgain) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._desk = desk
        self.parameters = ParameterPanel(desk)
        self.columns = ColumnsPanel(desk, actions["import_options"].trigger)
        self.left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.left.addWidget(scrolling(self.parameters))
        self.left.addWidget(scrolling(self.columns))
        self.left.setStretchFactor(1, 1)
        self.views = {name: make(desk) for name, make in TABS.items()}
        self.tabs, self.timeline = QTabWidget(), Timeline(desk)
        self.tabs.tabBar().setAccessibleName("Views")
        for name, view in self.views.items():
            self.tabs.addTab(view, name)
            view.step_picked.connect(self._show_step)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.results, self.inspector = ResultsPanel(desk, read_again), Inspector(desk, actions)
        right = frame(column(scrolling(self.results), self.inspector, spacing=0))
        for side in (self.left, right):
            side.setMinimumWidth(250)
        for part in (self.left, frame(column(self.tabs, self.timeline, spacing=1)), right):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.parameters.advanced_toggle.toggled.connect(self._share_left_side)
        self.results.solutions.compare_asked.connect(partial(self.show_tab, COMPARE.name))
        desk.document.opened.connect(self._show_a_plot)
        desk.scene_changed.connect(self._offer_tabs)
        desk.new_file_changed.connect(self._show_new_file)
        self._offer_tabs()
        self.reset_layout()

    @property
    def tab(self) -> Tab:
        current = self.tabs.currentWidget()
        assert isinstance(current, Tab)
        return current

    def show_tab(self, name: str) -> None:
        if self.views[name].has_content:
            self.tabs.setCurrentWidget(self.views[name])

    def _offer_tabs(self) -> None:
        if not self.tab.has_content:
            self.tabs.setCurrentIndex(0)
        for index, view in enumerate(self.views.values()):
            if self.tabs.isTabVisible(index) != view.has_content:
                self.tabs.setTabVisible(index, view.has_content)

    def _show_new_file(self) -> None:
        self._offer_tabs()
        self.views[NEW_ROWS.name].invalidate()
        self.show_tab(NEW_ROWS.name)

    def focus_next_panel(self) -> None:
        """Among the settings, the columns, the views and the results."""
        panels = [self.parameters, self.columns, self.tabs, self.results]
        focused = self.window().focusWidget()
        current = next(
            (n for n, each in enumerate(panels) if focused and each.isAncestorOf(focused)), -1
        )
        if first := next(tab_stops(panels[(current + 1) % len(panels)]), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def reset_layout(self) -> None:
        self.setSizes([276, max(self.width(), 1280) - 578, 300])
        self._share_left_side()

    def _share_left_side(self) -> None:
        total = max(sum(self.left.sizes()), 600)
        top = total - 200 if self.parameters.advanced_toggle.isChecked() else 215
        self.left.setSizes([top, total - top])

    def _tab_changed(self) -> None:
        self.timeline.setVisible(self.tab.follows_timeline)
        if not self.tab.follows_timeline:
            # These tabs describe the final fit, so the others return to it too.
            self._desk.playback.finish()

    def _show_a_plot(self) -> None:
        if not isinstance(self.tab, ScatterTab):
            self.tabs.setCurrentIndex(0)

    def _show_step(self, step: int) -> None:
        self._show_a_plot()
        self._desk.playback.go_to(step)
