"""Asking for paths."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from fcm_desktop.gui.dialogs.recent import last_folder, remember_folder


def ask_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(last_folder()), f"{kinds};;All files (*)"
    )
    return Path(name) if name else None


def ask_to_save(parent: QWidget, title: str, name: str, kind: str) -> Path | None:
    """The path always ends in the suffix of `name`."""
    suffix = Path(name).suffix
    chosen, _ = QFileDialog.getSaveFileName(
        parent, title, str(last_folder() / name), f"{kind} (*{suffix})"
    )
    if not chosen:
        return None
    path = Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)
    # The dialog has confirmed only the name as typed.
    if (
        str(path) != str(Path(chosen))
        and path.exists()
        and not confirm(parent, f"Replace {path.name}?", "Replace")
    ):
        return None
    remember_folder(path)
    return path


def ask_for_new_folder(parent: QWidget, title: str, name: str) -> Path | None:
    """A folder that does not exist yet, inside the chosen one, so that nothing is overwritten."""
    chosen = QFileDialog.getExistingDirectory(parent, title, str(last_folder()))
    if not chosen:
        return None
    path, copy = Path(chosen, name), 1
    while path.exists():
        copy += 1
        path = Path(chosen, f"{name} {copy}")
    remember_folder(path)
    return path


def ask(parent: QWidget, question: str, answers: dict[str, QMessageBox.ButtonRole]) -> str | None:
    """The answer clicked, or None for Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, "FCM Desktop", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = {text: box.addButton(text, role) for text, role in answers.items()}
    box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
    box.exec()
    box.deleteLater()
    return next((text for text, each in buttons.items() if each is box.clickedButton()), None)


def confirm(parent: QWidget, question: str, answer: str) -> bool:
    return ask(parent, question, {answer: QMessageBox.ButtonRole.AcceptRole}) is not None
