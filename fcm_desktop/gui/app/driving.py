"""Work the real window from a script: the self-check, tests, benchmarks and screenshots."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

from fcm_desktop.gui.app.application import configure
from fcm_desktop.gui.app.window import MainWindow

_PATIENCE_SECONDS = 120


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents) or not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not finish in time.")
        time.sleep(0.002)


def settle(window: MainWindow) -> None:
    """Wait for the jobs, and skip to the end of the animation."""
    wait_until(lambda: window.desk.jobs.idle)
    window.desk.playback.finish()
    wait_until(lambda: window.desk.jobs.idle)


def discard_edits(window: MainWindow) -> None:
    """So that the window asks nothing before it closes or opens another table."""
    if window.desk.document.is_open:
        window.desk.document.mark_saved(window.desk.project)


def isolate(app: QApplication, folder: str) -> None:
    """Configure the app without reading or changing the user's own preferences."""
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    configure(app)
