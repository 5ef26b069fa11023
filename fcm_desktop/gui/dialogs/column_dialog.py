"""A column's role, its weight, and how its text is clustered."""

from PySide6.QtWidgets import QListWidget, QWidget

from fcm_desktop.data.roles.suggest import MAX_CATEGORIES, known_order
from fcm_desktop.data.settings import COLUMN_WEIGHT, ColumnUse
from fcm_desktop.data.table import Column
from fcm_desktop.gui.dialogs.dialog import Dialog
from fcm_desktop.gui.widgets.builders import button, column, frame, label, row
from fcm_desktop.gui.widgets.controls import Chooser
from fcm_desktop.gui.widgets.option_editors import Spin

_ROLES = {
    "feature": "Feature: used to find the clusters",
    "label": "Label: names each row",
    "description": "Description: compared with the clusters",
    "coordinate": "Coordinate: a place on a map",
    "weight": "Weight: how much each row counts",
    "ignored": "Ignored: only copied to exports",
}


_NUMERIC = ("coordinate", "weight")


class ColumnDialog(Dialog):
    def __init__(self, parent: QWidget, shown: Column, use: ColumnUse, summary: str) -> None:
        super().__init__(parent, "Column")
        is_text = shown.is_text
        self._orderable = is_text and shown.profile.distinct <= MAX_CATEGORIES
        roles = {role: text for role, text in _ROLES.items() if not (is_text and role in _NUMERIC)}
        self.role = Chooser("Role", self._refresh, roles, least=30)
        self.role.show_key(use.role)
        self.weight = Spin(minimum=0.001, maximum=COLUMN_WEIGHT.high, singleStep=0.5, decimals=3)
        self.weight.setValue(use.weight)
        self.ordered = Chooser(
            "Text as",
            self._refresh,
            {False: "Categories, in no order", True: "A scale, from low to high"},
        )
        order = use.levels or known_order(shown)
        self.ordered.show_key(bool(order))
        self.levels = QListWidget()
        self.levels.setAccessibleName("Answers from low to high")
        self.levels.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.levels.addItems(order or (shown.categories[0] if self._orderable else []))
        self.levels.setCurrentRow(0)
        moves = column(
            button("Move up", lambda: self._move(-1)),
            button("Move down", lambda: self._move(1)),
            None,
        )
        self._order = frame(row(self.levels, moves))
        self.form.addRow("&Role", self.role)
        self.form.addRow("Column &weight", self.weight)
        self.form.addRow(label(COLUMN_WEIGHT.help, "muted"))
        self.form.addRow("&Text as", self.ordered)
        self.form.setRowVisible(self.ordered, self._orderable)
        self.lay_out(
            label(shown.name, "title", wrap=True),
            label(summary, "muted", wrap=True),
            self.form,
            self._order,
        )
        self._refresh()

    def _refresh(self, _: object = None) -> None:
        is_feature = self.role.key == "feature"
        self.weight.setEnabled(is_feature)
        self.ordered.setEnabled(is_feature)
        self._order.setVisible(self._orderable)
        self._order.setEnabled(is_feature and self.ordered.key)

    def _move(self, step: int) -> None:
        place = self.levels.currentRow()
        if 0 <= place + step < self.levels.count():
            self.levels.insertItem(place + step, self.levels.takeItem(place))
            self.levels.setCurrentRow(place + step)

    def use(self) -> ColumnUse:
        levels = tuple(self.levels.item(place).text() for place in range(self.levels.count()))
        return ColumnUse(
            role=self.role.key,
            weight=self.weight.value(),
            levels=levels if self.ordered.key else (),
        )
