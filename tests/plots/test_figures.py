import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from fcm_desktop.analysis.styles import Styles
from fcm_desktop.plots.catalog import CHARTS
from fcm_desktop.plots.contours import level_segments
from fcm_desktop.plots.figure_files import FigureSize, figure_bytes, picture
from fcm_desktop.plots.raster import Dots, render
from fcm_desktop.plots.scene import Scene
from tests.helpers import PENGUINS, VARIANTS, analyzed, blobs

pytestmark = pytest.mark.usefixtures("app")
TABLES = {
    "one column": ("x\n0\n0\n0\n10\n10\n10\n", {}),
    "two rows": ("a,b\n1,2\n3,5\n", {}),
    "tiny units": (blobs([[0, 0], [6, 6]])[0] * 1e-9, {"scale": "none"}),
    "far from zero": (blobs([[0, 0], [6, 6]])[0] + 1e8, {"scale": "none"}),
    "wide": (blobs(np.eye(3, 300) * 30, each=10)[0], {"clusters": 3}),
    "many clusters": (blobs([[0, 0, 0]], each=400)[0], {"clusters": 40}),
    "per row": (PENGUINS, {"scale": "rows", "clusters": 2}),
    "log": (PENGUINS, {"transform": "log1p", "clusters": 2}),
} | {name: (PENGUINS, {"clusters": 3, **variant}) for name, variant in VARIANTS.items()}


def scene_of(data, **settings):
    result = analyzed(data, **settings)
    return Scene(
        result,
        Styles().following(result),
        selection=np.arange(len(result.table)) % 5 == 0,
        shapes=True,
    )


@pytest.mark.parametrize("name", TABLES)
def test_every_chart_draws_every_kind_of_table(name):
    scene = scene_of(TABLES[name][0], **TABLES[name][1])
    for key, build in CHARTS.items():
        if chart := build(scene):
            pixels = np.asarray(picture(chart, FigureSize(700, 450, 1)))
            assert (pixels[0, 0] == 255).all()
            assert (pixels[40:-40] < 250).any(axis=2).mean() > 0.01, key


def test_vector_files_hold_shapes_and_plain_text():
    chart = CHARTS["scatter_2d"](scene_of("<b>x</b>,a & b\n1,2\n2,1\n8,9\n9,9.5\n", clusters=2))
    root = ElementTree.fromstring(figure_bytes(chart, "svg", FigureSize()))
    assert {"<b>x</b>", "a & b"} <= set(root.itertext())
    assert not list(root.iter("{http://www.w3.org/2000/svg}image"))
    (page,) = PdfReader(io.BytesIO(figure_bytes(chart, "pdf", FigureSize()))).pages
    assert ("<b>x</b>" in page.extract_text(), len(page.images)) == (True, 0)


@pytest.mark.parametrize("name", ["scatter_3d", "centers", "sweep_clusters"])
def test_a_png_has_the_chosen_size(name):
    content = figure_bytes(
        CHARTS[name](scene_of(PENGUINS)), "png", FigureSize(900, 600, 1.5, exact=True)
    )
    assert Image.open(io.BytesIO(content)).size == (1350, 900)


def test_a_marker_is_round_and_antialiased():
    image = render(
        Dots(np.array([20.5]), np.array([30.5]), np.array([[255.0], [0], [0]])),
        400,
        400,
        1,
        "#ffffff",
    )
    alpha = np.array([[image.pixelColor(x, y).alpha() for x in range(41)] for y in range(10, 51)])
    assert alpha[20, 20] > 200
    assert alpha[15, 15] == 0
    assert len(np.unique(alpha)) > 4
    assert np.abs(alpha - alpha.T).max() < 12


def test_density_averages_colors_and_shades_by_count():
    x = np.repeat([5.0, 9.0], [40_000, 1])
    colors = np.tile([[255.0, 0], [0, 0], [0, 255]], 20_001)[:, :-1]
    image = render(Dots(x, x, colors), 20, 20, 1, "#ffffff")
    crowded, lone = image.pixelColor(5, 5), image.pixelColor(9, 9)
    assert (crowded.red(), crowded.blue()) == pytest.approx((127, 127), abs=2)
    assert crowded.alpha() > lone.alpha() > 100


def test_contours_follow_the_level():
    x, y = level_segments(np.hypot(*np.mgrid[-20:21, -20:21]), 12.3)
    assert len(x) > 100
    assert np.abs(np.hypot(x - 20, y - 20) - 12.3).max() < 0.05
