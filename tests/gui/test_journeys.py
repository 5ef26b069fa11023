"""Three analysts' jobs from start to finish."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pypdf import PdfReader
from sklearn.metrics import adjusted_rand_score

from tests.generated import customers, expression, soil_samples


def saved(frame, path):
    frame.to_csv(path, index=False)
    return path


def test_customer_segments(user, tmp_path):
    frame, shop = customers()
    path = saved(frame, tmp_path / "customers.csv")
    user.open(path)
    assert user.space.columns.model.subtitle(user.result.table.columns["Fresh"]).startswith(
        "log of"
    )
    user.type(user.space.parameters.clusters.spin, 2)
    assert adjusted_rand_score(shop, user.result.placed.labels) > 0.85
    retail = int(user.result.centers[:, 2].argmax())
    assert {each.title: each.lift for each in user.space.results.cards[retail].bars.traits}[
        "Grocery"
    ] > 0.5
    user.type(user.space.results.cards[retail].name, "Shops")
    tab = user.tab("Compare")
    user.choose(tab.column, "Channel")
    assert (
        f"{adjusted_rand_score(frame.Channel, user.result.placed.labels):.3g}"
        in tab.view.figure.note
    )
    user.choose(user.tab("Rows").filter, "Borderline")
    assert (
        0
        < len(user.cells("In Shops"))
        == np.sum(np.abs(user.result.placed.memberships[:, 0] - 0.5) < 0.1)
    )
    user.command("workbook", tmp_path / "segments.xlsx")
    exported = pd.read_excel(tmp_path / "segments.xlsx", "Rows", engine="openpyxl")
    assert (exported.cluster_name == "Shops").sum() == user.result.sizes[retail]
    user.export_report("report_pdf", tmp_path / "report.pdf")
    assert "Shops" in PdfReader(tmp_path / "report.pdf").pages[0].extract_text()
    frame[:50].to_csv(tmp_path / "next.csv", index=False)
    user.score(tmp_path / "next.csv", tmp_path / "scored.csv")
    assert_allclose(
        pd.read_csv(tmp_path / "scored.csv").membership_1,
        exported.filter(like="membership").iloc[:50, 0],
        atol=1e-7,
    )


def test_soil_zones(user, tmp_path):
    frame, flooded = soil_samples()
    user.open(saved(frame, tmp_path / "soil.csv"))
    user.tick("elev")
    assert adjusted_rand_score(flooded, user.result.placed.labels) == 1
    assert user.result.features.preparation.names == ["cadmium", "copper", "lead", "zinc"]
    tab = user.space.views["2-D"]
    assert [each.currentText() for each in tab.axes] == ["x", "y"]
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
    assert pd.read_csv(tmp_path / "soil tables" / "rows.csv")[
        ["x", "y", "cluster"]
    ].dropna().shape == (155, 3)


def test_expression_profiles(user, tmp_path):
    frame, peak = expression()
    user.open(saved(frame, tmp_path / "genes.csv"))
    user.set("scale", "Compare shapes")
    user.type(user.space.parameters.clusters.spin, 6)
    assert adjusted_rand_score(peak, user.result.placed.labels) > 0.95
    tab = user.tab("Profile")
    user.click(tab.buttons["profiles"])
    assert len(tab.view.figure.panels) == 6
    user.command("tables")
    user.dialog.editors["core_rows"].control.click()
    user.click(user.dialog.confirm, tmp_path)
    for cluster in range(6):
        core = pd.read_csv(tmp_path / "genes tables" / f"core_{cluster + 1}.csv")
        assert 0 < len(core) == np.sum(user.result.placed.memberships[:, cluster] > 0.5)
    user.command("plots")
    user.choose(user.dialog.editors["plots"].control, "PDF")
    user.click(user.dialog.confirm, tmp_path)
    (page,) = PdfReader(tmp_path / "genes plots" / "profiles.pdf").pages
    assert not page.images
