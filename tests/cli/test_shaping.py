import numpy as np
import pandas as pd
import pytest

from fcm_desktop.project.archive import open_project, save_project
from tests import generated
from tests.helpers import IRIS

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


def test_a_given_start_survives_a_step(batch, tmp_path):
    (tmp_path / "start.csv").write_text("5,3,1,0\n7,3,6,2\n")
    ran = batch(IRIS, "--initial-centers", tmp_path / "start.csv", "--keep-rows", "1 > 0")
    assert ran.summary["settings"]["initial_centers"] == [[5, 3, 1, 0], [7, 3, 6, 2]]


def test_options_overrule_those_of_the_project_to_be_like(batch, tmp_path):
    rows = "".join(f"{n % 5 + 9 * (n % 2)}.5,{n % 7 or '-'}\n" for n in range(40))
    (path := tmp_path / "in.csv").write_text(f"a,b\n{rows}")
    project = batch(path, "--method", "noise", "--clusters", 2).folder / "project.fcm"
    ran = batch(path, "--like", project, "--dashes", "zero", "--noise-distance", 2, out="again")
    assert (ran.summary["noise_distance"], ran.rows.b[0]) == (2, "0")


def test_an_order_may_hold_equals_signs(batch, tmp_path):
    rows = "".join(f"{n % 5 + 9 * (n % 2)}.5,{['<=5', '6-10', '>10'][n % 3]}\n" for n in range(40))
    (path := tmp_path / "in.csv").write_text(f"a,size\n{rows}")
    assert "size" in batch(path, "--ordered", "size=<=5,6-10,>10").summary["columns"]


def test_scoring_a_pivot_matches_any_case_and_refuses_another_currency(batch, tmp_path):
    def purchases(name, food="Food", sign="$", more=""):
        kinds = [food, "Toys"]
        rows = (
            f"c{n // 2},{kinds[n % 2]},{sign}{n % 7 + 40 * (n % 4 == 0)}.5\n" for n in range(60)
        )
        (tmp_path / name).write_text("Who,Kind,Paid\n" + "".join(rows) + more)
        return tmp_path / name

    trained = batch(purchases("a.csv"), "--pivot", "Who", "Kind", "Paid", "sum", "--clusters", 2)
    project = trained.folder / "project.fcm"
    scored = batch(
        project, purchases("b.csv", "FOOD", more="c1,Pets,$2.5\n"), command="assign", out="b"
    )
    assert scored.rows.membership_1.tolist() == trained.rows.membership_1.tolist()
    assert "unseen_category" in scored.codes
    assert "Convert" in batch(project, purchases("c.csv", sign="€"), command="assign", out="c").err
