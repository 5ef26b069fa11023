"""The main window, which ties a document to its views and commands."""

from functools import cached_property
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QProgressBar, QStackedWidget

from fcm_desktop.errors import UserError
from fcm_desktop.gui.appearance import appearance
from fcm_desktop.gui.banner import Banner
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.export_commands import ExportCommands
from fcm_desktop.gui.file_commands import FileCommands
from fcm_desktop.gui.help import show_unexpected
from fcm_desktop.gui.menus import Menus
from fcm_desktop.gui.recovery import Recovery
from fcm_desktop.gui.start_screen import StartScreen
from fcm_desktop.gui.widgets import button, column, frame, label, row, scrolling
from fcm_desktop.gui.workspace import Workspace

_DEFAULT_SIZE = (1280, 800)


class MainWindow(QMainWindow):
    windows: ClassVar[list["MainWindow"]] = []

    def __init__(self) -> None:
        super().__init__()
        self.windows.append(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.setMinimumSize(1100, 600)
        self._closing = False  # The user has agreed; only unfinished writing can still delay it.
        self.document, self.banner = Document(self), Banner()
        self.files = FileCommands(self, self.document, self.banner)
        self.exports = ExportCommands(self, self.document, self.banner, lambda: self.workspace)
        self.recovery = Recovery(self.document, self.files)
        self.menus = Menus(self)
        self.start_screen = StartScreen(
            self.files.browse, self.files.open_path, self.files.open_sample
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(scrolling(self.start_screen))
        self.setCentralWidget(
            frame(column(self.recovery.banner, self.banner, self._pages, spacing=0))
        )
        self.stage, self.progress = label(kind="muted"), QProgressBar(textVisible=False)
        self.progress.setFixedWidth(160)
        self.progress.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self.document.jobs.cancel, "link")
        self._busy = frame(row(8, self.stage, self.progress, self.cancel_button, spacing=10))
        self.statusBar().addWidget(self._busy)
        self.statusBar().setMinimumHeight(26)
        document = self.document
        document.opened.connect(self._show_workspace)
        document.fitted.connect(self._hide_outdated_error)
        document.jobs.failed.connect(self._show_error)
        document.jobs.changed.connect(self._show_progress)
        for signal in (
            document.state_changed,
            document.scene_changed,
            document.undo_stack.indexChanged,
            document.undo_stack.cleanChanged,
            appearance().changed,
        ):
            signal.connect(self._refresh)
        self.reset_layout()
        self.restoreGeometry(_stored("geometry"))
        self._show_progress()
        self._refresh()

    @cached_property
    def workspace(self) -> Workspace:
        """Built on first use, to show the start screen sooner."""
        workspace = Workspace(self.document, self.menus.actions)
        self._pages.addWidget(workspace)
        workspace.restoreState(_stored("columns"))
        workspace.left.restoreState(_stored("left"))
        return workspace

    def open_another(self) -> "MainWindow":
        window = MainWindow()
        window.move(self.x() + 32, self.y() + 32)
        window.show()
        return window

    def open_paths(self, paths: list[Path]) -> None:
        """The first here, and each further one in a window of its own."""
        for index, path in enumerate(paths):
            (self.open_another() if index else self).files.open_path(path)

    def reset_layout(self) -> None:
        screen = self.screen().availableGeometry()
        self.resize(min(_DEFAULT_SIZE[0], screen.width()), min(_DEFAULT_SIZE[1], screen.height()))
        if screen.height() < _DEFAULT_SIZE[1] + 40:  # No room for a title bar as well.
            self.setWindowState(Qt.WindowState.WindowMaximized)
        if self.document.state:
            self.workspace.reset_layout()

    def _show_workspace(self) -> None:
        self.banner.hide()
        self._pages.setCurrentWidget(self.workspace)

    def _refresh(self) -> None:
        state, path = self.document.state, self.document.project_path
        name = path.name if path else state.table.source.name if state else ""
        self.setWindowTitle(f"{name}[*] – FCM Desktop" if name else "FCM Desktop[*]")
        self.setWindowModified(self.document.unsaved)
        self.menus.refresh()

    def _show_progress(self) -> None:
        job = self.document.jobs.foremost
        self._busy.setVisible(job is not None)
        self.menus.actions["cancel"].setEnabled(job is not None)
        if job:
            fraction = job.monitor.fraction
            self.stage.setText(f"{job.monitor.stage or 'Working'}…")
            self.progress.setMaximum(0 if fraction is None else 100)
            self.progress.setValue(round(100 * (fraction or 0)))
        if self._closing and not self.document.jobs.writing and not self.files.save_pending:
            self.close()

    def _show_error(self, error: Exception) -> None:
        self._closing = False
        source, self.files.unreadable = self.files.unreadable, None
        if not isinstance(error, UserError):
            show_unexpected(self, error)
        elif source:
            self.banner.tell(
                str(error),
                {"Import options…": lambda: self.files.import_options(source)},
                "caution",
            )
        else:
            self.banner.tell(str(error), kind="caution")

    def _hide_outdated_error(self) -> None:
        if not self.banner.buttons.count():
            self.banner.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_paths(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def close_all(self) -> None:
        for window in list(self.windows):
            window.close()

    def _agree_to_close(self) -> None:
        self._closing = True

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing:
            self.files.after_saving(self._agree_to_close)
        if not self._closing or self.document.jobs.writing or self.files.save_pending:
            if self._closing:
                self.banner.tell("The window will close as soon as its files are written.")
            event.ignore()
            return
        self._closing = False
        QSettings().setValue("geometry", self.saveGeometry())
        if self.document.state:
            QSettings().setValue("columns", self.workspace.saveState())
            QSettings().setValue("left", self.workspace.left.saveState())
        self.hide()
        self.document.undo_stack.blockSignals(True)
        self.document.jobs.shut_down()
        self.recovery.close()
        self.windows.remove(self)


def _stored(key: str) -> QByteArray:
    value = QSettings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()
