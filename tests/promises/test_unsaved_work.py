"""Every kind of edit, against every way of replacing or closing a document."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from fcm_desktop.analysis.samples import SAMPLES
from fcm_desktop.export.tables import folder
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from fcm_desktop.gui.app.window import MainWindow
from tests.helpers import FAULTS, FIXTURES, IRIS, WINE

EDITS = {
    "setting": lambda user: user.type(user.space.parameters.clusters.spin, 4),
    "name": lambda user: user.type(user.space.results.cards[0].name, "Mine"),
    "color": lambda user: user.desk.recolor(user.result, 0, "#123456"),
    "axis": lambda user: user.choose(user.space.views["2-D"].axes[0], "petal width"),
    "column": lambda user: user.tick("petal width (cm)"),
}


def paste(user):
    QApplication.clipboard().setText("a\tb\n1\t2\n2\t1\n9\t8\n")
    user.command("paste")


def retry_a_refused_file(user):
    user.click(user.button("Import options"))
    dialog = user.dialog
    user.choose(dialog.editors["separator"].control, "Tabs")
    dialog.confirm.click()
    user.qtbot.waitUntil(lambda: user.questions != [])


EXITS = {
    "table": lambda user: user.open(WINE),
    "project": lambda user: user.open(FIXTURES / "format_1" / "fcm.fcm"),
    "sample": lambda user: user.window.files.open_sample(SAMPLES["wine"]),
    "paste": paste,
    "retry": retry_a_refused_file,
    "close": lambda user: user.command("close"),
    "quit": lambda user: user.command("quit"),
}
# Each exit meets two kinds of edit.
PAIRS = [(edit, way) for way in EXITS for edit in random.Random(way).sample(sorted(EDITS), 2)]


@pytest.mark.parametrize(("edit", "way"), PAIRS)
def test_it_asks_and_cancel_keeps_everything(user, edit, way):
    user.open(IRIS)
    user.open(FAULTS / "ragged.csv")
    EDITS[edit](user)
    user.settle()
    edited, user.answers = user.desk.project, [None]
    EXITS[way](user)
    user.settle()
    assert (len(user.questions), user.desk.project, user.window.isVisible()) == (1, edited, True)


def test_an_edit_while_closing_waits_is_asked_about(user, qtbot, hold, tmp_path):
    user.open(IRIS)
    entered, released = hold(folder, "write_rows")
    user.window.exports.write(TABLES_EXPORT, tmp_path)
    qtbot.waitUntil(entered.is_set)
    assert not user.window.close()
    user.desk.rename(user.result, 0, "Late")
    user.answers = [None]
    released.set()
    user.settle()
    assert (len(user.questions), MainWindow.windows) == (1, [user.window])
