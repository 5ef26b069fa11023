"""A table of rows with membership bars."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from fcm_desktop.base.arrays import Ints
from fcm_desktop.data.table import Table
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import faded
from fcm_desktop.gui.views.rows_model import RowsModel
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import ModelIndex
from fcm_desktop.render.pens import color_of

_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
_SIZED_COLUMNS = 300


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
                color_of(faded(cell.color, 0.45 if cell.numeric else 1)),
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


class RowsView(QTableView):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows_model = RowsModel(self)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setAccessibleName("Rows")
        self.setModel(self.rows_model)
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(23)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header that shares the selection checks every row for each of its sections.
            header.setSelectionModel(QItemSelectionModel(self.rows_model, header))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

    def show_rows(self, table: Table | None, scene: Scene | None, step: int) -> None:
        model, fields = self.rows_model, self.rows_model.fields
        model.show(table, scene, step)
        for place, field in enumerate(
            model.fields[:_SIZED_COLUMNS] if fields != model.fields else []
        ):
            cells = (model.cell(line, place).text for line in range(min(len(model.rows), 4)))
            width = (
                max(map(self.fontMetrics().horizontalAdvance, [model.title(field), *cells])) + 32
            )
            self.setColumnWidth(place, 330 if field.kind == "note" else min(max(width, 64), 320))
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def list_rows(self, rows: Ints) -> None:
        if not np.array_equal(rows, self.rows_model.rows):
            widths = list(
                map(self.columnWidth, range(min(len(self.rows_model.fields), _SIZED_COLUMNS)))
            )
            self.rows_model.list_rows(rows)
            for place, width in enumerate(widths):
                self.setColumnWidth(place, width)
