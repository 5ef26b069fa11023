"""What makes the window and its dialogs usable without a mouse."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QLayout,
    QPushButton,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QToolButton,
    QWidget,
)


def press_focused_button(event: QKeyEvent) -> bool:
    """Whether this was Enter on a button, which Qt would pass over, or give to the default one."""
    button = QApplication.focusWidget()
    is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    if not (is_enter and isinstance(button, QPushButton | QToolButton)):
        return False
    if button.menu():
        button.showMenu()
    else:
        button.click()
    return True


def tab_as_laid_out(widget: QWidget) -> None:
    """Qt's own order is that in which the controls were made."""
    for first, second in pairwise(tab_stops(widget)):
        QWidget.setTabOrder(first, second)


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if not (widget.isVisible() and widget.isEnabled()):
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
    for part in _parts(widget):
        yield from tab_stops(part)


def _parts(widget: QWidget) -> list[QWidget]:
    parts: list[QWidget | None]
    if isinstance(widget, QScrollArea):
        parts = [widget.widget()]
    elif isinstance(widget, QSplitter):
        parts = list(map(widget.widget, range(widget.count())))
    elif isinstance(widget, QTabWidget):
        parts = [widget.tabBar(), widget.currentWidget()]
    else:
        parts = list(_widgets_in(widget.layout()))
    return [part for part in parts if part is not None]


def _widgets_in(layout: QLayout | None) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())) if layout is not None else ():
        assert item is not None
        widget = item.widget()
        yield from _widgets_in(item.layout()) if widget is None else [widget]
