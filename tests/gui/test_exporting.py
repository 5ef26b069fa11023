import shutil

from PIL import Image
from PySide6.QtWidgets import QApplication

from tests.helpers import IRIS, PENGUINS


def test_plot_exports(user, tmp_path):
    user.open(PENGUINS)
    user.command("plot")
    user.dialog.pixels[0].setValue(1000)
    user.click(user.dialog.confirm, tmp_path / "plot")
    with Image.open(tmp_path / "plot.png") as image:
        assert image.size == (1000, 1200)
    user.command("copy_plot")
    assert QApplication.clipboard().image().width() == 1800


def test_an_export_never_replaces_the_input(user, tmp_path):
    user.open(shutil.copy(IRIS, tmp_path))
    user.click(user.space.results.cards[0].select)
    user.command("export_selection", tmp_path / "iris.csv")
    assert "overwrite the input" in user.banner
    assert (tmp_path / "iris.csv").read_bytes() == IRIS.read_bytes()
