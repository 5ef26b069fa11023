"""Charts with every row across the clustered columns: lines, and a heat map."""

import warnings
from itertools import pairwise

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, centered, spread_indices
from fcm_desktop.base.wording import sentences
from fcm_desktop.figures.charts.common import some_of, top_note
from fcm_desktop.figures.figure import ColorBar, Figure, Panel
from fcm_desktop.figures.marks import Bar, Hairlines, HeatCells, Lines, Mark
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import diverging, ramp_color

_MOST_COLUMNS = 200
_LINE_SEGMENTS = 50_000
_LINE_STOPS = ("#9fd3c7", "#3f9fc7", "#5b4fc4", "#c2185b")
_HEAT_ROWS = 500
_SHARED_SCALE = 4  # The whole range, over that of a typical column.


def shows_original_units(scene: Scene) -> bool:
    if scene.view.original_units is not None:
        return scene.view.original_units
    preparation, means = scene.result.features.preparation, scene.result.profiles.means
    whole = np.ptp([means.overall - 2 * means.spreads, means.overall + 2 * means.spreads])
    return not preparation.compares_shapes and bool(
        whole < _SHARED_SCALE * 4 * np.median(means.spreads)
    )


def lines_chart(scene: Scene) -> Figure:
    result, theme, selected = scene.result, scene.theme, scene.selected
    features, threshold, original = (
        result.features,
        scene.view.core_membership,
        shows_original_units(scene),
    )
    columns = result.profiles.most_telling(_MOST_COLUMNS, in_order=True)
    most = min(max(_LINE_SEGMENTS // len(columns), 200), 3000) // max(result.clusters, 10) + 1
    x = Scale.across("", [features.preparation.titles[index] for index in columns])
    places = np.arange(len(columns), dtype=float)
    if len(columns) == 1:
        places, columns = np.array([-0.3, 0.3]), np.zeros(2, np.intp)
    sources = (
        [features.preparation.inputs[index].values(result.table) for index in columns]
        if original
        else []
    )

    def values(rows: Ints) -> Floats:
        return (
            np.array([each[features.rows[rows]] for each in sources]).T
            if original
            else features.matrix[rows][:, columns]
        )

    cores = [result.in_core(each, threshold) for each in range(result.clusters)]
    drawn = [some_of(core, most) for core in cores]
    if original:
        with warnings.catch_warnings(action="ignore"):  # A cluster may have no value in a column.
            middles = np.array(
                [
                    np.nanmean(values(some_of(result.placed.labels == each, 20_000)), axis=0)
                    for each in range(result.clusters)
                ]
            )
    else:
        middles = result.model.centers[:, columns]
    shown = np.concatenate([middles.ravel(), *(values(rows).ravel() for rows in drawn)])
    ends = [*np.nanquantile(shown, [0.001, 0.999]), np.nanmin(middles), np.nanmax(middles)]
    y = Scale.around(
        "Value"
        if original
        else "SD within the row"
        if features.preparation.compares_shapes
        else "Scaled value",
        ends,
    )

    def panel(cluster: int) -> Panel:
        shares = result.placed.memberships[:, cluster]
        rows = drawn[cluster][shares[drawn[cluster]].argsort()]
        colors = [
            ramp_color(_LINE_STOPS, (share - threshold) / (1 - threshold)) for share in shares[rows]
        ]
        marks: list[Mark] = [
            Hairlines(places, values(rows), colors, 0.9 if selected is None else 0.2)
        ]
        if selected is not None:
            marked = some_of((result.placed.labels == cluster) & selected, most // 2 + 1)
            marks.append(Hairlines(places, values(marked), [theme.text] * len(marked)))
        present = ~np.isnan(middles[cluster])
        marks += [
            Lines(places[present], middles[cluster, present], *pen)
            for pen in ((theme.paper, 4), (theme.text, 2))
        ]
        title = (
            f"{scene.styles.names[cluster]} ({np.count_nonzero(cores[cluster]):,} of "
            f"{result.sizes[cluster]:,})"
        )
        return Panel(x, y, marks, title, grid=False, pick=lambda *_: scene.pick_cluster(cluster))

    note = sentences(
        f"Each thin line is a row with a membership above {threshold:g}; the thick one is the",
        "cluster's mean." if original else "center.",
        f"Up to {most:,} rows of each cluster are drawn." if result.sizes.max() > most else "",
        top_note(len(x.names), features.matrix.shape[1]),
    )
    panels, legend = (
        list(map(panel, range(result.clusters))),
        ColorBar(_LINE_STOPS, f"{threshold:g}", "1"),
    )
    return Figure("Row profiles by cluster", panels, note, "Membership", legend, (250, 200))


def rows_heat_chart(scene: Scene) -> Figure:
    result, preparation = scene.result, scene.result.features.preparation
    labels, columns = (
        result.placed.labels,
        result.profiles.most_telling(_MOST_COLUMNS, in_order=True),
    )
    rows = spread_indices(len(labels), _HEAT_ROWS)
    rows = rows[np.lexsort([-result.placed.memberships[rows, labels[rows]], labels[rows]])]
    values = result.features.matrix[rows][:, columns]
    if not preparation.compares_shapes:
        values = centered(values)
        values /= values.std(axis=0) + 1e-300
    edges, strip = (
        labels[rows].searchsorted(range(result.model.groups + 1)) - 0.5,
        len(columns) / 40,
    )
    marks: list[Mark] = [HeatCells(0.5 + np.nan_to_num(values) / 4, diverging(scene.theme), [])]
    landmarks = []
    for group, (top, bottom) in enumerate(pairwise(edges)):
        marks.append(
            Bar((-0.5 - strip, -0.5 - strip / 4), (top, bottom), scene.styles.colors[group])
        )
        marks.append(Lines([-0.5, len(columns) - 0.5], [top, top], scene.theme.text))
        if bottom - top > len(rows) / 40:
            landmarks.append(((top + bottom) / 2, scene.styles.names[group]))

    def row_at(y: float) -> int:
        return int(rows[min(max(round(y), 0), len(rows) - 1)])

    def tip(_: float, y: float) -> str:
        place = row_at(y)
        share = result.placed.memberships[place, labels[place]]
        return (
            f"{result.row_name(result.features.rows[place])}: {share:.2f} in "
            f"{scene.styles.names[labels[place]]}"
        )

    x = Scale(
        "", -0.5 - strip, len(columns) - 0.5, [preparation.titles[index] for index in columns]
    )
    y = Scale("", len(rows) - 0.5, -0.5, landmarks=landmarks, bare=not landmarks)
    panel = Panel(
        x, y, marks, grid=False, tip=tip, pick=lambda _, at: scene.pick_cluster(labels[row_at(at)])
    )
    note = sentences(
        "Rows are ordered by cluster, and within it from the highest membership down.",
        f"It shows an even sample of {len(rows):,} rows." if len(rows) < len(labels) else "",
        top_note(len(columns), len(preparation.titles)),
    )
    scale = "Within the row" if preparation.compares_shapes else "In its column"
    return Figure(
        "Rows by columns",
        [panel],
        note,
        scale,
        ColorBar(diverging(scene.theme), "−2 SD", "+2 SD"),
        (300, 300),
    )
