"""The clusters against a column that was not clustered."""

import numpy as np

from fcm_desktop.analysis.explain.comparison import comparable_columns, compare, groups_of
from fcm_desktop.base.wording import number
from fcm_desktop.figures.charts.heat_map import heat_panel
from fcm_desktop.figures.figure import ColorBar, Figure, Pick, SelectRows
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import tints


def compared_column(scene: Scene) -> str | None:
    """The user's choice while it applies, or else the likeliest."""
    names = comparable_columns(scene.result)
    return scene.view.compared if scene.view.compared in names else next(iter(names), None)


def comparison_chart(scene: Scene) -> Figure | None:
    result, name = scene.result, compared_column(scene)
    if name is None:
        return None
    categories, counts, agreement = compare(result, name)

    def rows_in(cluster: int, category: int) -> Pick:
        own = groups_of(result.table.column(name))[1] == category
        return SelectRows(own & result.cluster_rows(cluster))

    panel = heat_panel(
        Scale.across(name, categories),
        Scale.down("", scene.styles.names),
        counts / np.maximum(counts.sum(axis=1, keepdims=True), 1),
        tints(scene.theme),
        lambda row, column: f"{counts[row, column]:,}",
        rows_in,
    )
    note = (
        f"Adjusted Rand index: {number(round(agreement, 3))}. It is 1 if the clusters match {name} "
        "exactly, and 0 if they match no better than chance. Numbers count rows."
    )
    return Figure(
        f"Clusters against {name}",
        [panel],
        note,
        "Of the cluster",
        ColorBar(tints(scene.theme), "0%", "100%"),
        hint="Click a cell to select its rows.",
    )
