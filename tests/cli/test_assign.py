import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.helpers import IRIS, PENGUINS, VARIANTS


@pytest.mark.parametrize("variant", VARIANTS)
def test_scoring_uses_the_saved_model(batch, tmp_path, variant):
    options = [part for name, value in VARIANTS[variant].items() for part in (f"--{name}", value)]
    ran = batch(PENGUINS, "--clusters", 3, *options)
    project = ran.folder / "project.fcm"
    saved, new = project.read_bytes(), pd.read_csv(PENGUINS).iloc[160:200, ::-1]
    pd.concat([new, new[:1].assign(body_mass_g=90_000)]).to_csv(
        tmp_path / "new.csv", sep=";", decimal=",", index=False
    )
    first, second = (
        batch(project, tmp_path / "new.csv", command="assign", out=out) for out in "ab"
    )
    pd.testing.assert_frame_equal(first.rows, second.rows)
    assert_allclose(
        *(
            each.filter(like="membership").astype(float)
            for each in (first.rows[:40], ran.rows[160:200])
        ),
        atol=1e-7,
    )
    assert first.rows.note[40].startswith(("outlier", "noise"))
    assert ("membership_noise" in first.rows, "typicality_1" in first.rows) == (
        variant == "noise",
        variant == "pfcm",
    )
    assert project.read_bytes() == saved


def test_scoring_names_a_missing_column(batch):
    ran = batch(batch(PENGUINS).folder / "project.fcm", IRIS, command="assign", out="scored")
    assert (ran.code, "bill_depth_mm" in ran.err) == (2, True)


def test_scoring_notes_a_row_that_it_cannot_transform(batch, tmp_path):
    project = batch(IRIS, "--transform", "log1p").folder / "project.fcm"
    (tmp_path / "new.csv").write_text(IRIS.read_text().replace("5.1,3.5", "-5,3.5", 1))
    rows = batch(project, tmp_path / "new.csv", command="assign", out="scored").rows
    assert ("transform" in rows.note[0], (rows.cluster == "").sum()) == (True, 1)


def test_scoring_settles_doubt_as_the_first_file_did(batch, tmp_path):
    (tmp_path / "old.csv").write_text("a;b\n1.000,5;1\n1.100,5;0\n5.000,5;5\n5.200,5;6\n")
    (tmp_path / "new.csv").write_text("a;b\n5.100;5\n1.050;0\n")
    ran = batch(
        batch(tmp_path / "old.csv").folder / "project.fcm",
        tmp_path / "new.csv",
        command="assign",
        out="new",
    )
    assert (ran.rows.cluster.tolist(), ran.codes) == (["2", "1"], [])
