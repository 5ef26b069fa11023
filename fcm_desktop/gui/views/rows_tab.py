"""The row table, with sorting, filters and membership bars."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLineEdit

from fcm_desktop.analysis.explain.row_order import (
    Filter,
    RowField,
    filter_rows,
    find_rows,
    sort_rows,
)
from fcm_desktop.analysis.result import Result
from fcm_desktop.base.arrays import Ints, Mask
from fcm_desktop.base.wording import counted, listed, shortened
from fcm_desktop.data.table import Table
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.rows_view import RowsView
from fcm_desktop.gui.views.tab import Tab
from fcm_desktop.gui.widgets.builders import breakable, button, column, label, row
from fcm_desktop.gui.widgets.controls import Chooser

_FILTERS = {
    Filter(): "All rows",
    Filter("selected"): "Selected rows",
    Filter("borderline"): "Borderline: between two clusters",
    Filter("outliers"): "Outliers: far from every center",
    Filter("left out"): "Rows left out",
}


class RowsTab(Tab):
    follows_timeline = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = RowsView(self)
        self.model = self.view.rows_model
        self._sorting: tuple[RowField, bool] | None = None
        self._listed: tuple[object, ...] = ()
        self._own_selection: Mask | None = None
        self.filter = Chooser("Rows to list", lambda _: self.refresh(), _FILTERS)
        self.search = QLineEdit(
            placeholderText="Find text, or paste a list",
            clearButtonEnabled=True,
            maxLength=2_000_000,
        )
        self.not_found = label(kind="caution", wrap=True)
        self.not_found.hide()
        self.search.setAccessibleName("Find text")
        self.search.textChanged.connect(self.refresh)
        self.count = label(kind="muted")
        self.select_listed = button(
            "Select these",
            lambda: self._select(self.model.rows),
            tip="Select the rows listed, to copy, export or leave out",
        )
        header = self.view.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        QShortcut(
            Qt.Key.Key_Return,
            self.view,
            self._sort_by_current_column,
            context=Qt.ShortcutContext.WidgetShortcut,
        )
        self.view.selectionModel().selectionChanged.connect(self._select_highlighted)
        self.setLayout(
            column(
                row(self.filter, self.search, self.count, self.select_listed),
                self.not_found,
                self.view,
                margin=8,
            )
        )
        desk.playback.moved.connect(self.invalidate)
        desk.document.changed.connect(self.invalidate)

    def forget(self) -> None:
        self.release()
        self.filter.show_key(Filter())
        self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.search.clear()

    def release(self) -> None:
        self.desk.jobs.drop(self)
        self._listed = ()
        if self.model.table:
            self.model.show(None, None, 0)

    def _sort_by_current_column(self) -> None:
        header, section = self.view.horizontalHeader(), self.view.currentIndex().column()
        rising = Qt.SortOrder.AscendingOrder
        again = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (section, rising)
        header.setSortIndicator(section, Qt.SortOrder.DescendingOrder if again else rising)

    def _sort(self, section: int, order: Qt.SortOrder) -> None:
        valid = 0 <= section < len(self.model.fields)
        self._sorting = (
            (self.model.fields[section], order == Qt.SortOrder.DescendingOrder) if valid else None
        )
        self.invalidate()

    def refresh(self) -> None:
        result = self.desk.result
        scene = self.desk.scene if result else None
        table, step = result.table if result else self.desk.project.table, self.desk.step
        self.view.show_rows(table, scene, step)
        names, threshold = (
            scene.styles.names if scene else [],
            self.desk.project.view.core_membership,
        )
        clusters = {Filter("cluster", index): name for index, name in enumerate(names)}
        cores = {
            Filter("core", index): f"Core of {name} (above {threshold:g})"
            for index, name in enumerate(names)
        }
        self.filter.offer(_FILTERS | clusters | cores if scene else {Filter(): "All rows"})
        self.select_listed.setEnabled(scene is not None)
        selection = scene.selection if scene else None
        foreign = selection is not self._own_selection
        if foreign:
            self._own_selection = selection
            self.view.selectionModel().reset()
            if selection is not None and (listed := selection[self.model.rows]).any():
                self.view.doItemsLayout()
                self.view.verticalScrollBar().setValue(int(listed.argmax()) - 2)
        sorting = self._sorting if self._sorting and self._sorting[0] in self.model.fields else None
        moving = sorting is not None and sorting[0].kind != "input"
        kept = self.filter.key._replace(threshold=threshold)
        wanted = table, result, kept, self.search.text(), sorting, step if moving else 0
        if wanted != self._listed or (foreign and self.filter.key.kind == "selected"):
            self._listed = wanted
            work = partial(
                _listed_rows, table, result, kept, selection, self.search.text(), sorting, step
            )
            self.desk.jobs.start(self, work, self._list, quiet=True)

    def _list(self, found: tuple[Ints, list[str]]) -> None:
        rows, absent = found
        self.view.list_rows(rows)
        self.count.setText(counted(len(rows), "row"))
        self.not_found.setText(
            breakable(f"Not in the table: {listed([shortened(name, 40) for name in absent], 12)}.")
        )
        self.not_found.setVisible(bool(absent))

    def _select_highlighted(self) -> None:
        ranges = self.view.selectionModel().selection()
        spans = [
            self.model.rows[ranges.at(i).top() : ranges.at(i).bottom() + 1]
            for i in range(ranges.count())
        ]
        self._select(np.concatenate([self.model.rows[:0], *spans]))

    def _select(self, rows: Ints) -> None:
        if self.model.scene:
            mask = np.zeros(len(self.model.scene.data.table), bool)
            mask[rows] = True
            self._own_selection = mask if len(rows) else None
            self.desk.select(mask)


def _listed_rows(
    table: Table,
    result: Result | None,
    kept: Filter,
    selection: Mask | None,
    text: str,
    sorting: tuple[RowField, bool] | None,
    step: int,
) -> tuple[Ints, list[str]]:
    rows, absent = (
        filter_rows(result, kept, selection) if result else np.arange(len(table)),
        list[str](),
    )
    if text.strip():
        found, absent = find_rows(table, text)
        rows = rows[found[rows]]
    return sort_rows(rows, table, result, step, *sorting) if sorting else rows, absent
