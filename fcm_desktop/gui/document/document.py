"""A window's project, with its history and its file."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from fcm_desktop.analysis.settings import Settings
from fcm_desktop.base.files import stamp_of
from fcm_desktop.base.wording import printable
from fcm_desktop.data.table import Table
from fcm_desktop.project.history import History
from fcm_desktop.project.project import Project


class Document(QObject):
    """The one door for edits, so that each can be undone."""

    opened = Signal()
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history: History | None = None
        self.path: Path | None = None
        self._saved: Project | None = None
        self._stamp = stamp_of(None)

    @property
    def is_open(self) -> bool:
        return self.history is not None

    @property
    def project(self) -> Project:
        assert self.history
        return self.history.current

    @property
    def unsaved(self) -> bool:
        return self.is_open and self.project != self._saved

    @property
    def stem(self) -> str:
        """A name for the files made from it."""
        return printable((self.path or Path(self.project.source.source.name)).stem)

    def open(self, project: Project, path: Path | None) -> None:
        self.history, self._saved = History(project), project
        self.belong_to(path)
        self.opened.emit()
        self.changed.emit()

    def belong_to(self, path: Path | None) -> None:
        """This file, as it is now, is the document's."""
        self.path, self._stamp = path, stamp_of(path)

    @property
    def changed_elsewhere(self) -> bool:
        return stamp_of(self.path) not in (None, self._stamp)

    def edit(self, text: str, project: Project, continues: bool = False) -> None:
        assert self.history
        if project != self.project:
            self.history.push(text, project, continues)
            self.changed.emit()

    def step(self, steps: int) -> None:
        """-1 undoes an edit, and 1 redoes one."""
        assert self.history
        self.history.step(steps)
        self.changed.emit()

    def return_to(self, table: Table, settings: Settings) -> None:
        """Take back the edits since this table and these settings, except names and views."""
        assert self.history
        latest = self.project
        if not self.history.go_to_nearest(lambda project: project.asks_for(table, settings)):
            self.history.push("Change settings", latest.with_solution(settings=settings))
        if latest.table is table:
            kept = self.project.with_solution(naming=latest.naming).with_view(latest.view)
            if kept != self.project:
                self.history.push("Change names or views", kept)
        self.changed.emit()

    def mark_saved(self, project: Project | None) -> None:
        """None says that there is work which no file holds, whatever the project is."""
        self._saved = project
        self.changed.emit()
