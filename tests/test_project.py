import json
import zipfile

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from fcm_desktop.analysis import run
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.errors import UserError
from fcm_desktop.export.tables import result_summary
from fcm_desktop.project import Project, open_project, save_project
from tests.helpers import FIXTURES, PENGUINS, VARIANTS, analyzed


@pytest.mark.parametrize("variant", VARIANTS)
def test_reopens_to_the_same_numbers_without_fitting(tmp_path, monkeypatch, variant):
    result = analyzed(
        PENGUINS, max_clusters=3, transform="log1p", excluded=b"\x41", **VARIANTS[variant]
    )
    styles = Styles().following(result).edited(1, "Named", "#123456")
    save_project(tmp_path / "a.fcm", Project(result, styles, {}))
    monkeypatch.delattr(run, "fit")
    again = open_project(tmp_path / "a.fcm")
    assert result_summary(*again[:2]) == result_summary(result, styles)
    assert (again.styles, again.result.settings) == (styles, result.settings)
    assert_array_equal(again.result.placed.memberships, result.placed.memberships)
    assert_array_equal(
        *([step.prototypes for step in each.history] for each in (result, again.result))
    )


def test_format_1_still_opens():
    result, styles, plot_options = open_project(FIXTURES / "format_1" / "penguins.fcm")
    assert plot_options == {2: {"color": ["column", "species"]}}
    assert (len(result.table), len(result.features.rows), styles.names[2]) == (344, 342, "Gentoo")
    assert result.objective == pytest.approx(267.298, abs=1e-3)
    assert result.sizes.tolist() == [132, 87, 123]
    assert_allclose(result.centers[2], [47.52, 15.05, 217, 5085], rtol=1e-3)
    assert result.table.columns["species"].text(0) == "Adelie"
    assert all(
        [result.findings.count_sweep, result.findings.fuzziness_sweep, result.findings.stability]
    )


def test_a_newer_file_says_so(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.fcm", "w") as archive:
        archive.writestr("project.json", json.dumps({"format": 99, "saved_by": "9.0"}))
    with pytest.raises(UserError, match="newer"):
        open_project(tmp_path / "a.fcm")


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
