import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from tests.data.read.tables import notices, values
from tests.helpers import FAULTS, read


def test_european_numbers_typed_into_a_workbook(tmp_path):
    pd.DataFrame({"a": ["12.669", "7.057"], "b": ["1.513,94", "2,5"]}).to_excel(
        tmp_path / "t.xlsx", index=False, engine="openpyxl"
    )
    assert values(read(tmp_path / "t.xlsx")).tolist() == [[12669, 1513.94], [7057, 2.5]]


def test_decimal_commas():
    assert values(read("a;b\n0,435;2,87\n1,5;3\n"))[0].tolist() == [0.435, 2.87]


def test_an_ambiguous_number_is_named_and_can_be_overruled():
    text = 'a,b\n"1,234",5\n"2,500",7\n'
    assert "1,234" in notices(read(text))["ambiguous_number"]
    assert [values(read(text, decimal=mark))[0, 0] for mark in (None, "comma")] == [1234, 1.234]
    assert not notices(read(text + "3.5,1\n"))


def test_odd_cells_are_listed_gaps_unless_salvaged():
    text = "age,b\n" + "".join(
        f"{cell},{n}.5\n"
        for n, cell in enumerate([*range(20, 40), "45+", "<0.5", "#N/A", "inf", "n/a", ""])
    )
    table = read(text)
    assert np.isnan(table.columns["age"].values[20:]).all()
    assert all(cell in notices(table)["odd_cells"] for cell in ("45+", "<0.5", "#N/A"))
    assert read(text, odd_cells="numbers").columns["age"].values[20:22].tolist() == [45, 0.5]


def test_gap_codes():
    text = "a,b,c\n" + "".join(
        f"{-999 if n % 9 == 0 else n + 0.5},{n * 77 - 1000},{n % 7 or 77}.0\n" for n in range(30)
    )
    gaps = [
        [each.profile.gaps for each in read(text, **options).columns.values()]
        for options in ({}, {"detect_codes": False}, {"missing_values": ("77",)})
    ]
    assert gaps == [[4, 0, 0], [0, 0, 0], [4, 0, 5]]
    assert "-999" in notices(read(text))["gap_code"]


def test_several_gap_codes():
    rows = [
        f"{(-999, -99)[n % 10] if n % 10 < 2 else n + 0.5},{99 if n % 20 == 0 else n % 5 + 1}"
        for n in range(40)
    ]
    assert [each.profile.gaps for each in read("a,b\n" + "\n".join(rows)).columns.values()] == [
        8,
        2,
    ]


def categories(column):
    names, codes = column.categories
    return [names[code] if code >= 0 else None for code in codes]


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        ("red unknown blue", {"missing_values": ("unknown",)}, ["red", None, "blue"]),
        ("red NA n/a - None", {}, ["red", None, None, None, "None"]),
        ("EU NA APAC", {}, ["EU", "NA", "APAC"]),
        ("YES NA NO", {}, ["YES", None, "NO"]),
        ("Ca Na Mg", {}, ["Ca", "Na", "Mg"]),
        ("Basic basic Basic Aa AA", {}, ["Basic", "Basic", "Basic", "Aa", "AA"]),
    ],
)
def test_gaps_and_categories_in_text(cells, options, expected):
    rows = "".join(f"{cell},{n}.5\n" for n, cell in enumerate(cells.split() * 3))
    column = read("kind,x\n" + rows, **options).columns["kind"]
    assert (categories(column), column.profile.gaps) == (expected * 3, 3 * expected.count(None))


def test_na_is_a_gap_among_codes_too_where_the_numbers_use_it():
    assert categories(read("zone,x\nEU,1\nNA,NA\nUS,3\n").columns["zone"]) == ["EU", None, "US"]


def test_a_dash_among_amounts_is_named_and_can_be_zero():
    tables = [read(FAULTS / "dash_zero.csv", dashes=each) for each in (None, "gap", "zero")]
    assert ["ambiguous_dash" in notices(each) for each in tables] == [True, False, False]
    assert_array_equal([each.columns["spend"].values[0] for each in tables], [np.nan, np.nan, 0])
    assert not notices(read("a,b\n0,1\n-,2\n5,3\n"))
    assert read("a,b\n$5,1\n $ - ,2\n", dashes="zero").columns["a"].values.tolist() == [5, 0]


@pytest.mark.parametrize("units", [("${}", "¥{}"), ("{} kg", "{} lb"), ("{}%", "{} €")])
def test_mixed_units_are_not_pooled(units):
    def table(every):
        cells = [units[n % every == 0].format(n) for n in range(1, 41)]
        return read("price,age\n" + "".join(f"{cell},{n}.5\n" for n, cell in enumerate(cells)))

    assert (table(2).columns["price"].is_text, "price" in notices(table(2))["mixed_units"]) == (
        True,
        True,
    )
    assert np.flatnonzero(np.isnan(table(20).columns["price"].values)).tolist() == [19, 39]
    assert "odd_cells" in notices(table(20))


def test_one_unit_in_several_spellings():
    table = read("a,b\n$5,1 year\n7 USD,2 years\n9,3 years\n")
    assert [each.values.tolist() for each in table.columns.values()] == [[5, 7, 9], [1, 2, 3]]


def test_real_numbers_in_a_workbook_ignore_the_decimal_mark(tmp_path):
    pd.DataFrame({"a": [1.379, "2,5", "1.200"], "b": [1, 2, 3]}).to_excel(
        tmp_path / "t.xlsx", index=False
    )
    for mark in (None, "comma"):
        assert read(tmp_path / "t.xlsx", decimal=mark).columns["a"].values.tolist() == [
            1.379,
            2.5,
            1200,
        ]
