"""The row table's model. It works out only the rows on screen, at the iteration shown."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from fcm_desktop.analysis.explain.row_order import RowField
from fcm_desktop.base.arrays import Floats, Ints, Mask
from fcm_desktop.base.wording import number
from fcm_desktop.data.table import Table
from fcm_desktop.export.tables.rows import NOTES, note_codes
from fcm_desktop.figures.scene import Scene
from fcm_desktop.gui.widgets.builders import ModelIndex, plain_tip

_PAGE_ROWS = 64
_ROOT = QModelIndex()
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ToolTipRole.value
_HELP = {
    "cluster": "The cluster in which the row's membership is largest.",
    "membership": "How much the row belongs to this cluster, from 0 to 1.",
    "distance": "How far the row is from this cluster's center, in scaled units.",
    "note": "Why a row was left out or flagged.",
}


class _Page(NamedTuple):
    used: Mask
    memberships: Floats
    distances: Floats
    notes: Ints


class ShownCell(NamedTuple):
    text: str
    numeric: bool = False
    bar: float = 0.0
    color: str = ""


class RowsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.scene: Scene | None = None
        self.step = 0
        self.rows: Ints = np.empty(0, np.intp)
        self.fields: list[RowField] = []
        self._pages: dict[int, _Page] = {}

    def show(self, table: Table | None, scene: Scene | None, step: int) -> None:
        """`scene` is given only if it has a result."""
        inputs = [RowField("input", name=name) for name in table.columns] if table else []
        fields = inputs
        if scene:
            labels = table.with_role(scene.data.settings.uses, "label")[:1] if table else []
            fields = [each for each in inputs if each.name in labels] + [RowField("cluster")]
            fields += [RowField("membership", group) for group in range(scene.result.model.groups)]
            fields += [each for each in inputs if each.name not in labels]
            fields += [
                RowField("distance", cluster) for cluster in range(scene.result.clusters)
            ] + [RowField("note")]
        reshaped = table is not self.table or fields != self.fields
        if reshaped:
            self.beginResetModel()
        if table is not self.table:
            self.rows = np.arange(len(table) if table else 0)
        self.table, self.scene, self.step, self.fields = table, scene, step, fields
        self._pages.clear()
        if reshaped:
            self.endResetModel()

    def list_rows(self, rows: Ints) -> None:
        self.beginResetModel()
        self.rows = rows
        self._pages.clear()
        self.endResetModel()

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def title(self, field: RowField) -> str:
        if field.kind == "input":
            return field.name
        assert self.scene
        name = self.scene.styles.names[field.cluster]
        return {
            "cluster": "Cluster",
            "membership": f"In {name}",
            "distance": f"Distance to {name}",
            "note": "Note",
        }[field.kind]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and self.table:
            return (
                f"{self.table.row_numbers[self.rows[section]]:,}"
                if orientation == Qt.Orientation.Vertical
                else self.title(self.fields[section])
            )
        if role == _TIP and orientation == Qt.Orientation.Horizontal:
            return plain_tip(_HELP.get(self.fields[section].kind, self.fields[section].name))
        return None

    def data(self, index: ModelIndex, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.cell(index.row(), index.column()).text
        return (
            plain_tip(self.cell(index.row(), index.column()).text[:1000]) if role == _TIP else None
        )

    def cell(self, place: int, column: int) -> ShownCell:
        field = self.fields[column]
        if field.kind == "input":
            assert self.table
            source = self.table.columns[field.name]
            return ShownCell(source.text(self.rows[place]), source.values is not None)
        assert self.scene
        page, line, styles = self._page(place // _PAGE_ROWS), place % _PAGE_ROWS, self.scene.styles
        if field.kind == "note":
            return ShownCell(NOTES[page.notes[line]])
        if not page.used[line]:
            return ShownCell("left out" if field.kind == "cluster" else "")
        if field.kind == "distance":
            return ShownCell(number(page.distances[line, field.cluster], 5), True)
        shares = page.memberships[line]
        if field.kind == "cluster":
            return ShownCell(styles.names[shares.argmax()], color=styles.colors[shares.argmax()])
        return ShownCell(
            f"{shares[field.cluster]:.4f}",
            True,
            shares[field.cluster],
            styles.colors[field.cluster],
        )

    def _page(self, page: int) -> _Page:
        if page not in self._pages:
            assert self.scene
            result, rows = self.scene.result, self.rows[page * _PAGE_ROWS : (page + 1) * _PAGE_ROWS]
            places = result.features.positions(rows)
            if len(self._pages) > 8:
                self._pages.clear()
            self._pages[page] = _Page(
                places >= 0,
                result.memberships_at(self.step, places),
                result.distances_at(self.step, places),
                note_codes(result, rows, places),
            )
        return self._pages[page]
