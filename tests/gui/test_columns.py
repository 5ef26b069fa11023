import pandas as pd
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt

from tests.helpers import FIXTURES, PENGUINS


def edit_the_listed_columns(user):
    view = user.space.columns.list
    view.setCurrentIndex(view.model().index(0))
    view.selectAll()
    user.qtbot.keyClick(view, Qt.Key.Key_Return)
    return user.dialog


def test_search_and_one_edit_for_many_columns(user):
    user.open(FIXTURES / "reading" / "word_scales_dropped.csv")
    user.type(user.space.columns.search, "statement")
    dialog = edit_the_listed_columns(user)
    assert (dialog.windowTitle(), dialog.levels.item(0).text()) == (
        "6 columns",
        "Strongly disagree",
    )
    dialog.weight.setValue(2)
    user.click(user.button("Move down"))
    user.click(dialog.confirm)
    uses = user.result.settings.uses
    assert {(use.weight, use.levels[0]) for use in uses.values()} == {(2, "Disagree")}
    assert len(uses) == 6
    user.command("undo")
    assert user.result.settings.uses == {}


def test_mixed_roles_stay_unless_one_is_chosen(user):
    user.open(PENGUINS)
    before = user.result.features.preparation.names
    user.click(edit_the_listed_columns(user).confirm)
    assert user.result.features.preparation.names == before
    user.type(user.space.columns.search, "bill")
    dialog = edit_the_listed_columns(user)
    user.choose(dialog.role, "Description")
    user.click(dialog.confirm)
    assert user.result.features.preparation.names == ["flipper_length_mm", "body_mass_g"]


def test_a_renamed_column_is_saved_and_found_in_a_new_file(user, tmp_path):
    user.open(PENGUINS)
    user.type(user.space.results.cards[0].name, "Small")
    memberships = user.result.placed.memberships
    user.type(user.space.columns.search, "mass")
    dialog = edit_the_listed_columns(user)
    dialog.name.setText("Weight")
    user.click(dialog.confirm)
    user.command("save", tmp_path / "a.fcm")
    user.open(tmp_path / "a.fcm")
    assert (user.result.features.preparation.names[-1], user.desk.scene.styles.names[0]) == (
        "Weight",
        "Small",
    )
    user.score(PENGUINS, tmp_path / "scored.csv")
    scored = pd.read_csv(tmp_path / "scored.csv").filter(like="membership").dropna()
    assert_allclose(scored, memberships, atol=1e-7)


def test_a_name_that_is_taken_is_refused(user):
    user.open(PENGUINS)
    user.type(user.space.columns.search, "mass")
    dialog = edit_the_listed_columns(user)
    dialog.name.setText("island")
    user.click(dialog.confirm)
    assert ("no other column" in user.banner, user.desk.project.steps) == (True, ())
