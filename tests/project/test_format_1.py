"""Files saved by release 1.0.0, which must never be written again, and what it reopened them to."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fcm_desktop.figures.view_options import AxisKey, Camera, ColorKey, ScatterOptions, ViewOptions
from fcm_desktop.project.archive import open_project, save_project
from tests.helpers import FIXTURES, codes

FOLDER = FIXTURES / "format_1"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", EXPECTED)
def test_reopens_whole(tmp_path, name, saved_again):
    opened, expected = open_project(FOLDER / f"{name}.fcm"), EXPECTED[name]
    if saved_again:
        save_project(tmp_path / "again.fcm", opened)
        opened = open_project(tmp_path / "again.fcm")
    result, findings = opened.result, opened.result.findings
    exact = {
        "columns": result.features.preparation.names,
        "left_out": np.flatnonzero(result.features.left_out).tolist(),
        "sizes": result.sizes.tolist(),
        "iterations": findings.iterations,
        "fuzziness": result.fuzziness,
        "outliers": result.features.rows[result.outliers].tolist(),
        "names": opened.styles.names,
        "colors": opened.styles.colors,
        "warnings": sorted(codes(result)),
        "count_ranking": findings.count_sweep and findings.count_sweep.ranked(),
        "stability": findings.stability and findings.stability.jaccard,
    }
    close = {
        "centers": result.centers,
        "objective": result.objective,
        "silhouette": result.silhouettes.mean,
        "first_membership": result.placed.memberships[:, 0],
    }
    assert exact == {key: value for key, value in expected.items() if key not in close}
    for key, value in close.items():
        assert_allclose(value, expected[key], atol=1e-9, err_msg=key)


def test_plot_options_and_coordinates():
    opened = open_project(FOLDER / "names_and_plots.fcm")
    assert opened.project.view == ViewOptions(
        flat=ScatterOptions(
            axes=(AxisKey("column", "x"), AxisKey("column", "y")),
            color=ColorKey("membership", "1"),
            equal_aspect=False,
            trails=False,
            contours=True,
        ),
        solid=ScatterOptions(color=ColorKey("column", "plan"), camera=Camera(40, -10)),
    )
    assert opened.result.with_role("coordinate") == ["x", "y"]


def test_penguins():
    opened = open_project(FOLDER / "penguins.fcm")
    result, findings = opened.result, opened.result.findings
    assert opened.project.view.flat.color == ("column", "species")
    assert (len(result.table), result.sizes.tolist()) == (344, [132, 87, 123])
    assert (opened.styles.names[2], result.table.columns["species"].text(0)) == ("Gentoo", "Adelie")
    assert result.objective == pytest.approx(267.298, abs=1e-3)
    assert_allclose(result.centers[2], [47.52, 15.05, 217, 5085], rtol=1e-3)
    assert all([findings.count_sweep, findings.fuzziness_sweep, findings.stability])
