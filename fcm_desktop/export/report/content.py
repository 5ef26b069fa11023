"""What the report says."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

import numpy as np

from fcm_desktop.analysis.explain.portraits import mid_sentence, portraits_of
from fcm_desktop.analysis.explain.profile_lines import SECTIONS, SHOWN_STATISTICS
from fcm_desktop.analysis.result import BORDERLINE_MARGIN
from fcm_desktop.analysis.selection.verdict import VERDICT_HELP
from fcm_desktop.analysis.studies.stability import STABLE, verdict
from fcm_desktop.base.arrays import spread_indices
from fcm_desktop.base.wording import counted, listed, number, percent, sentences, shortened
from fcm_desktop.export.headline import main_finding, report_title
from fcm_desktop.export.report.methods import methods_paragraph, references_in
from fcm_desktop.export.report.model import (
    Block,
    Curve,
    Paragraph,
    Picture,
    Report,
    ReportTable,
    Section,
    TableLine,
)
from fcm_desktop.export.tables.small_tables import quality_table
from fcm_desktop.figures.catalog import CHARTS
from fcm_desktop.figures.charts.series import lines_chart
from fcm_desktop.figures.charts.tracks import tracks_chart
from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.scatter.axes import map_axes
from fcm_desktop.figures.scatter.plotted_rows import PlottedRows
from fcm_desktop.figures.scatter.scatter import Scatter
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.style import FigureStyle
from fcm_desktop.figures.theme import LIGHT, diverging, shade

_PROFILE_LINES = 60
_PLOTTED_ROWS = 200_000
_MOST_CAUTIONS = 3


def build_report(scene: Scene) -> Report:
    builders = {
        "summary": _summary,
        "clusters": _clusters,
        "profile": _profile,
        "charts": _charts,
        "quality": _quality,
        "methods": _methods,
    }
    wanted, result = (*scene.view.report.sections, "charts"), scene.result
    sections = [each for key, build in builders.items() if key in wanted for each in build(scene)]
    size = (
        f"{len(result.features.rows):,} rows and "
        f"{counted(len(result.with_role('feature')), 'column')}"
    )
    return Report(report_title(scene), f"{size} of {result.table.source.name}", sections)


def _summary(scene: Scene) -> Iterator[Section]:
    sizes, notes = scene.result.sizes, scene.view.report.notes
    names = scene.styles.names
    for cluster, portrait in enumerate(portraits_of(scene.result).clusters):
        if not scene.styles.given_names[cluster]:
            names[cluster] += f": {mid_sentence(portrait.suggested_name)}"
    lines = [
        TableLine([name, f"{size:,}", percent(size / sizes.sum())], bar=int(size), color=color)
        for name, size, color in zip(names, sizes, scene.styles.colors, strict=True)
    ]
    blocks: list[Block] = [Paragraph(notes, "comment")] if notes else []
    blocks += [
        Paragraph(main_finding(scene), "lead"),
        ReportTable(["Cluster", "Rows", "Share"], lines, "Rows in each cluster"),
    ]
    blocks += [
        Picture(_main_figure(scene), 400),
        Paragraph(_trust(scene), label="How far to trust it:"),
    ]
    yield Section("summary", "", blocks)


def _main_figure(scene: Scene) -> Figure:
    """The map, the tracks, the shapes, or else the rows in 2-D. The sizes serve as its legend."""
    result = scene.result
    if result.features.preparation.compares_shapes and result.clusters <= 9:
        return replace(lines_chart(scene), title="", panel_size=(190, 120))
    figure = tracks_chart(scene) if result.with_role("axis") and not map_axes(result) else None
    if figure is None:
        scatter = Scatter.of(scene, 2)
        figure = scatter.figure(
            PlottedRows(
                result, scatter.axes, spread_indices(len(result.features.rows), _PLOTTED_ROWS)
            )
        )
        sample = (
            f"It shows a sample of {_PLOTTED_ROWS:,}."
            if len(result.features.rows) > _PLOTTED_ROWS
            else ""
        )
        figure = replace(figure, note=sentences("Each dot is a row.", sample, figure.note))
    crowded = len(scene.styles.names) > 8 or max(map(len, scene.styles.names)) > 24
    return FigureStyle(
        title="", trails=False, legend=not crowded or figure.legend != scene.legend()
    ).apply_to(figure)


def _trust(scene: Scene) -> str:
    result, stability = scene.result, scene.result.findings.stability
    between = np.mean(result.placed.margin < BORDERLINE_MARGIN)
    told = [
        VERDICT_HELP[result.findings.verdict],
        f"{percent(float(between))} of the rows lie nearly as much in a second cluster.",
    ]
    if stability:
        weak = [
            f"{name} is {verdict(each)}"
            for name, each in zip(scene.styles.names, stability.jaccard, strict=False)
            if each < STABLE
        ]
        told.append(f"Under resampling, {listed(weak, 3) or 'every cluster is stable'}.")
    if left_out := len(result.table) - len(result.features.rows):
        told.append(
            f"Of {len(result.table):,} rows, {left_out:,} {'was' if left_out == 1 else 'were'} "
            "left out."
        )
    cautions = [
        shortened(each.message, 200) for each in result.warnings if each.kind.severity == "caution"
    ]
    return sentences(*told, *cautions[:_MOST_CAUTIONS])


def _clusters(scene: Scene) -> Iterator[Section]:
    result, (below, _, above) = scene.result, diverging(LIGHT)
    shapes = result.features.preparation.compares_shapes
    curves = (
        lines_chart(replace(scene, view=scene.view.replace(original_units=False)))
        if shapes
        else None
    )
    for cluster, portrait in enumerate(portraits_of(result).clusters):
        comment = scene.styles.comments[cluster]
        blocks: list[Block] = [Paragraph(comment, "comment")] if comment else []
        blocks.append(
            Paragraph(sentences(f"{portrait.sentence}.", portrait.finding, portrait.share_of_total))
        )
        if curves:
            curve = Curve(
                result.features.preparation.titles,
                result.profiles.means.clusters[cluster].tolist(),
                "Mean, in SD within the row",
            )
            blocks.append(
                Picture(Figure("", [replace(curves.panels[cluster], title="")]), 170, curve)
            )
        else:
            lines = [
                TableLine(
                    [each.title, each.value, each.overall],
                    bar=each.lift,
                    color=above if each.lift > 0 else below,
                )
                for each in portrait.traits
            ]
            blocks.append(
                ReportTable(
                    ["Mean or share", "This cluster", "All rows"],
                    lines,
                    "Standard deviations from all rows",
                    signed=True,
                )
            )
        blocks.append(
            Paragraph(sentences(f"{portrait.rule.text}.", portrait.rule.accuracy), label="Rule:")
        )
        if typical := [
            shortened(result.row_name(row), 80) for row in result.profiles.typical_rows[cluster]
        ]:
            blocks.append(Paragraph(f"{listed(typical)}.", label="Typical:"))
        size = (
            f"{counted(result.sizes[cluster], 'row')}, "
            f"{percent(result.sizes[cluster] / result.sizes.sum())}"
        )
        yield Section(
            "clusters", scene.styles.names[cluster], blocks, size, scene.styles.colors[cluster]
        )


def _profile(scene: Scene) -> Iterator[Section]:
    portraits = portraits_of(scene.result)
    statistic, everything = portraits.printed_lines(scene.view.statistic)
    most = _PROFILE_LINES // (1 + scene.result.clusters // 8)
    findings = [line for line in everything if line.section == SECTIONS[0]][: most // 2]
    shown = [*findings, *(line for line in everything if line.section == SECTIONS[1])][:most]
    lines = []
    for section, own in groupby(shown, attrgetter("section")):
        lines.append(TableLine([section]))
        lines += [
            TableLine(
                [each.title, each.texts[-1], *each.texts[:-1]],
                [shade(LIGHT, lift) for lift in (0, *each.lifts)],
            )
            for each in own
        ]
    doubtful = [each.title for each in portraits.ranked if not (each.clustered or each.is_finding)]
    note = sentences(
        f"{SHOWN_STATISTICS[statistic]} of each cluster's rows in original units, and shares of "
        "categories. Orange is above all rows, and blue below.",
        f"Differences in {listed([shortened(each, 40) for each in doubtful], 6)} are too small to "
        "trust."
        if doubtful
        else "",
        "The exported tables have every line." if len(shown) < len(everything) else "",
    )
    yield Section(
        "profile",
        "Profile",
        [Paragraph(note, "small"), ReportTable(["", "All", *scene.styles.names], lines)],
    )


def _charts(scene: Scene) -> Iterator[Section]:
    charts = [CHARTS[key] for key in scene.view.report.charts if key in CHARTS]
    figures = [
        scene.view.figure_style(each.key).apply_to(figure)
        for each in charts
        if (figure := each.build(scene))
    ]
    if figures:
        yield Section("charts", "More charts", [Picture(each, 430) for each in figures])


def _quality(scene: Scene) -> Iterator[Section]:
    result = scene.result
    reasons = (
        result.findings.method_reason if result.auto_changed_method else "",
        result.why_auto_chose(),
    )
    lines = [
        TableLine([str(name), number(value), f"{str(better).capitalize()} is better. {meaning}"])
        for name, value, better, meaning in quality_table(result)[1:]
        if isinstance(value, float)
    ]
    blocks: list[Block] = [
        Paragraph(sentences(*reasons, result.model.method.caveat)),
        *(Paragraph(each.message, "small") for each in result.warnings),
    ]
    yield Section(
        "quality",
        "Appendix: quality",
        [*blocks, ReportTable(["Measure", "Value", "Meaning"], lines, prose=True)],
    )


def _methods(scene: Scene) -> Iterator[Section]:
    text = methods_paragraph(scene.result)
    yield Section(
        "methods",
        "Appendix: methods",
        [Paragraph(text), *(Paragraph(each, "small") for each in references_in(text))],
    )
