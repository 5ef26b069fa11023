"""The report's text and HTML. The caller draws the figures."""

import base64
from typing import NamedTuple

import jinja2

from fcm_desktop.analysis.result import BORDERLINE_MARGIN, Result
from fcm_desktop.analysis.selection.verdict import VERDICTS
from fcm_desktop.analysis.studies.stability import verdict
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.files import resource
from fcm_desktop.base.wording import counted, listed, number, percent
from fcm_desktop.export.report.methods import methods_paragraph
from fcm_desktop.export.tables.small_tables import quality_table

_CENTER_ROWS = 40
_CENTER_COLUMNS = 6


class Picture(NamedTuple):
    caption: str
    png: bytes


def report_html(result: Result, styles: Styles, figures: list[Picture] | None) -> str:
    """Without figures, it is the text of the PDF."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.filters |= {"number": number, "percent": percent}
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    template = environment.from_string(resource("report.html").read_text(encoding="utf-8"))
    clusters, profiles = range(result.clusters), result.profiles
    return template.render(
        result=result,
        names=styles.names,
        colors=styles.colors,
        headline=headline(result),
        typical=[listed([result.row_name(row) for row in rows]) for rows in profiles.typical_rows],
        center_rows=profiles.most_telling(
            _CENTER_ROWS, result.features.preparation.compares_shapes
        ),
        center_groups=[
            clusters[first : first + _CENTER_COLUMNS] for first in clusters[::_CENTER_COLUMNS]
        ],
        quality=quality_table(result)[1:],
        verdict=verdict,
        figures=figures,
        methods=methods_paragraph(result),
    )


def headline(result: Result) -> str:
    used = len(result.features.rows)
    borderline = int((result.placed.margin < BORDERLINE_MARGIN).sum())
    strongest = [result.features.preparation.titles[i] for i in result.profiles.ranking[:3]]
    text = f"{used:,} rows fall into {result.clusters} {VERDICTS[result.findings.verdict]}"
    return (
        f"{text}. They differ most in {listed(strongest)}. Between two clusters: "
        f"{counted(borderline, 'row')} ({borderline / used:.0%})."
    )
