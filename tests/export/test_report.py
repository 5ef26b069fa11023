"""The report as a PDF, a web page and slides."""

import io
import re
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pptx import Presentation
from pypdf import PdfReader

from fcm_desktop.analysis.styles import Naming
from fcm_desktop.export.report.content import build_report
from fcm_desktop.export.report.methods import methods_paragraph, references_in
from fcm_desktop.export.report.pages import page_pictures, pdf_of
from fcm_desktop.export.report.slides import slides_of
from fcm_desktop.export.report.web_page import web_page
from fcm_desktop.figures.view_options import ReportOptions
from tests import generated
from tests.helpers import VARIANTS, analyzed, blobs, scene_of

pytestmark = pytest.mark.usefixtures("app")
HOSTILE = "=SUM(A1) <b>客</b> & {{ 7*7 }}"


def named(scene, name, **report):
    naming = Naming().commented(scene.result, 0, "Call them first.")
    for cluster in range(scene.result.clusters):
        naming = naming.named(scene.result, cluster, name(cluster))
    return replace(
        scene,
        styles=naming.styles(scene.result),
        view=scene.view.replace(report=ReportOptions(**report)),
    )


@pytest.fixture(scope="module")
def scene():
    return named(
        scene_of(generated.subscribers(), clusters=3),
        lambda n: f"{HOSTILE} {n}",
        title="Spring <i>plan</i>",
        notes="For the board.",
    )


def page_texts(scene):
    return [
        " ".join(page.extract_text().split())
        for page in PdfReader(io.BytesIO(pdf_of(build_report(scene)))).pages
    ]


def test_page_one_stands_alone(scene):
    first, second, *rest = page_texts(scene)
    churn = (generated.subscribers().Churn == "Yes").groupby(scene.result.placed.labels).mean()
    wanted = [
        "Spring <i>plan</i>",
        "For the board.",
        "fall into 3",
        f"{churn.max():.0%}",
        "300",
        "Each dot is a row",
        "How far to trust it",
    ]
    places = [first.index(each) for each in wanted]
    assert places == sorted(places)
    assert [each in second for each in ("Call them first.", "Rule:", "Typical:")] == [True] * 3
    assert "Bezdek, J. C. (1981)" in rest[-1]


def test_only_the_chosen_sections_are_written(scene):
    view = scene.view.replace(report=ReportOptions(sections=("methods",), charts=("silhouette",)))
    text = " ".join(page_texts(replace(scene, view=view)))
    assert [each in text for each in ("Silhouettes", "Appendix: methods", "Rule:", "How far")] == [
        True,
        True,
        False,
        False,
    ]


def test_the_web_page_is_one_file_in_which_text_stays_text(scene):
    page = web_page(build_report(scene)).decode()
    assert "=SUM(A1) &lt;b&gt;客&lt;/b&gt; &amp; {{ 7*7 }} 0" in page
    assert re.findall(r"<i>|<b>客|https?:|href=|src=\"(?!data:)", page) == []


def test_slides_have_native_charts_and_tables(scene):
    deck = Presentation(io.BytesIO(slides_of(build_report(scene))))
    titles = [slide.shapes.title.text for slide in deck.slides]
    charts = [shape.chart for slide in deck.slides for shape in slide.shapes if shape.has_chart]
    table = next(shape.table for slide in deck.slides for shape in slide.shapes if shape.has_table)
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert (titles[0], titles[2:5], len(charts)) == ("Spring <i>plan</i>", scene.styles.names, 4)
    assert list(charts[0].plots[0].series[0].values) == scene.result.sizes.tolist()
    assert [cell.text for cell in table.rows[0].cells][2:] == scene.styles.names
    with zipfile.ZipFile(io.BytesIO(charts[0].part.chart_workbook.xlsx_part.blob)) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(("clusters", "columns"), [(2, 3), (30, 200)])
def test_nothing_overflows(clusters, columns):
    points, _ = blobs(np.random.default_rng(0).normal(0, 4, (clusters, columns)), 12)
    frame = pd.DataFrame(points).add_suffix(
        " of the answers on how well the goods were delivered in the last twelve months"
    )
    report = build_report(
        named(
            scene_of(frame, clusters=clusters),
            lambda n: f"{n} " + ("W" * 77, "Loyal families " * 5)[n % 2],
        )
    )
    images, count = page_pictures(report, 794, 100)
    for image in images:
        ink = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) != 0xFFFFFFFF
        assert ink.any() and not (
            ink[:40].any() or ink[1102:].any() or ink[:, :52].any() or ink[:, 742:].any()
        )
    assert len(images) == count
    deck = Presentation(io.BytesIO(slides_of(report)))
    for shape in (shape for slide in deck.slides for shape in slide.shapes):
        assert (
            shape.left + shape.width <= deck.slide_width
            and shape.top + shape.height <= deck.slide_height
        )


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_methods_cite_what_was_used_and_give_every_number(variant):
    result = analyzed(generated.subscribers(), clusters=3, **VARIANTS[variant])
    text, author = methods_paragraph(result), result.model.method.citation.split()[0]
    assert any(each.startswith(author) for each in references_in(text))
    assert re.search(
        r"c = 3 and m = [\d.]+, .* seed 0.* by more than [\d.e-]+ of .* 1,000 iterations", text
    )
