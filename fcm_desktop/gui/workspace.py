"""The layout of an open table: settings on the left, views in the middle, results on the right."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QTabWidget

from fcm_desktop.gui.chart_tabs import ChooseTab, CompareTab, profiles_tab, quality_tab
from fcm_desktop.gui.columns_panel import ColumnsPanel
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.inspector import Inspector
from fcm_desktop.gui.parameter_panel import ParameterPanel
from fcm_desktop.gui.results_panel import ResultsPanel
from fcm_desktop.gui.rows_tab import RowsTab
from fcm_desktop.gui.scatter_tab import ScatterTab
from fcm_desktop.gui.tab import Tab
from fcm_desktop.gui.timeline import Timeline
from fcm_desktop.gui.widgets import column, frame, scrolling

TAB_NAMES = ("2-D", "3-D", "Choose", "Profiles", "Quality", "Compare", "Rows")


class Workspace(QSplitter):
    def __init__(self, document: Document, actions: dict[str, QAction]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._document = document
        self.parameters = ParameterPanel(document)
        self.columns = ColumnsPanel(document, actions["import_options"].trigger)
        self.left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.left.addWidget(scrolling(self.parameters))
        self.left.addWidget(self.columns)
        self.left.setStretchFactor(1, 1)
        self.flat, self.solid = ScatterTab(document, 2), ScatterTab(document, 3)
        self.choose, self.profiles, self.quality = (
            ChooseTab(document),
            profiles_tab(document),
            quality_tab(document),
        )
        self.compare, self.rows = CompareTab(document), RowsTab(document)
        self.tabs, self.timeline = QTabWidget(), Timeline(document)
        self.tabs.tabBar().setAccessibleName("Views")
        pages = (
            self.flat,
            self.solid,
            self.choose,
            self.profiles,
            self.quality,
            self.compare,
            self.rows,
        )
        for page, name in zip(pages, TAB_NAMES, strict=True):
            self.tabs.addTab(page, name)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.results, self.inspector = ResultsPanel(document), Inspector(document, actions)
        right = frame(column(scrolling(self.results), self.inspector, spacing=0))
        for side in (self.left, right):
            side.setMinimumWidth(250)
        for part in (self.left, frame(column(self.tabs, self.timeline, spacing=1)), right):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.parameters.advanced_toggle.toggled.connect(self._share_left_side)
        document.opened.connect(
            lambda: self.tabs.setCurrentIndex(
                self.tabs.currentIndex() if self.tab is self.solid else 0
            )
        )
        self.reset_layout()

    @property
    def tab(self) -> Tab:
        current = self.tabs.currentWidget()
        assert isinstance(current, Tab)
        return current

    def reset_layout(self) -> None:
        self.setSizes([276, max(self.width(), 1280) - 578, 300])
        self._share_left_side()

    def _share_left_side(self) -> None:
        total = max(sum(self.left.sizes()), 600)
        top = total - 170 if self.parameters.advanced_toggle.isChecked() else 335
        self.left.setSizes([top, total - top])

    def _tab_changed(self) -> None:
        self.timeline.setVisible(self.tab.follows_timeline)
        if not self.tab.follows_timeline:
            # These tabs describe the final fit, so the others return to it too.
            self.timeline.go_to(self.timeline.slider.maximum())
