"""Saving the project, and the one door that every way of replacing or closing it goes through."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from fcm_desktop.base.files import protecting
from fcm_desktop.gui.dialogs import file_dialogs
from fcm_desktop.gui.dialogs.recent import remember
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.banner import Banner
from fcm_desktop.gui.widgets.controls import commit_typing
from fcm_desktop.project.archive import save_project
from fcm_desktop.project.project import Project


class Saver(QObject):
    def __init__(self, window: QWidget, desk: Desk, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._desk, self._banner = window, desk, banner
        self._when_settled: Callable[[], None] | None = None
        desk.jobs.changed.connect(self._save_if_settled)
        desk.document.opened.connect(self._give_up_saving)

    @property
    def pending(self) -> bool:
        return self._when_settled is not None

    def after_saving(self, action: Callable[[], object], agreed: Project | None = None) -> None:
        """Run `action` once unsaved work is saved or given up; not at all on Cancel.

        If the user has already given up a state of the project, that is `agreed`.
        """
        commit_typing()
        if self._desk.document.unsaved and self._desk.project != agreed:
            role = QMessageBox.ButtonRole
            question = "Save your settings, names and result as a project first?"
            answers = {"Save": role.AcceptRole, "Discard": role.DestructiveRole}
            answer = file_dialogs.ask(self._window, question, answers)
            if answer == "Save":
                # More may be edited while it saves.
                self.save(then=partial(self.after_saving, action))
            if answer != "Discard":
                return
            self._give_up_saving()
        action()

    def save(self, as_new: bool = False, then: Callable[[], object] | None = None) -> None:
        document, fitter = self._desk.document, self._desk.fitter
        if (
            not as_new
            and document.changed_elsewhere
            and not self._desk.jobs.is_running(document.path)
        ):
            role = QMessageBox.ButtonRole
            question = "Another window or program has saved this project since you did."
            answers = {"Save a copy…": role.AcceptRole, "Replace it": role.DestructiveRole}
            if (answer := file_dialogs.ask(self._window, question, answers)) is None:
                return
            as_new = answer != "Replace it"
        path = None if as_new else document.path
        path = path or file_dialogs.ask_to_save(
            self._window, "Save project", f"{document.stem}.fcm", "FCM Desktop project"
        )
        if path:
            if not fitter.settled and not fitter.fitting:
                fitter.fit()
            self._when_settled = partial(self._write, path, then)
            self._save_if_settled()
            if self.pending:
                self._banner.tell("The project will be saved as soon as the fit has finished.")

    def _give_up_saving(self) -> None:
        """A save that still waits for its fit must never write another table."""
        self._when_settled = None

    def _save_if_settled(self) -> None:
        """A running fit finishes first, so that the project holds the settings on screen."""
        if self._when_settled and not self._desk.fitter.fitting:
            write, self._when_settled = self._when_settled, None
            if self._desk.fitter.settled:
                write()

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        document, fitted = self._desk.document, self._desk.fitter.fitted_project()
        history = document.history

        def write() -> None:
            with protecting(fitted.project.source.source.path):
                save_project(path, fitted)

        def saved(_: None) -> None:
            remember(path)
            if document.history is history:
                document.belong_to(path)
                document.mark_saved(fitted.project)
            self._banner.tell(f"Saved {path}.")
            if then:
                then()

        self._desk.jobs.start(path, write, saved, must_finish=True)
