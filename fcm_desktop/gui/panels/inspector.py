"""What is selected, why a row lies where it does, and what can be done with the selection."""

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from fcm_desktop.analysis.explain.comparison import explain_row
from fcm_desktop.analysis.result import GIVEN_START
from fcm_desktop.base.wording import counted, listed
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.builders import breakable, button, column, label, row, tool_button


class Inspector(QFrame):
    def __init__(self, desk: Desk, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._desk = desk
        self.setProperty("kind", "info")
        self.title, self.text = label(kind="heading", wrap=True), label(wrap=True)
        names = {"copy_rows": "Copy", "export_selection": "Export…", "exclude": "Leave out"}
        self.buttons = {key: button(text, actions[key].trigger) for key, text in names.items()}
        heading = row(
            self.title, tool_button("close", "Clear the selection", lambda: desk.select(None))
        )
        self.setLayout(column(heading, self.text, row(*self.buttons.values()), spacing=5, margin=9))
        self.hide()
        desk.scene_changed.connect(self._refresh)
        desk.moment_changed.connect(self._refresh)

    def _refresh(self) -> None:
        scene, moment = self._desk.scene, self._desk.moment
        self.setVisible(bool(moment and scene and scene.selection is not None))
        if not moment or not scene or scene.selection is None:
            return
        result, step = moment
        count, names = int(np.count_nonzero(scene.selection)), scene.styles.names
        if count == 1:
            only = int(scene.selection.argmax())
            self.title.setText(result.row_name(only)[:80])
            self.text.setText(breakable(explain_row(result, only, names, step != GIVEN_START)))
        else:
            sizes = np.bincount(result.placed.labels[scene.selected], minlength=len(names))
            parts = [
                f"{sizes[i]:,} in {names[i]}" for i in np.argsort(-sizes, kind="stable") if sizes[i]
            ]
            if count > sizes.sum():
                parts.append(f"{count - sizes.sum():,} left out")
            self.title.setText(f"{counted(count, 'row')} selected")
            self.text.setText(listed(parts, 4) + ".")
