import os
import shutil
import sys

import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent

from fcm_desktop.analysis import run
from fcm_desktop.data.prepare.features import LeftOut
from fcm_desktop.gui.app.application import Application
from fcm_desktop.gui.app.driving import settle
from fcm_desktop.gui.app.window import MainWindow
from fcm_desktop.gui.dialogs.file_dialogs import confirm
from fcm_desktop.project.archive import open_project
from tests.helpers import FAULTS, IRIS, PENGUINS, WINE


def test_unsaved_work_is_guarded_and_reopens_without_its_source(user, qtbot, tmp_path):
    source = shutil.copy(PENGUINS, tmp_path / "birds.csv")
    user.open(source)
    user.type(user.space.results.cards[0].name, "Small")
    user.answers, user.paths = [None, "Save"], [tmp_path / "birds.fcm"]
    assert not user.window.close()
    user.space.parameters.clusters.spin.setValue(3)
    user.window.close()
    qtbot.waitUntil(lambda: not MainWindow.windows)
    source.unlink()
    user.new_window()
    user.click(user.window.start_screen.recent.itemAt(0).widget())
    assert (user.result.clusters, user.desk.scene.styles.names[0], user.document.unsaved) == (
        3,
        "Small",
        False,
    )


@pytest.mark.parametrize("clicked", ["Replace", "Cancel"])
def test_a_question_returns_the_button_clicked(app, clicked):
    QTimer.singleShot(
        0,
        lambda: next(
            each for each in app.activeModalWidget().buttons() if each.text() == clicked
        ).click(),
    )
    assert confirm(None, "Replace it?", "Replace") == (clicked == "Replace")


def test_work_is_recovered_after_a_crash(user, qtbot):
    user.open(IRIS)
    user.type(user.space.results.cards[0].name, "Setosa")
    copy = user.window.recovery.path
    qtbot.waitUntil(copy.exists, timeout=30_000)
    crashed = user.window
    user.new_window()
    user.window.recovery.offer()
    assert user.window.recovery.banner.isHidden()  # Its window is still alive.
    for name in ("left-behind.fcm", "another.fcm"):
        shutil.copy(copy, copy.with_name(name))
    crashed.close()
    assert not copy.exists()
    user.window.recovery.offer()
    user.open(WINE)
    user.click(user.window.recovery.banner.buttons.itemAt(0).widget())
    for window in MainWindow.windows:
        settle(window)
    desks = [window.desk for window in MainWindow.windows]
    shown = [(each.scene.styles.names[0], each.document.unsaved) for each in desks]
    assert shown == [("Cluster 1", False), ("Setosa", True), ("Setosa", True)]


def test_a_project_keeps_its_plot_and_can_locate_its_file(user, qtbot, tmp_path):
    user.open(IRIS)
    user.choose(user.space.views["2-D"].axes[0], "petal width")
    user.choose(user.space.views["2-D"].color, "species")
    user.command("save", tmp_path / "iris.fcm")
    user.open(WINE)
    user.open(tmp_path / "iris.fcm")
    assert [
        user.space.views["2-D"].axes[0].currentText(),
        user.space.views["2-D"].color.currentText(),
    ] == ["petal width (cm)", "species"]
    user.command("import_options", IRIS)
    qtbot.waitUntil(lambda: user.dialog.jobs.idle)
    assert len(user.dialog.table) == 150


def test_a_waiting_save_never_writes_another_table(user, qtbot, hold, tmp_path):
    user.open(IRIS)
    user.command("save", tmp_path / "iris.fcm")
    saved, (entered, released) = (tmp_path / "iris.fcm").read_bytes(), hold(run, "fit")
    user.space.parameters.clusters.spin.setValue(5)
    qtbot.waitUntil(entered.is_set)
    assert not user.window.menus.actions["report_pdf"].isEnabled()
    user.window.menus.actions["save"].trigger()
    user.window.open_paths([WINE])
    released.set()
    user.settle()
    assert (tmp_path / "iris.fcm").read_bytes() == saved


def test_a_name_that_is_still_being_typed_is_saved(user, qtbot, tmp_path):
    user.open(IRIS)
    name = user.space.results.cards[0].name
    user.window.activateWindow()
    name.setFocus()
    qtbot.waitUntil(name.hasFocus)
    name.selectAll()
    qtbot.keyClicks(name, "Setosa")
    user.command("save", tmp_path / "iris.fcm")
    assert open_project(tmp_path / "iris.fcm").styles.names[0] == "Setosa"


def test_rows_keep_their_exclusion_and_names_in_a_sorted_source(user, qtbot, tmp_path):
    user.open(FAULTS / "locate.csv")
    user.type(user.space.parameters.clusters.spin, 3)
    user.type(user.space.results.cards[2].name, "Gentoo")
    user.desk.select(user.result.table.columns["body_mass_g"].values > 5800)
    user.command("exclude")
    user.command("save", tmp_path / "a.fcm")
    user.open(tmp_path / "a.fcm")
    user.command("import_options", FAULTS / "locate_sorted.csv")
    qtbot.waitUntil(lambda: user.dialog.jobs.idle)
    user.click(user.dialog.confirm)
    frame, features = pd.read_csv(FAULTS / "locate_sorted.csv"), user.result.features
    assert_array_equal(features.left_out == LeftOut.EXCLUDED, frame.body_mass_g > 5800)
    named = user.result.cluster_rows(user.desk.scene.styles.names.index("Gentoo"))
    assert set(frame.species[named]) == {"Gentoo"}


@pytest.mark.parametrize(("answer", "kept"), [(None, 3), ("Save a copy…", 3), ("Replace it", 4)])
def test_one_project_in_two_windows(user, tmp_path, answer, kept):
    user.open(IRIS)
    user.command("save", tmp_path / "a.fcm")
    first = user.window
    user.new_window()
    user.open(tmp_path / "a.fcm")
    first.workspace.parameters.clusters.spin.setValue(3)
    first.saver.save()
    settle(first)
    user.type(user.space.parameters.clusters.spin, 4)
    user.answers = [answer]
    user.command("save", tmp_path / "b.fcm")
    assert open_project(tmp_path / "a.fcm").result.clusters == kept
    assert (tmp_path / "b.fcm").exists() == (answer == "Save a copy…")


def test_a_reopened_project_asks_before_replacing_its_source(user, tmp_path):
    source = shutil.copy(IRIS, tmp_path / "flowers.csv")
    user.open(source)
    user.command("save", tmp_path / "a.fcm")
    user.open(tmp_path / "a.fcm")
    user.click(user.space.results.cards[0].select)
    user.answers = [None]
    user.command("export_selection", source)
    assert ("source table" in user.questions[-1], source.read_bytes()) == (True, IRIS.read_bytes())


def test_files_sent_one_by_one_each_get_a_window(user, app):
    for path in (IRIS, WINE):
        assert Application.event(app, QFileOpenEvent(str(path)))
    for window in MainWindow.windows:
        settle(window)
    assert [len(window.desk.result.table) for window in MainWindow.windows] == [150, 178]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf_8_can_be_saved(user, tmp_path):
    source = shutil.copy(IRIS, tmp_path / os.fsdecode(b"gr\xf6\xdfe.csv"))
    user.window.open_paths([source])
    user.settle()
    user.command("save", tmp_path / "a.fcm")
    assert open_project(tmp_path / "a.fcm").project.source.source.name == "gr??e.csv"
