"""Charts of how far a result can be trusted."""

import numpy as np

from fcm_desktop.analysis.comparison import compare, groups_of
from fcm_desktop.arrays import Mask
from fcm_desktop.engine.stability import STABLE, UNSTABLE, verdict
from fcm_desktop.formatting import number
from fcm_desktop.plots.canvas import Canvas
from fcm_desktop.plots.chart import Chart, ColorBar, Panel, Scale
from fcm_desktop.plots.heat_map import heat_panel
from fcm_desktop.plots.profile_charts import cluster_rows
from fcm_desktop.plots.scene import Scene
from fcm_desktop.plots.theme import tints


def objective_chart(scene: Scene, position: float | None = None) -> Chart:
    """With a position, the small version that stands beside the timeline."""
    result, small = scene.result, position is not None
    values = np.array([step.objective for step in result.history])
    iterations = result.iteration_at(0) + np.arange(len(values))
    sampled = sum(step.sampled for step in result.history)

    def draw(canvas: Canvas) -> None:
        canvas.line(iterations, values, canvas.theme.accent, 1 if len(values) > 200 else 1.8)
        if sampled and not small:
            canvas.line([iterations[sampled]] * 2, canvas.y_range, canvas.theme.muted, dashed=True)
        if position is not None:
            now = iterations[0] + position
            canvas.marker(
                now,
                float(np.interp(now, iterations, values)),
                8,
                canvas.theme.accent,
                canvas.theme.paper,
            )

    x = Scale.around("Iteration", iterations.tolist(), 0.04, whole=True, bare=small)
    y = Scale.around("Objective", values.tolist(), 0.15, bare=small)
    note = "Left of the dashed line, the fit ran on samples and the objective is an estimate."
    panel = Panel(x, y, draw, pick=lambda at, _: {"step": round(at) - int(iterations[0])})
    return Chart(
        "The objective by iteration", [panel], note * (sampled and not small), panel_size=(60, 30)
    )


def silhouette_chart(scene: Scene) -> Chart:
    result, widths = scene.result, scene.result.silhouettes
    labels = result.placed.labels[widths.rows]
    orders = [
        own[np.argsort(-widths.values[own])]
        for own in ((labels == c).nonzero()[0] for c in range(result.clusters))
    ]
    selected = (
        np.zeros(len(labels), bool) if scene.selected is None else scene.selected[widths.rows]
    )

    def draw(canvas: Canvas) -> None:
        for cluster, order in enumerate(orders):
            if len(order):
                ys, values = (
                    cluster + np.linspace(-0.42, 0.42, len(order) + 1),
                    widths.values[order],
                )
                step = len(order) * len(orders) // 1500 + 1
                edges = np.append(ys[:-1:step], ys[-1]).repeat(2)
                canvas.area([0, *values[::step].repeat(2), 0], edges, scene.styles.colors[cluster])
                marks = selected[order].nonzero()[0][:: selected.sum() // 300 + 1]
                ends = np.column_stack([np.zeros(len(marks)), values[marks]]).ravel()
                canvas.segments(ends, (ys[marks] + 0.42 / len(order)).repeat(2), canvas.theme.text)
        canvas.line([widths.mean] * 2, canvas.y_range, canvas.theme.text, dashed=True)

    def pick(x: float, y: float) -> Mask:
        own = np.zeros(len(result.features.rows), bool)
        own[widths.rows[(labels == round(y)) & (widths.values < 0)]] = True
        return result.table_mask(own) if x < 0 and own.any() else cluster_rows(scene, round(y))

    x = Scale("Silhouette", min(widths.values.min(initial=0), -0.05) - 0.02, 1)
    panel = Panel(x, Scale.down("", scene.styles.names[: result.clusters]), draw, pick=pick)
    note = (
        "Each band lists a cluster's rows. Near 1, a row fits well; below 0, it is nearer to the "
        f"rows of another cluster. The dashed line is the mean, {widths.mean:.2f}."
    ) + f" From a sample of {len(labels):,} rows." * widths.sampled
    return Chart("Silhouettes", [panel], note, panel_size=(300, 60 + 18 * result.clusters))


def overlap_chart(scene: Scene) -> Chart:
    result, names = scene.result, scene.styles.names[: scene.result.clusters]
    overlap = result.profiles.overlap * (1 - np.eye(len(names)))
    top = max(overlap.max(), 0.25)

    def between(first: int, second: int) -> Mask:
        labels, runner_up = result.placed.labels, result.placed.runner_up
        pair = ((labels == first) & (runner_up == second)) | (
            (labels == second) & (runner_up == first)
        )
        return (
            cluster_rows(scene, first)
            if first == second
            else result.table_mask(pair & (result.placed.margin < 0.5))
        )

    panel = heat_panel(
        Scale.across("", names),
        Scale.down("", names),
        overlap / top,
        tints(scene.theme),
        lambda row, column: "–" if row == column else f"{overlap[row, column]:.0%}",
        between,
    )
    note = "The membership that two clusters share, out of all that they hold."
    return Chart(
        "Overlap between clusters",
        [panel],
        note,
        "Overlap",
        ColorBar(tints(scene.theme), "0%", f"{top:.0%}"),
        hint="Click a cell to select the rows between them.",
    )


def stability_chart(scene: Scene) -> Chart | None:
    stability = scene.result.findings.stability
    if stability is None:
        return None

    def draw(canvas: Canvas) -> None:
        for bound in (UNSTABLE, STABLE):
            canvas.line([bound, bound], canvas.y_range, canvas.theme.muted, dashed=True)
        for cluster, value in enumerate(stability.jaccard):
            canvas.box(0, cluster - 0.3, value, cluster + 0.3, scene.styles.colors[cluster])
            canvas.text(1.02, cluster, f"{value:.2f} {verdict(value)}", anchor=(0, 0.5))

    names = scene.styles.names[: len(stability.jaccard)]
    panel = Panel(
        Scale("Mean Jaccard agreement", 0, 1.19),
        Scale.down("", names),
        draw,
        pick=lambda _, y: cluster_rows(scene, round(y)),
    )
    note = (
        f"How closely each cluster came back in {stability.resamples} refits on resamples of "
        f"{stability.rows:,} rows. From {STABLE} it is stable; below {UNSTABLE} it dissolves."
    )
    return Chart("Stability of each cluster", [panel], note, panel_size=(300, 60 + 19 * len(names)))


def comparison_chart(scene: Scene, name: str) -> Chart:
    result = scene.result
    categories, counts, agreement = compare(result, name)

    def rows_in(cluster: int, category: int) -> Mask:
        own: Mask = groups_of(result.table.column(name))[1] == category
        return own & cluster_rows(scene, cluster)

    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    panel = heat_panel(
        Scale.across(name, categories),
        Scale.down("", scene.styles.names),
        shares,
        tints(scene.theme),
        lambda row, column: f"{counts[row, column]:,}",
        rows_in,
    )
    note = (
        f"Adjusted Rand index: {number(round(agreement, 3))}. It is 1 if the clusters match {name} "
        "exactly, and 0 if they match no better than chance. Numbers count rows."
    )
    return Chart(
        f"Clusters against {name}",
        [panel],
        note,
        "Of the cluster",
        ColorBar(tints(scene.theme), "0%", "100%"),
        hint="Click a cell to select its rows.",
    )
