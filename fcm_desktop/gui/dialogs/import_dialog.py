"""Change how a file is read, with a live preview."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from fcm_desktop.base.errors import UserError
from fcm_desktop.base.options import options_of
from fcm_desktop.base.wording import counted, number
from fcm_desktop.data.read.reader import read_table
from fcm_desktop.data.source import ReadOptions, Source
from fcm_desktop.data.table import Table
from fcm_desktop.gui.dialogs.dialog import Dialog, resize_within_screen
from fcm_desktop.gui.document.jobs import Jobs
from fcm_desktop.gui.widgets.builders import column, frame, having, label, row, scrolling
from fcm_desktop.gui.widgets.controls import Chooser, commit_typing
from fcm_desktop.gui.widgets.option_editors import OptionEditor

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 40, 30


class ImportDialog(Dialog):
    chosen = Signal(object)  # The table as previewed.

    def __init__(
        self, parent: QWidget, source: Source, options: ReadOptions, table: Table | None
    ) -> None:
        super().__init__(parent, "Import options", "Use this table")
        self._source, self.table = source, table
        self._options = options
        self.jobs, self._accepting = Jobs(self), False
        self.jobs.failed.connect(self._show_error)
        self.finished.connect(self.jobs.shut_down)
        self.sheet = Chooser("Sheet", partial(self._change, "sheet"))
        self.form.addRow("Sheet", self.sheet)
        self.editors = {
            name: OptionEditor(option) for name, option in options_of(ReadOptions).items()
        }
        for name, editor in self.editors.items():
            editor.edited.connect(partial(self._change, name))
            editor.refused.connect(self._show_error)
            self.form.addRow("" if editor.option.kind is bool else editor.option.label, editor)
        self.codes = QLineEdit(
            "; ".join(self._options.missing_values), placeholderText="For example: 999; unknown"
        )
        self.codes.setAccessibleName("More codes that mean a gap, separated by semicolons")
        self.codes.textEdited.connect(
            lambda text: self._change(
                "missing_values", tuple(filter(None, map(str.strip, text.split(";"))))
            )
        )
        self.form.addRow("Gap codes", self.codes)
        self.preview = having(
            QTableWidget(),
            editTriggers=QTableWidget.EditTrigger.NoEditTriggers,
            tabKeyNavigation=False,
        )
        self.preview.setAccessibleName("Preview")
        self.status = label(wrap=True)
        controls = scrolling(frame(self.form))
        controls.setFixedWidth(334)
        self.form.setContentsMargins(0, 0, 8, 0)
        self.lay_out(row(controls, column(self.preview, self.status)))
        resize_within_screen(self, 980, 600)
        self._show_options(None)
        if table:
            self._show_table(table)
        else:
            self._read()

    def _change(self, name: str, value: Any) -> None:
        self._options = self._options.replace(**{name: value})
        self._read()

    def _read(self) -> None:
        self.confirm.setEnabled(True)
        self.status.setText("Reading…")
        self.jobs.start(
            "read",
            partial(read_table, self._source, self._options),
            self._show_table,
            stopped=self._show_failure,
        )

    def accept(self) -> None:
        """A change that is still being read is waited for."""
        commit_typing()
        self._accepting = True
        if self.table and not self.jobs.is_running("read"):
            super().accept()
            self.chosen.emit(self.table)

    def _show_failure(self) -> None:
        self.table, self._accepting = None, False
        self.preview.setRowCount(0)
        self.confirm.setEnabled(False)

    def _show_error(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self.status.setText(str(error))

    def _show_options(self, table: Table | None) -> None:
        for name, editor in self.editors.items():
            editor.show_value(
                getattr(self._options, name), table and getattr(table.reading.found, name)
            )
        is_text = table is None or table.reading.found.separator is not None
        for name in ("encoding", "separator"):
            self.form.setRowVisible(self.editors[name], is_text)
        self.form.setRowVisible(self.sheet, bool(table and table.reading.sheets))
        if table:
            self.sheet.offer({name: name for name in table.reading.sheets})
            self.sheet.show_key(table.reading.found.sheet)

    def _show_table(self, table: Table) -> None:
        self.table = table
        self._show_options(table)
        columns, rows = (
            list(table.columns.values())[:_PREVIEW_COLUMNS],
            min(len(table), _PREVIEW_ROWS),
        )
        self.preview.setRowCount(rows)
        self.preview.setColumnCount(len(columns))
        self.preview.setHorizontalHeaderLabels(
            [f"{each.name[:40]}\n({each.profile.kind})" for each in columns]
        )
        for place, each in enumerate(columns):
            for index in range(rows):
                item = QTableWidgetItem(
                    each.text(index)[:60] if each.values is None else number(each.values[index], 10)
                )
                if each.values is not None:
                    item.setTextAlignment(
                        Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    )
                self.preview.setItem(index, place, item)
        self.preview.resizeColumnsToContents()
        size = f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}."
        notices = [notice.message for notice in table.reading.notices[:3]]
        self.status.setText("\n".join([f"{size} {table.reading.summary}", *notices]))
        if self._accepting:
            self.accept()
