from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from fcm_desktop.data.shape.computing import Compute
from tests.helpers import IRIS, PENGUINS

Key = Qt.Key


def focus(user, widget):
    widget.window().activateWindow()
    widget.setFocus()
    user.qtbot.waitUntil(widget.hasFocus)


def press(user, key):
    user.qtbot.keyClick(QApplication.focusWidget(), key)
    user.settle()


def test_enter_presses_the_focused_button_and_not_the_default_one(user):
    user.open(PENGUINS)
    focus(user, user.space.results.choices.plain)
    press(user, Key.Key_Return)
    assert user.result.model.settings.method == "fcm"
    user.command("tables")
    dialog, outcomes = user.dialog, []
    dialog.finished.connect(outcomes.append)
    buttons = dialog.buttons
    focus(
        user,
        next(
            each
            for each in buttons.buttons()
            if buttons.buttonRole(each) == QDialogButtonBox.ButtonRole.RejectRole
        ),
    )
    press(user, Key.Key_Return)
    assert outcomes == [0]


def test_tab_goes_down_the_results_and_keeps_the_focus_in_sight(user):
    user.open(PENGUINS)
    results, tops = user.space.results, []
    focus(user, results.solutions.keep)
    while results.isAncestorOf(focused := QApplication.focusWidget()):
        assert not focused.visibleRegion().isEmpty()
        tops.append(focused.mapTo(results, QPoint()).y())
        press(user, Key.Key_Tab)
    assert len(tops) > 15
    assert all(later > earlier - 12 for earlier, later in pairwise(tops))


def test_next_panel_visits_each(user):
    user.open(IRIS)
    space = user.space
    focus(user, space.parameters.clusters.spin)
    for panel in (space.columns, space.tabs, space.results, space.parameters):
        user.command("next_panel")
        assert panel.isAncestorOf(QApplication.focusWidget())


def test_moving_a_step_to_the_end_does_not_put_the_focus_on_remove(user):
    user.open(IRIS)
    user.desk.change_steps("Add", [Compute("a", "1"), Compute("b", "2")])
    user.settle()
    steps = user.space.columns.steps
    steps.list.setCurrentRow(0)
    focus(user, steps.buttons["down"])
    press(user, Key.Key_Space)
    assert ([step.name for step in user.desk.project.steps], steps.list.hasFocus()) == (
        ["b", "a"],
        True,
    )
    press(user, Key.Key_Delete)
    assert [step.name for step in user.desk.project.steps] == ["b"]


@pytest.mark.parametrize(("presses", "first"), [(1, "4.3"), (2, "7.9")])
def test_enter_sorts_the_rows_by_the_current_column(user, presses, first):
    user.open(IRIS)
    rows = user.tab("Rows")
    column = [rows.model.title(field) for field in rows.model.fields].index("sepal length (cm)")
    for _ in range(presses):
        rows.view.setCurrentIndex(rows.model.index(0, column))
        focus(user, rows.view)
        press(user, Key.Key_Return)
    assert user.cells("sepal length (cm)", slice(1)) == [first]


def test_escape_gives_up_a_name_being_typed(user):
    user.open(IRIS)
    name = user.space.results.cards[0].name
    focus(user, name)
    user.qtbot.keyClicks(name, "Oops")
    press(user, Key.Key_Escape)
    press(user, Key.Key_Tab)
    assert (name.text(), user.desk.scene.styles.names[0]) == ("Cluster 1", "Cluster 1")


def test_an_export_waits_for_the_fit_that_typing_began(user):
    user.open(IRIS)
    spin = user.space.parameters.clusters.spin
    focus(user, spin)
    spin.selectAll()
    user.qtbot.keyClicks(spin, "5")
    user.command("report_pdf")
    user.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    assert len(user.dialog.comments) == 5
