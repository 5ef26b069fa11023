import numpy as np
import pandas as pd
import pyqtgraph as pg
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from fcm_desktop.gui.views import point_layer
from tests.helpers import IRIS, blobs


@pytest.fixture
def flat(user, tmp_path):
    """Three blobs in two columns, and the 2-D view of them."""
    user.frame = pd.DataFrame(blobs([[0, 0], [9, 1], [3, 10]])[0], columns=["<b>x</b>", "y"])
    user.frame.loc[0] = -4, 8
    user.frame.to_csv(tmp_path / "blobs.csv", index=False)
    user.open(tmp_path / "blobs.csv")
    return user.space.views["2-D"].view


def ranges(view):
    return np.array(view.shown_view()[2:])


def test_the_plot_is_made_of_pyqtgraph_items_that_show_the_fit(user, flat):
    assert isinstance(flat.plotItem, pg.PlotItem) and flat.image.image[..., 3].any()
    assert [label.text for _, label in flat.legend.items] == user.desk.scene.styles.names
    assert flat.getAxis("bottom").labelText == "&lt;b&gt;x&lt;/b&gt;"
    assert all(isinstance(each, pg.TargetItem) for each in flat.centers)
    assert_allclose([flat.data_at(each.pos()) for each in flat.centers], user.result.centers)
    for x, y in user.frame.to_numpy()[:20]:
        drawn = flat.image.mapFromScene(flat.mapToScene(flat.position_of(x, y)))
        assert flat.image.image[int(drawn.y()), int(drawn.x()), 3] > 150


def test_the_wheel_zooms_about_the_pointer(user, flat):
    at, whole = flat.position_of(3, 10), ranges(flat)
    buttons, keys, phase = (
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
    )
    wheel = QWheelEvent(
        at, flat.mapToGlobal(at), QPoint(), QPoint(0, 240), buttons, keys, phase, False
    )
    QApplication.sendEvent(flat.viewport(), wheel)
    assert (np.diff(ranges(flat)) < 0.8 * np.diff(whole)).all()
    assert (flat.position_of(3, 10) - at).manhattanLength() <= 2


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
    user.click(user.space.views["2-D"].tools[tool])
    corners = [(5.5, -2.5), (11.5, -2.5), (11.5, 5), (5.5, 5)]
    user.drag(
        flat, *(flat.position_of(*each) for each in (corners[::2] if tool == "box" else corners))
    )
    x, y = user.frame.to_numpy().T
    inside = np.flatnonzero((x > 5.5) & (x < 11.5) & (y > -2.5) & (y < 5)).tolist()
    assert user.selected == inside
    user.choose(user.tab("Rows").filter, "Selected")
    assert user.space.views["Rows"].model.rows.tolist() == inside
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
    whole = np.array(ranges(flat))
    user.drag(flat, flat.position_of(7, 7), flat.position_of(5, 7))
    assert_allclose(ranges(flat) - whole, [[2, 2], [0, 0]], atol=0.1)
    qtbot.keyClick(flat, Qt.Key.Key_Plus)
    assert_allclose(np.diff(ranges(flat)), np.diff(whole) * 0.8)
    qtbot.keyClick(flat, Qt.Key.Key_Home)
    assert_allclose(ranges(flat), whole)
    solid = user.tab("3-D").view
    before = solid.grab().toImage()
    user.drag(solid, QPoint(200, 200), QPoint(260, 210))
    assert solid.grab().toImage() != before
    assert user.desk.project.view.solid.camera == pytest.approx((-32 - 27, 22 + 4.5))


def test_every_coloring_and_option_changes_the_picture(user, flat):
    tab, pictures = user.space.views["2-D"], [flat.grab().toImage()]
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
    view = user.space.views["2-D"].view
    qtbot.keyClick(view, Qt.Key.Key_Plus)
    moving = view.grab().toImage()
    assert not view.points.complete
    qtbot.waitUntil(lambda: view.points.complete)
    assert view.grab().toImage() != moving


@pytest.mark.parametrize("transform", ["none", "log1p", "clr"])
def test_a_center_can_be_dragged_when_shapes_are_compared(user, transform):
    user.open(IRIS)
    user.desk.change_settings("Change", False, scale="rows", transform=transform)
    user.settle()
    view = user.space.tab.view
    start = view.position_of(*view.data_at(view.centers[0].pos()))
    user.drag(view, start, start + QPoint(5, 10), start + QPoint(10, 30))
    assert (user.banner, len(user.result.settings.initial_centers)) == ("", user.result.clusters)
