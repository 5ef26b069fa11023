"""Opening tables and projects, and saving projects."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from fcm_desktop.data.reader import read_table
from fcm_desktop.data.samples import load_sample
from fcm_desktop.data.table import Table
from fcm_desktop.errors import UserError
from fcm_desktop.files import protecting
from fcm_desktop.gui import file_dialogs
from fcm_desktop.gui.banner import Banner
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.import_dialog import ImportDialog
from fcm_desktop.gui.recent import remember
from fcm_desktop.gui.widgets import commit_typing
from fcm_desktop.project import Project, open_project, save_project
from fcm_desktop.read_options import ReadOptions, Source
from fcm_desktop.sample_list import Sample
from fcm_desktop.settings import Settings

Loaded = TypeVar("Loaded")


class FileCommands(QObject):
    def __init__(self, window: QWidget, document: Document, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._document, self._banner = window, document, banner
        self._when_settled: Callable[[], None] | None = None
        self.unreadable: Source | None = None  # The file that has just failed to open.
        document.jobs.changed.connect(self._save_if_settled)
        document.opened.connect(self._give_up_saving)

    def browse(self) -> None:
        if path := file_dialogs.ask_to_open(
            self._window, "Open", f"Tables and projects ({file_dialogs.TABLES} *.fcm)"
        ):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() != ".fcm":
            self._open_source(Source.file(path))
            return

        def show(project: Project) -> None:
            self._document.open_project(project, path)
            remember(path)

        self.replace_with(partial(open_project, path), show)

    def paste(self) -> None:
        mime = QApplication.clipboard().mimeData()
        if mime.hasUrls() and mime.urls()[0].isLocalFile():
            self.open_path(Path(mime.urls()[0].toLocalFile()))
        elif mime.text().strip():
            self._open_source(Source("Pasted cells", pasted=mime.text().encode(errors="replace")))
        else:
            self._document.jobs.failed.emit(
                UserError("The clipboard holds no cells.", "Copy some in a spreadsheet first.")
            )

    def open_sample(self, sample: Sample) -> None:
        self.replace_with(
            partial(load_sample, sample), partial(self._show_table, settings=sample.settings)
        )

    def _open_source(self, source: Source) -> None:
        def failed() -> None:
            self.unreadable = source if source.readable else None

        self.replace_with(partial(read_table, source), self._show_table, failed)

    def replace_with(
        self,
        load: Callable[[], Loaded],
        show: Callable[[Loaded], object],
        failed: Callable[[], None] | None = None,
    ) -> None:
        """Load another document, guarding unsaved changes: also those made while it loads."""
        stack = self._document.undo_stack

        def start() -> None:
            edits = stack.index()

            def loaded(outcome: Loaded) -> None:
                commit_typing()
                if stack.index() == edits:
                    show(outcome)
                else:
                    self.after_saving(partial(show, outcome))

            self._document.jobs.start("open", load, loaded, stopped=failed)

        self.after_saving(start)

    def _show_table(self, table: Table, settings: Settings | None = None) -> None:
        self._document.open_table(table, settings or Settings())
        if table.source.path:
            remember(table.source.path)

    def import_options(self, source: Source | None = None) -> None:
        """For the open table, or for a file that could not be read."""
        table = self._document.state.table if self._document.state and source is None else None
        source = table.source if table else source
        assert source
        located = not source.readable  # A project does not keep the path of its table.
        if located:
            path = file_dialogs.ask_to_open(
                self._window,
                f"Locate {source.name}, to read it again",
                f"Tables ({file_dialogs.TABLES})",
            )
            if path is None:
                return
            source = Source.file(path)
        dialog = ImportDialog(
            self._window,
            source,
            table.reading.asked if table else ReadOptions(),
            None if located else table,
        )

        def use() -> None:
            assert dialog.table
            (self._document.replace_table if table else self._show_table)(dialog.table)

        dialog.accepted.connect(use)
        dialog.open()

    def after_saving(self, action: Callable[[], object]) -> None:
        """Run `action` once unsaved changes are saved or given up; not at all on Cancel."""
        commit_typing()
        answer: str | None = "Discard"
        if self._document.unsaved:
            role = QMessageBox.ButtonRole
            question = "Save your settings, names and result as a project first?"
            answer = file_dialogs.ask(
                self._window, question, {"Save": role.AcceptRole, "Discard": role.DestructiveRole}
            )
        if answer == "Save":
            self.save(then=action)
        elif answer == "Discard":
            self._give_up_saving()
            action()

    def save(self, as_new: bool = False, then: Callable[[], object] | None = None) -> None:
        document = self._document
        assert document.state
        path = None if as_new else document.project_path
        path = path or file_dialogs.ask_to_save(
            self._window, "Save project", f"{stem(document)}.fcm", "FCM Desktop project"
        )
        if path:
            self._when_settled = partial(self._write, path, then)
            self._save_if_settled()
            if self.save_pending:
                self._banner.tell("The project will be saved as soon as the fit has finished.")

    def _give_up_saving(self) -> None:
        """A save that still waits for its fit must never write another table."""
        self._when_settled = None

    @property
    def save_pending(self) -> bool:
        return self._when_settled is not None

    def _save_if_settled(self) -> None:
        """A running fit finishes first, so that the project holds the settings on screen."""
        if self._when_settled and not self._document.jobs.is_running("fit"):
            write, self._when_settled = self._when_settled, None
            write()

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        document = self._document
        scene, state = document.scene, document.state
        if scene is None or not scene.fitted:
            return

        project = document.as_project()

        def write() -> None:
            with protecting(scene.data.table.source.path):
                save_project(path, project)

        def saved(_: None) -> None:
            remember(path)
            if document.state and state and document.state.table is state.table:
                document.project_path = path
                document.undo_stack.setClean()
                if document.state != state:
                    document.undo_stack.resetClean()
                document.state_changed.emit()
            self._banner.tell(f"Saved {path}.")
            if then:
                then()

        document.jobs.start(path, write, saved, must_finish=True)


def stem(document: Document) -> str:
    """A name for the files made from this document."""
    assert document.state
    return (document.project_path or Path(document.state.table.source.name)).stem
