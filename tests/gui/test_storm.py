import random

import pytest
from numpy.testing import assert_allclose
from PySide6.QtWidgets import QPushButton

from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.samples import SAMPLES
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from tests.helpers import IRIS, PENGUINS, WINE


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
            window.exports.write(TABLES_EXPORT, tmp_path / str(rng.random()))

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
                for each in space.tab.findChildren(type(space.views["2-D"].color))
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
    state = user.desk.project
    assert user.desk.fitter.settled
    assert_allclose(user.result.centers, analyze(state.table, state.settings).centers)
    assert (parameters.clusters.spin.value(), parameters.fuzziness.spin.value()) == (
        user.result.clusters,
        user.result.fuzziness,
    )
    assert parameters.editors["scale"].control.key == user.result.features.preparation.scale
