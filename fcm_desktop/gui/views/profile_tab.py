"""The profile as a table whose headers stay in sight, and the charts that go with it."""

import textwrap
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QTableView

from fcm_desktop.analysis.explain.portraits import portraits_of
from fcm_desktop.analysis.explain.profile_lines import (
    SECTIONS,
    SHOWN_STATISTICS,
    ProfileLine,
    trust_in,
)
from fcm_desktop.base.wording import percent
from fcm_desktop.figures.catalog import PROFILES, Chart
from fcm_desktop.figures.charts.series import shows_original_units
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import ink_on, shade
from fcm_desktop.figures.view_options import CORE_MEMBERSHIP
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.chart_tabs import ChartTab
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import ModelIndex, having, plain_tip
from fcm_desktop.gui.widgets.controls import Chooser
from fcm_desktop.gui.widgets.option_editors import Spin
from fcm_desktop.render.text import font

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_HEADER_LETTERS = 14
_CELL_MARGINS = 12
_MEASURED_ROWS = 300


class ProfileModel(QAbstractTableModel):
    """Its first column is all rows. After the sizes, a row is a line or a section's title."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[ProfileLine | str | None] = []
        self._sizes: list[str] = []
        self._headers: list[str] = []
        self._colors: list[str] = []

    def show(self, lines: list[ProfileLine], scene: Scene | None) -> None:
        self.beginResetModel()
        self.rows = [
            each
            for section, own in groupby(lines, attrgetter("section"))
            for each in (section, *own)
        ]
        self._headers = ["All", *scene.styles.names] if scene else []
        if scene:
            sizes, self._colors = (
                np.append(scene.result.sizes, scene.result.sizes.sum()),
                scene.styles.colors,
            )
            self._sizes = [f"{size:,} ({percent(size / sizes[-1])})" for size in sizes[:-1]] + [
                f"{sizes[-1]:,}"
            ]
            self.rows.insert(0, None)
        self.endResetModel()

    def longest_texts(self) -> list[str]:
        """One for each column, from the first rows."""
        first = self.rows[:_MEASURED_ROWS]
        lines = [self._sizes, *(row.texts for row in first if isinstance(row, ProfileLine))]
        return [
            max((line[group] for line in lines), key=len)
            for group in range(-1, self.columnCount() - 1)
        ]

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            text, tip = (
                textwrap.fill(self._headers[section], _HEADER_LETTERS),
                self._headers[section],
            )
        elif not isinstance(line := self.rows[section], ProfileLine):
            text = tip = "" if line else "Rows"
        else:
            text, tip = line.title, f"{line.title}\n{trust_in(line.column)}"
        return (
            text
            if role == _Role.DisplayRole
            else plain_tip(tip)
            if role == _Role.ToolTipRole
            else None
        )

    def data(self, index: ModelIndex, role: int = 0) -> Any:
        line, group, colors = self.rows[index.row()], index.column() - 1, theme()
        if isinstance(line, str):
            looks = {
                _Role.DisplayRole: line if group < 0 else "",
                _Role.FontRole: font(12, bold=True),
                _Role.BackgroundRole: QColor(colors.window),
            }
            return looks.get(_Role(role))
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if line is None:
            color = self._colors[group] if group >= 0 else colors.paper
            looks = {
                _Role.DisplayRole: self._sizes[group],
                _Role.BackgroundRole: QColor(color),
                _Role.ForegroundRole: QColor(ink_on(color)),
            }
            return looks.get(_Role(role))
        trusted = line.section != SECTIONS[-1]
        match role:
            case _Role.DisplayRole:
                return line.texts[group]
            case _Role.ForegroundRole:
                return QColor(colors.text if trusted else colors.muted)
            case _Role.BackgroundRole if trusted and group >= 0:
                return QColor(shade(colors, line.lifts[group]))
            case _Role.ToolTipRole:
                return plain_tip(trust_in(line.column))
        return None


class ProfileTab(ChartTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, PROFILES)
        self.model = ProfileModel(self)
        self._needed_widths: list[int] = []
        self.table = having(
            QTableView(),
            tabKeyNavigation=False,
            wordWrap=False,
            selectionMode=QTableView.SelectionMode.NoSelection,
        )
        self.table.setAccessibleName("Profile")
        self.table.setProperty("kind", "small")
        self.table.setModel(self.model)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.verticalHeader().setDefaultSectionSize(24)
        self.table.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.verticalHeader().setProperty("kind", "names")
        self.table.clicked.connect(self._select)
        self.table.activated.connect(self._select)
        self.stack.addWidget(self.table)
        self.statistic = Chooser(
            "Show", lambda key: self._choose(statistic=key), SHOWN_STATISTICS, least=15
        )
        self.units = Chooser(
            "Units",
            lambda key: self._choose(original_units=key),
            {True: "Original units", False: "As clustered"},
            least=11,
        )
        self.threshold = having(
            Spin(minimum=0, maximum=CORE_MEMBERSHIP.high, singleStep=0.05, decimals=2),
            keyboardTracking=False,
            prefix="Membership above ",
        )
        self.threshold.setToolTip(plain_tip(CORE_MEMBERSHIP.help))
        self.threshold.setAccessibleName(CORE_MEMBERSHIP.label)
        self.threshold.valueChanged.connect(lambda value: self._choose(core_membership=value))
        for control in (self.statistic, self.units, self.threshold):
            self.heading.addWidget(control)

    def _choose(self, **changes: Any) -> None:
        self.desk.change_view("Change the profile", self.desk.project.view.replace(**changes))

    def refresh(self) -> None:
        scene, key = self.desk.scene, self.chart.key
        fitted = scene is not None and scene.fitted
        self.statistic.setVisible(fitted and key == "profile")
        self.units.setVisible(fitted and key == "profiles")
        self.threshold.setVisible(fitted and key == "profiles")
        if scene and fitted:
            self.statistic.show_key(scene.view.statistic)
            self.units.show_key(shows_original_units(scene))
            with QSignalBlocker(self.threshold):
                self.threshold.setValue(scene.view.core_membership)
        if scene and fitted and key == "profile":
            self.desk.jobs.start(
                self, partial(_lines, scene), partial(self._show_table, scene), quiet=True
            )
        else:
            super().refresh()

    def release(self) -> None:
        super().release()
        self.model.show([], None)

    def chart_on_screen(self) -> Chart | None:
        return self.chart if self.stack.currentWidget() is self.table else super().chart_on_screen()

    def _show_table(self, scene: Scene, lines: list[ProfileLine]) -> None:
        scrolled = self.table.verticalScrollBar().value()
        self.model.show(lines, scene)
        self.table.clearSpans()
        for place, line in enumerate(self.model.rows):
            if isinstance(line, str):
                self.table.setSpan(place, 0, 1, self.model.columnCount())
        self.stack.setCurrentWidget(self.table)
        header, metrics = self.table.horizontalHeader(), self.table.fontMetrics()
        self._needed_widths = [
            max(header.sectionSizeHint(place), metrics.horizontalAdvance(text) + _CELL_MARGINS)
            for place, text in enumerate(self.model.longest_texts())
        ]
        self._fit_columns()
        self.table.verticalScrollBar().setValue(scrolled)

    def _fit_columns(self) -> None:
        names, header = self.table.verticalHeader(), self.table.horizontalHeader()
        needed, room = self._needed_widths, self.width() - 34
        names.setMaximumWidth(max(room - sum(needed), room * 2 // 7))
        spare = max(room - sum(needed) - min(names.sizeHint().width(), names.maximumWidth()), 0)
        for place, width in enumerate(needed):
            header.resizeSection(place, width + min(spare // len(needed), 60))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _select(self, index: QModelIndex) -> None:
        line, result = self.model.rows[index.row()], self.desk.result
        if result and self.desk.fitter.settled and index.column() and not isinstance(line, str):
            self.desk.select(result.cluster_rows(index.column() - 1))


def _lines(scene: Scene) -> list[ProfileLine]:
    return portraits_of(scene.result).lines(scene.view.statistic)
