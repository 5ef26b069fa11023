"""A file saved by release 2.0.0, which must never be written again, and what it reopened it to."""

import json

from numpy.testing import assert_allclose

from fcm_desktop.project.archive import open_project
from fcm_desktop.project.fitted import solved
from tests.helpers import FIXTURES

FOLDER = FIXTURES / "format_2"


def test_reopens_whole():
    opened = open_project(FOLDER / "everything.fcm")
    project, expected = opened.project, json.loads((FOLDER / "expected.json").read_bytes())
    assert [step.sentence() for step in project.steps] == expected["steps"]
    assert [each.name for each in project.solutions] == list(expected["first_memberships"])
    for solution, fit in zip(project.solutions, opened.fits, strict=True):
        memberships = solved(project.table, solution, fit)[0].placed.memberships[:, 0]
        assert_allclose(memberships, expected["first_memberships"][solution.name], atol=1e-9)
    assert (opened.styles.names[0], opened.styles.comments[0]) == ("Small", "A comment")
    assert (project.view.report.title, project.view.figures["scatter_2d"].width) == ("Birds", 85)
