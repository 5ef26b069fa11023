import shutil

import pytest
from PySide6.QtCore import QTimer

from fcm_desktop.analysis import run
from fcm_desktop.gui.app.window import MainWindow
from fcm_desktop.gui.dialogs.file_dialogs import confirm
from fcm_desktop.project.archive import open_project
from tests.helpers import IRIS, PENGUINS, WINE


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
    shutil.copy(copy, copy.with_name("left-behind.fcm"))
    crashed.close()
    assert not copy.exists()
    user.window.recovery.offer()
    user.open(WINE)
    user.click(user.window.recovery.banner.buttons.itemAt(0).widget())
    assert (user.desk.scene.styles.names[0], user.document.unsaved) == ("Setosa", True)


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
