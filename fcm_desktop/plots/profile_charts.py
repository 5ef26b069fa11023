"""Charts of what sets each cluster apart."""

from functools import partial

import numpy as np

from fcm_desktop.arrays import Floats, Ints, Mask, spread_indices
from fcm_desktop.formatting import number
from fcm_desktop.plots.axes import AxisKey, axis_choices, build_axis
from fcm_desktop.plots.canvas import Canvas
from fcm_desktop.plots.chart import Chart, ColorBar, Panel, Scale
from fcm_desktop.plots.heat_map import heat_panel
from fcm_desktop.plots.scene import Scene
from fcm_desktop.plots.theme import mix, ramp_color

_MOST_COLUMNS = 60
_MOST_DISTRIBUTIONS = 24
_LINE_SEGMENTS = 50_000
_LINE_STOPS = ("#9fd3c7", "#3f9fc7", "#5b4fc4", "#c2185b")


def _top_note(shown: int, total: int) -> str:
    return f" Showing the {shown} most telling of {total:,} columns." if shown < total else ""


def cluster_rows(scene: Scene, cluster: int) -> Mask:
    return scene.result.table_mask(scene.result.placed.labels == cluster)


def centers_chart(scene: Scene) -> Chart:
    result = scene.result
    order, preparation = result.profiles.ranking[:_MOST_COLUMNS], result.features.preparation
    if preparation.scale == "rows":  # Such columns are a series, so they keep their order.
        order = np.sort(order)
    shown = (
        "{:.2f}".format
        if not preparation.reversible
        else partial(number, digits=4 if result.clusters < 8 else 3)
    )
    stops = ("#2166ac", mix(scene.theme.paper, scene.theme.muted, 0.08), "#c2410c")
    panel = heat_panel(
        Scale.across("", scene.styles.names[: result.clusters]),
        Scale.down("", [preparation.names[index] for index in order]),
        0.5 + result.profiles.lifts.T[order] / 4,
        stops,
        lambda row, cluster: shown(result.centers[cluster, order[row]]),
        lambda _, cluster: cluster_rows(scene, cluster),
    )
    note = (
        f"Numbers are the centers, in {preparation.units}. Color compares them with the overall "
        "mean, in standard deviations (SD)." + _top_note(len(order), len(preparation.names))
    )
    return Chart(
        "Cluster centers",
        [panel],
        note,
        "Against mean",
        ColorBar(stops, "−2 SD", "+2 SD"),
        (300, 90 + 19 * len(order)),
    )


def separation_chart(scene: Scene) -> Chart:
    profiles, names = scene.result.profiles, scene.result.features.preparation.names
    order = profiles.ranking[:_MOST_COLUMNS]

    def draw(canvas: Canvas) -> None:
        for row, share in enumerate(100 * profiles.separation[order]):
            canvas.box(0, row - 0.3, share, row + 0.3, canvas.theme.accent)
            canvas.text(share + 1, row, f"{share:.0f}%", anchor=(0, 0.5))

    panel = Panel(
        Scale("Variance that lies between clusters (%)", 0, 110),
        Scale.down("", [names[i] for i in order]),
        draw,
    )
    note = "The longer its bar, the better a column tells the clusters apart." + _top_note(
        len(order), len(names)
    )
    return Chart(
        "Columns that separate the clusters", [panel], note, panel_size=(300, 60 + 19 * len(order))
    )


def distributions_chart(scene: Scene) -> Chart:
    result, keys = scene.result, scene.legend()
    names, choices = result.features.preparation.names, axis_choices(result)
    most = min(_MOST_DISTRIBUTIONS, max(400 // len(keys), 2))
    order = result.profiles.ranking[:most]
    sample = spread_indices(len(result.features.rows), 100_000)
    members = [(result.placed.labels[sample] == group).nonzero()[0] for group in range(len(keys))]
    selected = np.empty(0, np.intp) if scene.selected is None else scene.selected.nonzero()[0]
    selected = selected[spread_indices(len(selected), 60)]

    def panel(index: int) -> Panel:
        if AxisKey("column", names[index]) in choices:
            axis = build_axis(result, AxisKey("column", names[index]))
            scale, values, marks = (
                axis.scale,
                axis.values(result, sample),
                axis.values(result, selected),
            )
        else:
            values, marks = (result.features.matrix[rows, index] for rows in (sample, selected))
            scale = Scale.around(names[index], [0, np.nanmax(values)])
        parts = [values[own][~np.isnan(values[own])] for own in members]
        boxes = {
            group: np.quantile(part, [0.05, 0.25, 0.5, 0.75, 0.95])
            for group, part in enumerate(parts)
            if len(part)
        }

        def draw(canvas: Canvas) -> None:
            for group, (low, first, median, third, high) in boxes.items():
                color = keys[group].color
                canvas.line([low, high], [group, group], color, 1.5)
                canvas.box(
                    first,
                    group - 0.3,
                    third,
                    group + 0.3,
                    mix(canvas.theme.paper, color, 0.55),
                    color,
                )
                canvas.line([median, median], [group - 0.3, group + 0.3], canvas.theme.text, 1.5)
            for value, group in zip(marks, result.placed.labels[selected], strict=True):
                if not np.isnan(value):
                    canvas.marker(value, group, 5, canvas.theme.text, canvas.theme.paper)

        ends = [*np.ravel(list(boxes.values())), *marks[~np.isnan(marks)]] or [0]
        return Panel(
            Scale.around(scale.label, ends, log=scale.log),
            Scale.down("", [key.name for key in keys]),
            draw,
            pick=lambda _, y: cluster_rows(scene, round(y)),
        )

    note = "Boxes hold the middle half of a cluster's rows, and lines the middle 90%."
    note += " Dots are selected rows." * bool(len(selected))
    size = (300, 70 + 18 * len(keys))
    return Chart(
        "Each column by cluster",
        list(map(panel, order)),
        note + _top_note(len(order), len(names)),
        panel_size=size,
    )


def lines_chart(scene: Scene) -> Chart:
    result = scene.result
    matrix, preparation = result.features.matrix, result.features.preparation
    columns = np.sort(result.profiles.ranking[:200])
    most = min(max(_LINE_SEGMENTS // len(columns), 200), 3000) // max(result.clusters, 10) + 1
    sample = matrix[spread_indices(len(matrix), 2000)][:, columns]
    ends = [*np.nanquantile(sample, [0.001, 0.999]), *np.quantile(result.model.centers, [0, 1])]
    y = Scale.around(
        "Value" if preparation.scale == preparation.transform == "none" else "Scaled value", ends
    )
    x = Scale.across("", [preparation.names[index] for index in columns])
    places, selected = np.arange(len(columns), dtype=float), scene.selected
    if len(columns) == 1:
        places, columns = np.array([-0.3, 0.3]), np.zeros(2, np.intp)

    def draw(
        cluster: int, lines: Floats, colors: list[str], marked: Floats, canvas: Canvas
    ) -> None:
        for values, color in zip(lines, colors, strict=True):
            canvas.hairline(places, values, color, 0.2 if selected is not None else 0.7)
        for values in marked:
            canvas.hairline(places, values, canvas.theme.text)
        canvas.line(places, result.model.centers[cluster, columns], canvas.theme.paper, 4)
        canvas.line(places, result.model.centers[cluster, columns], canvas.theme.text, 2)

    def some(rows: Mask, count: int) -> Ints:
        found = rows.nonzero()[0]
        return found[spread_indices(len(found), count)]

    panels = []
    for cluster in range(result.clusters):
        own, shares = result.placed.labels == cluster, result.placed.memberships[:, cluster]
        rows = some(own, most)
        rows = rows[shares[rows].argsort()]
        marked = rows[:0] if selected is None else some(own & selected, most // 2 + 1)
        colors = [ramp_color(_LINE_STOPS, share) for share in shares[rows]]
        drawing = partial(
            draw, cluster, matrix[rows][:, columns], colors, matrix[marked][:, columns]
        )
        title = f"{scene.styles.names[cluster]} ({result.sizes[cluster]:,})"
        panels.append(
            Panel(
                x,
                y,
                drawing,
                title,
                grid=False,
                pick=partial(lambda c, *_: cluster_rows(scene, c), cluster),
            )
        )
    note = "Each thin line is a row; the thick one is the center."
    note += f" Up to {most:,} rows of each cluster are drawn." * bool(result.sizes.max() > most)
    note += _top_note(len(x.names), matrix.shape[1])
    return Chart(
        "Row profiles by cluster",
        panels,
        note,
        "Membership",
        ColorBar(_LINE_STOPS, "0", "1"),
        (250, 200),
    )
