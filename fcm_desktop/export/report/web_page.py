"""The report as one HTML file that needs no network."""

import base64
import io

import jinja2

from fcm_desktop.base.files import resource
from fcm_desktop.export.report.model import Picture, Report
from fcm_desktop.render.figure_files import picture_of, start_qt
from fcm_desktop.render.painter.layout import Layout
from fcm_desktop.render.text import printing

_WIDTH, _LETTERS = 760, 110


def png_of(picture: Picture, width: float, height: float | None = None) -> tuple[bytes, float]:
    """At twice the size, with the height that it came to."""
    start_qt()
    with printing():
        layout = Layout(picture.figure, width, height or picture.height, titled=True)
    content = io.BytesIO()
    picture_of(layout, 2).save(content, "PNG", compress_level=3)
    return content.getvalue(), layout.height


def web_page(report: Report) -> bytes:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["png"] = lambda picture: base64.b64encode(
        png_of(picture, _WIDTH)[0]
    ).decode()
    environment.filters["kind"] = lambda block: type(block).__name__
    template = environment.from_string(resource("report.html").read_text(encoding="utf-8"))
    return template.render(report=report, letters=_LETTERS).encode(errors="replace")
