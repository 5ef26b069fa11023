"""The real window: opening, frames, freezes and memory."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from benchmarks.common import blobs, heading, line, ms, orders, seconds, shape, write_csv
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.studies.catalog import FUZZINESS_STUDY, STABILITY_STUDY
from fcm_desktop.base.parallel import serial_blas
from fcm_desktop.data.shape.grouping import Summarize
from fcm_desktop.data.shape.offers import customer_summaries
from fcm_desktop.export.registry import EXPORTS
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from fcm_desktop.export.tables.workbook import WORKBOOK_EXPORT
from fcm_desktop.gui.app.driving import discard_edits, isolate, settle, wait_until
from fcm_desktop.gui.app.window import MainWindow
from fcm_desktop.gui.views.chart_tabs import ChartTab
from fcm_desktop.gui.views.rows_tab import RowsTab
from fcm_desktop.gui.views.scatter_tab import ScatterTab
from fcm_desktop.gui.views.scatter_view import ScatterView

_BUNDLE = Path(__file__).parent.parent / "dist" / "fcm-desktop" / "fcm-desktop"


@contextmanager
def _window() -> Iterator[tuple[MainWindow, Path]]:
    with tempfile.TemporaryDirectory() as folder, serial_blas():
        isolate(QApplication(sys.argv[:1]), folder)
        window = MainWindow()
        window.resize(1480, 940)  # The plot is then about 900 x 700.
        window.desk.jobs.failed.connect(lambda error: (print(repr(error)), os._exit(1)))
        window.show()
        yield window, Path(folder)
        discard_edits(window)
        window.close()


def _open(window: MainWindow, path: Path) -> tuple[float, float]:
    """Seconds until the points are on screen, and until the result is."""
    desk, start, before = window.desk, time.perf_counter(), window.desk.document.history
    discard_edits(window)
    window.open_paths([path])
    wait_until(lambda: desk.document.history is not before and desk.scene)
    window.repaint()
    shown = time.perf_counter() - start
    wait_until(lambda: desk.fitter.settled)
    window.repaint()
    done = time.perf_counter() - start
    settle(window)
    return shown, done


def start(seed: int) -> None:
    heading("Start to first window", "Program", "Time")
    cached = {
        name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
    }

    def launch(command: list[str]) -> None:
        with subprocess.Popen(command, env=cached) as app:
            search = ["xdotool", "search", "--onlyvisible", "--pid", str(app.pid)]
            while subprocess.run(search, capture_output=True).returncode and app.poll() is None:
                time.sleep(0.02)
            app.kill()

    line("From source", ms(seconds(partial(launch, [sys.executable, "-m", "fcm_desktop"]))))
    if _BUNDLE.exists():
        line("The bundle", ms(seconds(partial(launch, [str(_BUNDLE)]))))


def opening(seed: int) -> None:
    heading("Opening a CSV, with automatic c and m", "Table", "Points on screen", "Result")
    with _window() as (window, folder):
        _open(window, write_csv(folder / "first.csv", blobs(100, 3, 2, seed)))
        for rows, gap in ((5000, 7), (5000, 3), (1_000_000, 7), (1_000_000, 3)):
            path = write_csv(folder / "table.csv", blobs(rows, 10, 5, seed, gap))
            line(
                f"{rows:,} x 10, {'separated' if gap > 4 else 'overlapping'}",
                *map(ms, _open(window, path)),
            )
        path.write_bytes(
            b"A title\n\n" + path.read_bytes().translate(bytes.maketrans(b",.", b";,"))
        )
        line("The same with a title and decimal commas", *map(ms, _open(window, path)))


def _plot(window: MainWindow, name: str) -> ScatterView:
    tab = window.workspace.views[name]
    assert isinstance(tab, ScatterTab)
    return tab.view


def _press(view: ScatterView, frame: int) -> None:
    key = Qt.Key.Key_Left if frame // 4 % 2 else Qt.Key.Key_Right
    view.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier))


def _play(window: MainWindow, frame: int) -> None:
    window.desk.playback.go_to(frame / 60 * window.desk.playback.last)


def frames(seed: int) -> None:
    heading(
        "A frame: median (slowest of 60)",
        "Table",
        "2-D playing",
        "2-D panning",
        "3-D playing",
        "3-D turning",
        "Every row, at rest",
    )
    with _window() as (window, folder):
        for rows in (2000, 20_000, 1_000_000):
            _open(window, write_csv(folder / "table.csv", blobs(rows, 10, 5, seed, gap=5)))
            cells = []
            for name in ("2-D", "3-D"):
                window.workspace.tabs.setCurrentWidget(window.workspace.views[name])
                settle(window)
                for change in (partial(_play, window), partial(_press, _plot(window, name))):
                    times = []
                    for frame in range(60):
                        begin = time.perf_counter()
                        change(frame)
                        QApplication.processEvents()
                        times.append(time.perf_counter() - begin)
                    cells.append(f"{ms(float(np.median(times)))} ({ms(max(times))})")
            begin = time.perf_counter()
            wait_until(lambda: _plot(window, "3-D").points.complete)
            line(f"{rows:,} x 10", *cells, f"after {ms(time.perf_counter() - begin)}")


def _watch(window: MainWindow, action: Callable[[], object]) -> tuple[float, float]:
    """How long an action's jobs take, and the longest stall while the plot keeps repainting."""
    loop, timer, beats = QEventLoop(), QTimer(interval=5), [time.perf_counter()]

    idle: list[bool] = []

    def beat() -> None:
        beats.append(time.perf_counter())
        if len(beats) % 4 == 0 and window.desk.scene:
            _press(_plot(window, "2-D"), len(beats) // 4)
        idle.append(window.desk.jobs.idle)
        if idle[-3:] == [True] * 3:  # Long enough for the last repaint to count.
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    action()
    loop.exec()
    return beats[-1] - beats[0], float(np.diff(beats).max())


def _features(window: MainWindow, folder: Path, path: Path) -> dict[str, Callable[[], object]]:
    space, exports, desk = window.workspace, window.exports, window.desk
    profiles, rows = space.views["Profile"], space.views["Rows"]
    assert isinstance(profiles, ChartTab) and isinstance(rows, RowsTab)

    def save() -> None:
        desk.document.path = folder / "project.fcm"
        window.saver.save()

    def show(tab: str) -> None:
        space.tabs.setCurrentWidget(space.views[tab])

    def show_profiles(page: str) -> None:
        show("Profile")
        profiles.buttons[page].click()

    return {
        "Open and fit": partial(window.open_paths, [path]),
        "Refit": partial(space.parameters.clusters.spin.setValue, 6),
        "Sweep fuzziness": partial(desk.fitter.study, FUZZINESS_STUDY),
        "Stability": partial(desk.fitter.study, STABILITY_STUDY),
        "Select a cluster": lambda: space.results.cards[0].select.click(),
        **{
            f"Export: {export.title}": partial(exports.write, export, folder / export.file_name)
            for export in EXPORTS
        },
        "Save the project": save,
        "Reopen it": partial(window.open_paths, [folder / "project.fcm"]),
        "Show 3-D": partial(show, "3-D"),
        "Show distributions": partial(show_profiles, "distributions"),
        "Show lines": partial(show_profiles, "profiles"),
        "Show silhouettes": partial(show, "Quality"),
        "Show the rows": partial(show, "Rows"),
        "Sort by membership": partial(
            rows.view.horizontalHeader().setSortIndicator, 1, Qt.SortOrder.DescendingOrder
        ),
        "Select all rows": rows.view.selectAll,
        "Find text": partial(rows.search.setText, "1.23"),
    }


def freezes(seed: int) -> None:
    heading(
        "Every feature at 1,000,000 x 10, with the plot moving", "Action", "Time", "Longest freeze"
    )
    with _window() as (window, folder):
        _open(window, write_csv(folder / "first.csv", blobs(100, 3, 2, seed)))
        path = write_csv(folder / "table.csv", blobs(1_000_000, 10, 5, seed, gap=5))
        actions = _features(window, folder, path)
        for name, action in actions.items():
            line(name, *map(ms, _watch(window, action)))
        heading("Cancel: until the worker has stopped", "Action", "Slowest of 5")
        window.workspace.tabs.setCurrentIndex(2)
        settle(window)
        actions["Refit"] = partial(window.workspace.parameters.clusters.spin.setValue, 30)
        for name in (
            "Refit",
            "Sweep fuzziness",
            f"Export: {TABLES_EXPORT.title}",
            f"Export: {WORKBOOK_EXPORT.title}",
            "Open and fit",
        ):
            waits = []
            for delay in (0.03, 0.1, 0.2, 0.35, 0.5):
                discard_edits(window)
                actions[name]()
                time.sleep(delay)
                job, begin = window.desk.jobs.foremost, time.perf_counter()
                window.desk.jobs.cancel()
                if job:
                    job.wait()
                waits.append(time.perf_counter() - begin)
                settle(window)
            line(name, ms(max(waits)))


def shaping(seed: int) -> None:
    heading("5 million orders into 200,000 customers", "Action", "Time", "Longest freeze")
    with _window() as (window, _):
        window.desk.open_table(orders(5_000_000, seed), Settings())
        settle(window)
        project = window.desk.project
        step = Summarize(("Customer ID",), customer_summaries(project.table, "Customer ID"))
        line("The step alone", ms(seconds(partial(step.apply, orders(5_000_000, seed + 1)), 1)), "")
        line(
            "The step and the fit",
            *map(ms, _watch(window, window.workspace.columns.steps.accept.click)),
        )


@contextmanager
def _peak_memory() -> Iterator[list[int]]:
    samples, stop = [0], threading.Event()

    def sample() -> None:
        while not stop.wait(0.02):
            samples.append(psutil.Process().memory_info().rss)

    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        stop.set()


def extremes(seed: int) -> None:
    heading(
        "From open to export, then every tab",
        "Table",
        "Open to export",
        "Peak memory",
        "Longest freeze in the tabs",
    )
    with _window() as (window, folder):
        for rows, columns, clusters in (
            (2000, 5000, 4),
            (100_000, 10, 100),
            (10**6, 10, 5),
            (10**7, 10, 5),
        ):
            matrix = blobs(rows, columns, clusters, seed, gap=8 if columns < 100 else 40)
            path, name = write_csv(folder / "table.csv", matrix), f"{shape(matrix)}, c = {clusters}"
            del matrix
            with _peak_memory() as samples:
                begin = time.perf_counter()
                _open(window, path)
                if clusters == 100:
                    _watch(
                        window,
                        partial(window.workspace.parameters.clusters.spin.setValue, clusters),
                    )
                window.exports.write(TABLES_EXPORT, folder / "tables")
                settle(window)
                took, tabs = time.perf_counter() - begin, window.workspace.tabs
                stalls = [
                    _watch(window, partial(tabs.setCurrentIndex, index))[1]
                    for index in (*range(1, 7), 0)
                ]
            line(name, f"{took:.1f} s", f"{max(samples) / 1e9:.1f} GB", ms(max(stalls)))


def memory(seed: int) -> None:
    heading("Memory over 50 opens and 200 refits of 50,000 x 10", "After", "Resident memory")
    with _window() as (window, folder):
        path = write_csv(folder / "table.csv", blobs(50_000, 10, 5, seed))
        for opened in range(1, 51):
            _open(window, path)
            for clusters in (2, 3, 4, 6):
                window.workspace.parameters.clusters.spin.setValue(clusters)
                window.workspace.tabs.setCurrentIndex((opened + clusters) % 7)
                settle(window)
            if opened % 10 == 0:
                line(
                    f"{opened} opens, {4 * opened} refits",
                    f"{psutil.Process().memory_info().rss / 1e6:,.0f} MB",
                )
