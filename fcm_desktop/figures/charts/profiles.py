"""Charts of what sets each cluster apart."""

import math
from collections.abc import Callable

import numpy as np

from fcm_desktop.analysis.explain.portraits import portraits_of
from fcm_desktop.analysis.explain.profile_lines import SECTIONS, SHOWN_STATISTICS
from fcm_desktop.base.arrays import Floats, Ints, centered, column_means, spread_indices
from fcm_desktop.base.wording import number, sentences
from fcm_desktop.figures.charts.common import top_note
from fcm_desktop.figures.charts.heat_map import heat_panel
from fcm_desktop.figures.figure import FULL_WIDTH, ColorBar, Figure, Panel
from fcm_desktop.figures.marks import Bar, Mark, Text
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import diverging

_MOST_COLUMNS = 60
_MOST_LINES = 40
_LINES_UNDER_A_HEADER = 20


def profile_chart(scene: Scene) -> Figure:
    statistic, lines = portraits_of(scene.result).printed_lines(scene.view.statistic)
    shown = [line for line in lines if line.section != SECTIONS[-1]][:_MOST_LINES]
    texts, lifts = [line.texts for line in shown], np.array([[*line.lifts, 0] for line in shown])
    panels, size = _stacked(
        scene,
        [*scene.styles.names, "All"],
        [line.title for line in shown],
        lifts,
        lambda row, group: texts[row][group],
    )
    note = sentences(
        f"{SHOWN_STATISTICS[statistic]} of each cluster's rows in original units, and "
        "shares of categories.",
        f"Showing the first {len(shown)} of {len(lines):,} lines."
        if len(shown) < len(lines)
        else "",
    )
    return Figure(
        "Profile",
        panels,
        note,
        "Against all",
        ColorBar(diverging(scene.theme), "below", "above"),
        size,
    )


def _stacked(
    scene: Scene,
    across: list[str],
    down: list[str],
    lifts: Floats,
    label: Callable[[int, int], str],
) -> tuple[list[Panel], tuple[int, int]]:
    """A long heat map in parts, so that the clusters' names stay in sight."""
    parts = np.array_split(np.arange(len(down)), math.ceil(len(down) / _LINES_UNDER_A_HEADER))

    def panel(rows: Ints) -> Panel:
        return heat_panel(
            Scale.across("", across),
            Scale.down("", [down[row] for row in rows]),
            0.5 + lifts[rows] / 4,
            diverging(scene.theme),
            lambda row, group: label(int(rows[row]), group),
            lambda _, group: scene.pick_cluster(group),
        )

    return list(map(panel, parts)), (FULL_WIDTH, 90 + 19 * len(parts[0]))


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

    names, titles = (
        scene.styles.names[: result.clusters],
        [preparation.titles[index] for index in order],
    )
    panels, size = _stacked(
        scene, names, titles, np.nan_to_num(values if shapes else lifts).T[order], label
    )
    colors = "Color compares them with all rows, in standard deviations (SD)."
    note = sentences(note, "" if shapes else colors, top_note(len(order), len(preparation.titles)))
    legend = ColorBar(diverging(scene.theme), "−2 SD", "+2 SD")
    return Figure(title, panels, note, "Within the row" if shapes else "Against all", legend, size)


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
        top_note(len(order), len(names)),
    )
    size = (300, 60 + 19 * len(order))
    return Figure("Columns that separate the clusters", [panel], note, panel_size=size)
