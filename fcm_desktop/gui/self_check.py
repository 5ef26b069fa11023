"""`fcm-desktop --self-check`: drive the real window through a sample and every export."""

import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from fcm_desktop.data.reader import read_table
from fcm_desktop.export.csv_files import COMMAS
from fcm_desktop.gui.application import configure
from fcm_desktop.gui.help import Guide
from fcm_desktop.gui.window import MainWindow
from fcm_desktop.read_options import Source

_PATIENCE_SECONDS = 120
# Penguins with 3 clusters, from R's e1071.
_REFERENCE_OBJECTIVE = 267.298


class CheckFailed(Exception):
    pass


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents) or not condition():
        if time.monotonic() > deadline:
            raise CheckFailed("The window did not finish in time.")
        time.sleep(0.002)


def settle(window: MainWindow) -> None:
    """Wait for the jobs, and skip to the end of the animation."""
    wait_until(lambda: window.document.jobs.idle)
    if window.document.result:
        window.workspace.timeline.go_to(len(window.document.result.history))
        wait_until(lambda: window.document.jobs.idle)


def isolate(app: QApplication, folder: str) -> None:
    """Configure the app without reading or changing the user's own preferences."""
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    configure(app)


def self_check(app: QApplication, folder: Path) -> int:
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    with tempfile.TemporaryDirectory() as preferences:
        isolate(app, preferences)
        window = MainWindow()
        window.document.jobs.failed.connect(errors.append)
        window.show()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _drive(window, folder.absolute())
        except Exception as error:
            errors.append(error)
        window.document.undo_stack.setClean()
        window.close()
    for each in errors:
        traceback.print_exception(each)
    print(f"Self-check {'failed' if errors else 'passed'} on {app.platformName()}.")
    return int(bool(errors))


def _require(condition: object, what: str) -> None:
    if not condition:
        raise CheckFailed(f"Expected {what}.")


def _drive(window: MainWindow, folder: Path) -> None:
    window.start_screen.samples["penguins"].click()
    settle(window)
    workspace, exports, document = window.workspace, window.exports, window.document
    workspace.parameters.clusters.spin.setValue(3)
    settle(window)
    _require(
        document.result and abs(document.result.objective - _REFERENCE_OBJECTIVE) < 1e-3,
        "the reference fit",
    )
    for index in range(workspace.tabs.count()):
        workspace.tabs.setCurrentIndex(index)
        settle(window)
        _require(
            window.grab().save(str(folder / f"window_{workspace.tabs.tabText(index)}.png")),
            "a screenshot",
        )
        if workspace.tab in (workspace.flat, workspace.solid):
            shot = workspace.tab.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
            pixels = np.frombuffer(shot.constBits(), np.uint8).reshape(-1, 4)[:, :3]
            _require((np.ptp(pixels, axis=1) > 100).mean() > 0.005, "colored points in the view")
    exports.write_tables(folder, COMMAS, core_rows=True)
    exports.workbook(folder / "results.xlsx")
    exports.animation(folder / "animation.gif")
    for kind in ("png", "svg", "pdf"):
        exports.write_all_plots(folder / kind, kind)
    for kind in ("html", "pdf"):
        exports.report(kind, folder / f"report.{kind}")
    settle(window)
    document.project_path = folder / "project.fcm"
    window.files.save()
    settle(window)
    for name in ("rows.csv", "results.xlsx"):
        _require(len(read_table(Source.file(folder / name))) == 344, f"every row in {name}")
    for name, mark in {
        "report.pdf": b"%PDF",
        "report.html": b"image/png",
        "svg/scatter_3d.svg": b"<svg",
        "pdf/scatter_2d.pdf": b"%PDF",
    }.items():
        _require(mark in (folder / name).read_bytes(), f"{name} to be whole")
    for name in ("png/scatter_2d.png", "animation.gif"):
        with Image.open(folder / name) as image:
            _require(np.ptp(np.asarray(image.convert("L"))) > 100, f"a picture in {name}")
    saved = document.result
    window.files.open_path(folder / "project.fcm")
    settle(window)
    reopened = document.result
    _require(
        saved
        and reopened
        and reopened is not saved
        and np.array_equal(reopened.centers, saved.centers),
        "the project to reopen",
    )
    _require(Guide(window).contents.count(), "the guide")
