"""The profile, cards, finding rows, and watching a random start."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests import generated
from tests.helpers import PENGUINS, WINE, shared


@pytest.mark.parametrize("public", [False, True])
def test_the_cluster_that_churns_is_shown_unasked(user, public):
    frame = (
        pd.read_csv(shared("data", "wild", "012_telco-customer-churn-by-IBM.csv"))
        if public
        else generated.subscribers()
    )
    user.open_frame(frame)
    churn = (frame.Churn == "Yes").groupby(user.result.placed.labels).mean()
    assert f"{churn.max():.0%} in Cluster {churn.argmax() + 1}" in user.space.results.finding.text()
    model = user.tab("Profile").model
    assert model.headerData(2, Qt.Orientation.Vertical) == "Churn: Yes"
    assert [model.index(2, 1 + n).data() for n in churn.index] == [f"{each:.0%}" for each in churn]
    assert user.tab("Compare").column.currentText() == "Churn"


def test_the_profile_shows_medians_and_shares_of_totals(user):
    frame = generated.subscribers()
    user.open_frame(frame)
    tab, groups = user.tab("Profile"), frame.Revenue.groupby(user.result.placed.labels)

    def revenue():
        line = next(
            n
            for n in range(tab.model.rowCount())
            if tab.model.headerData(n, Qt.Orientation.Vertical) == "Revenue"
        )
        return [tab.model.index(line, n).data() for n in range(1, tab.model.columnCount())]

    user.choose(tab.statistic, "Medians")
    assert revenue() == [f"{each:.0f}" for each in groups.median()]
    user.choose(tab.statistic, "Shares")
    assert revenue() == [f"{each / frame.Revenue.sum():.0%}" for each in groups.sum()]


def test_a_suggested_name_is_taken_with_a_click(user):
    user.open(PENGUINS)
    card = user.space.results.cards[2]
    user.click(card.suggestion)
    assert ("flipper" in user.desk.scene.styles.names[2], card.suggestion.isVisible()) == (
        True,
        False,
    )


def test_the_threshold_governs_the_core_lists_which_are_sorted(user, tmp_path):
    user.open_frame(generated.expression()[0])
    user.set("scale", "Compare shapes")
    tab = user.tab("Profile")
    user.click(tab.buttons["profiles"])
    tab.threshold.setValue(0.8)
    user.settle()
    shares = pd.Series(user.result.placed.memberships[:, 0], generated.expression()[0].gene)
    expected = shares[shares > 0.8].sort_values(ascending=False).index.tolist()
    user.choose(user.tab("Rows").filter, "Core of Cluster 1 (above 0.8)")
    assert user.cells("gene") == expected
    user.command("tables")
    user.dialog.editors["core_rows"].control.click()
    user.click(user.dialog.confirm, tmp_path)
    assert pd.read_csv(tmp_path / "table tables" / "core_1.csv").gene.tolist() == expected


def test_find_takes_a_pasted_list(user):
    user.open_frame(generated.expression()[0])
    tab = user.tab("Rows")
    QApplication.clipboard().setText("g0007\r\nG0100\r\nNanog\r\nG01\r\n")
    tab.search.paste()
    user.settle()
    assert (user.cells("gene"), tab.not_found.text()) == (
        ["G0007", "G0100"],
        "Not in the table: Nanog and G01.",
    )


@pytest.mark.parametrize("path", [PENGUINS, WINE], ids=["ellipses", "round"])
def test_a_random_start_moves_the_centers_and_leaves_the_result(user, qtbot, path):
    user.open(path)
    result, timeline, view = user.result, user.space.timeline, user.space.tab.view
    timeline.random_start.click()
    qtbot.waitUntil(lambda: user.desk.scene.watched is not None)
    user.desk.playback.go_to(0)
    assert np.abs(view.scatter.model.centers - result.model.centers).max() > 1
    assert (user.desk.moment, user.document.unsaved) == ((result, None), False)
    user.desk.playback.finish()
    assert (user.result, view.scatter.model) == (result, result.model)
    assert "that start" in timeline.readout.text().lower()


def test_many_warnings_leave_the_cards_in_sight(user):
    frame = generated.soil_samples()[0].astype(str)
    for n in range(16):
        frame[f"metal {n}"] = (
            frame.zinc.mask(frame.index == n, "lost")
            .mask(frame.index == n + 20, "<0.5")
            .mask(frame.index == n + 40, "-999")
        )
    user.open_frame(frame)
    card = user.space.results.cards[0]
    assert card.mapTo(user.window, card.rect().topLeft()).y() < user.window.height() - 180
