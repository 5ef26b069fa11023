import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import minmax_scale, robust_scale

from fcm_desktop.base.errors import UserError
from fcm_desktop.data.prepare.features import prepare
from fcm_desktop.data.settings import ColumnUse, PrepareSettings
from tests.helpers import TWO_COLUMNS, iris, read, table_of, zscores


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
    features = prepare(table_of(iris()), PrepareSettings(**settings))
    restored, recipe = features.preparation.restore(features.matrix), features.preparation
    assert_allclose(features.matrix, expected(iris()), atol=1e-12)
    assert_allclose(recipe.encode(restored), features.matrix, atol=1e-9)
    assert np.allclose(restored, iris()) == recipe.reversible == (recipe.units == "original units")


@pytest.mark.parametrize(("transform", "cell"), [("log1p", "-3"), ("clr", "0")])
def test_a_transform_names_the_cell_that_it_cannot_take(transform, cell):
    with pytest.raises(UserError, match=f"b is {cell} in row 2"):
        prepare(read(f"a,b\n1,2\n3,{cell}\n5,7\n"), PrepareSettings(transform=transform))


@pytest.mark.parametrize(
    ("missing", "rows", "cell"),
    [("partial", [0, 1, 3, 4], np.nan), ("drop", [0, 3, 4], 4), ("mean", [0, 1, 3, 4], 5)],
)
def test_gaps(missing, rows, cell):
    features = prepare(
        read("a,b,c\n1,2,3\n2,,5\n3,,\n4,4,1\n9,9,2\n"),
        PrepareSettings(missing=missing, scale="none"),
    )
    assert features.rows.tolist() == rows
    assert_allclose(features.matrix[1, 1], cell)


def test_constant_columns_and_flat_rows_are_left_out_with_the_reason():
    table = read("a,b,c\n1,5,2\n5,5,5\n3,5,9\n")
    uses = {"b": ColumnUse(role="feature")}
    by_column, by_row = (
        prepare(table, PrepareSettings(uses=uses)),
        prepare(table, PrepareSettings(uses=uses, scale="rows")),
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
    features = prepare(table, PrepareSettings(uses=uses, scale="none"))
    assert features.preparation.names == ["a", "kind = x", "kind = y", "answer"]
    assert features.matrix.tolist() == [[2, 1, 0, 3], [4, 0, 1, 1], [8, 1, 0, 2]]
    assert features.weights.tolist() == [2, 1, 3]


def test_the_log_is_suggested_for_skewed_columns():
    skewed, even = (
        prepare(table_of(np.exp(TWO_COLUMNS * power)), PrepareSettings()) for power in (2, 0.1)
    )
    assert ([each.code for each in skewed.notices], even.notices) == (["skewed"], ())
