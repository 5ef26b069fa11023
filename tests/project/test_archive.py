import json
import zipfile

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from fcm_desktop.analysis import run
from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.styles import Naming
from fcm_desktop.base.errors import UserError
from fcm_desktop.data.shape.computing import Rename
from fcm_desktop.export.tables.summary import result_summary
from fcm_desktop.project.archive import open_project, save_project
from fcm_desktop.project.fitted import FittedProject
from fcm_desktop.project.project import Project, Solution
from tests.helpers import FIXTURES, IRIS, PENGUINS, VARIANTS, read


@pytest.mark.parametrize("share", np.linspace(0.05, 0.95, 7))
@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_a_damaged_file_says_so(tmp_path, share, damage):
    content = (FIXTURES / "format_1" / "penguins.fcm").read_bytes()
    place = int(len(content) * share)
    (tmp_path / "a.fcm").write_bytes(
        content[:place] + (b"" if damage == "cut" else b"?" * 200 + content[place + 200 :])
    )
    with pytest.raises(UserError, match="damaged"):
        open_project(tmp_path / "a.fcm")


@pytest.mark.parametrize("variant", VARIANTS)
def test_reopens_to_the_same_numbers_without_fitting(tmp_path, monkeypatch, variant):
    settings = Settings(max_clusters=3, transform="log1p", excluded=b"\x41", **VARIANTS[variant])
    project = Project.of(read(PENGUINS), settings).with_steps([Rename("body_mass_g", "Mass")])
    result = analyze(project.table, settings)
    naming = Naming().named(result, 1, "Named").colored(result, 1, "#123456")
    saved = FittedProject.of(project.with_solution(naming=naming), result)
    save_project(tmp_path / "a.fcm", saved)
    monkeypatch.delattr(run, "fit")
    again = open_project(tmp_path / "a.fcm")
    assert result_summary(again.result, again.styles) == result_summary(result, saved.styles)
    assert (again.styles.names[1], again.styles.colors[1]) == ("Named", "#123456")
    assert (again.project.solutions, again.project.steps) == (
        saved.project.solutions,
        project.steps,
    )
    assert "body_mass_g" in again.project.source.columns
    assert_array_equal(again.result.placed.memberships, result.placed.memberships)
    assert_array_equal(
        *([step.prototypes for step in each.history] for each in (result, again.result))
    )


def test_every_solution_is_kept(tmp_path):
    table = read(IRIS)
    solutions = [Solution(Settings(clusters=count), name=f"With {count}") for count in (2, 4)]
    results = [analyze(table, each.settings) for each in solutions]
    project = Project(table, (), table, tuple(solutions), active=1)
    fits = tuple(FittedProject.of(project, each).fits[0] for each in results)
    save_project(tmp_path / "a.fcm", FittedProject(project, fits, results[1]))
    again = open_project(tmp_path / "a.fcm")
    assert (again.project.solutions, again.result.clusters) == (project.solutions, 4)
    assert_array_equal(again.fits[0].outcome.model.centers, results[0].model.centers)


LATER_ADDITIONS = {
    "format": lambda saved: saved.update(format=99),
    "field": lambda saved: saved.update(notes="Mine"),
    "setting": lambda saved: saved["solutions"][0]["settings"].update(wisdom=["a"]),
    "method": lambda saved: saved["solutions"][0]["settings"].update(method="quantum"),
    "step": lambda saved: saved["steps"].append({"type": "teleport"}),
    "role": lambda saved: saved["source"]["columns"][0]["suggestion"]["use"].update(role="new"),
    "notice": lambda saved: saved["source"]["reading"]["notices"].append(
        {"code": "new", "message": ""}
    ),
    "axis": lambda saved: saved["view"]["flat"].update(axes=[["new", "0"], ["new", "1"]]),
    "entry": lambda saved: "more.npy",
}


@pytest.mark.parametrize("addition", LATER_ADDITIONS)
def test_what_cannot_be_honored_is_refused_as_newer(tmp_path, addition):
    save_project(tmp_path / "a.fcm", open_project(FIXTURES / "format_1" / "fcm.fcm"))
    with (
        zipfile.ZipFile(tmp_path / "a.fcm") as old,
        zipfile.ZipFile(tmp_path / "b.fcm", "w") as new,
    ):
        saved = json.loads(old.read("project.json"))
        if entry := LATER_ADDITIONS[addition](saved):
            new.writestr(entry, b"")
        for name in old.namelist():
            new.writestr(name, json.dumps(saved) if name == "project.json" else old.read(name))
    with pytest.raises(UserError, match="saved by a newer version"):
        open_project(tmp_path / "b.fcm")
