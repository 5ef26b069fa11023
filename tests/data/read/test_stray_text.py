import numpy as np
import pytest

from fcm_desktop.base.errors import UserError
from tests.helpers import read

ROWS = [f"part {n},{n * n % 17}.5,{n % 7}.25" for n in range(12)]


def test_a_stray_quote_in_any_column_is_refused():
    rows = [*ROWS[:4], '"5 pipe,1.5,2.5', *ROWS[4:7], '6" pipe,3.5,4.5', *ROWS[7:]]
    with pytest.raises(UserError, match="near line 6"):
        read("\n".join(["item,a,b", *rows]))


def test_a_note_of_several_lines_with_commas_is_one_cell():
    rows = [*ROWS, '"red, big\nold, worn, dusty, cheap\nsold",1.5,2.5']
    assert len(read("\n".join(["item,a,b", *rows]))) == 13


@pytest.mark.parametrize("cell", ["1.5bn", "2 bn", "3b"])
def test_billions_are_not_read_as_units(cell):
    table = read("\n".join(["item,a,b", *ROWS, f"last,{cell},2.5"]))
    assert np.isnan(table.columns["a"].values[-1])
    assert cell in table.reading.notices[0].message


def test_a_first_row_of_gaps_is_data_where_there_is_no_header():
    assert len(read("\n".join(["Ann,NA,NA", *ROWS]))) == 13
