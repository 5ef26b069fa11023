"""Charts of how far a result can be trusted."""

from dataclasses import replace

import numpy as np

from fcm_desktop.analysis.studies.stability import STABLE, UNSTABLE, verdict
from fcm_desktop.base.wording import sentences
from fcm_desktop.figures.charts.heat_map import heat_panel
from fcm_desktop.figures.figure import ColorBar, Figure, GoToStep, Panel, Pick, SelectRows
from fcm_desktop.figures.marks import Area, Bar, Dots, Lines, Mark, Text
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import tints

_MOST_BAND_STEPS = 1500
_MOST_MARKED_ROWS = 300
_TORN_MARGIN = 0.5


def _objective_panel(scene: Scene) -> Panel:
    result = scene.path
    values = [step.objective for step in result.history]
    iterations = [result.iteration_at(step) for step in range(len(values))]
    return Panel(
        Scale.around("Iteration", iterations, 0.04, whole=True),
        Scale.around("Objective", values, 0.15),
        [Lines(iterations, values, scene.theme.accent, 1 if len(values) > 200 else 1.8)],
        pick=lambda iteration, _: GoToStep(round(iteration) - iterations[0]),
    )


def objective_chart(scene: Scene) -> Figure:
    panel, note = _objective_panel(scene), ""
    if sampled := sum(step.sampled for step in scene.result.history):
        rule = Lines(scene.result.iteration_at(sampled), panel.y.ends, scene.theme.muted, 1, True)
        panel = replace(panel, marks=[*panel.marks, rule])
        note = "Left of the dashed line, the fit ran on samples and the objective is an estimate."
    return Figure("The objective by iteration", [panel], note, hint="Click to see that iteration.")


def timeline_curve(scene: Scene, position: float) -> Figure:
    """The objective without axes, with a dot at a position in the history."""
    panel, theme = _objective_panel(scene), scene.theme
    (iterations,), (values,) = panel.marks_of(Lines)[0].grid()
    now = [iterations[0] + position]
    dot = Dots(now, np.interp(now, iterations, values), 8, theme.accent, theme.paper)
    x, y = (replace(scale, bare=True) for scale in (panel.x, panel.y))
    return Figure("Objective by iteration", [replace(panel, x=x, y=y, marks=[*panel.marks, dot])])


def silhouette_chart(scene: Scene) -> Figure:
    result, widths = scene.result, scene.result.silhouettes
    labels = result.placed.labels[widths.rows]
    y = Scale.down("", scene.styles.names[: result.clusters])
    marks = [mark for cluster in np.unique(labels) for mark in _band(scene, int(cluster))]
    marks.append(Lines(widths.mean, y.ends, scene.theme.text, dashed=True))

    def pick(width: float, cluster: float) -> Pick:
        misplaced = np.zeros(len(result.features.rows), bool)
        misplaced[widths.rows[(labels == round(cluster)) & (widths.values < 0)]] = True
        if width < 0 and misplaced.any():
            return SelectRows(result.table_mask(misplaced))
        return scene.pick_cluster(cluster)

    x = Scale("Silhouette", min(widths.values.min(initial=0), -0.05) - 0.02, 1)
    note = sentences(
        "Each band lists a cluster's rows. Near 1, a row fits well; below 0, it is nearer to the "
        f"rows of another cluster. The dashed line is the mean, {widths.mean:.2f}.",
        f"From a sample of {len(labels):,} rows." if widths.sampled else "",
    )
    size = (300, 60 + 18 * result.clusters)
    return Figure("Silhouettes", [Panel(x, y, marks, pick=pick)], note, panel_size=size)


def _band(scene: Scene, cluster: int) -> list[Mark]:
    """One cluster's silhouettes from best to worst, with a line on each selected row."""
    result, widths = scene.result, scene.result.silhouettes
    own = (result.placed.labels[widths.rows] == cluster).nonzero()[0]
    order = own[np.argsort(-widths.values[own])]
    values, ys = widths.values[order], cluster + np.linspace(-0.42, 0.42, len(order) + 1)
    step = len(order) * result.clusters // _MOST_BAND_STEPS + 1
    edges = np.append(ys[:-1:step], ys[-1]).repeat(2)
    marks: list[Mark] = [
        Area([0, *values[::step].repeat(2), 0], edges, scene.styles.colors[cluster])
    ]
    if scene.selected is not None:
        selected = scene.selected[widths.rows]
        marked = selected[order].nonzero()[0][:: selected.sum() // _MOST_MARKED_ROWS + 1]
        middles = ys[marked, None] + 0.42 / len(order)
        marks.append(Lines(values[marked, None] * [0, 1], middles, scene.theme.text))
    return marks


def overlap_chart(scene: Scene) -> Figure:
    result, names = scene.result, scene.styles.names[: scene.result.clusters]
    overlap = result.profiles.overlap * (1 - np.eye(len(names)))
    top = max(overlap.max(), 0.25)

    def between(first: int, second: int) -> Pick:
        if first == second:
            return scene.pick_cluster(first)
        placed, pair = result.placed, [first, second]
        rivals = np.isin(placed.labels, pair) & np.isin(placed.runner_up, pair)
        return SelectRows(result.table_mask(rivals & (placed.margin < _TORN_MARGIN)))

    panel = heat_panel(
        Scale.across("", names),
        Scale.down("", names),
        overlap / top,
        tints(scene.theme),
        lambda row, column: "–" if row == column else f"{overlap[row, column]:.0%}",
        between,
    )
    return Figure(
        "Overlap between clusters",
        [panel],
        "The membership that two clusters share, out of all that they hold.",
        "Overlap",
        ColorBar(tints(scene.theme), "0%", f"{top:.0%}"),
        hint="Click a cell to select the rows between them.",
    )


def stability_chart(scene: Scene) -> Figure | None:
    stability, theme = scene.result.findings.stability, scene.theme
    if stability is None:
        return None
    y = Scale.down("", scene.styles.names[: len(stability.jaccard)])
    marks: list[Mark] = [Lines([[UNSTABLE], [STABLE]], y.ends, theme.muted, dashed=True)]
    for cluster, value in enumerate(stability.jaccard):
        marks.append(Bar((0, value), (cluster - 0.3, cluster + 0.3), scene.styles.colors[cluster]))
        marks.append(Text(1.02, cluster, f"{value:.2f} {verdict(value)}", theme.text, (0, 0.5)))
    x = Scale("Mean Jaccard agreement", 0, 1.19)
    panel = Panel(x, y, marks, pick=lambda _, cluster: scene.pick_cluster(cluster))
    note = (
        f"How closely each cluster came back in {stability.resamples} refits on resamples of "
        f"{stability.rows:,} rows. From {STABLE} it is stable; below {UNSTABLE} it dissolves."
    )
    size = (300, 60 + 19 * len(y.names))
    return Figure("Stability of each cluster", [panel], note, panel_size=size)
