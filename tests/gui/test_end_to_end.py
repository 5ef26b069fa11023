"""Three analysts' jobs from start to finish, and a storm of impatient clicks."""

import random

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pypdf import PdfReader
from PySide6.QtWidgets import QPushButton
from sklearn.metrics import adjusted_rand_score

from fcm_desktop.analysis.run import analyze
from fcm_desktop.export.csv_files import COMMAS
from fcm_desktop.sample_list import SAMPLES
from tests.helpers import IRIS, PENGUINS, WINE, shared


def test_customer_segments(user, tmp_path):
    path = shared("data", "real", "wholesale_customers.csv")
    frame = pd.read_csv(path)
    user.open(path)
    user.click(
        next(
            each
            for each in user.space.results.findChildren(QPushButton)
            if each.text() == "Use the log"
        )
    )
    user.type(user.space.parameters.clusters.spin, 2)
    retail = int(user.result.centers[:, 2].argmax())
    assert "high Grocery" in user.space.results.cards[retail].sentence.text()
    user.type(user.space.results.cards[retail].name, "Shops")
    tab = user.tab("Compare")
    user.choose(tab.column, "Channel")
    assert (
        f"{adjusted_rand_score(frame.Channel, user.result.placed.labels):.3g}"
        in tab.view.chart.note
    )
    user.choose(user.tab("Rows").filter, "Borderline")
    assert (
        0
        < len(user.cells("In Shops"))
        == np.sum(np.abs(user.result.placed.memberships[:, 0] - 0.5) < 0.1)
    )
    user.command("workbook", tmp_path / "segments.xlsx")
    exported = pd.read_excel(tmp_path / "segments.xlsx", engine="openpyxl")
    assert (exported.cluster_name == "Shops").sum() == user.result.sizes[retail]
    user.command("report_pdf", tmp_path / "report.pdf")
    assert "Shops" in PdfReader(tmp_path / "report.pdf").pages[0].extract_text()
    frame[:50].to_csv(tmp_path / "next.csv", index=False)
    user.command("score", tmp_path / "next.csv", tmp_path / "scored.csv")
    assert_allclose(
        pd.read_csv(tmp_path / "scored.csv").membership_1, exported.membership_1[:50], atol=1e-7
    )


def test_soil_zones(user, tmp_path):
    user.open(shared("data", "real", "meuse.csv"))
    for name in ("elev", "dist", "om", "dist.m"):
        user.tick(name)
    assert user.result.features.preparation.names == ["cadmium", "copper", "lead", "zinc"]
    tab = user.space.flat
    user.choose(tab.axes[0], "x")
    user.choose(tab.axes[1], "y")
    step = tab.view.position_of(180_000, 332_000) - tab.view.position_of(179_000, 331_000)
    assert step.x() == pytest.approx(-step.y(), abs=1)
    for coloring in ("Cluster", "Ambiguity"):
        user.choose(tab.color, coloring)
        user.command("plot")
        user.choose(user.dialog.kind, "SVG")
        user.click(user.dialog.confirm, tmp_path / f"{coloring}.svg")
        assert coloring in (tmp_path / f"{coloring}.svg").read_text(encoding="utf-8")
    user.command("tables")
    user.click(user.dialog.confirm, tmp_path)
    assert pd.read_csv(tmp_path / "meuse tables" / "rows.csv")[
        ["x", "y", "cluster"]
    ].dropna().shape == (155, 3)


def test_expression_profiles(user, tmp_path):
    user.open(shared("data", "real", "yeast_mfuzz.csv"))
    user.set("scale", "Compare shapes")
    user.type(user.space.parameters.clusters.spin, 12)
    tab = user.tab("Profiles")
    user.click(tab.buttons["profiles"])
    assert len(tab.view.chart.panels) == 12
    user.command("tables")
    user.dialog.core_rows.click()
    user.click(user.dialog.confirm, tmp_path)
    for cluster in range(12):
        core = pd.read_csv(tmp_path / "yeast_mfuzz tables" / f"core_{cluster + 1}.csv")
        assert 0 < len(core) == np.sum(user.result.placed.memberships[:, cluster] > 0.5)
    user.command("all_plots")
    user.choose(user.dialog.kind, "PDF")
    user.click(user.dialog.confirm, tmp_path)
    (page,) = PdfReader(tmp_path / "yeast_mfuzz plots" / "profiles.pdf").pages
    assert not page.images


@pytest.mark.parametrize("seed", range(4))
def test_a_storm_of_commands_ends_with_the_result_of_the_settings_shown(
    user, qtbot, tmp_path, seed
):
    user.open(PENGUINS)
    rng, window, space = random.Random(seed), user.window, user.space
    actions, parameters = window.menus.actions, space.parameters

    def pick(chooser):
        if chooser.isEnabled():
            chooser.setCurrentIndex(rng.randrange(chooser.count()))

    def tick():
        space.columns.model.tick([rng.choice(space.columns.model.columns)], rng.random() < 0.5)

    def export():
        if user.result:
            window.exports.write_tables(tmp_path / str(rng.random()), COMMAS, False)

    def select():
        if user.result:
            space.results.cards[0].select.click()

    def rename():
        if user.result:
            qtbot.keyClicks(space.results.cards[0].name, "x")
            space.results.cards[0].name.editingFinished.emit()

    moves = [
        lambda: window.open_paths([rng.choice([IRIS, WINE, PENGUINS, tmp_path / "absent.csv"])]),
        lambda: window.files.open_sample(SAMPLES[rng.choice(["worked", "outliers"])]),
        *[lambda: parameters.clusters.spin.setValue(rng.choice([2, 3, 7, 450]))] * 3,
        lambda: parameters.fuzziness.spin.setValue(rng.choice([1.2, 2, 4])),
        *[
            lambda: pick(
                parameters.editors[rng.choice(["scale", "transform", "method", "missing"])].control
            )
        ]
        * 2,
        *[
            lambda: actions[
                rng.choice(["undo", "undo", "redo", "cancel", "exclude", "back", "play"])
            ].trigger()
        ]
        * 6,
        *[lambda: space.tabs.setCurrentIndex(rng.randrange(space.tabs.count()))] * 3,
        *[
            lambda: rng.choice(
                space.tab.findChildren(QPushButton) or [parameters.forget_start]
            ).click()
        ]
        * 2,
        *[
            lambda: [
                pick(each)
                for each in space.tab.findChildren(type(space.flat.color))
                if each.count()
            ]
        ]
        * 2,
        *(tick, export, select, rename),
        *[lambda: qtbot.wait(rng.choice([1, 10, 60]))] * 6,
    ]
    for _ in range(250):
        rng.choice(moves)()
    user.settle()
    if user.result is None:
        user.command("open", IRIS)
    state = user.document.state
    assert user.document.settled
    assert_allclose(user.result.centers, analyze(state.table, state.settings).centers)
    assert (parameters.clusters.spin.value(), parameters.fuzziness.spin.value()) == (
        user.result.clusters,
        user.result.fuzziness,
    )
    assert parameters.editors["scale"].control.key == user.result.features.preparation.scale
