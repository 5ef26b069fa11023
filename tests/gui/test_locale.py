import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication

from fcm_desktop.gui.widgets.controls import typed_number
from tests.helpers import FAULTS, IRIS


@pytest.mark.parametrize("typed", ["2.5", "2,5"])
@pytest.mark.parametrize("in_german", [False, True])
def test_either_decimal_mark_can_be_typed(request, in_german, typed):
    if in_german:
        request.getfixturevalue("german")
    user = request.getfixturevalue("user")
    user.open(IRIS)
    user.type(user.space.parameters.fuzziness.spin, typed)
    assert user.result.fuzziness == 2.5


@pytest.mark.parametrize(("in_german", "value"), [(False, 1143), (True, 1.143)])
def test_a_paste_follows_the_locale(request, in_german, value):
    if in_german:
        request.getfixturevalue("german")
    user = request.getfixturevalue("user")
    QApplication.clipboard().setText("a\tb\n1,143\t5\n2,500\t7\n9,250\t30\n")
    user.command("paste")
    assert user.result.table.columns["a"].values[0] == value


def test_rows_leave_a_german_window_with_decimal_commas(german, user, tmp_path):
    user.open(FAULTS / "us_thousands.csv")
    user.desk.select(user.result.table_mask(user.result.features.rows == 0))
    user.command("copy_rows")
    copied = QApplication.clipboard().text().splitlines()[1].split("\t")
    assert (copied[:3], "." in "".join(copied)) == (["p0", "29232", "5,08%"], False)
    user.command("export_selection", tmp_path / "few.csv")
    row = pd.read_csv(tmp_path / "few.csv", sep=";", decimal=",").iloc[0]
    assert (row.income, row.filter(like="membership").sum()) == (29232, pytest.approx(1))


def test_one_click_reads_dashes_as_zero(user):
    user.open(FAULTS / "dash_zero.csv")
    user.click(user.button("Read them as 0"))
    assert user.result.table.columns["spend"].values[0] == 0
    user.command("undo")
    assert user.result.table.columns["spend"].profile.gaps


def test_a_typed_bound_follows_the_locale(german):
    assert [typed_number(each) for each in ("5,125", "5.125", "2.5", "x")] == [
        5.125,
        5125,
        2.5,
        None,
    ]
