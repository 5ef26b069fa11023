import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QToolTip

from fcm_desktop.gui import point_layer
from tests.helpers import IRIS, PENGUINS, blobs


@pytest.fixture
def flat(user, tmp_path):
    """Three blobs in two columns, and the 2-D view of them."""
    user.frame = pd.DataFrame(blobs([[0, 0], [9, 1], [3, 10]])[0], columns=["<b>x</b>", "y"])
    user.frame.loc[0] = -4, 8
    user.frame.to_csv(tmp_path / "blobs.csv", index=False)
    user.open(tmp_path / "blobs.csv")
    return user.space.flat.view


def test_hover_and_click_explain_a_row(user, flat, qtbot):
    qtbot.mouseMove(flat.viewport(), flat.position_of(-4, 8))
    qtbot.waitUntil(lambda: "Row 1" in QToolTip.text())
    assert "&lt;b&gt;x&lt;/b&gt;: -4" in QToolTip.text()
    assert f"{user.result.placed.memberships[0, 0]:.4f}" in QToolTip.text()
    user.click(flat.viewport(), at=flat.position_of(-4, 8))
    assert user.selected == [0]
    assert "Far from every center" in user.space.inspector.text.text()


@pytest.mark.parametrize("tool", ["box", "lasso"])
def test_a_selection_is_linked_copied_and_left_out(user, flat, tool):
    user.click(user.space.flat.tools[tool])
    corners = [(5.5, -2.5), (11.5, -2.5), (11.5, 5), (5.5, 5)]
    user.drag(
        flat, *(flat.position_of(*each) for each in (corners[::2] if tool == "box" else corners))
    )
    x, y = user.frame.to_numpy().T
    inside = np.flatnonzero((x > 5.5) & (x < 11.5) & (y > -2.5) & (y < 5)).tolist()
    assert user.selected == inside
    user.choose(user.tab("Rows").filter, "Selected")
    assert user.space.rows.model.rows.tolist() == inside
    user.click(user.space.inspector.buttons["copy_rows"])
    assert len(QApplication.clipboard().text().splitlines()) == len(inside) + 1
    user.click(user.space.inspector.buttons["exclude"])
    assert not set(user.result.features.rows) & set(inside)
    user.command("include")
    assert len(user.result.features.rows) == 180


def test_dragging_a_center_refits_from_there(user, flat):
    user.drag(flat, flat.position_of(*user.result.centers[0]), flat.position_of(-3, 4))
    start = user.result.features.preparation.restore(user.result.model_at(0).centers)
    assert np.linalg.norm(start - [-3, 4], axis=1).min() < 0.1
    assert user.space.parameters.forget_start.isVisible()


def test_pan_zoom_and_orbit(user, flat, qtbot):
    whole = np.array(flat.ranges()[0])
    user.drag(flat, flat.position_of(7, 7), flat.position_of(5, 7))
    assert_allclose(flat.ranges()[0] - whole, [[2, 2], [0, 0]], atol=0.1)
    qtbot.keyClick(flat, Qt.Key.Key_Plus)
    assert_allclose(np.diff(flat.ranges()[0]), np.diff(whole) * 0.8)
    qtbot.keyClick(flat, Qt.Key.Key_Home)
    assert_allclose(flat.ranges()[0], whole)
    solid = user.tab("3-D").view
    before = solid.grab().toImage()
    user.drag(solid, QPoint(200, 200), QPoint(260, 210))
    assert solid.grab().toImage() != before


def test_every_coloring_and_option_changes_the_picture(user, flat):
    tab, pictures = user.space.flat, [flat.grab().toImage()]
    changes = [
        lambda index=index: tab.color.setCurrentIndex(index)
        for index in range(1, tab.color.count())
    ]
    for change in [
        *changes,
        *(each.trigger for each in tab.toggles.values()),
        *[user.window.menus.actions["shapes"].trigger],
    ]:
        change()
        assert flat.grab().toImage() not in pictures
        pictures.append(flat.grab().toImage())
    user.command("shapes")


def test_a_large_table_gets_every_row_once_the_view_rests(user, qtbot, monkeypatch):
    monkeypatch.setattr(point_layer, "MOVING_ROWS", 400)
    user.click(user.window.start_screen.samples["blobs-2d"])
    view = user.space.flat.view
    view.zoom(0.9)
    moving = view.grab().toImage()
    assert not view.points.complete
    qtbot.waitUntil(lambda: view.points.complete)
    assert view.grab().toImage() != moving


def test_hidden_views_do_no_work(user):
    user.open(IRIS)
    assert (
        user.space.solid.view.chart,
        user.space.profiles.view.chart,
        user.space.rows.model.table,
    ) == (None, None, None)


def test_clicking_the_sweeps_shows_that_fit(user):
    user.open(IRIS)
    tab = user.tab("Choose")
    user.click(tab.view.viewport(), at=tab.view.position_of(4, 300))
    assert user.result.clusters == 4
    user.click(tab.buttons["sweep_grid"])
    user.click(tab.view.viewport(), at=tab.view.position_of(1, 2))
    assert (user.result.clusters, user.result.fuzziness) == (3, 1.4)


def test_stability_waits_to_be_asked(user):
    user.open(IRIS)
    tab = user.tab("Quality")
    user.click(tab.buttons["stability"])
    assert user.result.findings.stability is None
    user.click(tab.run_button)
    assert tab.view.chart.title == "Stability of each cluster"


def test_the_row_table_sorts_filters_and_selects(user):
    user.open(PENGUINS)
    tab, frame = user.tab("Rows"), pd.read_csv(PENGUINS)
    header = tab.view.horizontalHeader()
    for _ in range(2):
        user.click(header.viewport(), at=QPoint(header.sectionViewportPosition(1) + 20, 8))
    shares = user.cells("In Cluster 1")
    assert (shares[:-2], shares[-2:]) == (sorted(shares[:-2], reverse=True), ["", ""])
    user.type(tab.search, "torg")
    assert sorted(tab.model.rows) == np.flatnonzero(frame.island == "Torgersen").tolist()
    user.click(tab.view.viewport(), at=QPoint(20, tab.view.rowViewportPosition(2) + 5))
    assert user.selected == [tab.model.rows[2]]
