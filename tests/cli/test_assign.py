import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.helpers import FAULTS, IRIS, PENGUINS, VARIANTS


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


def memberships(ran):
    return ran.rows.filter(like="membership").replace("", "nan").astype(float)


def trained_and_scored(batch, old, new, *options):
    ran = batch(old, "--clusters", 2, *options)
    return ran, batch(ran.folder / "project.fcm", new, command="assign", out="scored")


@pytest.mark.parametrize(
    ("old", "new", "options"),
    [
        ("de_tabs.tsv", "de_tabs.tsv", ["--decimal", "comma"]),
        ("sheets.xlsx", "sheets.xlsx", ["--sheet", "2024"]),
        ("code200.csv", "code200.csv", []),
        ("de_train.xlsx", "de_new.csv", []),
        ("pct.xlsx", "pct.csv", []),
        ("pct.csv", "pct.xlsx", []),
        ("cat_train.csv", "cat_new.csv", ["--columns", "plan", "x"]),
        ("dash_zero.csv", "dash_zero.csv", ["--dashes", "zero"]),
        ("us_thousands.csv", "us_thousands.csv", ["--footer-rows", 3]),
    ],
)
def test_the_same_table_gets_the_same_memberships(batch, old, new, options):
    ran, scored = trained_and_scored(batch, FAULTS / old, FAULTS / new, *options)
    assert_allclose(memberships(scored), memberships(ran), atol=1e-7)
    assert not {"unseen_category", "shifted_column", "ambiguous_number"} & set(scored.codes)


def test_a_gap_code_is_known_in_a_file_too_short_to_show_it(batch):
    scored = trained_and_scored(batch, FAULTS / "code99_train.csv", FAULTS / "code99_new.csv")[1]
    coded = pd.read_csv(FAULTS / "code99_new.csv").q1 == 99
    assert (scored.rows.q1[coded].tolist(), scored.rows.note[coded].tolist()) == (["", ""],) * 2


def test_a_footer_that_the_new_file_lacks_costs_it_no_rows(batch, tmp_path):
    pd.read_csv(IRIS)[:20].to_csv(tmp_path / "new.csv", index=False)
    assert (
        len(trained_and_scored(batch, IRIS, tmp_path / "new.csv", "--footer-rows", 2)[1].rows) == 20
    )


def test_another_unit_is_refused(batch):
    scored = trained_and_scored(batch, FAULTS / "unit_train.csv", FAULTS / "unit_new.csv")[1]
    assert (scored.code, "mass is in lb" in scored.err) == (2, True)


@pytest.mark.parametrize(
    ("change", "code", "named"),
    [
        ({"body_mass_g": lambda frame: frame.body_mass_g / 1000}, "shifted_column", "body_mass_g"),
        ({"bill_depth_mm": None}, "empty_column", "bill_depth_mm"),
        ({"island": "Atlantis"}, "unseen_category", "island has “Atlantis”"),
    ],
)
def test_a_column_unlike_the_training_is_named(batch, tmp_path, change, code, named):
    pd.read_csv(PENGUINS).assign(**change).to_csv(tmp_path / "new.csv", index=False)
    columns = "--columns", "island", "bill_depth_mm", "body_mass_g", "flipper_length_mm"
    scored = trained_and_scored(batch, PENGUINS, tmp_path / "new.csv", *columns)[1]
    messages = {each["code"]: each["message"] for each in scored.summary["warnings"]}
    assert named in messages[code]
    assert len({"shifted_column", "empty_column", "unseen_category"} & set(messages)) == 1


def test_scores_never_replace_a_run(batch):
    ran = batch(IRIS)
    rows = (ran.folder / "rows.csv").read_bytes()
    assert batch(ran.folder / "project.fcm", IRIS, command="assign").code == 2
    assert (ran.folder / "rows.csv").read_bytes() == rows
