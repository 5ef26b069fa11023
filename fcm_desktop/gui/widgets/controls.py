"""Fields and drop-downs that leave the wheel and the Undo key to the window."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QLocale, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from fcm_desktop.data.read.values.numbers import looks_numeric, quantity_in, value_of
from fcm_desktop.gui.widgets.appearance import icon


def system_decimal() -> str:
    """The key of the decimal mark that the user's spreadsheet shows."""
    return "comma" if QLocale().decimalPoint() == "," else "point"


def typed_number(text: str) -> float | None:
    """Where its mark could be either, as in 5,125, the system's locale settles it."""
    found = quantity_in(text)
    if found is None or not looks_numeric(text):
        return None
    return float(
        value_of(found.number, system_decimal() if len(found.marks) > 1 else found.marks[0])
    )


def commit_typing() -> None:
    """Count text that is still being typed as entered, since a shortcut does not move the focus."""
    focused = QApplication.focusWidget()
    if isinstance(focused, QLineEdit):
        focused.editingFinished.emit()
    elif isinstance(focused, QAbstractSpinBox):
        focused.interpretText()


def is_undo_key(event: QEvent) -> bool:
    """Qt is asking whether a field wants Undo or Redo for itself."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))


class Entry(QLineEdit):
    """A first click selects the text, and Undo belongs to the window unless typing is under way."""

    def event(self, event: QEvent) -> bool:
        return False if is_undo_key(event) and not self.isModified() else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            while self.isUndoAvailable():
                self.undo()
            self.setModified(False)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)


class Chooser(QComboBox):
    """A drop-down over any keys. Only the user's choices call `chosen`."""

    def __init__(
        self,
        name: str,
        chosen: Callable[[Any], object],
        choices: Mapping[Any, str] | None = None,
        least: int = 7,
    ) -> None:
        super().__init__()
        self._choices: dict[Any, str] = {}
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(least)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.offer(choices or {})
        self.currentIndexChanged.connect(lambda: chosen(self.key))

    @property
    def key(self) -> Any:
        return list(self._choices)[self.currentIndex()] if self._choices else None

    def offer(self, choices: Mapping[Any, str]) -> None:
        """Replace the choices, keeping the current one if it is still there."""
        if list(choices.items()) != list(self._choices.items()):
            key, self._choices = self.key, dict(choices)
            with QSignalBlocker(self):
                self.clear()
                self.addItems(list(choices.values()))
            self.show_key(key)

    def show_key(self, key: Any) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(list(self._choices).index(key) if key in self._choices else 0)

    def showPopup(self) -> None:
        longest = max(self._choices.values(), key=len, default="")
        self.view().setMinimumWidth(min(self.fontMetrics().horizontalAdvance(longest) + 40, 500))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a panel must not change a setting.


class ElidedLabel(QLabel):
    """One line that gives way to its neighbors. The tooltip has all of it."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("kind", "muted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)


class Disclosure(QToolButton):
    """A heading that shows or hides the content below it."""

    def __init__(self, text: str, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setText(text)
        self.setCheckable(True)
        self.setProperty("kind", "heading")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggled.connect(self._show)
        self._show(False)

    def _show(self, expanded: bool) -> None:
        self.setIcon(icon("down" if expanded else "right"))
        self._content.setVisible(expanded)


class TickList(QListWidget):
    def __init__(self, name: str, changed: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setSpacing(1)
        self.setMaximumHeight(130)
        self._changed = changed
        self.itemChanged.connect(lambda: changed())

    def offer(self, choices: Mapping[str, str], ticked: Iterable[str]) -> None:
        self._keys, wanted = list(choices), set(ticked)
        with QSignalBlocker(self):
            self.clear()
            for key, text in choices.items():
                item = QListWidgetItem(text, self)
                item.setCheckState(
                    Qt.CheckState.Checked if key in wanted else Qt.CheckState.Unchecked
                )
        self._changed()

    def ticked(self) -> tuple[str, ...]:
        places = (
            place
            for place in range(self.count())
            if self.item(place).checkState() == Qt.CheckState.Checked
        )
        return tuple(self._keys[place] for place in places)
