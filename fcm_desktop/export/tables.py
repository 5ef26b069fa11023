"""The small tables of a result, each a header row and then its rows."""

from typing import Any

import msgspec
import numpy as np

from fcm_desktop import __version__
from fcm_desktop.analysis.result import Placement, Result
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.data.features import excluded_rows
from fcm_desktop.data.layout import distinct_names
from fcm_desktop.engine.stability import verdict
from fcm_desktop.engine.trials import Trial
from fcm_desktop.engine.validity import INDICES, NOT_WITH_NOISE
from fcm_desktop.settings import Settings, options_of

Cell = str | int | float | None
Rows = list[list[Cell]]


def centers_table(result: Result, styles: Styles) -> Rows:
    preparation, named = result.features.preparation, any(styles.given_names)
    after = ["size"] + ["cluster_name"] * named + ["units"] * (not preparation.reversible)
    rows: Rows = [["cluster", *distinct_names(preparation.names, ["cluster", *after]), *after]]
    for index, center in enumerate(result.centers.tolist()):
        extras: list[Cell] = [int(result.sizes[index])]
        extras += [styles.names[index]] * named + [preparation.units] * (not preparation.reversible)
        rows.append([index + 1, *center, *extras])
    return rows


def profiles_table(result: Result, styles: Styles) -> Rows:
    profiles, names = result.profiles, result.features.preparation.names
    lifts = [
        f"{name}: standard deviations from the mean" for name in styles.names[: result.clusters]
    ]
    rows: Rows = [["column", "share of variance between clusters", *lifts]]
    rows += [
        [names[i], float(profiles.separation[i]), *profiles.lifts[:, i].tolist()]
        for i in profiles.ranking
    ]
    return rows


def quality_table(result: Result) -> Rows:
    rows: Rows = [["measure", "value", "better", "meaning"]]
    rows.append(["Objective", result.objective, "lower", "What the fit minimizes."])
    for name, value in result.findings.indices.items():
        index = INDICES[name]
        meaning = (
            NOT_WITH_NOISE if value is None and result.settings.method == "noise" else index.help
        )
        if "silhouette" in name and value is not None and result.silhouettes.sampled:
            meaning += f" From a sample of {len(result.silhouettes.rows):,} rows."
        rows.append([index.label, value, "higher" if index.higher_is_better else "lower", meaning])
    return rows


def settings_table(result: Result) -> Rows:
    rows: Rows = [
        ["setting", "value"],
        ["File", result.table.source.name],
        ["Read as", result.table.reading.summary],
    ]
    rows.append(["Columns", ", ".join(result.features.preparation.names[:500])])
    for name, option in options_of(Settings).items():
        value, used = getattr(result.settings, name), getattr(result.model.settings, name, None)
        automatic = "Auto" if used is None else f"Auto ({used:g})" if value is None else ""
        shown = automatic if value is None else option.choices.get(value, value)
        rows.append([option.label, ("No", "Yes")[shown] if isinstance(shown, bool) else shown])
    rows += [["Centers are in", result.features.preparation.units], ["FCM Desktop", __version__]]
    return rows + [["Note", notice.message] for notice in result.warnings]


def _trials_table(trials: list[Trial]) -> Rows:
    rows: Rows = [["clusters", "fuzziness", "objective", *trials[0].indices, "collapsed"]]
    for trial in trials:
        collapsed = "yes" if trial.collapsed else "no"
        rows.append(
            [trial.clusters, trial.fuzziness, trial.objective, *trial.indices.values(), collapsed]
        )
    return rows


def study_tables(result: Result) -> dict[str, Rows]:
    """The sweeps and the stability check, as far as they were run."""
    findings, tables = result.findings, {}
    if findings.count_sweep:
        tables["sweep_clusters"] = _trials_table(findings.count_sweep.trials)
    if findings.fuzziness_sweep:
        tables["sweep_fuzziness"] = _trials_table(findings.fuzziness_sweep.grid)
    if findings.stability:
        tables["stability"] = [["cluster", "mean_jaccard", "verdict"]]
        tables["stability"] += [
            [n, each, verdict(each)] for n, each in enumerate(findings.stability.jaccard, 1)
        ]
    return tables


def placement_summary(placement: Placement, styles: Styles) -> dict[str, Any]:
    settings = placement.model.settings
    sizes = np.bincount(placement.placed.labels, minlength=placement.model.groups).tolist()
    return {
        "version": __version__,
        "file": placement.table.source.name,
        "read_as": placement.table.reading.summary,
        "columns": placement.features.preparation.names,
        "rows_read": len(placement.table),
        "rows_used": len(placement.features.rows),
        "clusters": settings.clusters,
        "fuzziness": settings.fuzziness,
        "names": styles.names[: settings.clusters],
        "centers": placement.features.preparation.restore(placement.model.centers).tolist(),
        "center_units": placement.features.preparation.units,
        "sizes": sizes[: settings.clusters],
        "noise_rows": sum(sizes[settings.clusters :]),
        "noise_distance": settings.noise_distance,
        "outliers": int(placement.outliers.sum()),
        "warnings": placement.warnings,
    }


def result_summary(result: Result, styles: Styles) -> dict[str, Any]:
    findings, settings = result.findings, result.settings
    sweep = findings.count_sweep
    declared = {name: getattr(settings, name) for name in options_of(Settings)}
    return placement_summary(result, styles) | {
        "iterations": findings.iterations,
        "converged": findings.converged,
        "objective": result.objective,
        "indices": findings.indices,
        "silhouette_sampled": result.silhouettes.sampled,
        "descriptions": result.profiles.sentences,
        "why_clusters": findings.count_reason,
        "why_fuzziness": findings.fuzziness_reason,
        "cluster_sweep": sweep
        and {"ranking": sweep.ranked(), "elbow": sweep.elbow(), **msgspec.structs.asdict(sweep)},
        "fuzziness_sweep": findings.fuzziness_sweep and findings.fuzziness_sweep.trials,
        "stability": findings.stability,
        "settings": declared
        | {
            "columns": {name: result.table.use(name, settings) for name in result.table.columns},
            "excluded_rows": int(excluded_rows(settings, len(result.table)).sum()),
            "initial_centers": settings.initial_centers or None,
            "initial_memberships_given": bool(settings.initial_memberships),
            "reading": result.table.reading.found,
        },
    }
