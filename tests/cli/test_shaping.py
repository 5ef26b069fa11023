import numpy as np
import pandas as pd
import pytest

from fcm_desktop.project.archive import open_project, save_project
from tests import generated

RFM = [
    "--group-by",
    "Customer ID",
    "--summary",
    "Spend=sum([Sales])",
    "Orders=distinct([Order ID])",
    "Recency=days_since_last([Order Date])",
]


@pytest.fixture
def orders(tmp_path):
    frame = generated.orders()
    frame.to_csv(tmp_path / "orders.csv", index=False)
    return frame


def test_steps_apply_in_order_and_clusters_go_back_to_the_source_rows(batch, tmp_path, orders):
    ran = batch(
        tmp_path / "orders.csv",
        "--keep-rows",
        "[Sales] > 25",
        *RFM,
        "--compute",
        "Each=[Spend] / [Orders]",
        "--rename",
        "Each=Basket",
    )
    kept = orders[orders.Sales > 25].groupby("Customer ID")
    rows = ran.rows.set_index("Customer ID")
    assert ran.summary["columns"] == ["Spend", "Orders", "Recency", "Basket"]
    np.testing.assert_allclose(
        rows.Basket.astype(float), (kept.Sales.sum() / kept["Order ID"].nunique())[rows.index]
    )
    source = pd.read_csv(ran.folder / "source_rows.csv")
    expected = orders["Customer ID"].map(rows.cluster.astype(float)).where(orders.Sales > 25)
    pd.testing.assert_frame_equal(source, orders.assign(cluster=expected))


def test_assign_replays_the_steps_under_other_names(batch, tmp_path, orders):
    trained = batch(tmp_path / "orders.csv", *RFM)
    orders.rename(columns={"Sales": "Umsatz"}).to_csv(tmp_path / "new.csv", index=False)
    arguments = trained.folder / "project.fcm", tmp_path / "new.csv"
    assert "no column named “Sales”" in batch(*arguments, command="assign", out="a").err
    scored = batch(*arguments, "--map", "Umsatz=Sales", command="assign", out="b")
    assert scored.rows.equals(trained.rows)


def test_like_refits_with_the_recipe_and_carries_the_names(batch, tmp_path, orders):
    path = (
        batch(
            tmp_path / "orders.csv", *RFM, "--clusters", 2, "--columns", "Orders", "Recency"
        ).folder
        / "project.fcm"
    )
    fitted = open_project(path)
    naming = fitted.project.naming.named(
        fitted.result, int(fitted.result.centers[:, 0].argmax()), "Loyal"
    )
    save_project(path, fitted._replace(project=fitted.project.with_solution(naming=naming)))
    generated.orders(1, 150).to_csv(tmp_path / "next.csv", index=False)
    ran = batch(tmp_path / "next.csv", "--like", path, out="next")
    assert (ran.summary["columns"], ran.summary["clusters"]) == (["Orders", "Recency"], 2)
    assert ((ran.rows.cluster_name == "Loyal") == (ran.rows.Orders.astype(int) > 4)).all()


def test_a_pivot_scores_a_file_that_lacks_a_column(batch, tmp_path):
    frame = generated.hourly_load()
    frame.to_csv(tmp_path / "a.csv", index=False)
    frame[frame.Time.dt.hour != 3].to_csv(tmp_path / "b.csv", index=False)
    steps = "--compute", "Day=date([Time])", "Hour=hour([Time])", "--pivot", "Day", "Hour", "Load"
    trained = batch(tmp_path / "a.csv", *steps, "--scale", "rows", "--clusters", 2)
    assert trained.summary["columns"] == list(map(str, range(24)))
    scored = batch(trained.folder / "project.fcm", tmp_path / "b.csv", command="assign", out="b")
    assert ("empty_column" in scored.codes, scored.rows.cluster.equals(trained.rows.cluster)) == (
        True,
        True,
    )


@pytest.mark.parametrize(("given", "columns"), [([], 4), (["3"], 4), (["2"], 6)])
def test_replicates(batch, tmp_path, given, columns):
    generated.diets().to_csv(tmp_path / "a.csv", index=False)
    assert (
        len(batch(tmp_path / "a.csv", "--average-replicates", *given).summary["columns"]) == columns
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--summary", "n=count()"], "--group-by"),
        (["--group-by", "Segment", "--summary", "n=total([Sales])"], "no summary total"),
        (["--group-by", "Segment", "--summary", "n=sum([Order ID])"], "Order ID has “O-"),
        (["--pivot", "Segment", "Sales"], "wrong number"),
        (["--smooth", "1"], "Order Date"),
        (["--keep-rows", "[Sales] < 0"], "No row is kept"),
    ],
)
def test_bad_steps_are_refused(batch, tmp_path, orders, options, said):
    orders.assign(**{"Order Date": orders["Order Date"].mask(orders.index == 3, "x")}).to_csv(
        tmp_path / "orders.csv", index=False
    )
    ran = batch(tmp_path / "orders.csv", *options)
    assert (ran.code, said in ran.err) == (2, True), ran.err
