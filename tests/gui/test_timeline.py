import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent

from tests.helpers import PENGUINS, WORKED_CENTERS, WORKED_MEMBERSHIPS, plain_fcm


def test_a_dropped_file_is_clustered_and_every_iteration_is_shown(user, qtbot):
    mime, shown = QMimeData(), set()
    mime.setUrls([QUrl.fromLocalFile(PENGUINS)])
    user.desk.playback.moved.connect(lambda: shown.add(int(user.desk.playback.position)))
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
        lambda: user.result is not None and not user.desk.playback.playing, timeout=60_000
    )
    assert shown == set(range(len(user.result.history)))
    assert user.space.results.headline.text() == "3 clusters"


def test_stepping_through_the_worked_example(user, qtbot):
    user.click(user.window.start_screen.samples["worked"])
    timeline = user.space.timeline
    qtbot.keyClick(timeline.slider, Qt.Key.Key_Home)
    timeline.forward.click()
    for step, centers in enumerate(WORKED_CENTERS):
        user.space.tabs.setCurrentWidget(user.space.views["2-D"])
        view = user.space.tab.view
        assert_allclose([view.data_at(each.pos()) for each in view.centers], centers, atol=1e-8)
        assert timeline.readout.text().startswith(f"Iteration {step + 1} of 3")
        user.space.tabs.setCurrentWidget(user.space.views["Rows"])
        assert float(user.cells("In Cluster 1")[0]) == pytest.approx(
            WORKED_MEMBERSHIPS[step], abs=1e-4
        )
        assert float(user.cells("Distance to Cluster 2")[0]) == pytest.approx(
            np.hypot(*np.subtract(centers[1], (-1, 3))), abs=1e-4
        )
        timeline.forward.click()
    timeline.back.click()
    assert "1.319" in timeline.readout.text()


def test_a_click_on_either_objective_curve_shows_that_iteration(user, qtbot):
    user.open(PENGUINS)
    user.click(user.space.results.choices.plain)
    curve, objectives = user.space.timeline.curve, [step.objective for step in user.result.history]
    qtbot.mouseClick(
        curve.viewport(), Qt.MouseButton.LeftButton, pos=curve.position_of(2, objectives[2])
    )
    assert user.desk.playback.position == 2
    tab = user.tab("Quality")
    user.click(tab.buttons["objective"])
    qtbot.mouseClick(
        tab.view, Qt.MouseButton.LeftButton, pos=tab.view.position_of(1, objectives[1])
    )
    assert (user.desk.playback.position, user.space.tab.view.scatter.position) == (1, 1)


def test_cards_and_inspector_show_the_iteration_on_screen(user, qtbot):
    user.click(user.window.start_screen.samples["worked"])
    user.desk.select(np.arange(6) == 1)
    space, timeline = user.space, user.space.timeline

    def shown():
        qtbot.waitUntil(lambda: user.desk.jobs.idle)
        return (
            space.results.headline.text(),
            space.results.cards[0].select.text(),
            space.inspector.text.text(),
        )

    final = shown()
    qtbot.keyClick(timeline.slider, Qt.Key.Key_Home)
    start = "Starts with 50% in Cluster 1 and 50% in Cluster 2."
    assert shown() == ("2 clusters, iteration 0", "5 rows", start)
    assert not any(each.isVisible() for each in space.tab.view.centers)
    space.tabs.setCurrentWidget(space.views["Rows"])
    assert user.cells("In Cluster 1") == ["1.0000", *["0.5000"] * 4, "0.0000"]
    timeline.forward.click()
    share = plain_fcm(user.result.features.matrix, np.array(WORKED_CENTERS[0]), 2, 0)[1][1].max()
    assert (shown()[0], f"({share:.0%})" in shown()[2]) == ("2 clusters, iteration 1", True)
    qtbot.keyClick(timeline.slider, Qt.Key.Key_End)
    assert shown() == final
