"""Charts of what sets each cluster apart."""

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, Mask, centered, column_means, spread_indices
from fcm_desktop.base.wording import number, sentences
from fcm_desktop.figures.charts.heat_map import heat_panel
from fcm_desktop.figures.figure import ColorBar, Figure, Panel
from fcm_desktop.figures.marks import Bar, Dots, Hairlines, Lines, Mark, Text
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.scatter.axes import Axis, build_axis
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import mix, ramp_color
from fcm_desktop.figures.view_options import AxisKey

_MOST_COLUMNS = 60
_MOST_DISTRIBUTIONS = 24
_MOST_MARKED_ROWS = 60
_MOST_LINE_COLUMNS = 200
_LINE_SEGMENTS = 50_000
_LINE_STOPS = ("#9fd3c7", "#3f9fc7", "#5b4fc4", "#c2185b")


def _top_note(shown: int, total: int) -> str:
    return f"Showing the {shown} most telling of {total:,} columns." if shown < total else ""


def means_chart(scene: Scene) -> Figure:
    means, units = scene.result.profiles.means, scene.result.features.preparation.mean_units
    note = f"Numbers are the plain means of each cluster's rows, in {units}."
    return _heat_map(scene, "Cluster means", note, means.clusters, means.lifts)


def centers_chart(scene: Scene) -> Figure:
    result = scene.result
    note = (
        f"Numbers are the centers, in {result.features.preparation.units}. Every row pulls on "
        "every center, so they are not the means of the clusters' rows."
    )
    sample = result.features.matrix[spread_indices(len(result.features.matrix), 2000)]
    spreads = np.sqrt(column_means(np.square(centered(sample))))
    lifts = (result.model.centers - column_means(sample)) / np.where(spreads > 0, spreads, 1)
    return _heat_map(scene, "Cluster centers", note, result.centers, lifts)


def _heat_map(scene: Scene, title: str, note: str, values: Floats, lifts: Floats) -> Figure:
    result, preparation = scene.result, scene.result.features.preparation
    shapes = preparation.compares_shapes
    order = result.profiles.most_telling(_MOST_COLUMNS, in_order=shapes)

    def label(row: int, cluster: int) -> str:
        value = values[cluster, order[row]]
        return f"{value:.2f}" if shapes else number(value, 4 if result.clusters < 8 else 3)

    stops = ("#2166ac", mix(scene.theme.paper, scene.theme.muted, 0.08), "#c2410c")
    panel = heat_panel(
        Scale.across("", scene.styles.names[: result.clusters]),
        Scale.down("", [preparation.titles[index] for index in order]),
        0.5 + np.nan_to_num(values if shapes else lifts).T[order] / 4,
        stops,
        label,
        lambda _, cluster: scene.pick_cluster(cluster),
    )
    colors = "Color compares them with all rows, in standard deviations (SD)."
    note = sentences(note, "" if shapes else colors, _top_note(len(order), len(preparation.titles)))
    legend, size = ColorBar(stops, "−2 SD", "+2 SD"), (300, 90 + 19 * len(order))
    return Figure(title, [panel], note, "Within the row" if shapes else "Against all", legend, size)


def separation_chart(scene: Scene) -> Figure:
    profiles, names = scene.result.profiles, scene.result.features.preparation.titles
    order = profiles.ranking[:_MOST_COLUMNS]
    marks: list[Mark] = []
    for row, share in enumerate(100 * profiles.separation[order]):
        marks.append(Bar((0, share), (row - 0.3, row + 0.3), scene.theme.accent))
        marks.append(Text(share + 1, row, f"{share:.0f}%", scene.theme.text, (0, 0.5)))
    x = Scale("Variance that lies between clusters (%)", 0, 110)
    panel = Panel(x, Scale.down("", [names[index] for index in order]), marks)
    note = sentences(
        "The longer its bar, the better a column tells the clusters apart.",
        _top_note(len(order), len(names)),
    )
    size = (300, 60 + 19 * len(order))
    return Figure("Columns that separate the clusters", [panel], note, panel_size=size)


def distributions_chart(scene: Scene) -> Figure:
    result, groups = scene.result, scene.result.model.groups
    most = min(_MOST_DISTRIBUTIONS, max(400 // groups, 2))
    order = result.profiles.most_telling(most, result.features.preparation.compares_shapes)
    sample = spread_indices(len(result.features.rows), 100_000)
    members = [sample[result.placed.labels[sample] == group] for group in range(groups)]
    selected: Ints = np.empty(0, np.intp)
    if scene.selected is not None:
        selected = _some(scene.selected, _MOST_MARKED_ROWS)
    note = sentences(
        "Boxes hold the middle half of a cluster's rows, and lines the middle 90%.",
        "Dots are selected rows." if len(selected) else "",
        _top_note(len(order), result.features.matrix.shape[1]),
    )
    panels = [_box_panel(scene, index, members, selected) for index in order]
    return Figure("Each column by cluster", panels, note, panel_size=(300, 70 + 18 * groups))


def _box_panel(scene: Scene, index: int, members: list[Ints], selected: Ints) -> Panel:
    result, theme = scene.result, scene.theme
    shown = result.features.preparation.inputs[index]
    if shown.category is None:
        axis = build_axis(result, AxisKey("column", shown.column))
    else:
        axis = Axis(Scale(shown.title, 0, 1), result.features.matrix[:, index])
    marks: list[Mark] = []
    ends = []
    for group, (rows, color) in enumerate(zip(members, scene.styles.colors, strict=True)):
        values = axis.values(result, rows)
        if np.isnan(values).all():
            continue
        low, first, median, third, high = np.nanquantile(values, [0.05, 0.25, 0.5, 0.75, 0.95])
        height = group - 0.3, group + 0.3
        marks.append(Lines([low, high], [group, group], color, 1.5))
        marks.append(Bar((first, third), height, mix(theme.paper, color, 0.55), color))
        marks.append(Lines([median, median], height, theme.text, 1.5))
        ends += [low, high]
    marked = axis.values(result, selected)
    present = ~np.isnan(marked)
    groups = result.placed.labels[selected][present]
    marks.append(Dots(marked[present], groups, 5, theme.text, theme.paper))
    x = Scale.around(axis.scale.label, [*ends, *marked[present]] or [0], log=axis.scale.log)
    y = Scale.down("", scene.styles.names)
    return Panel(x, y, marks, pick=lambda _, group: scene.pick_cluster(group))


def lines_chart(scene: Scene) -> Figure:
    result, theme, selected = scene.result, scene.theme, scene.selected
    matrix, preparation = result.features.matrix, result.features.preparation
    columns = result.profiles.most_telling(_MOST_LINE_COLUMNS, in_order=True)
    most = min(max(_LINE_SEGMENTS // len(columns), 200), 3000) // max(result.clusters, 10) + 1
    sample = matrix[spread_indices(len(matrix), 2000)][:, columns]
    ends = [*np.nanquantile(sample, [0.001, 0.999]), *np.quantile(result.model.centers, [0, 1])]
    unchanged = preparation.scale == preparation.transform == "none"
    y = Scale.around("Value" if unchanged else "Scaled value", ends)
    x = Scale.across("", [preparation.titles[index] for index in columns])
    places = np.arange(len(columns), dtype=float)
    if len(columns) == 1:
        places, columns = np.array([-0.3, 0.3]), np.zeros(2, np.intp)

    def panel(cluster: int) -> Panel:
        own, shares = result.placed.labels == cluster, result.placed.memberships[:, cluster]
        rows = _some(own, most)
        rows = rows[shares[rows].argsort()]
        colors = [ramp_color(_LINE_STOPS, share) for share in shares[rows]]
        opacity = 0.9 if selected is None else 0.2
        marks: list[Mark] = [Hairlines(places, matrix[rows][:, columns], colors, opacity)]
        if selected is not None:
            marked = _some(own & selected, most // 2 + 1)
            marks.append(Hairlines(places, matrix[marked][:, columns], [theme.text] * len(marked)))
        center = result.model.centers[cluster, columns]
        marks += [Lines(places, center, theme.paper, 4), Lines(places, center, theme.text, 2)]
        title = f"{scene.styles.names[cluster]} ({result.sizes[cluster]:,})"
        return Panel(x, y, marks, title, grid=False, pick=lambda *_: scene.pick_cluster(cluster))

    note = sentences(
        "Each thin line is a row; the thick one is the center.",
        f"Up to {most:,} rows of each cluster are drawn." if result.sizes.max() > most else "",
        _top_note(len(x.names), matrix.shape[1]),
    )
    panels, legend = list(map(panel, range(result.clusters))), ColorBar(_LINE_STOPS, "0", "1")
    return Figure("Row profiles by cluster", panels, note, "Membership", legend, (250, 200))


def _some(rows: Mask, count: int) -> Ints:
    found = rows.nonzero()[0]
    return found[spread_indices(len(found), count)]
