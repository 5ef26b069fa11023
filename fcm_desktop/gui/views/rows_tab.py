"""The row table, with sorting, filters and membership bars."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from fcm_desktop.analysis.explain.row_order import (
    Filter,
    RowField,
    filter_rows,
    rows_containing,
    sort_rows,
)
from fcm_desktop.analysis.result import Result
from fcm_desktop.base.arrays import Ints, Mask
from fcm_desktop.base.wording import counted
from fcm_desktop.data.table import Table
from fcm_desktop.figures.theme import faded
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.rows_model import RowsModel
from fcm_desktop.gui.views.tab import Tab
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import ModelIndex, button, column, having, label, row
from fcm_desktop.gui.widgets.controls import Chooser

_FILTERS = {
    Filter(): "All rows",
    Filter("selected"): "Selected rows",
    Filter("borderline"): "Borderline: between two clusters",
    Filter("outliers"): "Outliers: far from every center",
    Filter("left out"): "Rows left out",
}
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class _Delegate(QStyledItemDelegate):
    """Paints a cell from one call to the model, where Qt's own delegate makes seven."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        model, rect, colors = index.model(), QRectF(option.rect), theme()
        assert isinstance(model, RowsModel)
        cell, scene = model.cell(index.row(), index.column()), model.scene
        if scene and scene.selection is not None and scene.selection[model.rows[index.row()]]:
            painter.fillRect(rect, QColor(colors.tint))
        if cell.color:
            width = cell.bar * (rect.width() - 4) if cell.numeric else 3
            painter.fillRect(
                QRectF(rect.left() + 1, rect.top() + 3, width, rect.height() - 6),
                faded(cell.color, 0.45 if cell.numeric else 1),
            )
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colors.accent))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        painter.setPen(QColor(colors.text))
        text = painter.fontMetrics().elidedText(
            " ".join(cell.text[:200].splitlines()),
            Qt.TextElideMode.ElideRight,
            int(rect.width()) - 13,
        )
        painter.drawText(rect.adjusted(8, 0, -5, 0), _RIGHT if cell.numeric else _LEFT, text)


class RowsTab(Tab):
    follows_timeline = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.model = RowsModel(self)
        self._sorting: tuple[RowField, bool] | None = None
        self._listed: tuple[object, ...] = ()
        self._own_selection: Mask | None = None
        self.filter = Chooser("Rows to list", lambda _: self.refresh(), _FILTERS)
        self.search = QLineEdit(placeholderText="Find text", clearButtonEnabled=True)
        self.search.setAccessibleName("Find text")
        self.search.textChanged.connect(self.refresh)
        self.count = label(kind="muted")
        self.select_listed = button(
            "Select these",
            lambda: self._select(self.model.rows),
            tip="Select the rows listed, to copy, export or leave out",
        )
        self.view = having(
            QTableView(),
            selectionBehavior=QTableView.SelectionBehavior.SelectRows,
            tabKeyNavigation=False,
            wordWrap=False,
        )
        self.view.setAccessibleName("Rows")
        self.view.setModel(self.model)
        self.view.setItemDelegate(_Delegate(self.view))
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.verticalHeader().setDefaultSectionSize(23)
        for header in (self.view.horizontalHeader(), self.view.verticalHeader()):
            # A header that shares the selection checks every row for each of its sections.
            header.setSelectionModel(QItemSelectionModel(self.model, header))
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.view.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.sortIndicatorChanged.connect(self._sort)
        self.view.selectionModel().selectionChanged.connect(self._select_highlighted)
        self.setLayout(
            column(
                row(self.filter, self.search, self.count, self.select_listed), self.view, margin=8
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

    def _sort(self, section: int, order: Qt.SortOrder) -> None:
        valid = 0 <= section < len(self.model.fields)
        self._sorting = (
            (self.model.fields[section], order == Qt.SortOrder.DescendingOrder) if valid else None
        )
        self.invalidate()

    def refresh(self) -> None:
        result = self.desk.result
        scene, fields = self.desk.scene if result else None, self.model.fields
        table, step = result.table if result else self.desk.project.table, self.desk.playback.step
        self.model.show(table, scene, step)
        self._size_columns(fields != self.model.fields)
        names = scene.styles.names if scene else []
        clusters = {Filter("cluster", index): name for index, name in enumerate(names)}
        cores = {
            Filter("core", index): f"Core of {name} (above 0.5)" for index, name in enumerate(names)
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
        wanted = table, result, self.filter.key, self.search.text(), sorting, step if moving else 0
        if wanted != self._listed or (foreign and self.filter.key.kind == "selected"):
            self._listed = wanted
            work = partial(
                _listed_rows,
                table,
                result,
                self.filter.key,
                selection,
                self.search.text(),
                sorting,
                step,
            )
            self.desk.jobs.start(self, work, self._list, quiet=True)
        self.view.viewport().update()
        self.view.horizontalHeader().viewport().update()

    def _size_columns(self, changed: bool) -> None:
        for place, field in enumerate(self.model.fields[:300] if changed else []):
            texts = [
                self.model.title(field),
                *(
                    self.model.cell(each, place).text
                    for each in range(min(len(self.model.rows), 4))
                ),
            ]
            width = max(map(self.fontMetrics().horizontalAdvance, texts)) + 32
            self.view.setColumnWidth(
                place, 330 if field.kind == "note" else min(max(width, 64), 220)
            )

    def _list(self, rows: Ints) -> None:
        if not np.array_equal(rows, self.model.rows):
            widths = [
                self.view.columnWidth(place) for place in range(min(len(self.model.fields), 300))
            ]
            self.model.list_rows(rows)
            for place, width in enumerate(widths):
                self.view.setColumnWidth(place, width)
        self.count.setText(counted(len(rows), "row"))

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
) -> Ints:
    mask = filter_rows(result, kept, selection) if result else np.ones(len(table), bool)
    rows = (mask & rows_containing(table, text) if text else mask).nonzero()[0]
    return sort_rows(rows, table, result, step, *sorting) if sorting else rows
