import numpy as np
import pandas as pd
import pytest

from fcm_desktop.data.dates import days_in, doubts_about
from fcm_desktop.data.settings import ColumnUse
from tests.helpers import analyzed, codes, read, table_of

TIMES = pd.Series(pd.date_range("2023-12-02 06:30", periods=40, freq="49h"))


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%y",
        "%d-%b-%Y",
        "%B %d, %Y",
        "%Y%m%d",
        "%Y/%m/%d %H:%M",
        "%m/%d/%Y %I:%M %p",
        "%Y-%m-%dT%H:%M:%S+02:00",
    ],
)
def test_every_form_gives_the_same_days(form):
    column = table_of(pd.DataFrame({"when": TIMES.dt.strftime(form), "x": 1.5})).columns["when"]
    expected = TIMES if "%M" in form else TIMES.dt.floor("D")
    np.testing.assert_allclose(
        days_in(column), (expected - pd.Timestamp(0)) / pd.Timedelta(days=1), rtol=1e-12
    )
    assert doubts_about(column) == []


def test_dates_that_do_not_tell_their_order_are_named_and_can_be_settled():
    text = "when,x\n03/04/2020,1.5\n05/04/2020,2.5\n"
    column, settled = read(text).columns["when"], read(text, dates="day-first").columns["when"]
    assert (np.diff(days_in(column)), np.diff(days_in(settled))) == (61, 2)
    assert ([each.code for each in doubts_about(column)], doubts_about(settled)) == (
        ["ambiguous_date"],
        [],
    )


def test_a_ticked_date_is_days_before_the_latest():
    frame = pd.DataFrame({"when": TIMES.dt.strftime("%d/%m/%Y"), "x": np.arange(40) % 7 / 2})
    result = analyzed(frame, clusters=2, scale="none", uses={"when": ColumnUse(role="feature")})
    days = TIMES.dt.floor("D")
    assert result.features.preparation.names[0] == "when (days before the latest)"
    assert result.features.matrix[:, 0].tolist() == (days.max() - days).dt.days.tolist()
    assert "ambiguous_date" not in codes(result)
