import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcm_desktop.base.errors import UserError
from fcm_desktop.data.shape.computing import Compute
from fcm_desktop.data.shape.grouping import Pivot, Summarize
from fcm_desktop.data.shape.keeping import KeepRange, KeepValues, KeepVarying, KeepWhere
from fcm_desktop.data.shape.replicates import replicates_in
from fcm_desktop.data.shape.smoothing import Smooth
from fcm_desktop.data.shape.step import shaped
from fcm_desktop.data.shape.summary import Summary
from tests import generated
from tests.helpers import frame_of, table_of


def records(seed, rows=80):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "shop": rng.choice(["S1", "S2", "S10", "S11", None], rows),
            "kind": rng.choice(["tea", "jam", "oil"], rows),
            "amount": rng.integers(-5, 20, rows) / 2,
        }
    )
    return frame.assign(amount=frame.amount.mask(rng.random(rows) < 0.15))


@given(seed=st.integers(0, 999), keys=st.sampled_from([["shop"], ["kind", "shop"]]))
@settings(max_examples=25)
def test_summaries_agree_with_pandas(seed, keys):
    frame = records(seed)
    theirs = {name: name for name in ("sum", "mean", "median", "min", "max", "first", "count")}
    theirs |= {"sd": "std", "distinct": "nunique", "most_common": lambda each: each.mode().min()}
    step = Summarize(tuple(keys), tuple(Summary(name, name, "[amount]") for name in theirs))
    made = frame_of(step.apply(table_of(frame))).set_index(keys)
    expected = frame.groupby(keys).amount.agg(**theirs)
    assert len(made) == len(expected)
    np.testing.assert_allclose(made[list(theirs)], expected.loc[made.index].astype(float))


@given(seed=st.integers(0, 999), function=st.sampled_from(["mean", "sum"]))
@settings(max_examples=15)
def test_a_pivot_agrees_with_pandas_in_natural_order(seed, function):
    frame = records(seed, 30)
    made = frame_of(Pivot("kind", "shop", "amount", function).apply(table_of(frame))).set_index(
        "kind"
    )
    expected = frame.pivot_table("amount", "kind", "shop", function, dropna=False)
    names = [name for name in ("S1", "S2", "S10", "S11") if name in expected]
    assert list(made)[: len(names)] == names
    np.testing.assert_allclose(
        made[names], expected[names].fillna(0) if function == "sum" else expected[names]
    )


def test_a_pivot_past_the_limit_is_refused():
    table = table_of(pd.DataFrame({"a": np.arange(30_000) % 7, "b": np.arange(30_000), "c": 1.5}))
    with pytest.raises(UserError, match="b has 30,000 values"):
        Pivot("a", "b", "c").apply(table)


def test_what_a_group_shares_is_carried_and_keyless_rows_are_counted():
    frame = generated.orders()
    frame.loc[:2, "Customer ID"] = None
    made = Summarize(("Customer ID",), (Summary("n", "count"),)).apply(table_of(frame))
    assert list(made.columns) == ["Customer ID", "n", "Segment"]
    assert (made.lineage.places[:3] == -1).all()
    assert "3 rows with no Customer ID" in made.reading.notices[-1].message


def test_keeping_rows():
    frame = generated.orders()
    days = pd.to_datetime(frame["Order Date"], dayfirst=True)
    steps = [
        KeepValues("Segment", ("home",)),
        KeepRange("Sales", 30.0, None),
        KeepRange("Order Date", None, "2024-11-30"),
        KeepWhere("[Sales] < 80"),
    ]
    kept = (frame.Segment == "Home") & frame.Sales.between(30, 80, "left") & (days <= "2024-11-30")
    assert shaped(table_of(frame), steps).row_numbers.tolist() == (frame.index[kept] + 1).tolist()
    assert len(shaped(table_of(frame), [KeepWhere("[Sales] < 0", on=False)])) == len(frame)


def test_the_most_varying_rows():
    frame = generated.diets()
    made = KeepVarying(50, tuple(frame.columns[1:])).apply(table_of(frame))
    assert set(frame_of(made).Protein) == set(
        frame.Protein[frame.iloc[:, 1:].var(axis=1).nlargest(50).index]
    )


@pytest.mark.parametrize(
    ("names", "groups"),
    [
        ("WT_1 WT_2 KO_1 KO_2 length", ["WT", "KO"]),
        ("0h_rep1 0h_rep2 12h_rep1 12h_rep2", ["0h", "12h"]),
        ("Rep1_leaf Rep1_root Rep2_leaf Rep2_root", ["leaf", "root"]),
        ("E15_Set1 P0_Set1 E15_Set2 P0_Set2", ["E15", "P0"]),
        ("ctrlA.R1 ctrlA.R2 drug.R1 drug.R2", ["ctrlA", "drug"]),
        ("t1 t2 t3 t4", []),
        ("height weight pressure", []),
    ],
)
def test_replicates_are_found_from_the_names(names, groups):
    assert [name for name, _ in replicates_in(names.split())] == groups


def test_smoothing_agrees_with_a_search_of_all_pairs():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(90, 3)), columns=["x", "y", "v"])
    frame.loc[::9, "v"] = np.nan
    places = frame[["x", "y"]].to_numpy()
    nearest = np.linalg.norm(places[:, None] - places, axis=2).argsort(axis=1)[:, 1:9]
    made = frame_of(Smooth(("v",), ("x", "y"), 2.0).apply(table_of(frame)))
    np.testing.assert_allclose(
        made.v, (frame.v + 2 * np.nanmean(frame.v.to_numpy()[nearest], axis=1)) / 3
    )
    np.testing.assert_allclose(made["v (measured)"], frame.v)


def test_smoothing_along_a_depth_keeps_wells_apart():
    frame = pd.DataFrame({"depth": np.tile(np.arange(40.0), 2), "v": np.repeat([1.5, 9.5], 40)})
    np.testing.assert_allclose(
        frame_of(Smooth(("v",), ("depth",)).apply(table_of(frame))).v, frame.v
    )


def test_a_failing_step_names_the_column_and_the_cell():
    frame = generated.orders()
    frame.loc[6, "Order Date"] = "soon"
    with pytest.raises(UserError, match=r"Step 1 .* Order Date has “soon” in row 7"):
        shaped(table_of(frame), [Compute("m", "month([Order Date])")])
