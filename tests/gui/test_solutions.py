"""Keeping, comparing and splitting solutions, and following them into a new file."""

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QLineEdit
from sklearn.metrics import adjusted_rand_score

from fcm_desktop.data.shape.keeping import KeepWhere
from fcm_desktop.figures.marks import HeatCells, Points
from tests import generated
from tests.helpers import WINE


def keep(user, name):
    user.click(user.space.results.solutions.keep)
    user.dialog.findChild(QLineEdit).setText(name)
    user.click(user.dialog.confirm)


def test_solutions_are_kept_compared_and_saved(user, tmp_path):
    user.open(WINE)
    bar, three = user.space.results.solutions, user.result.placed.labels
    user.type(user.space.results.cards[0].name, "Light")
    keep(user, "Three")
    user.type(user.space.parameters.clusters.spin, 5)
    five = user.result.placed.labels
    assert [each.title for each in user.desk.project.solutions] == ["Three", "Working copy"]
    bar.compare.trigger()
    user.settle()
    view, counts = user.space.tab.view, pd.crosstab(five, three)
    assert (
        view.figure.panels[0].marks_of(HeatCells)[0].labels
        == counts.astype(str).to_numpy().tolist()
    )
    assert f"{adjusted_rand_score(five, three):.2f}" in view.figure.note
    user.click(view, at=view.position_of(0, 0))
    assert user.selected == np.flatnonzero((five == 0) & (three == 0)).tolist()
    user.command("save", tmp_path / "a.fcm")
    user.open(tmp_path / "a.fcm")
    assert user.result.clusters == 5
    user.choose(bar.chooser, "Three")
    assert (user.result.placed.labels.tolist(), user.desk.scene.styles.names[0]) == (
        three.tolist(),
        "Light",
    )
    bar.delete.trigger()
    user.settle()
    assert (user.result.clusters, bar.isVisible()) == (5, False)


def test_a_kept_solution_is_saved_after_the_table_has_changed(user, tmp_path):
    user.open(WINE)
    keep(user, "Three")
    user.type(user.space.parameters.clusters.spin, 4)
    user.desk.change_steps("Add a step", [KeepWhere("[alcohol] > 12")])
    user.settle()
    user.command("save", tmp_path / "a.fcm")
    user.open(tmp_path / "a.fcm")
    user.choose(user.space.results.solutions.chooser, "Three")
    assert len(user.result.placed.labels) == (pd.read_csv(WINE).alcohol > 12).sum()


def test_splitting_a_cluster(user):
    frame = generated.subscribers()
    user.open_frame(frame.drop(columns="Age"))
    user.type(user.space.parameters.clusters.spin, 2)
    larger = int(user.result.sizes.argmax())
    rows = np.flatnonzero(user.result.cluster_rows(larger))
    user.space.results.cards[larger].split.trigger()
    user.settle()
    assert [each.name for each in user.desk.project.solutions] == [
        "2 clusters",
        f"Inside Cluster {larger + 1}",
    ]
    assert user.result.features.rows.tolist() == rows.tolist()
    assert adjusted_rand_score(rows % 3, user.result.placed.labels) == 1


def test_next_month(user, tmp_path):
    frame = generated.subscribers().drop(columns="Age")
    user.open_frame(frame)
    before = user.result.placed.labels
    later = frame[30:].copy()
    later.loc[later.index % 30 == 0, "Tenure"] = 50
    later.rename(columns={"Revenue": "Umsatz"}).to_csv(tmp_path / "next.csv", index=False)
    user.command("score", tmp_path / "next.csv")
    tab = user.space.tab
    assert tab.matches["Revenue"].currentText() == "Umsatz"
    user.click(tab.match)
    assert [len(each.x) for each in tab.view.figure.panels[0].marks_of(Points)] == [900, 870]
    user.click(tab.buttons["new_moves"])
    moves = np.array(tab.view.figure.panels[0].marks[0].labels, int)
    assert (moves[before[0], before[1]], moves[:, -1].sum(), moves[-1].sum()) == (29, 30, 0)
    user.click(tab.buttons["new_shifts"])
    assert tab.view.figure.panels[0].y.names[0] == "Tenure"
    user.click(tab.buttons["new_sizes"])
    assert f"({300 - 10 + 29})" in "".join(
        getattr(each, "text", "") for each in tab.view.figure.panels[0].marks
    )
    user.click(tab.buttons["new_rows"])
    assert tab.rows.model().rowCount() == 870
    user.click(tab.export, tmp_path / "scored.csv")
    assert len(pd.read_csv(tmp_path / "scored.csv")) == 870
    user.open(WINE)
    assert not user.space.tabs.isTabVisible(user.space.tabs.indexOf(tab))
