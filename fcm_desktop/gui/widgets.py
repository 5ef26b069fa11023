"""Small builders that keep the widgets plain-text, named and evenly spaced."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from fcm_desktop.gui.appearance import icon
from fcm_desktop.plots.chart_view import plain_tip

Index = QModelIndex | QPersistentModelIndex
Widget = TypeVar("Widget", bound=QWidget)
# A widget, a layout, a gap in pixels, or None for a stretch.
Item = QWidget | QLayout | int | None


def having(widget: Widget, **properties: object) -> Widget:
    """Set inherited Qt properties, which the typed constructors do not accept."""
    for name, value in properties.items():
        assert widget.metaObject().indexOfProperty(name) >= 0, name
        widget.setProperty(name, value)
    return widget


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    result = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setText(text)
    result.setProperty("kind", kind)
    if wrap:
        result.setMinimumWidth(40)  # Or one long word would widen the whole panel.
    return result


def button(text: str, clicked: Callable[[], object], kind: str = "", tip: str = "") -> QPushButton:
    result = QPushButton(text, autoDefault=False)
    result.setProperty("kind", kind)
    result.setToolTip(plain_tip(tip))
    result.clicked.connect(lambda: clicked())
    return result


def tool_button(
    icon_name: str, name: str, clicked: Callable[[], object] | None = None
) -> QToolButton:
    result = QToolButton()
    result.setIcon(icon(icon_name))
    result.setIconSize(QSize(18, 18))
    result.setAccessibleName(name)
    result.setToolTip(name)
    if clicked:
        result.clicked.connect(lambda: clicked())
    return result


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], spacing: int, margin: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if isinstance(item, QWidget):
            box.addWidget(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        elif item is None:
            box.addStretch(1)
        else:
            box.addSpacing(item)
    return box


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margin)


def frame(layout: QLayout, kind: str = "") -> QFrame:
    result = QFrame()
    result.setProperty("kind", kind)
    result.setLayout(layout)
    return result


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def commit_typing() -> None:
    """Count text that is still being typed as entered, since a shortcut does not move the focus."""
    focused = QApplication.focusWidget()
    if isinstance(focused, QLineEdit):
        focused.editingFinished.emit()
    elif isinstance(focused, QAbstractSpinBox):
        focused.interpretText()


def breakable(text: str) -> str:
    """Let a label wrap inside very long words."""
    return re.sub(r"\S{24}(?=\S)", "\\g<0>\u200b", text)


def is_undo_key(event: QEvent) -> bool:
    """Qt is asking whether a field wants Undo or Redo for itself."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))


class Entry(QLineEdit):
    """A first click selects the text, and Undo belongs to the window unless typing is under way."""

    def event(self, event: QEvent) -> bool:
        return False if is_undo_key(event) and not self.isModified() else super().event(event)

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
