import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcm_desktop.base.errors import UserError
from fcm_desktop.data.shape.formulas.evaluation import evaluate
from tests.helpers import read

TABLE = read(
    "Sales,Net [€],Region,Time\n"
    "10,2.5,West,2024-03-31 13:45\n"
    "0,-1.5,East,2024-01-01 00:10\n"
    ",4,,2023-12-25 23:00\n"
    '40,0.5,"O""Hare",2024-02-29 07:00\n'
)
GAP = np.nan


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("[Net [€]]] / [Sales]", [0.25, GAP, GAP, 0.0125]),
        ("-2 ^ 2 + 7 % 4 * [Sales]", [26, -4, GAP, 116]),
        ("IF([Sales] >= 10; 1; 0)", [1, 0, GAP, 1]),
        ('[Sales] > 0 and [Region] != "West"', [0, 0, GAP, 1]),
        ('not [Region] in ("West", "O""Hare")', [0, 1, 1, 0]),
        ("0 < [Sales] < 20 or missing([Region])", [1, 0, 1, 0]),
        ("[Sales] <> 10", [0, 1, GAP, 1]),
        ("sum([Sales], [Net [€]]])", [12.5, -1.5, 4, 40.5]),
        ("mean([Sales], [Net [€]]], 3)", [15.5 / 3, 0.5, 3.5, 14.5]),
        ("log([Sales])", [np.log(10), GAP, GAP, np.log(40)]),
        ("round([Net [€]]])", [3, -2, 4, 1]),
        ('contains([Region], "ST")', [1, 1, 0, 0]),
        ("hour([Time]) + month([Time]) / 100", [13.03, 0.01, 23.12, 7.02]),
        ("weekday([Time])", [7, 1, 1, 4]),
        ('date([Time]) - "2024-01-01"', [90, 0, -7, 59]),
        ('[Time] >= "2024-01-01"', [1, 1, 0, 1]),
        ("day(date([Time]) + 1)", [1, 2, 26, 1]),
        ("1 / [Sales] > 5", [0, GAP, GAP, 0]),
        ("missing(log([Sales]))", [0, 1, 1, 0]),
        ('[Region] = "WEST"', [1, 0, 0, 0]),
        ('[Sales] = "010"', [1, 0, GAP, 0]),
        ('contains("the west", [Region])', [1, 0, 1, 0]),
    ],
)
def test_values(formula, expected):
    np.testing.assert_allclose(evaluate(formula, TABLE).column("x").values, expected)


def test_dates_written_as_numbers_subtract_to_days():
    table = read("Ordered,Shipped\n20240125,20240201\n20231230,20240102\n")
    assert evaluate("[Shipped] - [Ordered]", table).values.tolist() == [7, 3]


def test_a_typed_date_that_could_be_two_is_refused():
    with pytest.raises(UserError, match="2024-01-31"):
        evaluate('[Time] >= "01/03/2024"', TABLE)


def test_two_digit_years_run_from_1940_to_2039():
    table = read("Born,n\n25/01/60,1\n26/01/39,2\n27/01/40,3\n28/01/05,4\n")
    assert evaluate("year([Born])", table).values.tolist() == [1960, 2039, 1940, 2005]


@pytest.mark.parametrize(
    ("formula", "condition"), [("1 / [Sales]", False), ("1 / [Sales] > 0", True)]
)
def test_a_row_without_a_result_is_named(formula, condition):
    (notice,) = evaluate(formula, TABLE, condition).notices
    assert (notice.code, "1 row, first in row 2" in notice.message) == ("no_result", True)


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("1 + [Sale]", ["no column named Sale", "1 + ▶[Sale]", "Did you mean [Sales]"]),
        ("2 + [Region] * 2", ["Region has “West” in row 1", "2 + ▶[Region]"]),
        ("[Sales] + * 2", ["[Sales] + ▶* 2"]),
        ("log([Sales]", ["incomplete"]),
        ("[Sales", ["never closed"]),
        ("Sales + 1", ["Write a column as [Sales]"]),
        ("log(1, 2)", ["log([A])"]),
        ("hour([Region])", ["Region has “West”", "a date"]),
        ("[Sales] and 1", ["a condition"]),
    ],
)
def test_an_error_points_at_its_place(formula, said):
    with pytest.raises(UserError) as error:
        evaluate(formula, TABLE)
    assert [each for each in said if each not in str(error.value)] == []


@pytest.mark.parametrize(
    "formula",
    [
        '__import__("os").getcwd()',
        "[Sales].__class__",
        "(lambda: 1)()",
        'open("x", "w")',
        "[Sales](1)",
        "log(*[Sales])",
        "log(**[Sales])",
        "(" * 5000 + "1" + ")" * 5000,
        "-" * 9000 + "1",
    ],
    ids=range(9),
)
def test_nothing_is_run_as_code(formula):
    with pytest.raises(UserError):
        evaluate(formula, TABLE)


PIECES = [
    *"()+-*/^<=,%",
    "[Sales]",
    "[Region]",
    "[Time]",
    '"a"',
    '""',
    "9e99",
    "2",
    "if(",
    "date(",
    "sum(",
    "round(",
    "contains(",
    "week(",
    " and ",
    " not ",
    " in ",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6), st.sampled_from(["", ")"]))
@settings(max_examples=1500)
def test_any_text_gives_a_column_or_a_message(pieces, end):
    try:
        assert len(evaluate("".join(pieces) + end, TABLE).column("x").cells) == len(TABLE)
    except UserError as error:
        assert error.remedy  # noqa: PT017
