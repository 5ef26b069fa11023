import os
import shutil
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QPushButton,
    QScrollBar,
)

from fcm_desktop import progress
from fcm_desktop.analysis import run, studies
from fcm_desktop.export import csv_files
from fcm_desktop.gui.file_dialogs import confirm
from fcm_desktop.gui.help import Guide
from fcm_desktop.gui.window import MainWindow
from fcm_desktop.gui.workspace import TAB_NAMES
from fcm_desktop.project import open_project
from tests.helpers import IRIS, PENGUINS, WINE, WORKED_CENTERS, WORKED_MEMBERSHIPS


@pytest.fixture
def hold(monkeypatch):
    """Make a function wait, cancellably, until the returned event is set."""

    def patch(module, name):
        real, entered, released = getattr(module, name), threading.Event(), threading.Event()

        def held(*arguments, **options):
            entered.set()
            while not released.wait(0.005):
                progress.current().check()
            return real(*arguments, **options)

        monkeypatch.setattr(module, name, held)
        return entered, released

    return patch


def test_a_dropped_file_is_clustered_and_every_iteration_is_shown(user, qtbot):
    mime, shown = QMimeData(), set()
    mime.setUrls([QUrl.fromLocalFile(PENGUINS)])
    user.document.position_changed.connect(lambda: shown.add(int(user.document.position)))
    user.window.dropEvent(
        QDropEvent(
            QPoint(),
            Qt.DropAction.CopyAction,
            mime,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    qtbot.waitUntil(
        lambda: user.result is not None and not user.space.timeline.playing, timeout=60_000
    )
    assert shown == set(range(len(user.result.history)))
    assert user.space.results.headline.text() == "2 clusters"


def test_stepping_through_the_worked_example(user, qtbot):
    user.click(user.window.start_screen.samples["worked"])
    timeline = user.space.timeline
    qtbot.keyClick(timeline.slider, Qt.Key.Key_Home)
    for step, centers in enumerate(WORKED_CENTERS):
        user.space.tabs.setCurrentWidget(user.space.flat)
        assert_allclose(user.space.flat.view.scatter.centers.T, centers, atol=1e-8)
        assert timeline.readout.text().startswith(f"Iteration {step + 1} of 3")
        user.space.tabs.setCurrentWidget(user.space.rows)
        assert float(user.cells("In Cluster 1")[0]) == pytest.approx(
            WORKED_MEMBERSHIPS[step], abs=1e-4
        )
        assert float(user.cells("Distance to Cluster 2")[0]) == pytest.approx(
            np.hypot(*np.subtract(centers[1], (-1, 3))), abs=1e-4
        )
        timeline.forward.click()
    timeline.back.click()
    assert "1.319" in timeline.readout.text()


def test_edits_refit_and_undo(user):
    user.open(PENGUINS)
    user.type(user.space.results.cards[1].name, "Gentoo")
    color = user.document.scene.styles.colors[1]
    user.type(user.space.parameters.clusters.spin, 3)
    styles = user.document.scene.styles
    assert (styles.names[2], styles.colors[2], user.result.sizes[2]) == ("Gentoo", color, 123)
    crisp = user.result.placed.margin.mean()
    user.type(user.space.parameters.fuzziness.spin, 3)
    assert user.result.placed.margin.mean() < crisp
    user.tick("body_mass_g")
    assert user.result.centers.shape == (3, 3)
    for _ in range(3):
        user.command("undo")
    assert (user.result.centers.shape, user.space.results.cards[1].name.text()) == (
        (2, 4),
        "Gentoo",
    )
    user.command("undo")
    assert (user.space.results.cards[1].name.text(), user.document.unsaved) == ("Cluster 2", False)
    user.command("redo")
    assert user.document.scene.styles.names[1] == "Gentoo"


def test_errors_show_a_banner_and_keep_the_result(user, tmp_path):
    user.open(IRIS)
    before = user.result
    user.type(user.space.parameters.clusters.spin, 400)
    assert "400 clusters" in user.banner
    assert (user.result, user.space.parameters.clusters.auto.isChecked()) == (before, True)
    (tmp_path / "bad.csv").write_bytes(b"%PDF-1.4")
    user.open(tmp_path / "bad.csv")
    assert ("not a table" in user.banner, user.result) == (True, before)


def test_cancel_returns_to_the_last_result(user, qtbot, hold):
    user.open(IRIS)
    before, (entered, _) = user.result, hold(run, "fit")
    user.space.parameters.clusters.spin.setValue(5)
    qtbot.waitUntil(entered.is_set)
    user.click(user.window.cancel_button)
    assert (user.result, user.document.settled, user.space.parameters.clusters.spin.value()) == (
        before,
        True,
        2,
    )


def test_points_show_before_the_clusters_and_a_cancelled_first_fit_can_be_rerun(user, qtbot, hold):
    _, released = hold(run, "fit")
    user.window.open_paths([IRIS])
    qtbot.waitUntil(lambda: user.document.scene is not None)
    assert (user.result, user.space.flat.view.scatter is not None) == (None, True)
    user.click(user.window.cancel_button)
    for name in TAB_NAMES:
        user.tab(name)
    released.set()
    user.click(user.space.results.fit_again)
    assert user.document.settled


def test_closing_stops_a_fit_but_lets_an_export_finish(user, qtbot, hold, tmp_path):
    user.open(IRIS)
    (fitting, _), (writing, released) = hold(run, "fit"), hold(csv_files, "_lines")
    user.window.exports.write_tables(tmp_path, csv_files.COMMAS, False)
    user.space.parameters.clusters.spin.setValue(5)
    qtbot.waitUntil(lambda: fitting.is_set() and writing.is_set())
    assert not user.window.close()
    released.set()
    qtbot.waitUntil(lambda: not MainWindow.windows)
    assert len(pd.read_csv(tmp_path / "rows.csv")) == 150


def test_a_cancelled_export_leaves_no_file(user, qtbot, hold, tmp_path):
    user.open(IRIS)
    writing, _ = hold(csv_files, "_lines")
    user.window.exports.write_tables(tmp_path / "out", csv_files.COMMAS, False)
    qtbot.waitUntil(writing.is_set)
    user.click(user.window.cancel_button)
    assert not list((tmp_path / "out").iterdir())


def test_a_forced_collapse_has_a_one_click_remedy(user):
    user.open(WINE)
    user.type(user.space.parameters.fuzziness.spin, 6)
    user.click(
        next(
            each
            for each in user.space.results.findChildren(QPushButton)
            if each.isVisible() and "fuzziness" in each.text()
        )
    )
    assert user.result.fuzziness <= 2
    assert "collapsed" not in [each.code for each in user.result.warnings]


def test_a_setting_without_meaning_is_disabled_with_the_reason(user):
    user.open(IRIS)
    user.set("distance", "Resist")
    user.set("method", "Set outliers")
    distance = user.space.parameters.editors["distance"]
    assert (distance.control.isEnabled(), user.result.settings.distance) == (False, "euclidean")
    assert "Only plain" in distance.toolTip()
    user.type(user.space.parameters.editors["noise_distance"].control, "1,5")
    assert (user.result.model.settings.noise_distance, user.document.scene.styles.names[-1]) == (
        1.5,
        "Noise",
    )


def test_pasted_cells_import_options_and_roles(user, qtbot):
    QApplication.clipboard().setText(
        "a\tb\tsize\n1,234\t5\tS\n2,500\t7\tL\n9,100\t99\tM\n8,000\t6\tL\n"
    )
    user.command("paste")
    assert user.result.table.columns["a"].values[0] == 1234
    user.command("import_options")
    user.choose(user.dialog.editors["decimal"].control, "Comma")
    qtbot.keyClicks(user.dialog.codes, "99")
    qtbot.waitUntil(lambda: user.dialog.jobs.idle)
    assert [user.dialog.preview.item(*cell).text() for cell in ((0, 0), (2, 1))] == ["1.234", "–"]
    user.click(user.dialog.confirm)
    assert user.result.table.columns["a"].values[0] == 1.234
    user.space.columns.list.activated.emit(user.column_index("size"))
    user.choose(user.dialog.role, "Feature")
    user.choose(user.dialog.ordered, "A scale")
    user.click(
        next(each for each in user.dialog.findChildren(QPushButton) if each.text() == "Move down")
    )
    user.click(user.dialog.confirm)
    assert user.result.features.preparation.inputs[-1].levels == ("M", "L", "S")


def test_plot_exports(user, tmp_path):
    user.open(PENGUINS)
    user.command("plot")
    user.dialog.pixels[0].setValue(1000)
    user.click(user.dialog.confirm, tmp_path / "plot")
    with Image.open(tmp_path / "plot.png") as image:
        assert image.size == (1000, 1200)
    user.command("copy_plot")
    assert QApplication.clipboard().image().width() == 1800


def test_an_export_never_replaces_the_input(user, tmp_path):
    user.open(shutil.copy(IRIS, tmp_path))
    user.click(user.space.results.cards[0].select)
    user.command("export_selection", tmp_path / "iris.csv")
    assert "overwrite the input" in user.banner
    assert (tmp_path / "iris.csv").read_bytes() == IRIS.read_bytes()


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
    assert (user.result.clusters, user.document.scene.styles.names[0], user.document.unsaved) == (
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
    assert (user.document.scene.styles.names[0], user.document.unsaved) == ("Setosa", True)


def test_layout_and_theme_are_remembered(user):
    user.open(IRIS)
    usual = user.space.left.sizes()
    user.space.left.setSizes([usual[0] - 150, usual[1] + 150])
    user.command("dark")
    assert user.space.flat.view.grab().toImage().pixelColor(2, 2).lightness() < 60
    user.command("system")
    user.window.close()
    user.new_window()
    user.open(IRIS)
    assert user.space.left.sizes()[0] < usual[0] - 100
    user.command("reset_layout")
    assert user.space.left.sizes()[0] > usual[0] - 20


def test_controls_have_names_labels_are_plain_and_it_fits_a_small_screen(user):
    user.open(PENGUINS)
    user.space.parameters.advanced_toggle.click()
    for name in TAB_NAMES:
        user.tab(name)
    for kind in (QAbstractButton, QComboBox, QAbstractSlider, QAbstractItemView):
        for each in user.window.centralWidget().findChildren(kind):
            if (
                each.isVisible()
                and not isinstance(each, QScrollBar | QHeaderView)
                and each.focusPolicy() != Qt.FocusPolicy.NoFocus
            ):
                assert each.accessibleName() or each.text()
    assert {each.textFormat() for each in user.space.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    least = user.window.minimumSizeHint()
    assert least.width() <= 1280 and least.height() <= 660


def test_the_guide_opens(user):
    user.command("guide")
    guide = user.window.findChild(Guide)
    guide.contents.setCurrentRow(3)
    assert guide.contents.currentItem().text() == "Choosing the number of clusters"
    assert guide.text.verticalScrollBar().value() > 0


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_self_check_in_a_real_x_window(tmp_path):
    command = ["xvfb-run", "-a", sys.executable, "-m", "fcm_desktop", "--self-check", tmp_path]
    ran = subprocess.run(
        command, env=os.environ | {"QT_QPA_PLATFORM": "xcb"}, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout.strip()) == (0, "Self-check passed on xcb."), ran.stderr


def test_names_survive_a_visit_to_fewer_clusters(user):
    user.open(PENGUINS)
    user.type(user.space.parameters.clusters.spin, 3)
    for card, name in zip(user.space.results.cards, "abc", strict=True):
        user.type(card.name, name)
    for count in (2, 3):
        user.type(user.space.parameters.clusters.spin, count)
    assert user.document.scene.styles.names == list("abc")


def test_the_undo_key_works_from_a_field(user, qtbot):
    user.open(IRIS)
    spin = user.space.parameters.clusters.spin
    user.window.activateWindow()
    spin.setFocus()
    qtbot.waitUntil(spin.hasFocus)
    user.type(spin, 4)
    qtbot.keyClick(spin, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    user.settle()
    assert user.result.clusters == 2


def test_a_project_keeps_its_plot_and_can_locate_its_file(user, qtbot, tmp_path):
    user.open(IRIS)
    user.choose(user.space.flat.axes[0], "petal width")
    user.choose(user.space.flat.color, "species")
    user.command("save", tmp_path / "iris.fcm")
    user.open(WINE)
    user.open(tmp_path / "iris.fcm")
    assert [user.space.flat.axes[0].currentText(), user.space.flat.color.currentText()] == [
        "petal width (cm)",
        "species",
    ]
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


def test_names_given_during_a_fit_or_a_load_are_not_lost(user, qtbot, hold):
    user.open(IRIS)
    entered, released = hold(run, "fit")
    user.space.parameters.clusters.spin.setValue(5)
    qtbot.waitUntil(entered.is_set)
    user.document.restyle_cluster(0, "Kept")
    user.click(user.window.cancel_button)
    assert (user.document.settled, user.document.scene.styles.names[0]) == (True, "Kept")
    released.set()
    user.answers = ["Discard", None]
    user.window.open_paths([WINE])
    user.document.restyle_cluster(1, "Also kept")
    user.settle()
    assert user.document.scene.styles.names == ["Kept", "Also kept"]


def test_a_stability_check_counts_as_work_and_returns_with_its_settings(user):
    user.open(IRIS)
    user.document.study(studies.study_stability)
    user.document.study(studies.study_fuzziness)
    user.settle()
    assert user.document.unsaved
    user.type(user.space.parameters.clusters.spin, 4)
    assert user.result.findings.stability is None
    user.command("undo")
    assert len(user.result.findings.stability.jaccard) == 2


def test_exclusions_stay_with_their_sheet(user, qtbot, tmp_path):
    with pd.ExcelWriter(tmp_path / "two.xlsx", engine="openpyxl") as book:
        for name in ("One", "Two"):
            pd.read_csv(IRIS).to_excel(book, sheet_name=name, index=False)
    user.open(tmp_path / "two.xlsx")
    user.click(user.space.results.cards[0].select)
    user.command("exclude")
    user.command("import_options")
    dialog = user.dialog
    dialog.sheet.setCurrentIndex(1)
    dialog.confirm.click()
    qtbot.waitUntil(
        lambda: user.document.settled and user.result.table.reading.found.sheet == "Two"
    )
    assert len(user.result.features.rows) == 150
