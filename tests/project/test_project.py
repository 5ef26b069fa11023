from dataclasses import replace

from fcm_desktop.analysis.settings import Settings
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.data.shape.computing import Rename
from fcm_desktop.project.project import Project
from tests.helpers import PENGUINS, analyzed, read


def test_a_columns_role_follows_it_through_a_rename_and_back():
    project = Project.of(read(PENGUINS), Settings()).with_uses(
        {"body_mass_g": ColumnUse(role="ignored")}
    )
    renamed = project.with_steps([Rename("body_mass_g", "Mass")])
    assert renamed.table.with_role(renamed.settings.uses, "ignored") == ["Mass"]
    assert renamed.with_steps([]).settings == project.settings


def test_editing_a_kept_solution_keeps_a_working_copy_that_has_names():
    result = analyzed(PENGUINS, clusters=4)
    copy = Project.of(result.table, Settings()).kept_as("A").with_settings(clusters=4)
    named = copy.with_solution(naming=copy.naming.tagged(result, 0, "Mine", None))

    def titles_after_editing_a(project):
        edited = replace(project, active=0).with_settings(scale="robust")
        return [each.title for each in edited.solutions]

    assert titles_after_editing_a(copy) == ["A", "Working copy"]
    assert titles_after_editing_a(named) == ["A", "Earlier working copy", "Working copy"]
