"""The report's text and HTML. The caller draws the figures."""

import base64
from typing import NamedTuple

import jinja2

from fcm_desktop import __version__
from fcm_desktop.analysis.result import BORDERLINE_MARGIN, Result
from fcm_desktop.analysis.studies.stability import verdict
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.files import resource
from fcm_desktop.base.notices import NO_STRUCTURE
from fcm_desktop.base.wording import counted, listed, number, percent
from fcm_desktop.data.prepare.features import excluded_rows
from fcm_desktop.export.tables.small_tables import quality_table

_CENTER_ROWS = 40
_CENTER_COLUMNS = 6
_TRANSFORMS = {
    "none": "not transformed",
    "log1p": "transformed by log(1 + x)",
    "clr": "transformed to centered log-ratios",
}
_SCALES = {
    "zscore": "scaled to z-scores (standard deviation with n - 1)",
    "none": "not scaled",
    "minmax": "scaled to the range 0 to 1",
    "robust": "scaled by their median and interquartile range",
    "rows": "standardized within each row",
}
_GAPS = {"drop": "were left out", "mean": "were filled with column means"}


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
        center_rows=profiles.ranking[:_CENTER_ROWS],
        center_groups=[
            clusters[first : first + _CENTER_COLUMNS] for first in clusters[::_CENTER_COLUMNS]
        ],
        quality=quality_table(result)[1:],
        verdict=verdict,
        figures=figures,
        methods=methods_paragraph(result),
    )


def headline(result: Result) -> str:
    used, silhouette = len(result.features.rows), result.findings.indices["silhouette"] or 0
    clarity = "clearly" if silhouette > 0.5 else "moderately" if silhouette > 0.25 else "weakly"
    borderline = int((result.placed.margin < BORDERLINE_MARGIN).sum())
    strongest = [result.features.preparation.names[i] for i in result.profiles.ranking[:3]]
    text = f"{used:,} rows fall into {result.clusters} clusters"
    if any(notice.kind is NO_STRUCTURE for notice in result.warnings):
        text = f"{used:,} rows form no natural groups, and were cut into {result.clusters} clusters"
    elif not result.model.method.caveat:
        text += f", {clarity} separated (silhouette {silhouette:.2f})"
    return (
        f"{text}. They differ most in {listed(strongest)}. Between two clusters: "
        f"{counted(borderline, 'row')} ({borderline / used:.0%})."
    )


def methods_paragraph(result: Result) -> str:
    """Everything needed to repeat the run."""
    table, settings, fitted = result.table, result.settings, result.model.settings
    uses = {
        name: table.use(name, settings.uses) for name in table.with_role(settings.uses, "feature")
    }
    features = []
    for name in dict.fromkeys(each.column for each in result.features.preparation.inputs):
        use, text = uses[name], table.columns[name].values is None
        details = [f"weight {use.weight:g}"] if use.weight != 1 else []
        if use.levels or text:
            details.append("ranked " + " < ".join(use.levels) if use.levels else "as categories")
        features.append(f"{name} ({'; '.join(details)})" if details else name)
    codes = table.reading.found.missing_values
    excluded = (excluded_rows(settings.excluded, len(table)).nonzero()[0] + 1).tolist()
    weights = table.with_role(settings.uses, "weight")
    start = {
        "kmeans++": "k-means++ starts",
        "rows": "random rows",
        "memberships": "random memberships",
    }[fitted.init]
    if settings.initial_centers:
        start = "the centers " + "; ".join(
            ", ".join(f"{v:.10g}" for v in each[:50]) for each in settings.initial_centers
        )
    elif settings.initial_memberships:
        start = "given memberships, which the project file holds"
    given = settings.initial_centers or settings.initial_memberships
    manner = (
        "plain alternation"
        if fitted.textbook
        else "accelerated iteration"
        if given
        else "a search for the lowest objective"
    )
    tolerance = (
        "the automatic tolerance"
        if fitted.tolerance is None
        else f"a tolerance of {fitted.tolerance:g}"
    )
    sentences = [
        f"{table.source.name} was read as: {table.reading.summary}",
        f"{listed(codes, 20)} counted as missing." if codes else "",
        (
            f"Of {len(table):,} rows, {len(result.features.rows):,} were clustered, on "
            f"{listed(features, 200)}."
        ),
        f"Row {listed(excluded, 200)} were excluded by hand." if excluded else "",
        f"Rows were weighted by {weights[0]}." if weights else "",
        f"Values were {_TRANSFORMS[settings.transform]} and {_SCALES[settings.scale]}.",
        "Scaling ignored values far outside a column's middle 80%."
        if fitted.noise_distance
        else "",
        f"Rows with gaps {_GAPS.get(settings.missing, result.model.method.gap_wording)}.",
        "Rows with fewer than half of the features were left out.",
        (
            f"Clustering used {result.model.method.description}, c = {fitted.clusters} and "
            f"m = {fitted.fuzziness:g}, in FCM Desktop {__version__}."
        ),
        f"The noise distance was {fitted.noise_distance:.10g}." if fitted.noise_distance else "",
        (
            f"The fit was {manner} from {start}, with seed {fitted.seed}, {tolerance} on the "
            f"{fitted.stop_on} and at most {fitted.max_iterations:,} iterations."
        ),
        f"{result.stop_reason()} The objective was {result.objective:.10g}.",
    ]
    return " ".join(filter(None, sentences))
