"""Every chart of a result, by the name of its file."""

from collections.abc import Callable

from fcm_desktop.analysis.comparison import comparable_columns
from fcm_desktop.plots import profile_charts, quality_charts, sweep_charts
from fcm_desktop.plots.chart import Chart
from fcm_desktop.plots.scatter import Scatter
from fcm_desktop.plots.scene import Scene

# A builder gives None where the result lacks what the chart needs.
Builder = Callable[[Scene], Chart | None]


def _counts(scene: Scene) -> Chart | None:
    sweep = scene.result.findings.count_sweep
    return sweep_charts.counts_chart(sweep, scene.result.clusters) if sweep else None


def _comparison(scene: Scene) -> Chart | None:
    names = comparable_columns(scene.result)
    return quality_charts.comparison_chart(scene, names[0]) if names else None


CHARTS: dict[str, Builder] = {
    "scatter_2d": lambda scene: Scatter.of(scene, 2).chart(),
    "scatter_3d": lambda scene: Scatter.of(scene, 3).chart(),
    "centers": profile_charts.centers_chart,
    "separation": profile_charts.separation_chart,
    "distributions": profile_charts.distributions_chart,
    "profiles": profile_charts.lines_chart,
    "comparison": _comparison,
    "silhouette": quality_charts.silhouette_chart,
    "overlap": quality_charts.overlap_chart,
    "stability": quality_charts.stability_chart,
    "sweep_clusters": _counts,
    "sweep_fuzziness": sweep_charts.fuzziness_chart,
    "fuzziness_panels": sweep_charts.snapshots_chart,
    "sweep_grid": sweep_charts.grid_chart,
    "objective": quality_charts.objective_chart,
}
