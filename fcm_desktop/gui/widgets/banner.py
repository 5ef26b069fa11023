"""A message above the views that never blocks the window."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame

from fcm_desktop.base.wording import printable
from fcm_desktop.gui.widgets.builders import button, clear, label, row, tool_button


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.message, self.buttons = label(wrap=True), row()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row(
            self.message,
            self.buttons,
            tool_button("close", "Dismiss the message", self.hide),
            margin=8,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._expiry = QTimer(self, singleShot=True, interval=12_000)
        self._expiry.timeout.connect(self.hide)
        self.hide()

    def tell(
        self,
        text: str,
        actions: Mapping[str, Callable[[], object]] | None = None,
        kind: str = "info",
    ) -> None:
        self.message.setText(printable(text))
        clear(self.buttons)
        for name, action in (actions or {}).items():
            self.buttons.addWidget(button(name, partial(self._act, action)))
        self.setProperty("kind", kind)
        self.style().polish(self)
        self.show()
        # Short good news fades; anything that takes reading or acting on stays.
        if kind == "info" and len(text) < 120:
            self._expiry.start()
        else:
            self._expiry.stop()

    def _act(self, action: Callable[[], object]) -> None:
        self.hide()
        action()
