"""The user guide, the About box, and the dialog for unexpected errors."""

import logging
import platform
import traceback
from pathlib import Path

import numpy as np
import pyarrow
import pyqtgraph
import PySide6
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QMessageBox, QTextBrowser, QWidget

from fcm_desktop import __version__
from fcm_desktop.base.files import resource
from fcm_desktop.gui.dialogs.dialog import resize_within_screen
from fcm_desktop.gui.dialogs.recent import data_folder
from fcm_desktop.gui.widgets.builders import having, row


def log_path() -> Path:
    return data_folder() / "fcm-desktop.log"


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("FCM Desktop guide")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Guide")
        self.text.document().setDocumentMargin(18)
        self.text.setMarkdown(resource("guide.md").read_text(encoding="utf-8"))
        self.contents = having(QListWidget(), spacing=3)
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(230)
        self._starts, block = [], self.text.document().begin()
        while block.isValid():
            layout, cursor = block.blockFormat(), QTextCursor(block)
            if layout.headingLevel() == 2:
                self.contents.addItem(block.text())
                self._starts.append(block)
            if not cursor.currentTable():
                layout.setTopMargin(20 if layout.headingLevel() > 1 else 5)
                layout.setLineHeight(115, layout.LineHeightTypes.ProportionalHeight.value)
                cursor.setBlockFormat(layout)
            block = block.next()
        self.contents.currentRowChanged.connect(self._go_to)
        self.setLayout(row(self.contents, self.text, margin=8))
        resize_within_screen(self, 960, 640)

    def _go_to(self, section: int) -> None:
        top = self.text.document().documentLayout().blockBoundingRect(self._starts[section]).top()
        self.text.verticalScrollBar().setValue(int(top) - 10)


def _message(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setDetailedText(details)
    box.open()


def show_about(parent: QWidget) -> None:
    libraries = ", ".join(
        f"{each.__name__} {each.__version__}" for each in (PySide6, pyqtgraph, np, pyarrow)
    )
    text = (
        f"FCM Desktop {__version__}\n\nFuzzy clustering on your own computer. It uses no "
        "network.\n\n"
        f"Python {platform.python_version()}, {libraries}\n\nLog: {log_path()}"
    )
    _message(parent, "About FCM Desktop", text)


def show_unexpected(parent: QWidget | None, error: BaseException) -> None:
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    # An error in painting recurs on every frame; one dialog is enough.
    if parent is not None and not parent.findChild(QMessageBox):
        text = (
            "Something went wrong inside FCM Desktop. Your work is still open.\n\nThe "
            f"details are in {log_path()}."
        )
        _message(parent, "Unexpected error", text, "".join(traceback.format_exception(error)))
