"""From a table and settings to a result."""

import numpy as np

from fcm_desktop import progress
from fcm_desktop.analysis.diagnosis import diagnose, structure_notices
from fcm_desktop.analysis.profiles import describe
from fcm_desktop.analysis.result import Findings, Prepared, Result
from fcm_desktop.arrays import Floats
from fcm_desktop.data.components import Components
from fcm_desktop.data.features import prepare
from fcm_desktop.data.table import Table
from fcm_desktop.engine.checks import check_data, check_start
from fcm_desktop.engine.count import CountSweep, compare_with_chance, sweep_counts
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.loop import Step
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.separation import COINCIDENT, FuzzinessChoice, choose_fuzziness, separations
from fcm_desktop.engine.silhouette import silhouettes
from fcm_desktop.engine.trials import Trials
from fcm_desktop.engine.validity import indices_of
from fcm_desktop.errors import UserError
from fcm_desktop.parallel import serial_blas
from fcm_desktop.settings import Settings

_PREPARATION = ("scale", "transform", "missing", "uses", "excluded", "method")
_SWEEP = (*_PREPARATION, "fuzziness", "max_clusters", "distance", "noise_distance", "seed")


@serial_blas()
def analyze(table: Table, settings: Settings, earlier: Result | None = None) -> Result:
    """`earlier` lends whatever the changed settings do not affect."""

    def unchanged(names: tuple[str, ...]) -> bool:
        if earlier is None or earlier.table is not table:
            return False
        return all(getattr(earlier.settings, name) == getattr(settings, name) for name in names)

    if earlier is not None and unchanged(_PREPARATION):
        features, components = earlier.features, earlier.components
    else:
        features = prepare(table, settings)
        components = Components.of(features.matrix)
    prepared = Prepared(table, settings, features, components)
    progress.publish(prepared)
    clusters = _given_count(settings)
    check_data(features.matrix, clusters or 2, features.weights)
    trials = trials_for(prepared, clusters or 2)
    sweep = earlier.findings.count_sweep if earlier is not None and unchanged(_SWEEP) else None
    count_reason = "The number of clusters was given."
    if clusters is None:
        sweep = sweep or count_sweep(trials, settings)
        clusters, count_reason = sweep.ranked()[0], sweep.explanation()
    progress.report("Choosing the fuzziness")
    given = settings.fuzziness
    choice = (
        FuzzinessChoice(given, "The fuzziness was given.")
        if given
        else trials.fuzziness_for(clusters)
    )
    # A poor fit may only mean a poor count, so "no groups" is said only after trying them all.
    if sweep is None and not compare_with_chance(trials, clusters, choice.fuzziness).found:
        sweep = count_sweep(trials, settings)

    progress.report(f"Fitting {clusters} clusters")
    model, history, iterations, converged = _fit(prepared, clusters, choice.fuzziness)
    apart = separations(trials.matrix, model)
    if (
        not given
        and trials.scale > 1
        and apart.min() < COINCIDENT
        and separations(trials.matrix, trials.model(clusters, choice.fuzziness)).min() >= COINCIDENT
    ):
        # All the rows collapse sooner than the sample did, so go on down the ladder with them.
        failed, fitted = choice.fuzziness, model
        choice = choose_fuzziness(
            trials.matrix, lambda m: fitted if m >= failed else _fit(prepared, clusters, m)[0]
        )
        model, history, iterations, converged = _fit(prepared, clusters, choice.fuzziness)
        apart = separations(trials.matrix, model)
    findings = Findings(iterations, converged, {}, count_reason, choice.reason, (), sweep)
    result = assemble(prepared, model, history, findings)
    return result.with_findings(
        indices=indices_of(features.matrix, model, result.placed, result.silhouettes),
        notices=structure_notices(sweep) + diagnose(result, apart),
    )


def trials_for(prepared: Prepared, clusters: int) -> Trials:
    features = prepared.features
    return Trials.on(features.matrix, features.weights, prepared.settings.for_fit(clusters, 2.0))


def count_sweep(trials: Trials, settings: Settings) -> CountSweep:
    return sweep_counts(trials, settings.fuzziness, settings.max_clusters)


def assemble(
    prepared: Prepared, model: Model, history: tuple[Step, ...], findings: Findings
) -> Result:
    """Work out everything that follows from a model, without fitting."""
    progress.report("Describing the clusters")
    features = prepared.features
    placed = model.assign(features.matrix)
    profiles = describe(features, model, placed)
    return Result(
        table=prepared.table,
        settings=prepared.settings,
        features=features,
        components=prepared.components,
        model=model,
        placed=placed,
        outliers=placed.distance > profiles.outlier_limits[placed.labels],
        history=history,
        silhouettes=silhouettes(features.matrix, placed.labels, model.settings.clusters),
        profiles=profiles,
        findings=findings,
    )


def _given_count(settings: Settings) -> int | None:
    if settings.initial_centers and settings.initial_memberships:
        raise UserError("Both initial centers and memberships are given.", "Give only one of them.")
    implied = len(settings.initial_centers) or len(next(iter(settings.initial_memberships), ()))
    return settings.clusters or implied or None


def _fit(
    prepared: Prepared, clusters: int, fuzziness: float
) -> tuple[Model, tuple[Step, ...], int, bool]:
    """The fit without its memberships, which would double the memory of a large result."""
    features, settings = prepared.features, prepared.settings
    centers: Floats | None = None
    memberships: Floats | None = None
    if settings.initial_centers:
        centers = np.array(settings.initial_centers)
        check_start("centers", centers, (clusters, features.matrix.shape[1]))
        centers = features.preparation.encode(centers)
    if settings.initial_memberships:
        memberships = np.array(settings.initial_memberships)
        if len(memberships) == len(prepared.table):
            memberships = features.used(memberships)
    found = fit(
        features.matrix,
        settings.for_fit(clusters, fuzziness),
        weights=features.weights,
        centers=centers,
        memberships=memberships,
    )
    return found.model, found.history, found.iterations, found.converged
