"""What the window shows does not depend on the way that led to it."""

import random

import pytest
from numpy.testing import assert_array_equal
from PySide6.QtWidgets import QColorDialog

from fcm_desktop.analysis.run import analyze
from tests.generated import soil_samples
from tests.helpers import IRIS, PENGUINS

EDITS = {
    "clusters": [None, 2, 3, 5],
    "seed": [0, 1],
    "fuzziness": [None, 1.3, 2.0],
    "transform": ["none", "log1p", "clr"],
    "scale": ["zscore", "minmax", "rows"],
    "method": ["fcm", "gustafson-kessel", "noise"],
}


def wander(user, rng, steps):
    for _ in range(steps):
        move = rng.choice([*EDITS, "undo", "exclude", "study"])
        if move in EDITS:
            user.desk.change_settings("Change", False, **{move: rng.choice(EDITS[move])})
        elif move == "undo":
            user.window.menus.actions["undo"].trigger()
        elif move == "exclude":
            user.desk.select(user.result.cluster_rows(0))
            user.desk.exclude_selection()
        else:
            user.tab("Choose")
            user.tab("2-D")
        user.settle()
        yield user.result


@pytest.mark.parametrize("seed", range(3))
def test_result_verdict_and_reasons_follow_from_table_and_settings(user, tmp_path, seed):
    def told(result):
        findings = result.findings
        return (
            findings.verdict,
            findings.method_reason,
            findings.alternatives,
            result.warnings,
            findings.count_reason,
            findings.fuzziness_reason,
        )

    soil_samples(seed)[0].drop(columns=["copper", "lead", "zinc"]).to_csv(
        tmp_path / "a.csv", index=False
    )
    user.open(tmp_path / "a.csv")
    for result in wander(user, random.Random(seed), 14):
        fresh = analyze(result.table, result.settings)
        assert_array_equal(result.placed.memberships, fresh.placed.memberships)
        assert told(result) == told(fresh)


@pytest.mark.parametrize("seed", range(6))
def test_names_and_colors_return_with_their_rows(user, seed):
    def looks():
        styles, labels = user.desk.scene.styles, user.result.placed.labels
        return [(styles.names[each], styles.colors[each]) for each in labels]

    user.open([IRIS, PENGUINS][seed % 2])
    user.type(user.space.parameters.clusters.spin, 3)
    for card, name in zip(user.space.results.cards, "abc", strict=True):
        user.type(card.name, name)
    user.desk.recolor(user.result, seed % 3, "#123456")
    before, named = looks(), user.desk.project
    for _ in wander(user, random.Random(seed), 6):
        if user.desk.project.naming != named.naming:
            user.command("redo")
    user.document.edit("Return", user.desk.project.with_solution(settings=named.settings))
    user.settle()
    assert looks() == before


def test_a_name_or_color_in_the_making_lands_on_the_rows_it_was_meant_for(user, qtbot):
    user.open(IRIS)
    user.click(user.space.results.choices.plain)
    card, rows = user.space.results.cards[2], user.result.cluster_rows(2)
    card.swatch.click()
    card.name.selectAll()
    qtbot.keyClicks(card.name, "Large")
    user.type(user.space.parameters.clusters.spin, 2)
    picker = user.window.findChild(QColorDialog)
    picker.setCurrentColor("#123456")
    picker.accept()
    assert user.desk.scene.styles.names[0] == "Cluster 1"
    user.type(user.space.parameters.clusters.spin, 3)
    styles = user.desk.scene.styles
    assert (styles.names[2], styles.colors[2]) == ("Large", "#123456")
    assert_array_equal(user.result.cluster_rows(2), rows)
