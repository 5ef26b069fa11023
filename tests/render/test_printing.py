"""Figures in real units."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from fcm_desktop.figures.catalog import CHARTS, all_figures
from fcm_desktop.figures.style import FigureStyle
from fcm_desktop.render.figure_files import figure_bytes, picture
from tests.helpers import IRIS, PENGUINS, blobs, scene_of

pytestmark = pytest.mark.usefixtures("app")
COLUMN = FigureStyle(width=85)


@pytest.mark.parametrize("clusters", [3, 24])
def test_no_text_of_an_85_mm_figure_is_under_7_points(clusters):
    for key, figure in all_figures(scene_of(PENGUINS, clusters=clusters)):
        root = ElementTree.fromstring(figure_bytes(figure, "svg", COLUMN))
        points = 85 / 25.4 * 72 / float(root.get("viewBox").split()[2])
        sizes = [
            float(each.get("font-size")) * points
            for each in root.iter("{http://www.w3.org/2000/svg}text")
        ]
        assert (root.get("width"), min(sizes) >= 7) == ("85.00mm", True), key


def test_every_format_has_the_printed_size():
    figure, style = (
        CHARTS["scatter_2d"].build(scene_of(IRIS)),
        FigureStyle(width=101.6, height=76.2, dpi=150),
    )
    for kind in ("png", "tiff"):
        with Image.open(io.BytesIO(figure_bytes(figure, kind, style))) as image:
            assert (image.format.lower(), image.size, round(image.info["dpi"][0])) == (
                kind,
                (600, 450),
                150,
            )
    (page,) = PdfReader(io.BytesIO(figure_bytes(figure, "pdf", style))).pages
    assert (page.mediabox.width, page.mediabox.height) == (288, 216)


@pytest.mark.parametrize(
    ("chart", "each"), [("scatter_2d", 100), ("scatter_2d", 15_000), ("profiles", 100)]
)
def test_a_figure_looks_the_same_at_any_resolution(chart, each):
    figure = CHARTS[chart].build(scene_of(blobs([[0, 0], [5, 5]], each)[0], clusters=2))
    pictures = (picture(figure, COLUMN.replace(dpi=dpi, height=80)) for dpi in (150, 900))
    low, high = (
        255 - np.asarray(each.convert("L").resize((40, 40), Image.BOX), float) for each in pictures
    )
    assert np.abs(low - high).sum() < 0.15 * high.sum()


def test_a_style_changes_what_it_names():
    figure = CHARTS["scatter_2d"].build(scene_of(IRIS, clusters=2))
    style = FigureStyle(
        title="",
        x_label="PC1",
        y_limits=(None, 9),
        legend=False,
        captions=False,
        centers=False,
        trails=False,
    )
    styled = style.apply_to(figure)
    (panel,) = styled.panels
    assert (styled.title, styled.note, styled.legend, panel.x.label) == ("", "", (), "PC1")
    assert panel.zoom == (panel.x.ends, (panel.y.low, 9))
    assert [type(each).__name__ for each in panel.marks] == ["Points"]
