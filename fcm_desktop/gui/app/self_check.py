"""`fcm-desktop --self-check`: drive the real window through a sample and every export."""

import gzip
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from fcm_desktop.data.read.formats.registry import FORMATS
from fcm_desktop.data.read.reader import read_table
from fcm_desktop.data.shape.computing import Compute
from fcm_desktop.data.shape.grouping import Pivot
from fcm_desktop.data.shape.smoothing import Smooth
from fcm_desktop.data.shape.step import shaped
from fcm_desktop.data.source import Source
from fcm_desktop.export.export import ExportOptions
from fcm_desktop.export.pictures import ALL_PLOTS
from fcm_desktop.export.registry import EXPORTS
from fcm_desktop.gui.app.driving import discard_edits, isolate, settle
from fcm_desktop.gui.app.window import MainWindow
from fcm_desktop.gui.dialogs.help import Guide
from fcm_desktop.gui.views.scatter_tab import ScatterTab

# Penguins with 3 clusters, from R's e1071.
_REFERENCE_OBJECTIVE = 267.298


class CheckFailed(Exception):
    pass


def self_check(app: QApplication, folder: Path) -> int:
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    with tempfile.TemporaryDirectory() as preferences:
        isolate(app, preferences)
        window = MainWindow()
        window.desk.jobs.failed.connect(errors.append)
        window.show()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _drive(window, folder.absolute())
        except Exception as error:
            errors.append(error)
        discard_edits(window)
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
    _require(
        window.desk.result and window.desk.result.auto_changed_method, "ellipses for the penguins"
    )
    window.workspace.results.choices.plain.click()
    settle(window)
    window.workspace.parameters.clusters.spin.setValue(3)
    settle(window)
    result = window.desk.result
    _require(result and abs(result.objective - _REFERENCE_OBJECTIVE) < 1e-3, "the reference fit")
    _check_tabs(window, folder)
    _check_exports(window, folder)
    _check_project(window, folder / "project.fcm")
    _check_formats(folder / "formats")
    _check_steps(window)
    _require(Guide(window).contents.count(), "the guide")


def _check_steps(window: MainWindow) -> None:
    steps = [
        Compute("Half", 'year("2024-01-31") / [year] / 2'),
        Smooth(("body_mass_g",), ("bill_length_mm", "bill_depth_mm")),
        Pivot("species", "island", "body_mass_g"),
    ]
    _require(len(shaped(window.desk.project.source, steps)) == 3, "a row for each species")


def _check_tabs(window: MainWindow, folder: Path) -> None:
    for name, tab in (each for each in window.workspace.views.items() if each[1].has_content):
        window.workspace.tabs.setCurrentWidget(tab)
        settle(window)
        _require(window.grab().save(str(folder / f"window_{name}.png")), "a screenshot")
        if isinstance(tab, ScatterTab):
            shot = tab.view.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
            pixels = np.frombuffer(shot.constBits(), np.uint8).reshape(-1, 4)[:, :3]
            _require((np.ptp(pixels, axis=1) > 100).mean() > 0.005, f"colored points in {name}")


def _check_exports(window: MainWindow, folder: Path) -> None:
    window.exports.options = ExportOptions(core_rows=True, prepared=True, iterations=True)
    for export in EXPORTS:
        window.exports.write(export, folder / export.file_name)
        settle(window)
        written = [path.read_bytes() for path in export.files_in(folder)]
        _require(any(export.signature in each for each in written), f"a whole {export.key} export")
    for kind, signature in (("svg", b"<svg"), ("pdf", b"%PDF"), ("tiff", b"II*")):
        window.exports.options = ExportOptions(plots=kind)
        window.exports.write(ALL_PLOTS, folder / kind)
        settle(window)
        _require(signature in (folder / kind / f"scatter_3d.{kind}").read_bytes(), f"{kind} plots")
    for name in ("rows.csv", "results.xlsx"):
        _require(len(read_table(Source.file(folder / name))) == 344, f"every row in {name}")
    for name in ("scatter_2d.png", "animation.gif"):
        with Image.open(folder / name) as image:
            _require(np.ptp(np.asarray(image.convert("L"))) > 100, f"a picture in {name}")


def _check_project(window: MainWindow, path: Path) -> None:
    saved = window.desk.result
    window.desk.document.belong_to(path)
    window.saver.save()
    settle(window)
    window.files.open_path(path)
    settle(window)
    reopened = window.desk.result
    same = saved and reopened and np.array_equal(reopened.centers, saved.centers)
    _require(same and reopened is not saved, "the project to reopen")


def _check_formats(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    example = {"depth": [1.5, 2.25, 4.0], "mass": [70.5, 61.0, 88.25]}
    for kind in FORMATS:
        if kind.write_example:
            path = folder / f"example{kind.suffixes[0]}"
            kind.write_example(path, example)
            packed = path.with_name(f"{path.name}.gz")
            packed.write_bytes(gzip.compress(path.read_bytes()))
            for each in (path, packed):
                mass = list(read_table(Source.file(each)).columns.values())[-1].values
                _require(
                    mass is not None and mass.tolist() == example["mass"], f"to read {each.name}"
                )
