"""What the forms of all steps share."""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit, QWidget

from fcm_desktop.data.settings import Uses
from fcm_desktop.data.shape.formulas.syntax import reference
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.table import Column, Table
from fcm_desktop.gui.document.jobs import Jobs
from fcm_desktop.gui.widgets.controls import Chooser


class StepForm(QWidget):
    """`earlier` is the step being edited. `uses` are the user's choices for the columns."""

    title: ClassVar[str]
    help: ClassVar[str]
    kinds: ClassVar[tuple[type, ...]]
    changed = Signal()

    def __init__(self, table: Table, uses: Uses, jobs: Jobs, earlier: ShapingStep | None) -> None:
        super().__init__()
        self.table, self.uses, self.jobs = table, uses, jobs
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.build(earlier)

    def build(self, earlier: Any) -> None:
        raise NotImplementedError

    def step(self) -> ShapingStep | None:
        """None while the form is not filled in."""
        raise NotImplementedError

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(self.table.numeric_features(self.uses))

    def chooser(self, name: str, choices: Mapping[Any, str], key: Any = None) -> Chooser:
        made = Chooser(name, lambda _: self.changed.emit(), choices, least=16)
        made.show_key(key)
        return made

    def column_choices(self, wanted: Callable[[Column], object] = bool) -> dict[str, str]:
        return {name: column.title for name, column in self.table.columns.items() if wanted(column)}

    def entry(self, name: str, text: str = "", hint: str = "") -> QLineEdit:
        made = QLineEdit(text, placeholderText=hint)
        made.setAccessibleName(name)
        made.textChanged.connect(lambda: self.changed.emit())
        return made


class FormulaField(QLineEdit):
    """After a [, or from the first letters of a word, it offers columns and functions."""

    def __init__(self, table: Table, text: str, hint: str) -> None:
        super().__init__(text, placeholderText=hint)
        self.setAccessibleName("Formula")
        self._columns = list(table.columns)
        self._offered = QStringListModel(self)
        self.completions = QCompleter(self._offered, self)
        self.completions.setWidget(self)
        self.completions.activated.connect(self._complete)
        self.textEdited.connect(self._offer)

    def _typed(self) -> str:
        """The unfinished name before the cursor."""
        before = re.sub(r'\[[^\]]*\]|"[^"]*"', " ", self.text()[: self.cursorPosition()])
        found = re.search(r"\[[^\]]*$|(?<![\w.])[^\W\d]\w*$", before)
        return found[0] if found and '"' not in before else ""

    def _offer(self) -> None:
        from fcm_desktop.data.shape.formulas.functions import FUNCTIONS

        typed, popup = self._typed().casefold(), self.completions.popup()
        assert popup
        sought, in_brackets = typed.lstrip("["), typed.startswith("[")
        columns = [
            name
            for name in self._columns
            if (sought in name.casefold() if in_brackets else name.casefold().startswith(sought))
        ]
        functions = [f"{name}(" for name in FUNCTIONS if name.startswith(typed)]
        self._offered.setStringList([*map(reference, columns[:200]), *functions] if typed else [])
        if self._offered.rowCount():
            self.completions.complete()
            popup.setCurrentIndex(self.completions.completionModel().index(0, 0))
        else:
            popup.hide()

    def _complete(self, text: str) -> None:
        self.cursorBackward(True, len(self._typed()))
        self.insert(text)

    @property
    def _is_offering(self) -> bool:
        popup = self.completions.popup()
        return bool(popup and popup.isVisible())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self._is_offering and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_offering and event.key() in (
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
            Qt.Key.Key_Tab,
            Qt.Key.Key_Escape,
        ):
            event.ignore()  # They are the list's.
        else:
            super().keyPressEvent(event)
