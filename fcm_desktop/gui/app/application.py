"""Process-wide set-up: identity, logging, garbage collection and threads."""

import gc
import logging
import logging.handlers
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import TracebackType

import numpy as np
from PySide6.QtCore import QEvent, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from fcm_desktop import __version__
from fcm_desktop.base.files import resource
from fcm_desktop.gui.app.window import MainWindow
from fcm_desktop.gui.dialogs.help import log_path, show_unexpected
from fcm_desktop.gui.widgets.appearance import appearance


class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        # macOS sends files that are double-clicked, or dropped on the icon, this way.
        if isinstance(event, QFileOpenEvent) and MainWindow.windows:
            window = MainWindow.windows[-1]
            (window if window.is_free else window.open_another()).open_paths([Path(event.file())])
            return True
        return super().event(event)


def start_application() -> Application:
    """Without a display Qt aborts; this says why and exits instead."""

    def on_message(kind: QtMsgType, _: object, text: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            print(text, file=sys.stderr)
            return
        print(
            "error: No window can be opened, because there is no display or Qt cannot use it. "
            "Start FCM Desktop on a desktop, or use fcm-batch.",
            file=sys.stderr,
            flush=True,
        )
        os._exit(2)

    qInstallMessageHandler(on_message)
    app = Application(sys.argv[:1])
    qInstallMessageHandler(None)
    return app


def configure(app: QApplication) -> None:
    app.setOrganizationName("fcm-desktop")
    app.setApplicationName("fcm-desktop")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("fcm-desktop")
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
    appearance()
    # A worker in a Python loop would otherwise hold the window up for 5 ms at every NumPy call.
    # Windows rounds the wait down to whole milliseconds, and would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)
    # Once a block this large has been freed, glibc keeps each frame's arrays for the next frame
    # rather than returning them to the system, which saves up to a third of a frame.
    np.empty(30 * 2**20, np.uint8)
    # The automatic collector may run on a worker, and destroy a widget there.
    gc.disable()
    gc.freeze()
    timer = QTimer(app, interval=1000)
    timer.timeout.connect(_collect_garbage)
    timer.start()


def _collect_garbage() -> None:
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old >= 3 else 1 if middle >= 3 else 0)


def report_unexpected_errors() -> None:
    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        show_unexpected(QApplication.activeWindow() or next(iter(MainWindow.windows), None), error)

    with suppress(OSError):  # A read-only home folder is no reason not to run.
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            log_path(), maxBytes=10**6, backupCount=1, encoding="utf-8"
        )
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")
    sys.excepthook = report
