"""Charts for choosing the number of clusters and the fuzziness."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from fcm_desktop.analysis.result import Snapshot
from fcm_desktop.engine.count import CountSweep, score
from fcm_desktop.engine.trials import Trial
from fcm_desktop.engine.validity import INDICES, NOT_WITH_NOISE
from fcm_desktop.formatting import number
from fcm_desktop.plots.canvas import Canvas
from fcm_desktop.plots.chart import Chart, ColorBar, Panel, Pick, Scale
from fcm_desktop.plots.coloring import blend
from fcm_desktop.plots.heat_map import heat_panel
from fcm_desktop.plots.raster import Dots, draw_dots
from fcm_desktop.plots.scatter import Scatter
from fcm_desktop.plots.scene import Scene
from fcm_desktop.plots.theme import channels, faded, tints


def _curve(
    title: str,
    explanation: str,
    x: Scale,
    values: dict[int, float],
    best: int | None,
    current: float | None,
    pick: Callable[[int], Pick],
) -> Panel:
    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        if current is not None:
            canvas.box(
                current - 0.3,
                canvas.y_range[0],
                current + 0.3,
                canvas.y_range[1],
                faded(theme.accent, 0.14),
            )
        canvas.line(list(values), list(values.values()), theme.accent, 1.6)
        for place, value in values.items():
            canvas.marker(place, value, 6 if len(values) < 20 else 4, theme.accent)
        if best is not None:
            canvas.marker(best, values[best], 13, None, theme.caution, 2)

    def nearest(at: float) -> int:
        return min(values, key=lambda place: abs(place - at))

    def tip(at: float, _: float) -> str:
        place = nearest(at)
        return (
            f"{x.label} {x.names[place] if x.names else place}: "
            f"{number(values[place])}\n{explanation}"
        )

    return Panel(
        x,
        Scale.around("", list(values.values()), 0.14),
        draw,
        title,
        pick=lambda at, _: pick(nearest(at)),
        tip=tip,
    )


def _index_curves(
    trials: dict[int, Trial],
    x: Scale,
    current: float | None,
    pick: Callable[[int], Pick],
    mark_best: bool,
) -> list[Panel]:
    panels = []
    for name, index in sorted(INDICES.items(), key=lambda each: each[0] != "icl"):
        values = {
            place: value
            for place, trial in trials.items()
            if (value := trial.indices.get(name)) is not None
        }
        if name == "xie_beni":  # It explodes where centers coincide.
            values = {
                place: value for place, value in values.items() if not trials[place].collapsed
            }
        if values:
            best = index.best_of(values)
            title = f"{index.label}: {'higher' if index.higher_is_better else 'lower'} is better"
            panels.append(
                _curve(title, index.help, x, values, best if mark_best else None, current, pick)
            )
    return panels


def _noise_note(trials: list[Trial]) -> str:
    return f" Indices built on memberships are left out. {NOT_WITH_NOISE}" * (
        trials[0].indices["fpi"] is None
    )


def counts_chart(sweep: CountSweep, current: int | None) -> Chart:
    def pick(count: int) -> Pick:
        return {"clusters": count} if count > 1 else None

    objectives = sweep.objectives()
    x = Scale.around("Clusters", list(objectives), 0.06, whole=True)
    explanation = (
        "It always falls as clusters are added. Past the elbow, more clusters gain little."
    )
    panels = [
        _curve(
            "Objective: look for the elbow",
            explanation,
            x,
            objectives,
            sweep.elbow(),
            current,
            pick,
        )
    ]
    panels += _index_curves(
        {trial.clusters: trial for trial in sweep.trials}, x, current, pick, True
    )
    note = (
        "Rings mark the elbow and each index's best count; the band is the count in use. "
        f"Fitted at fuzziness {sweep.trials[0].fuzziness:g}"
        + f" on a sample of {sweep.rows:,} rows"
        * sweep.sampled
    )
    return Chart(
        "How many clusters?",
        panels,
        f"{note}.{_noise_note(sweep.trials)}",
        panel_size=(290, 165),
        hint="Click a point to see that fit.",
    )


def fuzziness_chart(scene: Scene) -> Chart | None:
    result, sweep = scene.result, scene.result.findings.fuzziness_sweep
    if sweep is None:
        return None
    tried = [trial.fuzziness for trial in sweep.trials]
    x, current = (
        Scale.across("Fuzziness", [f"{each:g}" for each in tried]),
        float(np.interp(result.fuzziness, tried, range(len(tried)))),
    )

    def pick(place: int) -> Pick:
        return {"fuzziness": tried[place], "clusters": result.clusters}

    objectives = {place: trial.objective for place, trial in enumerate(sweep.trials)}
    panels = [
        _curve(
            "Objective",
            "It falls as fuzziness grows, so it cannot choose one.",
            x,
            objectives,
            None,
            current,
            pick,
        )
    ]
    panels += _index_curves(dict(enumerate(sweep.trials)), x, current, pick, False)
    note = (
        f"With {result.clusters} clusters. Most indices favor crisp memberships, so look for "
        "where they break down."
    )
    return Chart(
        "Indices by fuzziness",
        panels,
        note + _noise_note(sweep.trials),
        panel_size=(290, 165),
        hint="Click a point to see that fit.",
    )


def snapshots_chart(scene: Scene) -> Chart | None:
    result, sweep = scene.result, scene.result.findings.fuzziness_sweep
    if sweep is None:
        return None
    axes = Scatter.of(scene, 2).axes

    def draw(snapshot: Snapshot, canvas: Canvas) -> None:
        x, y = (axis.values(result, np.array(snapshot.rows)) for axis in axes)
        colors = blend(channels(*scene.styles.colors), np.array(snapshot.memberships).T + 1e-9)
        draw_dots(canvas, Dots(canvas.x(x), canvas.y(y), colors))
        canvas.pixels.box(
            0.5, 0.5, canvas.width - 0.5, canvas.height - 0.5, None, canvas.theme.border
        )

    x, y = (Scale("", axis.scale.low, axis.scale.high, bare=True) for axis in axes)
    panels = [
        Panel(
            x,
            y,
            partial(draw, snapshot),
            f"Fuzziness {trial.fuzziness:g}" + " (collapsed)" * trial.collapsed,
            pick=partial(
                lambda m, *_: {"fuzziness": m, "clusters": result.clusters}, trial.fuzziness
            ),
        )
        for snapshot, trial in zip(sweep.snapshots, sweep.trials, strict=True)
    ]
    note = (
        f"Colors blend as fuzziness grows. Across: {axes[0].scale.label}. Up: "
        f"{axes[1].scale.label}."
    )
    return Chart(
        "The clusters at each fuzziness",
        panels,
        note,
        legend=replace(scene, shapes=False).legend(),
        panel_size=(175, 140),
        hint="Click a panel to see that fit.",
    )


def grid_chart(scene: Scene) -> Chart | None:
    result, sweep = scene.result, scene.result.findings.fuzziness_sweep
    if sweep is None:
        return None
    trials = {(trial.fuzziness, trial.clusters): trial for trial in sweep.grid}
    tried, counts = (sorted(set(each)) for each in zip(*trials, strict=True))
    scores = np.array([[score(trials[m, c]) for c in counts] for m in tried])
    stops = tints(scene.theme)
    panel = heat_panel(
        Scale.across("Clusters", list(map(str, counts))),
        Scale.down("Fuzziness", [f"{each:g}" for each in tried]),
        (scores - scores.min()) / (np.ptp(scores) or 1),
        stops,
        lambda row, column: (
            "×" if trials[tried[row], counts[column]].collapsed else f"{scores[row, column]:.2f}"
        ),
        lambda row, column: {"fuzziness": tried[row], "clusters": counts[column]},
        (tried.index(result.fuzziness), counts.index(result.clusters))
        if result.fuzziness in tried
        else None,
    )
    measure = (
        "the ellipse fit"
        if "icl" in sweep.grid[0].indices
        else "the silhouette, marked down where a group was cut in two"
    )
    note = f"The score is {measure}. × means that centers coincide."
    return Chart(
        "Clusters by fuzziness",
        [panel],
        note,
        "Score",
        ColorBar(stops, "worse", "better"),
        hint="Click a cell to see that fit.",
    )
