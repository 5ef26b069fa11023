import datetime
import errno
import io
import os

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.styles import Naming
from fcm_desktop.base.errors import UserError
from fcm_desktop.data.shape.offers import offer_for
from fcm_desktop.data.shape.step import shaped
from fcm_desktop.export.tables import workbook
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from fcm_desktop.export.tables.workbook import WORKBOOK_EXPORT
from fcm_desktop.project.archive import open_project, save_project
from fcm_desktop.project.fitted import FittedProject
from fcm_desktop.project.project import Project
from tests import generated
from tests.helpers import (
    FAULTS,
    IRIS,
    PENGUINS,
    analyzed,
    export,
    features_of,
    iris,
    plain_fcm,
    read,
    table_of,
    zscores,
)

TRICKY = """code,<b>x</b>,cluster,=y,remark
000123,-1.50,a,1,=1+1
000124,-1.20,a,2.5,"a ""quoted"", two-line
cell"
000125,,b,,@SUM(A1)
000126,8.00,b,9,<r>x</r>
000127,+8.5,b,9.5,-2+3
"""


@pytest.fixture(scope="module")
def tricky():
    result = analyzed(TRICKY, clusters=2)
    return result, Naming().showing(result, ["<i>=low</i>", "=high"]).styles(result)


def test_csv_keeps_cells_as_typed_and_runs_no_formula(tmp_path, tricky):
    export(TABLES_EXPORT, tmp_path, *tricky)
    assert (tmp_path / "rows.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = pd.read_csv(tmp_path / "rows.csv", dtype=str, keep_default_na=False)
    assert list(rows)[:6] == ["code", "<b>x</b>", "cluster (2)", "'=y", "remark", "cluster"]
    assert rows.iloc[:, :2].to_numpy().tolist()[::4] == [["000123", "-1.50"], ["000127", "+8.5"]]
    assert rows.remark.tolist() == [
        "'=1+1",
        'a "quoted", two-line\ncell',
        "'@SUM(A1)",
        "<r>x</r>",
        "'-2+3",
    ]
    assert rows.cluster.tolist() == ["1", "1", "", "2", "2"]
    assert rows.note[2].startswith("left out")
    assert rows.cluster_name[4] == "'=high"


def test_semicolons_and_decimal_commas_hold_the_same_numbers(tmp_path):
    result = analyzed(PENGUINS, clusters=3)
    export(TABLES_EXPORT, tmp_path / "a", result)
    export(TABLES_EXPORT, tmp_path / "b", result, csv_style="semicolon")
    for name in ("rows.csv", "centers.csv"):
        pd.testing.assert_frame_equal(
            pd.read_csv(tmp_path / "a" / name),
            pd.read_csv(tmp_path / "b" / name, sep=";", decimal=","),
        )
    shares = pd.read_csv(tmp_path / "a" / "rows.csv").filter(like="membership")
    assert_allclose(shares.dropna(), result.placed.memberships, atol=1e-8)
    assert np.flatnonzero(shares.membership_1.isna()).tolist() == [3, 271]


def test_workbook_keeps_text_as_text(tmp_path, tricky):
    export(WORKBOOK_EXPORT, tmp_path / "a.xlsx", *tricky)
    book = openpyxl.load_workbook(io.BytesIO((tmp_path / "a.xlsx").read_bytes()))
    assert book.sheetnames[:6] == ["Summary", "Rows", "Profile", "Means", "Centers", "Quality"]
    assert [cell.value for cell in book["Rows"][2][:6]] == ["000123", -1.5, "a", 1, "=1+1", 1]
    assert book["Rows"]["E5"].value == "<r>x</r>"
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


def test_workbook_holds_any_character(tmp_path):
    texts = ["a & <b>", " _x000D_ ", "bell\x1b", "two\nlines", "日本 _x0041_x0042_"]
    result = analyzed(pd.DataFrame({"x": [1, 2, 8, 9.5, 9], "text": texts}))
    export(WORKBOOK_EXPORT, tmp_path / "a.xlsx", result)
    assert read(tmp_path / "a.xlsx", sheet="Rows").columns["text"].cells.to_pylist() == texts


def test_workbook_refuses_rather_than_truncates(tmp_path, tricky, monkeypatch):
    monkeypatch.setattr(workbook, "EXCEL_ROWS", 5)
    with pytest.raises(UserError, match="CSV"):
        export(WORKBOOK_EXPORT, tmp_path / "a.xlsx", *tricky)
    assert not list(tmp_path.iterdir())


def test_the_workbook_opens_on_a_summary_and_goes_by_names(tmp_path):
    frame = generated.orders()
    table = shaped(table_of(frame), offer_for(table_of(frame)).steps)
    result = analyze(table, Settings(clusters=2))
    export(
        WORKBOOK_EXPORT,
        tmp_path / "a.xlsx",
        result,
        Naming().named(result, 0, "Lapsed").named(result, 1, "Loyal").styles(result),
    )
    book = openpyxl.load_workbook(io.BytesIO((tmp_path / "a.xlsx").read_bytes()))
    rows, source = (
        pd.DataFrame(list(book[name].values)[1:], columns=next(book[name].values))
        for name in ("Rows", "Source rows")
    )
    summary = {line[0].value: line for line in book["Summary"].rows}
    assert (book.active.title, len(book["Summary"]._charts)) == ("Summary", 1)
    assert [cell.value for cell in summary["Spend"][2:4]] == pytest.approx(
        rows.groupby("cluster").Spend.mean().tolist()
    )
    assert (
        summary["Spend"][2].number_format,
        book["Rows"].cell(2, 1 + list(rows).index("membership_Loyal")).number_format,
    ) == ("#,##0", "0.000")
    assert (
        set(rows.runner_up)
        == {book["Means"]["A2"].value, book["Centers"]["A3"].value}
        == {"Lapsed", "Loyal"}
    )
    assert (
        source.cluster_name.tolist()
        == frame["Customer ID"].map(rows.set_index("Customer ID").cluster_name).tolist()
    )
    assert features_of(read(tmp_path / "a.xlsx", sheet="Rows")) == ["Recency", "Frequency", "Spend"]


def test_the_prepared_values_and_each_iteration_are_exported(tmp_path):
    result = analyzed(IRIS, clusters=3, fuzziness=2.0, textbook=True)
    export(TABLES_EXPORT, tmp_path, result, prepared=True, iterations=True)
    prepared, steps = (
        pd.read_csv(tmp_path / "prepared.csv", index_col="row"),
        pd.read_csv(tmp_path / "iterations.csv"),
    )
    assert_allclose(prepared, zscores(iris()), atol=1e-12)
    first, second = (
        (
            (steps[steps.iteration == n].iloc[:, 4:] - iris().mean(0)) / iris().std(0, ddof=1)
        ).to_numpy()
        for n in (0, 1)
    )
    assert_allclose(plain_fcm(prepared.to_numpy(), first + 1e-12, 2, 1)[0], second, atol=1e-6)
    assert steps.iteration.max() == result.findings.iterations


def test_a_full_disk_leaves_the_earlier_file(tmp_path, tricky, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.xlsx").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        export(WORKBOOK_EXPORT, tmp_path / "a.xlsx", *tricky)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "style", "first_cells"),
    [
        ("us_thousands.csv", "semicolon", "p0;29232;5,08%;"),
        ("us_thousands.csv", "comma", "p0,29232,5.08%,"),
        ("de_thousands.csv", "comma", "p0,79900,0.16,"),
        ("minus_unit.csv", "comma", "-1.9 °C,28,"),
        ("minus_unit.csv", "semicolon", "-1,9 °C;28;"),
    ],
)
def test_a_csv_has_one_convention(tmp_path, name, style, first_cells):
    export(TABLES_EXPORT, tmp_path, analyzed(FAULTS / name), csv_style=style)
    assert (tmp_path / "rows.csv").read_text("utf-8").splitlines()[1].startswith(first_cells)


def test_types_survive_from_workbook_to_workbook(tmp_path):
    columns = {
        "x": [1.5, 2, 9],
        "version": ["1.10", "12E3", "2.0"],
        "phone": ["+4917012345", "+4917054321", "+4930111"],
        "barcode": [4006381333931, 4006381333948, 4006381333955],
        "day": [datetime.datetime(2024, 2, 29), datetime.datetime(2024, 3, 1, 12, 30), "soon"],
        "clock": [datetime.time(8, 15), datetime.time(9, 0), None],
        "paid": [True, False, True],
        "mixed": ["a", 7.25, "b"],
    }
    book = openpyxl.Workbook()
    for row in [list(columns), *zip(*columns.values(), strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    result = analyzed(tmp_path / "in.xlsx", clusters=2)
    save_project(
        tmp_path / "a.fcm", FittedProject.of(Project.of(result.table, result.settings), result)
    )
    export(WORKBOOK_EXPORT, tmp_path / "out.xlsx", open_project(tmp_path / "a.fcm").result)
    sheet = openpyxl.load_workbook(io.BytesIO((tmp_path / "out.xlsx").read_bytes()))["Rows"]
    written = {name: cells for name, *cells in sheet.iter_cols(max_col=8, values_only=True)}
    assert written == columns
    assert (sheet["D2"].number_format, sheet["G2"].data_type) == ("0", "b")


def test_a_cell_is_measured_as_excel_does(tmp_path):
    result = analyzed(pd.DataFrame({"x": [1, 2, 9.5], "text": ["a", "😀" * 16_384, "b"]}))
    with pytest.raises(UserError, match="32,767"):
        export(WORKBOOK_EXPORT, tmp_path / "a.xlsx", result)
