"""Random use of the whole window. pytest-qt fails a test on any exception in a slot."""

import random
from functools import partial

import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QDialog, QPushButton

from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.samples import SAMPLES
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.data.source import Source
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from fcm_desktop.figures.catalog import CHARTS
from fcm_desktop.gui.widgets.appearance import appearance
from fcm_desktop.gui.widgets.controls import Chooser
from tests.helpers import IRIS, PENGUINS, WINE
from tests.window_fixtures import LEFT

ENDS_THE_TEST = ("close", "quit", "new_window")


class Storm:
    def __init__(self, user, seed, folder):
        self.user, self.rng, self.folder = user, random.Random(seed), folder
        self.space, self.actions = user.space, user.window.menus.actions

    def pick(self, chooser):
        if chooser.isEnabled() and chooser.count():
            chooser.setCurrentIndex(self.rng.randrange(chooser.count()))

    def open(self):
        self.user.window.open_paths(
            [self.rng.choice([IRIS, WINE, PENGUINS, self.folder / "no.csv"])]
        )

    def sample(self):
        self.user.window.files.open_sample(SAMPLES[self.rng.choice(["worked", "outliers"])])

    def count(self):
        self.space.parameters.clusters.spin.setValue(self.rng.choice([2, 3, 7, 450]))

    def fuzziness(self):
        self.space.parameters.fuzziness.spin.setValue(self.rng.choice([1.2, 2, 4]))

    def setting(self):
        name = self.rng.choice(["scale", "transform", "method", "missing"])
        self.pick(self.space.parameters.editors[name].control)

    def command(self):
        self.actions[
            self.rng.choice(["undo", "undo", "redo", "cancel", "exclude", "back", "play"])
        ].trigger()

    def tab(self):
        self.space.show_tab(self.rng.choice(list(self.space.views)))

    def button(self):
        self.user.paths[:] = [""]
        if buttons := [
            each for each in self.space.tab.findChildren(QPushButton) if not each.menu()
        ]:
            self.rng.choice(buttons).click()
        self.user.paths.clear()

    def choosers(self):
        for each in self.space.tab.findChildren(Chooser):
            self.pick(each)

    def click_the_view(self):
        view = self.space.tab.view
        view = view.viewport() if hasattr(view, "viewport") else view
        place = QPoint(self.rng.randrange(view.width()), self.rng.randrange(view.height()))
        self.user.qtbot.mouseClick(view, LEFT, pos=place)

    def tick(self):
        model = self.space.columns.model
        model.tick([self.rng.choice(model.columns)], self.rng.random() < 0.5)

    def export(self):
        if self.user.result:
            self.user.window.exports.write(TABLES_EXPORT, self.folder / str(self.rng.random()))

    def card(self):
        if self.user.result:
            card = self.space.results.cards[0]
            card.select.click()
            self.user.qtbot.keyClicks(card.name, "x")
            card.name.editingFinished.emit()

    def dialog(self):
        """Any command at all; the system's file dialogs are cancelled."""
        self.user.paths[:] = ["", ""]
        self.actions[
            self.rng.choice([key for key in self.actions if key not in ENDS_THE_TEST])
        ].trigger()
        self.answer_dialogs()

    def column_dialog(self):
        columns = self.space.columns
        columns.list.activated.emit(
            columns.model.index(self.rng.randrange(columns.model.rowCount()))
        )
        self.answer_dialogs()

    def answer_dialogs(self):
        shown = [each for each in self.user.window.findChildren(QDialog) if each.isVisible()]
        for dialog in shown:
            for chooser in dialog.findChildren(Chooser)[:2]:
                self.pick(chooser)
            dialog.grab()
            self.rng.choice([dialog.accept, dialog.reject])()
            if dialog.isVisible():
                dialog.reject()
        self.user.paths.clear()
        return len(shown)

    def step(self):
        steps = self.space.columns.steps
        if steps.list.count() and self.rng.random() < 0.5:
            self.rng.choice(list(steps.buttons.values())).click()
        else:
            self.rng.choice(steps.menu.actions()).trigger()
        self.answer_dialogs()

    def solution(self):
        bar, cards = self.space.results.solutions, self.space.results.cards
        moves = [
            bar.keep.click,
            bar.compare.trigger,
            bar.delete.trigger,
            partial(self.pick, bar.chooser),
        ]
        self.rng.choice([*moves, *(each.split.trigger for each in cards[:1])])()
        self.answer_dialogs()

    def score(self):
        self.user.desk.score(Source.file(self.rng.choice([IRIS, PENGUINS])))

    def wait(self):
        self.user.qtbot.wait(self.rng.choice([1, 10, 60]))

    def rage(self, moves):
        often = {self.count: 3, self.setting: 2, self.command: 6, self.tab: 3, self.button: 2}
        often |= {self.choosers: 2, self.click_the_view: 3, self.dialog: 3, self.wait: 8}
        seldom = self.open, self.sample, self.fuzziness, self.tick, self.export, self.card
        odds = often | dict.fromkeys(
            [*seldom, self.column_dialog, self.step, self.solution, self.score], 1
        )
        for move in self.rng.choices(list(odds), list(odds.values()), k=moves):
            move()


@pytest.fixture(params=["english", "german"])
def local_user(request):
    if request.param == "german":
        request.getfixturevalue("german")
    user = request.getfixturevalue("user")
    user.open(PENGUINS)
    yield user
    appearance().set_mode("system")
    if appearance().shapes:
        appearance().toggle_shapes()


@pytest.mark.parametrize("seed", range(3))
def test_a_storm_ends_with_the_result_of_the_settings_shown(local_user, request, tmp_path, seed):
    user, parameters = local_user, local_user.space.parameters
    Storm(user, request.node.name, tmp_path).rage(250)
    user.settle()
    if user.result is None:
        user.command("open", IRIS)
    state = user.desk.project
    assert user.desk.fitter.settled
    assert_allclose(user.result.centers, analyze(state.table, state.settings).centers)
    shown = parameters.clusters.spin.value(), parameters.fuzziness.spin.value()
    assert shown == pytest.approx((user.result.clusters, user.result.fuzziness), abs=1e-4)
    assert parameters.editors["scale"].control.key == user.result.features.preparation.scale


def test_every_chart_takes_clicks(local_user, tmp_path):
    user, storm = local_user, Storm(local_user, 0, tmp_path)
    user.desk.set_uses({"year": ColumnUse(role="axis")})
    user.settle()
    for chart in (each for each in CHARTS.values() if each.topic and each.key != "profile"):
        for _ in range(3):
            tab = user.tab(chart.topic.name)
            if chart.minor:
                tab.minor[chart.key].trigger()
                user.settle()
            elif tab.buttons:
                user.click(tab.buttons[chart.key])
            if tab.run_button.isVisible():
                user.click(tab.run_button)
            panel = tab.view.figure.panels[0]
            place = (storm.rng.uniform(*scale.ends) for scale in (panel.x, panel.y))
            user.click(tab.view, at=tab.view.position_of(*place))
    assert (user.banner, user.desk.fitter.settled) == ("", True)


def test_every_command_and_dialog_opens(local_user, tmp_path):
    user, storm, dialogs = local_user, Storm(local_user, 0, tmp_path), 0
    for key, action in storm.actions.items():
        if key not in ENDS_THE_TEST:
            user.click(user.space.results.cards[0].select)
            user.tab("2-D")
            user.paths[:] = ["", ""]
            action.trigger()
            dialogs += storm.answer_dialogs()
            user.settle()
    assert dialogs >= 6
