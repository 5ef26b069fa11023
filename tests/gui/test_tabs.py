import numpy as np
import pandas as pd
from PySide6.QtCore import QPoint

from tests.helpers import IRIS, PENGUINS


def test_hidden_views_do_no_work(user):
    user.open(IRIS)
    assert (
        user.space.views["3-D"].view.figure,
        user.space.views["Profile"].view.figure,
        user.space.views["Rows"].model.table,
    ) == (None, None, None)


def test_clicking_the_sweeps_shows_that_fit(user):
    user.open(IRIS)
    tab = user.tab("Choose")
    user.click(tab.view, at=tab.view.position_of(4, 300, panel=1))
    assert user.result.clusters == 4
    user.click(tab.buttons["sweep_grid"])
    user.click(tab.view, at=tab.view.position_of(1, 2))
    assert (user.result.clusters, user.result.fuzziness) == (3, 1.4)


def test_stability_waits_to_be_asked(user):
    user.open(IRIS)
    tab = user.tab("Quality")
    user.click(tab.buttons["stability"])
    assert user.result.findings.stability is None
    user.click(tab.run_button)
    assert tab.view.figure.title == "Stability of each cluster"


def test_the_row_table_sorts_filters_and_selects(user):
    user.open(PENGUINS)
    tab, frame = user.tab("Rows"), pd.read_csv(PENGUINS)
    header = tab.view.horizontalHeader()
    for _ in range(2):
        user.click(header.viewport(), at=QPoint(header.sectionViewportPosition(1) + 20, 8))
    shares = user.cells("In Cluster 1")
    assert (shares[:-2], shares[-2:]) == (sorted(shares[:-2], reverse=True), ["", ""])
    user.type(tab.search, "torg")
    assert sorted(tab.model.rows) == np.flatnonzero(frame.island == "Torgersen").tolist()
    user.click(tab.view.viewport(), at=QPoint(20, tab.view.rowViewportPosition(2) + 5))
    assert user.selected == [tab.model.rows[2]]
