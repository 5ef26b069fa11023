"""A copy of unsaved work, kept until the window closes cleanly."""

import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, QStandardPaths, QTimer

from fcm_desktop.gui.banner import Banner
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.file_commands import FileCommands
from fcm_desktop.project import Project, open_project, save_project

_DELAY_MS = 2000


def data_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )


def _lock(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # Stale only once its process has died.
    return lock


def abandoned_copies() -> Iterator[Path]:
    for path in sorted(data_folder().glob("recovery/*.fcm")):
        lock = _lock(path)
        if lock.tryLock(0):
            lock.unlock()
            yield path


class Recovery(QObject):
    def __init__(self, document: Document, files: FileCommands) -> None:
        super().__init__(document)
        self._document, self._files, self.banner = document, files, Banner()
        self.path = data_folder() / "recovery" / f"{uuid.uuid4().hex}.fcm"
        self._lock = _lock(self.path)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save)
        for signal in (document.state_changed, document.fitted, document.undo_stack.cleanChanged):
            signal.connect(self._schedule)

    def _schedule(self) -> None:
        state = self._document.state
        if state and self._document.unsaved:
            # A large table takes long to write, so it waits for a longer pause.
            self._timer.start(_DELAY_MS + len(state.table) * len(state.table.columns) // 2000)
        else:
            self._timer.stop()
            self._document.jobs.drop(self)
            self.path.unlink(missing_ok=True)

    def _save(self) -> None:
        if self._document.unsaved and self._document.settled:
            self._hold()
            work = partial(save_project, self.path, self._document.as_project())
            self._document.jobs.start(self, work, lambda _: None, quiet=True)

    def _hold(self) -> None:
        if not self._lock.isLocked() and QDir().mkpath(str(self.path.parent)):
            self.path.parent.chmod(0o700)
            self._lock.tryLock(0)

    def offer(self) -> None:
        """Offer what a crash left behind, in a banner that nothing else replaces."""
        if path := next(abandoned_copies(), None):

            def discard() -> None:
                path.unlink(missing_ok=True)
                self.offer()

            recover = partial(
                self._files.replace_with, partial(open_project, path), partial(self._adopt, path)
            )
            actions: dict[str, Callable[[], object]] = {"Recover": recover, "Discard": discard}
            self.banner.tell(
                "FCM Desktop closed unexpectedly, with unsaved work.", actions, "caution"
            )

    def _adopt(self, path: Path, project: Project) -> None:
        self._document.open_project(project, None)
        self._document.undo_stack.resetClean()
        self._hold()
        path.replace(self.path)

    def close(self) -> None:
        self._timer.stop()
        self.path.unlink(missing_ok=True)
        self._lock.unlock()
