import shutil

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.helpers import IRIS, PENGUINS


def previewed(user):
    user.qtbot.wait(200)
    user.settle()
    return user.dialog.preview


def test_a_figure_is_set_up_with_a_preview_and_keeps_its_choices(user, tmp_path):
    user.open(PENGUINS)
    user.command("plot")
    dialog = user.dialog
    user.click(dialog.presets["Journal column"])
    assert previewed(user).caption.text().startswith("85 by")
    user.choose(dialog.units, "inches")
    dialog.spins["width"].setValue(4)
    user.choose(dialog.kind, "TIFF")
    user.click(dialog.confirm, tmp_path / "plot")
    with Image.open(tmp_path / "plot.tiff") as image:
        assert image.width == 2400
    user.command("save", tmp_path / "a.fcm")
    user.open(tmp_path / "a.fcm")
    user.command("copy_plot")
    assert QApplication.clipboard().image().width() == 2400
    user.tab("3-D")
    user.command("plot")
    assert user.dialog.spins["width"].value() == 180
    user.dialog.reject()


def test_the_report_is_set_up_with_a_preview_and_keeps_its_choices(user, tmp_path, qtbot):
    user.open(PENGUINS)
    user.command("report_pdf")
    dialog, pages = user.dialog, len(previewed(user).images)
    qtbot.keyClicks(dialog.title, "Three birds")
    user.choose(dialog.cluster, "Cluster 2")
    qtbot.keyClicks(dialog.comment, "Long bills.")
    for place in (2, 3, 4):
        dialog.parts.item(place).setCheckState(Qt.CheckState.Unchecked)
    assert len(previewed(user).images) == 2 < pages
    user.click(dialog.confirm, tmp_path / "a.pdf")
    user.command("save", tmp_path / "a.fcm")
    user.open(tmp_path / "a.fcm")
    user.export_report("report_html", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert [each in page for each in ("Three birds", "Long bills.", "Appendix")] == [
        True,
        True,
        False,
    ]


def test_an_export_never_replaces_the_input(user, tmp_path):
    user.open(shutil.copy(IRIS, tmp_path))
    user.click(user.space.results.cards[0].select)
    user.command("export_selection", tmp_path / "iris.csv")
    assert "overwrite the input" in user.banner
    assert (tmp_path / "iris.csv").read_bytes() == IRIS.read_bytes()
