"""The frame that all small dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from fcm_desktop.gui.widgets.builders import Item, column, frame, row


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
        self.resize(940, min(640, self.screen().availableGeometry().height() - 60))

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, self.buttons, spacing=10, margin=14))
        self.confirm.setDefault(True)
        self.resize(460, 1)  # Qt grows it to fit, where its own guess leaves large gaps.
