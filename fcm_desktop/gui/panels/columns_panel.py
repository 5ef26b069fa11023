"""The dataset panel: how the file was read, and its columns with tick boxes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterStateGuard
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from fcm_desktop.base.wording import counted, number
from fcm_desktop.data.dates import is_date
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.data.table import Column
from fcm_desktop.gui.dialogs.column_dialog import ColumnDialog
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.panels.steps_panel import StepsPanel
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import (
    ModelIndex,
    button,
    column,
    having,
    label,
    menu_button,
    plain_tip,
    row,
)
from fcm_desktop.render.painter.canvas import Canvas

_SEARCH_FROM_COLUMNS = 6
_ROW_HEIGHT = 35


def facts(column: Column) -> str:
    profile = column.profile
    content = {
        "number": f"{number(profile.low, 3)} to {number(profile.high, 3)}",
        "text": f"text, {profile.distinct:,} different",
        "date": "dates",
        "empty": "no values",
    }[profile.kind]
    return content + (f", {counted(profile.gaps, 'gap')}" if profile.gaps else "")


class ColumnsModel(QAbstractListModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.columns: list[Column] = []  # Those that match the search.
        self._sought = ""
        self._logged: set[str] = set()
        desk.fitter.changed.connect(self._refresh)
        desk.document.changed.connect(self._refresh)

    def search(self, text: str) -> None:
        self._sought = text.strip().casefold()
        self._refresh()

    def _refresh(self) -> None:
        if not self._desk.document.is_open:
            return
        self._project = self._desk.project  # A repaint can come before the list hears of an edit.
        columns = [
            each
            for each in self._project.table.columns.values()
            if self._sought in f"{each.name}\n{each.label}".casefold()
        ]
        data = self._desk.fitter.data
        self._logged = set(data.features.preparation.logged if data else ())
        if columns != self.columns:
            self.beginResetModel()
            self.columns = columns
            self.endResetModel()
        self.dataChanged.emit(self.index(0), self.index(len(columns) - 1))

    def use(self, column: Column) -> ColumnUse:
        return self._project.table.use(column.name, self._project.settings.uses)

    def reason(self, column: Column) -> str:
        use, suggestion = self.use(column), self._project.table.suggestions[column.name]
        return suggestion.reason if use.role == suggestion.use.role else "your choice"

    def subtitle(self, column: Column) -> str:
        use = self.use(column)
        if use.role != "feature":
            return f"{use.role.capitalize()}: {self.reason(column)}"
        text = f"a scale of {len(use.levels)}" if use.levels else facts(column)
        text = "ticked or not" if use.ticks else text
        text = "days before the latest" if is_date(column) and not use.levels else text
        text = f"log of {text}" if column.name in self._logged else text
        return text if use.weight == 1 else f"weight {use.weight:g}, {text}"

    def rowCount(self, parent: ModelIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        column = self.columns[index.row()]
        if role == Qt.ItemDataRole.CheckStateRole:
            return (
                Qt.CheckState.Checked
                if self.use(column).role == "feature"
                else Qt.CheckState.Unchecked
            )
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{column.name}, {self.subtitle(column)}"
        if role == Qt.ItemDataRole.ToolTipRole:
            use = self.use(column).role.capitalize()
            return plain_tip(
                f"{': '.join(dict.fromkeys([column.name, column.title]))}\n{facts(column)}\n{use}: "
                f"{self.reason(column)}\nDouble-click for more."
            )
        return None

    def setData(self, index: ModelIndex, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.tick([self.columns[index.row()]], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def tick(self, columns: list[Column], ticked: bool) -> None:
        uses = {}
        for each in columns:
            suggested = self._desk.project.table.suggestions[each.name].use.role
            role = "feature" if ticked else "description" if suggested == "feature" else suggested
            uses[each.name] = self.use(each).replace(role=role)
        self._desk.set_uses(uses)


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        super().paint(painter, option, index)
        model, rect = index.model(), QRectF(option.rect)
        assert isinstance(model, ColumnsModel)
        shown, colors = model.columns[index.row()], theme()
        bars, width = shown.profile.histogram, rect.width()
        with QPainterStateGuard(painter):
            painter.translate(rect.topLeft())
            canvas = Canvas.of_size(painter, colors, width, rect.height())
            canvas.text(26, 10, shown.title, anchor=(0, 0.5), size=12, room=width - 82)
            canvas.text(
                26, 25, model.subtitle(shown), colors.muted, (0, 0.5), size=10, room=width - 30
            )
            fill = colors.accent if model.use(shown).role == "feature" else colors.muted
            for place, count in enumerate(bars):
                height = 14 * count / max(bars) + (0.7 if count else 0)
                painter.fillRect(
                    QRectF(width - 53 + 3 * place, 18 - height, 2, height), QColor(fill)
                )


class ColumnsPanel(QWidget):
    def __init__(self, desk: Desk, show_import_options: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self.model, self.steps = desk, ColumnsModel(desk), StepsPanel(desk)
        self._heading, self.reading = label(kind="heading"), label(kind="muted", wrap=True)
        self.list = having(
            QListView(),
            uniformItemSizes=True,
            selectionMode=QListView.SelectionMode.ExtendedSelection,
        )
        self.list.setAccessibleName("Columns; tick those to cluster")
        self.list.setModel(self.model)
        self.list.setItemDelegate(_Delegate(self.list))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(4 * _ROW_HEIGHT + 2)
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.list.activated.connect(self.edit_columns)
        self.search = QLineEdit(placeholderText="Find a column", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a column")
        self.search.textChanged.connect(self.model.search)
        desk.document.opened.connect(self.search.clear)
        more, self.menu = menu_button("options", "Column roles and weights")
        self.menu.addAction(
            "Name, role, weight and scale…", lambda: self.edit_columns(self.list.currentIndex())
        )
        self.menu.addAction("Cluster only the highlighted columns", self._keep_highlighted)
        self.menu.addAction(
            "Cluster all number columns",
            lambda: self.model.tick([c for c in self.model.columns if c.values is not None], True),
        )
        self.menu.addAction(
            "Return to the suggested roles", lambda: desk.change_settings("Change columns", uses={})
        )
        self.menu.aboutToShow.connect(
            lambda: self.menu.actions()[1].setEnabled(bool(self.list.selectedIndexes()))
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(
            lambda at: self.menu.popup(self.list.mapToGlobal(at))
        )
        self.import_button = button("Change…", show_import_options, "link", "Import options")
        reading = row(self.reading, self.import_button)
        reading.setStretch(0, 1)
        heading = row(self._heading, None, more)
        layout = column(self.steps, heading, self.search, self.list, reading, spacing=4, margin=10)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        desk.document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        table, settings = self._desk.project.table, self._desk.project.settings
        self._heading.setText(
            f"Columns: {len(table.with_role(settings.uses, 'feature')):,} of "
            f"{len(table.columns):,} used"
        )
        self.search.setVisible(
            len(table.columns) > _SEARCH_FROM_COLUMNS or bool(self.search.text())
        )
        origin = f", from {table.rows_read:,}" if table.lineage else ""
        self.reading.setText(f"{counted(len(table), 'row')}{origin}. {table.reading.summary}")

    def _keep_highlighted(self) -> None:
        kept = {self.model.columns[index.row()] for index in self.list.selectedIndexes()}
        uses = {
            each.name: self.model.use(each) for each in self._desk.project.table.columns.values()
        }
        dropped = {
            name: use.replace(role="description")
            for name, use in uses.items()
            if use.role == "feature"
        }
        self._desk.set_uses(
            dropped | {each.name: uses[each.name].replace(role="feature") for each in kept}
        )

    def edit_columns(self, index: QModelIndex) -> None:
        """This one, or all the highlighted ones if it is among them."""
        highlighted = sorted(each.row() for each in self.list.selectedIndexes())
        places = highlighted if index.row() in highlighted else [max(index.row(), 0)]
        uses = {
            each: self.model.use(each)
            for place in places
            for each in self.model.columns[place : place + 1]
        }
        if not uses:
            return
        summary = "What you change here applies to all of them."
        if len(uses) == 1:
            ((shown, use),) = uses.items()
            summary = (
                f"{facts(shown).capitalize()}. {use.role.capitalize()}: {self.model.reason(shown)}."
            )
        logs_apply = self._desk.project.settings.transform in ("auto", "none")
        dialog = ColumnDialog(self, uses, summary, logs_apply)
        dialog.accepted.connect(lambda: self._desk.set_uses(dialog.uses(), dialog.renamed()))
        dialog.open()
