"""The frame that all small dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from fcm_desktop.gui.widgets.builders import Item, column, frame, row
from fcm_desktop.gui.widgets.keyboard import press_focused_button, tab_as_laid_out


def resize_within_screen(dialog: QDialog, width: int, height: int) -> None:
    """With room for a title bar."""
    room = dialog.screen().availableGeometry()
    dialog.resize(min(width, room.width() - 20), min(height, room.height() - 60))


class Dialog(QDialog):
    """Shown with `open`, so the event loop never nests; deleted when it closes."""

    def __init__(self, parent: QWidget, title: str, action: str = "OK") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.buttons = QDialogButtonBox()
        self.confirm = self.buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(
            False
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out_beside(self, preview: QWidget) -> None:
        choices = frame(self.form)
        choices.setFixedWidth(360)
        self.lay_out(row(choices, preview, spacing=16))
        resize_within_screen(self, 940, 640)

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, self.buttons, spacing=10, margin=14))
        self.confirm.setDefault(True)
        self.ensurePolished()
        self.resize(460, max(self.heightForWidth(460), 1))  # Qt's own guess leaves large gaps.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_focused_button(event):
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        tab_as_laid_out(self)
        return super().focusNextPrevChild(forward)
