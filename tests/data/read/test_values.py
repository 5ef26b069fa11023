import numpy as np
import pandas as pd

from tests.data.read.tables import notices, values
from tests.helpers import read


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
