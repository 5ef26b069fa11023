import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader

from fcm_desktop.figures.catalog import CHARTS, all_figures
from fcm_desktop.figures.figure import Figure, Panel
from fcm_desktop.figures.marks import (
    Area,
    Bar,
    Centers,
    Dots,
    Hairlines,
    HeatCells,
    Lines,
    Points,
    Text,
)
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.style import FigureStyle
from fcm_desktop.render.figure_files import figure_bytes, picture, picture_of
from fcm_desktop.render.painter.layout import Layout
from tests.helpers import IRIS, PENGUINS, VARIANTS, blobs, scene_of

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


@pytest.mark.parametrize("name", TABLES)
def test_every_chart_draws_every_kind_of_table(name):
    scene = scene_of(TABLES[name][0], **TABLES[name][1])
    scene = replace(scene, selection=np.arange(len(scene.data.table)) % 5 == 0, shapes=True)
    for key, figure in all_figures(scene):
        bare = replace(figure, panels=[replace(panel, marks=[]) for panel in figure.panels])
        drawn, empty = (np.asarray(picture(each, FigureStyle(dpi=100))) for each in (figure, bare))
        assert (drawn[0, 0] == 255).all()
        assert (drawn != empty).any(axis=2).sum() > 10 or key == "objective", key


LINE = np.array([0.2, 0.8])
MARKS = [
    Lines(LINE, [0.75, 0.75], "#ff0000", 4),
    Lines([0.2, 0.25, 0.8], [0.75, 0.75, 0.75], "#ff0000", 4),
    Hairlines(LINE, np.full((9, 2), 0.75), ["#ff0000"] * 9),
    Area([0.2, 0.3, 0.25], [0.7, 0.7, 0.9], "#ff0000"),
    Bar((0.2, 0.3), (0.7, 0.8), "#ff0000"),
    Dots([0.25], [0.75], 9, "#ff0000"),
    Centers(np.array([0.25]), np.array([0.75]), ["#ff0000"]),
    Text(0.25, 0.75, "MM", "#ff0000", size=30),
    Points(np.array([-0.25]), np.array([0.25]), ((0, 1), (0, 1)), np.array([[255.0], [0], [0]])),
    HeatCells(np.array([[0, 0], [1, 0]]), ("#ffffff", "#ff0000"), [["a", "b"], ["c", "d"]]),
]


@pytest.mark.parametrize("mark", MARKS, ids=lambda mark: type(mark).__name__)
def test_a_mark_is_painted_where_it_lies(mark):
    figure = Figure("", [Panel(Scale("", 0, 1), Scale("", 0, 1), [mark])])
    layout = Layout(figure, 400, 400)
    area, pixels = layout.areas[0], np.asarray(picture_of(layout, 1)).astype(int)
    red = pixels[..., 0] - pixels[..., 1] > 100
    x, y = round(area.left() + area.width() / 4), round(area.top() + area.height() / 4)
    assert red[y - 7 : y + 8, x - 7 : x + 8].any()
    assert not red[round(area.center().y()) + 3 :].any()


def test_vector_files_hold_shapes_and_plain_text():
    chart = CHARTS["scatter_2d"].build(
        scene_of("<b>x</b>,a & b\n1,2\n2,1\n8,9\n9,9.5\n", clusters=2)
    )
    root = ElementTree.fromstring(figure_bytes(chart, "svg", FigureStyle()))
    assert {"<b>x</b>", "a & b"} <= set(root.itertext())
    assert not list(root.iter("{http://www.w3.org/2000/svg}image"))
    (page,) = PdfReader(io.BytesIO(figure_bytes(chart, "pdf", FigureStyle()))).pages
    assert ("<b>x</b>" in page.extract_text(), len(page.images)) == (True, 0)


def test_svg_text_has_fonts_to_fall_back_on(app):
    svg = figure_bytes(CHARTS["means"].build(scene_of(IRIS)), "svg", FigureStyle())
    fonts = {each.get("font-family") for each in ElementTree.fromstring(svg).iter()} - {None}
    assert [each.endswith(", Arial, Helvetica, sans-serif") for each in fonts] == [True]
