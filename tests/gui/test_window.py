import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QHeaderView,
    QLabel,
    QScrollBar,
)

from fcm_desktop.gui.dialogs.help import Guide
from fcm_desktop.gui.views.tabs import TABS
from tests.helpers import IRIS, PENGUINS


def test_layout_and_theme_are_remembered(user):
    user.open(IRIS)
    usual = user.space.left.sizes()
    user.space.left.setSizes([usual[0] - 150, usual[1] + 150])
    user.command("dark")
    assert user.space.views["2-D"].view.grab().toImage().pixelColor(2, 2).lightness() < 60
    user.command("system")
    user.window.close()
    user.new_window()
    user.open(IRIS)
    assert user.space.left.sizes()[0] < usual[0] - 100
    user.command("reset_layout")
    assert user.space.left.sizes()[0] > usual[0] - 20


def test_controls_have_names_labels_are_plain_and_it_fits_a_small_screen(user):
    user.open(PENGUINS)
    user.space.parameters.advanced_toggle.click()
    for name in TABS:
        user.tab(name)
    for kind in (QAbstractButton, QComboBox, QAbstractSlider, QAbstractItemView):
        for each in user.window.centralWidget().findChildren(kind):
            if (
                each.isVisible()
                and not isinstance(each, QScrollBar | QHeaderView)
                and each.focusPolicy() != Qt.FocusPolicy.NoFocus
            ):
                assert each.accessibleName() or each.text()
    assert {each.textFormat() for each in user.space.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    least = user.window.minimumSizeHint()
    assert least.width() <= 1280 and least.height() <= 660


def test_the_guide_opens(user):
    user.command("guide")
    guide = user.window.findChild(Guide)
    guide.contents.setCurrentRow(3)
    assert guide.contents.currentItem().text() == "Understanding the clusters"
    assert guide.text.verticalScrollBar().value() > 0


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_self_check_in_a_real_x_window(tmp_path):
    command = ["xvfb-run", "-a", sys.executable, "-m", "fcm_desktop", "--self-check", tmp_path]
    ran = subprocess.run(
        command, env=os.environ | {"QT_QPA_PLATFORM": "xcb"}, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout.strip()) == (0, "Self-check passed on xcb."), ran.stderr
