import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from pypdf import PdfReader

from fcm_desktop.base.files import resource
from fcm_desktop.figures.catalog import CHARTS
from tests.helpers import IRIS, PENGUINS, WORKED_CENTERS

ADDED = [
    "cluster",
    "membership_1",
    "membership_2",
    "membership_3",
    "runner_up",
    "margin",
    "distance",
    "note",
]


def test_run_writes_the_documented_files(batch):
    ran = batch(PENGUINS, "--clusters", 3)
    assert {each.name for each in ran.folder.iterdir()} == {
        "rows.csv",
        "profile.csv",
        "centers.csv",
        "summary.json",
        "project.fcm",
    }
    assert list(ran.rows)[8:] == ADDED
    assert [
        ran.summary[key] for key in ("rows_read", "rows_used", "clusters", "fuzziness", "converged")
    ] == [344, 342, 3, 2, True]
    assert ran.summary["sizes"] == [(ran.rows.cluster == each).sum() for each in "123"]
    assert_allclose(
        pd.read_csv(ran.folder / "centers.csv")[ran.summary["columns"]], ran.summary["centers"]
    )
    assert "3 clusters" in ran.out
    assert "Left out 2 rows" in ran.err


def test_worked_example(batch, tmp_path):
    (tmp_path / "start.csv").write_text("1,0\n" + "0.5,0.5\n" * 4 + "0,1\n")
    options = "--clusters 2 --fuzziness 2 --scale none --textbook --tolerance 0.5".split()
    ran = batch(
        resource("samples", "worked.csv"), *options, "--initial-memberships", tmp_path / "start.csv"
    )
    assert ran.summary["iterations"] == 3
    assert_allclose(ran.summary["centers"], WORKED_CENTERS[-1], atol=1e-8)


def test_columns_keep_the_given_order_and_centers_are_in_original_units(batch, tmp_path):
    (tmp_path / "start.csv").write_text("5000,47\n3500,39\n")
    ran = batch(
        PENGUINS,
        "--columns",
        "body_mass_g",
        "bill_length_mm",
        "--textbook",
        "--initial-centers",
        tmp_path / "start.csv",
    )
    assert ran.summary["columns"] == ["body_mass_g", "bill_length_mm"]
    assert_allclose(ran.summary["centers"], [[5000, 48], [3600, 40]], rtol=0.06)


def test_row_weights(batch, tmp_path):
    pd.read_csv(IRIS).assign(w=1 + np.arange(150) % 5).to_csv(tmp_path / "w.csv", index=False)
    ran = batch(tmp_path / "w.csv", "--weights", "w", "--scale", "none", "--clusters", 3)
    assert ran.summary["objective"] == pytest.approx(177.7731772)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--fuzziness 1", "above 1"),
        ("--clusters 1", "from 2"),
        ("--clusters many", "many"),
        ("--clusters 400", "342 distinct"),
        ("--columns wing", "wing"),
        ("--weights species", "text"),
        ("--scale huge", "zscore"),
        ("--noise-distance 2", "Only the noise"),
        ("--method noise --distance manhattan", "Only plain"),
        ("--initial-centers nowhere.csv", "nowhere.csv"),
        ("--column-weight year", "equals"),
    ],
)
def test_bad_options_exit_2_with_the_cause(batch, options, named):
    ran = batch(PENGUINS, *options.split())
    assert (ran.code, ran.out, ran.folder.exists()) == (2, "", False)
    assert named in ran.err


def test_never_writes_over_the_input(batch, tmp_path):
    path = shutil.copy(IRIS, tmp_path / "centers.csv")
    assert "overwrite the input" in batch(path, out=".").err
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [IRIS.read_bytes()]


def test_every_output(app, batch):
    ran = batch(
        PENGUINS,
        *"--sweep --stability --core-rows --xlsx --report".split(),
        *"--slides --gif --plots svg --figure-width 85".split(),
    )
    names = {each.name for each in ran.folder.iterdir()}
    assert names >= {f"{name}.svg" for name in CHARTS if name != "tracks"} | {
        "results.xlsx",
        "slides.pptx",
        "stability.csv",
        "sweep_fuzziness.csv",
        "core_2.csv",
    }
    text = " ".join(
        " ".join(page.extract_text() for page in PdfReader(ran.folder / "report.pdf").pages).split()
    )
    assert text.index("fall into 3") < text.index("Rule:") < text.index("c = 3 and m = 2")
    assert (ran.folder / "report.html").read_text(encoding="utf-8").count(
        'src="data:image/png'
    ) == 1
    assert 'width="85.00mm"' in (ran.folder / "scatter_2d.svg").read_text(encoding="utf-8")
    with Image.open(ran.folder / "animation.gif") as animation:
        assert animation.n_frames > 3
    assert pd.read_csv(ran.folder / "core_2.csv").membership_2.min() > 0.5


def test_files_left_from_an_earlier_run_are_named(batch):
    batch(IRIS, "--clusters", 3, "--core-rows")
    assert "result: core_3.csv." in batch(IRIS, "--clusters", 2, "--core-rows").err


def test_a_run_that_draws_nothing_loads_no_qt(tmp_path):
    script = (
        "import sys; from fcm_desktop.cli.main import main; main(); print('PySide6' in sys.modules)"
    )
    command = [sys.executable, "-c", script, "run", IRIS, "--xlsx", "--out", tmp_path]
    assert subprocess.check_output(command).split()[-1] == b"False"
