"""The four shaping jobs, each on a generated table and on a public one, and the list of steps."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from sklearn.metrics import adjusted_rand_score

from tests import generated
from tests.helpers import frame_of, shared


def opened(user, frame):
    user.open_frame(frame)
    return user.space.columns.steps


def form_for(user, title):
    next(
        each for each in user.space.columns.steps.menu.actions() if each.text().startswith(title)
    ).trigger()
    user.settle()
    return user.dialog.step_form


def confirm(user):
    user.qtbot.wait(150)
    user.settle()
    user.click(user.dialog.confirm)


@pytest.mark.parametrize("public", [False, True])
def test_orders_become_customers_in_one_click(user, public):
    frame = generated.orders()
    if public:
        frame = pd.read_csv(shared("data", "jobs", "superstore.csv"), sep=";", decimal=",")
    steps = opened(user, frame)
    assert len(user.result.table) == len(frame)
    user.click(steps.accept)
    days = pd.to_datetime(frame["Order Date"], dayfirst=True)
    expected = (
        frame.assign(age=(days.max() - days).dt.days)
        .groupby("Customer ID")
        .agg(Recency=("age", "min"), Frequency=("Order ID", "nunique"), Spend=("Sales", "sum"))
    )
    made = frame_of(user.result.table).set_index("Customer ID")
    assert (user.result.features.preparation.names, len(made)) == (list(expected), len(expected))
    np.testing.assert_allclose(made[list(expected)], expected.loc[made.index])
    assert not steps.offer_box.isVisible()


@pytest.mark.parametrize("public", [False, True])
def test_readings_become_daily_curves(user, public):
    if public:
        frame = pd.read_csv(shared("data", "jobs", "hour.csv"))
        expected, working = (
            frame.pivot_table("cnt", "dteday", "hr"),
            frame.groupby("dteday").workingday.first(),
        )
    else:
        frame = generated.hourly_load()
        expected = frame.pivot_table("Load", frame.Time.dt.floor("D"), frame.Time.dt.hour)
        working = pd.Series(expected.index.day_of_week < 5)
    user.click(opened(user, frame).accept)
    np.testing.assert_allclose(frame_of(user.result.table)[list(map(str, range(24)))], expected)
    counts = pd.crosstab(user.result.placed.labels, working.to_numpy()[user.result.features.rows])
    assert counts.max(axis=1).sum() > 0.95 * len(expected)


@pytest.mark.parametrize("public", [False, True])
def test_replicates_become_diets(user, public):
    frame = (
        pd.read_csv(shared("data", "wild", "105_ProtExample.csv")) if public else generated.diets()
    )
    user.click(opened(user, frame).accept)
    assert user.result.features.preparation.names == ["HF", "TTA", "FO", "TTA+FO"]
    np.testing.assert_allclose(
        user.result.table.columns["FO"].values, frame.filter(regex="^FO").mean(axis=1)
    )


@pytest.mark.parametrize("public", [False, True])
def test_smoothing_makes_zones_contiguous(user, public):
    frame = pd.read_csv(shared("data", "jobs", "wheat.csv")) if public else generated.field()[0]

    def broken_share():
        zones = (
            frame.assign(zone=user.result.placed.labels)
            .pivot_table("zone", "y", "x")
            .diff()
            .to_numpy()
        )
        return (zones[~np.isnan(zones)] != 0).mean()

    opened(user, frame)
    user.type(user.space.parameters.clusters.spin, 2)
    before = broken_share()
    form_for(user, "Smooth")
    confirm(user)
    assert broken_share() < min(0.06, 0.9 * before)


def test_steps_can_be_edited_reordered_switched_off_undone_and_saved(user, tmp_path):
    frame = generated.orders()
    steps = opened(user, frame)
    form = form_for(user, "Keep rows by value")
    user.choose(form.column, "Segment")
    form.values.item(1).setCheckState(Qt.CheckState.Unchecked)
    confirm(user)
    home = frame[frame.Segment == "Home"]
    assert (steps.list.item(0).text(), len(user.result.table)) == (
        "Keep rows where Segment is Home",
        len(home),
    )
    form_for(user, "Summarize")
    assert user.dialog.preview.horizontalHeaderItem(1).text() == "Recency"
    confirm(user)
    steps.list.setCurrentRow(1)
    user.click(steps.buttons["up"])
    assert steps.list.item(0).text().startswith("Make one row per Customer ID")
    assert len(user.result.table) == home["Customer ID"].nunique()
    steps.list.item(1).setCheckState(Qt.CheckState.Unchecked)
    user.settle()
    assert len(user.result.table) == 120
    steps.list.setCurrentRow(0)
    user.click(steps.buttons["edit"])
    user.dialog.step_form.lines[2].name.setText("Revenue")
    confirm(user)
    user.command("save", tmp_path / "a.fcm")
    saved = user.result
    user.command("undo")
    assert "Spend" in user.result.table.columns
    user.open(tmp_path / "a.fcm")
    assert [each.on for each in user.desk.project.steps] == [True, False]
    np.testing.assert_array_equal(user.result.placed.memberships, saved.placed.memberships)


def test_a_formula_completes_names_and_a_failing_step_leaves_the_result(user, tmp_path, qtbot):
    steps = opened(user, generated.orders())
    form = form_for(user, "Compute")
    qtbot.keyClicks(form.formula, "2 * [sal")
    qtbot.keyClick(form.formula.completions.popup(), Qt.Key.Key_Return)
    assert form.formula.text() == "2 * [Sales]"
    qtbot.keyClicks(form.formula, " +")
    qtbot.waitUntil(lambda: "▶" in user.dialog.message.text())
    assert not user.dialog.confirm.isEnabled()
    qtbot.keyClicks(form.formula, " 1")
    confirm(user)
    form = form_for(user, "Keep rows by a formula")
    form.formula.setText("[New column] > 100")
    confirm(user)
    before = user.result
    steps.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.settle()
    assert ("no column named New column" in user.banner, user.result) == (True, before)
    assert steps.list.item(0).checkState() == Qt.CheckState.Checked


def test_names_stay_on_their_rows_when_some_are_dropped(user, tmp_path):
    frame, west = generated.soil_samples()
    opened(user, frame)
    user.type(user.space.results.cards[1].name, "Polluted")
    form_for(user, "Keep rows by a formula").formula.setText("[elev] > 7.5")
    confirm(user)
    named = np.array(user.desk.scene.styles.names)[user.result.placed.labels] == "Polluted"
    assert adjusted_rand_score(named, west[frame.elev > 7.5]) == 1


def test_use_with_a_new_file(user, tmp_path):
    user.click(opened(user, generated.orders()).accept)
    user.type(user.space.results.cards[0].name, "Mine")
    generated.orders(1, 90).to_csv(tmp_path / "next.csv", index=False)
    user.command("like", tmp_path / "next.csv")
    assert (len(user.result.table), "Mine" in user.desk.scene.styles.names) == (90, True)
