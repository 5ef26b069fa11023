"""A step's form, above a live preview of what it makes."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget
from shiboken6 import isValid

from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import counted, number, sentences, shortened
from fcm_desktop.data.shape import tables
from fcm_desktop.data.shape.computing import Compute, Rename
from fcm_desktop.data.shape.keeping import KeepRange, KeepValues, KeepWhere
from fcm_desktop.data.shape.smoothing import Smooth
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.table import Column, Table
from fcm_desktop.gui.dialogs.dialog import Dialog
from fcm_desktop.gui.dialogs.steps.columns import (
    ComputeForm,
    RenameForm,
    ReplicatesForm,
    SmoothForm,
)
from fcm_desktop.gui.dialogs.steps.form import StepForm
from fcm_desktop.gui.dialogs.steps.groups import PivotForm, SummarizeForm
from fcm_desktop.gui.dialogs.steps.rows import ConditionForm, PickForm, VaryingForm
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import breakable, label

FORMS: tuple[type[StepForm], ...] = (
    PickForm,
    ConditionForm,
    VaryingForm,
    ComputeForm,
    SummarizeForm,
    PivotForm,
    ReplicatesForm,
    SmoothForm,
    RenameForm,
)
_TRIED_CELLS = 2_000_000
_SHOWN_ROWS, _SHOWN_COLUMNS = 30, 40
_PAUSE_MS = 120


class _Preview(NamedTuple):
    summary: str
    header: list[str]
    cells: list[list[str]]  # By column.
    failed: bool = False


def _cells(column: Column) -> list[str]:
    if column.values is None or column.profile.whole_numbers:
        return [cell[:60] for cell in column.cells[:_SHOWN_ROWS].to_pylist()]
    return [number(value, 5) for value in column.values[:_SHOWN_ROWS]]


def _preview(table: Table, step: ShapingStep) -> _Preview:
    """A large table is tried on its first rows, where a fault proves nothing about keeping rows."""
    most = max(_TRIED_CELLS // len(table.columns), 1000)
    sampled = len(table) > most and not isinstance(step, KeepValues | KeepRange | KeepWhere)
    tried = tables.kept_rows(table, np.arange(len(table)) < most) if sampled else table
    try:
        made = step.apply(tried)
    except UserError as error:
        return _Preview(str(error), [], [], failed=True)
    columns = list(made.columns.values())
    if isinstance(step, Compute | Rename | Smooth):  # What is new would be out of sight.
        columns.sort(key=lambda each: each is tried.columns.get(each.name))
    size = f"{counted(len(made), 'row')} by {counted(len(columns), 'column')}"
    origin = f"the first {most:,} rows" if sampled else counted(len(table), "row")
    doubts = [each.message for each in made.reading.notices if each not in table.reading.notices]
    shown = columns[:_SHOWN_COLUMNS]
    return _Preview(
        sentences(f"{size}, from {origin}.", *doubts),
        [each.title for each in shown],
        list(map(_cells, shown)),
    )


class StepDialog(Dialog):
    def __init__(self, parent: QWidget, form: StepForm, action: str) -> None:
        super().__init__(parent, form.title, action)
        self.step_form, self._jobs = form, form.jobs
        self.step: ShapingStep | None = None
        self.message = label(wrap=True)
        self.message.setMinimumHeight(2 * self.message.fontMetrics().lineSpacing())
        self.preview = QTableWidget()
        self.preview.setAccessibleName("Preview")
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.preview.verticalHeader().hide()
        self.preview.verticalHeader().setDefaultSectionSize(22)
        self.preview.setMinimumHeight(110)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._try)
        form.changed.connect(self._pause.start)
        self.lay_out(label(form.help, "muted", wrap=True), form, self.message, self.preview)
        self.resize(680, 500)
        self._try()

    def _try(self) -> None:
        self._pause.stop()
        self._jobs.drop("step preview")
        try:
            self.step = self.step_form.step()
        except UserError as error:
            self.step = None
            self._show(_Preview(str(error), [], [], failed=True))
            return
        if self.step is None:
            self._show(_Preview("Fill in the form to see a preview.", [], []))
        else:
            self._jobs.start(
                "step preview",
                partial(_preview, self.step_form.table, self.step),
                self._show,
                quiet=True,
            )

    def _show(self, preview: _Preview) -> None:
        if not isValid(self):
            return
        self.confirm.setEnabled(self.step is not None and not preview.failed)
        self.message.setText(breakable(preview.summary))
        self.message.setStyleSheet(f"color: {theme().caution}" if preview.failed else "")
        self.preview.clear()
        self.preview.setColumnCount(len(preview.header))
        self.preview.setRowCount(max(map(len, preview.cells), default=0))
        self.preview.setHorizontalHeaderLabels([shortened(each, 30) for each in preview.header])
        for place, cells in enumerate(preview.cells):
            for line, cell in enumerate(cells):
                self.preview.setItem(line, place, QTableWidgetItem(cell))
        self.preview.resizeColumnsToContents()

    def accept(self) -> None:
        if self._pause.isActive():
            self._try()
        if self.step is not None:
            super().accept()
