"""Keep the solution on screen under a name, and switch between those that were kept."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from fcm_desktop.gui.dialogs.dialog import Dialog
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.builders import button, label, menu_button, row
from fcm_desktop.gui.widgets.controls import Chooser


class SolutionsBar(QWidget):
    compare_asked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.chooser = Chooser("Solution", self._switch)
        self.keep = button(
            "Keep…",
            self._ask_for_a_name,
            "link",
            "Keep this solution under a name, and try others beside it",
        )
        self._more, menu = menu_button("more", "More for this solution")
        self.compare = menu.addAction("Compare with another", self._compare)
        self.rename = menu.addAction("Rename…", self._ask_for_a_name)
        self.delete = menu.addAction(
            "Delete",
            lambda: desk.document.edit("Delete a solution", desk.project.without_solution()),
        )
        self.setLayout(row(self.chooser, self._more, spacing=2))
        self.hide()
        desk.document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        project = self._desk.project
        solutions, is_kept = project.solutions, bool(project.solutions[project.active].name)
        self.chooser.offer({index: each.title for index, each in enumerate(solutions)})
        self.chooser.show_key(project.active)
        self.setVisible(is_kept or len(solutions) > 1)
        self.keep.setVisible(not is_kept)
        self.rename.setEnabled(is_kept)
        for action in (self.compare, self.delete):
            action.setEnabled(len(solutions) > 1)

    def _switch(self, index: int) -> None:
        self._desk.document.edit("Switch solutions", replace(self._desk.project, active=index))

    def _compare(self) -> None:
        project = self._desk.project
        other = project.solutions[project.active - 1].title
        self._desk.change_view("Compare solutions", project.view.replace(compared_solution=other))
        self.compare_asked.emit()

    def _ask_for_a_name(self) -> None:
        project, result = self._desk.project, self._desk.result
        suggested = project.solutions[project.active].name or (
            f"{result.clusters} clusters" if result else "Solution"
        )
        dialog, name = (
            Dialog(self.window(), "Keep this solution", "Keep it"),
            QLineEdit(project.free_name(suggested), maxLength=80),
        )
        name.selectAll()
        dialog.form.addRow("&Name", name)
        dialog.lay_out(
            label(
                "It stays as it is. Your next change of settings starts a working copy.",
                "muted",
                wrap=True,
            ),
            dialog.form,
        )
        dialog.accepted.connect(
            lambda: self._desk.document.edit(
                "Keep a solution", self._desk.project.kept_as(name.text().strip() or suggested)
            )
        )
        dialog.open()
