import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from fcm_desktop.analysis import run
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.studies.catalog import FUZZINESS_STUDY, STABILITY_STUDY
from tests.helpers import IRIS, PENGUINS, WINE, read


def test_edits_refit_and_undo(user):
    user.desk.open_table(read(PENGUINS), Settings(method="fcm", count_rule="clearest"))
    user.settle()
    user.type(user.space.results.cards[1].name, "Gentoo")
    color = user.desk.scene.styles.colors[1]
    user.type(user.space.parameters.clusters.spin, 3)
    styles = user.desk.scene.styles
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
    assert user.desk.scene.styles.names[1] == "Gentoo"


def test_errors_show_a_banner_and_keep_the_result(user, tmp_path):
    user.open(IRIS)
    before = user.result
    user.type(user.space.parameters.clusters.spin, 400)
    assert "400 clusters" in user.banner
    assert (user.result, user.space.parameters.clusters.auto.isChecked()) == (before, True)
    (tmp_path / "bad.csv").write_bytes(b"%PDF-1.4")
    user.open(tmp_path / "bad.csv")
    assert ("does not read" in user.banner, user.result) == (True, before)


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
    assert (user.result.model.settings.noise_distance, user.desk.scene.styles.names[-1]) == (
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
    user.choose(user.dialog.text_as, "A scale")
    user.click(
        next(each for each in user.dialog.findChildren(QPushButton) if each.text() == "Move down")
    )
    user.click(user.dialog.confirm)
    assert user.result.features.preparation.inputs[-1].levels == ("M", "L", "S")


def test_names_survive_a_visit_to_fewer_clusters(user):
    user.open(PENGUINS)
    user.type(user.space.parameters.clusters.spin, 3)
    for card, name in zip(user.space.results.cards, "abc", strict=True):
        user.type(card.name, name)
    for count in (2, 3):
        user.type(user.space.parameters.clusters.spin, count)
    assert user.desk.scene.styles.names == list("abc")


def test_the_undo_key_works_from_a_field(user, qtbot):
    user.open(IRIS)
    spin = user.space.parameters.clusters.spin
    user.window.activateWindow()
    spin.setFocus()
    qtbot.waitUntil(spin.hasFocus)
    user.type(spin, 4)
    qtbot.keyClick(spin, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    user.settle()
    assert user.result.clusters == 3


def test_names_given_during_a_fit_or_a_load_are_not_lost(user, qtbot, hold):
    user.open(IRIS)
    entered, released = hold(run, "fit")
    user.space.parameters.clusters.spin.setValue(5)
    qtbot.waitUntil(entered.is_set)
    user.desk.rename(user.result, 0, "Kept")
    user.click(user.window.cancel_button)
    assert (user.desk.fitter.settled, user.desk.scene.styles.names[0]) == (True, "Kept")
    released.set()
    user.answers = ["Discard", None]
    user.window.open_paths([WINE])
    user.desk.rename(user.result, 1, "Also kept")
    user.settle()
    assert user.desk.scene.styles.names == ["Kept", "Also kept", "Cluster 3"]


def test_a_stability_check_counts_as_work_and_returns_with_its_settings(user):
    user.open(IRIS)
    user.desk.fitter.study(STABILITY_STUDY)
    user.desk.fitter.study(FUZZINESS_STUDY)
    user.settle()
    assert user.document.unsaved
    user.type(user.space.parameters.clusters.spin, 4)
    assert user.result.findings.stability is None
    user.command("undo")
    assert len(user.result.findings.stability.jaccard) == 3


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
        lambda: user.desk.fitter.settled and user.result.table.reading.found.sheet == "Two"
    )
    assert len(user.result.features.rows) == 150
