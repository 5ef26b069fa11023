import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import minmax_scale, robust_scale

from fcm_desktop.data.features import prepare
from fcm_desktop.errors import UserError
from fcm_desktop.settings import ColumnUse, Settings
from tests.helpers import features_of, iris, read, table_of, zscores

RNG = np.random.default_rng(0)
BASE = pd.DataFrame(RNG.normal(size=(60, 2)), columns=["a", "b"])


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("customer_id", RNG.permutation(9000)[:60], "key"),
        ("studentid", RNG.permutation(9000)[:60], "key"),
        ("Invoice", RNG.permutation(9000)[:60], "key"),
        ("CustomerID", RNG.permutation(9000)[:60], "key"),
        ("n", np.arange(60) + 101, "running"),
        ("ref", RNG.integers(10**8, 10**9, 60), "key"),
        ("area", [f"{n:05d}" for n in RNG.integers(900, size=60)], "leading zeros"),
        ("when", pd.date_range("2024-01-01", periods=60), "dates"),
        ("year", RNG.integers(2000, 2020, 60), "dates"),
        ("fixed", [7] * 60, "same"),
        ("rare", [1.5, 2.5] + [None] * 58, "mostly empty"),
        ("class", RNG.integers(30, size=60), "codes"),
        ("k", RNG.integers(1, 4, 60), "codes"),
    ],
)
def test_columns_that_are_not_measurements(name, cells, reason):
    table = table_of(BASE.assign(**{name: cells}))
    assert features_of(table) == ["a", "b"]
    assert reason in table.suggestions[name].reason


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("income", RNG.integers(20_000, 90_000, 60)),
        ("children", RNG.integers(4, size=60)),
        ("NO2", RNG.integers(300, size=60)),
    ],
)
def test_whole_numbers_that_are_measurements(name, cells):
    assert name in features_of(table_of(BASE.assign(**{name: cells})))


def test_a_survey_clusters_its_answers():
    answers = pd.DataFrame(RNG.integers(1, 6, (60, 6))).add_prefix("q")
    assert features_of(
        table_of(answers.assign(id=range(60), age=RNG.integers(18, 80, 60)))
    ) == list(answers)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, zscores),
        ({"scale": "none"}, np.asarray),
        ({"scale": "minmax"}, minmax_scale),
        ({"scale": "robust"}, robust_scale),
        ({"scale": "rows"}, lambda x: zscores(x.T).T),
        ({"transform": "log1p"}, lambda x: zscores(np.log1p(x))),
        (
            {"transform": "clr", "scale": "none"},
            lambda x: np.log(x / x.prod(1, keepdims=True) ** 0.25),
        ),
    ],
)
def test_scaling_and_its_reversal(settings, expected):
    features = prepare(table_of(iris()), Settings(**settings))
    restored, recipe = features.preparation.restore(features.matrix), features.preparation
    assert_allclose(features.matrix, expected(iris()), atol=1e-12)
    assert_allclose(recipe.encode(restored), features.matrix, atol=1e-9)
    assert np.allclose(restored, iris()) == recipe.reversible == (recipe.units == "original units")


@pytest.mark.parametrize(("transform", "cell"), [("log1p", "-3"), ("clr", "0")])
def test_a_transform_names_the_cell_that_it_cannot_take(transform, cell):
    with pytest.raises(UserError, match=f"b is {cell} in row 2"):
        prepare(read(f"a,b\n1,2\n3,{cell}\n5,7\n"), Settings(transform=transform))


@pytest.mark.parametrize(
    ("missing", "rows", "cell"),
    [("partial", [0, 1, 3, 4], np.nan), ("drop", [0, 3, 4], 4), ("mean", [0, 1, 3, 4], 5)],
)
def test_gaps(missing, rows, cell):
    features = prepare(
        read("a,b,c\n1,2,3\n2,,5\n3,,\n4,4,1\n9,9,2\n"), Settings(missing=missing, scale="none")
    )
    assert features.rows.tolist() == rows
    assert_allclose(features.matrix[1, 1], cell)


def test_constant_columns_and_flat_rows_are_left_out_with_the_reason():
    table = read("a,b,c\n1,5,2\n5,5,5\n3,5,9\n")
    uses = {"b": ColumnUse(role="feature")}
    by_column, by_row = (
        prepare(table, Settings(uses=uses)),
        prepare(table, Settings(uses=uses, scale="rows")),
    )
    assert (by_column.preparation.names, by_row.rows.tolist()) == (["a", "c"], [0, 2])
    assert "constant" in by_column.notices[0].message
    assert "equal" in by_row.notices[0].message


def test_text_features_and_weights():
    table = read("a,kind,answer,w\n1,x,agree,2\n2,y,disagree,1\n4,x,neutral,3\n7,x,agree,0\n")
    uses = {
        "a": ColumnUse(role="feature", weight=4),
        "kind": ColumnUse(role="feature"),
        "answer": ColumnUse(role="feature", levels=("disagree", "neutral", "agree")),
        "w": ColumnUse(role="weight"),
    }
    features = prepare(table, Settings(uses=uses, scale="none"))
    assert features.preparation.names == ["a", "kind = x", "kind = y", "answer"]
    assert features.matrix.tolist() == [[2, 1, 0, 3], [4, 0, 1, 1], [8, 1, 0, 2]]
    assert features.weights.tolist() == [2, 1, 3]


def test_the_log_is_suggested_for_skewed_columns():
    skewed, even = (prepare(table_of(np.exp(BASE * power)), Settings()) for power in (2, 0.1))
    assert ([each.code for each in skewed.notices], even.notices) == (["skewed"], ())


def test_counts_beside_measurements_are_no_survey():
    counts = {
        name: RNG.integers(1, top, 60)
        for name, top in (("bedrooms", 6), ("bathrooms", 4), ("floors", 4))
    }
    assert len(features_of(table_of(BASE.assign(**counts)))) == 5
