"""From a table and settings to a result."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fcm_desktop.analysis.cache import Cache
from fcm_desktop.analysis.explain.diagnosis import diagnose, structure_notices
from fcm_desktop.analysis.findings import Findings
from fcm_desktop.analysis.plan import Plan, make_plan
from fcm_desktop.analysis.profiles import describe
from fcm_desktop.analysis.result import GIVEN_START, Outcome, Prepared, Result
from fcm_desktop.analysis.selection.fuzziness import descend_ladder
from fcm_desktop.analysis.selection.trials import COINCIDENT, Trials
from fcm_desktop.analysis.selection.verdict import verdict_on
from fcm_desktop.analysis.separating import separating_axes
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.parallel import serial_blas
from fcm_desktop.data.prepare.components import Components
from fcm_desktop.data.prepare.features import Features, prepare, prepare_like
from fcm_desktop.data.settings import PrepareSettings
from fcm_desktop.data.table import Table
from fcm_desktop.engine.checks import check_start
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.loop import Step
from fcm_desktop.engine.model import Assignment, Model
from fcm_desktop.engine.validity.indices import indices_of
from fcm_desktop.engine.validity.silhouette import silhouettes


@serial_blas()
def analyze(table: Table, settings: Settings, cache: Cache | None = None) -> Result:
    cache = cache or Cache()
    features, components = cache.get(
        "prepare", table, settings.preparing, lambda: _prepare(table, settings.preparing)
    )
    prepared = Prepared(table, settings, features, components)
    progress.publish(prepared)
    plan = make_plan(prepared, cache)
    trials, choice, sweep = plan.trials, plan.fuzziness, plan.sweep
    progress.report(f"Fitting {plan.clusters} clusters")
    run = _fit(prepared, plan, choice.fuzziness)
    if plan.may_sharpen and _collapsed_unlike_its_trial(run.model, trials):
        # The fit collapses sooner than its trial did, so go on down the ladder with all the rows.
        failed, fitted = choice.fuzziness, run.model
        choice = descend_ladder(
            trials.sample, lambda m: fitted if m >= failed else _fit(prepared, plan, m).model
        )
        run = _fit(prepared, plan, choice.fuzziness)
    doubts = () if plan.groups else structure_notices(sweep)
    findings = Findings(
        run.iterations,
        run.converged,
        {},
        plan.count_reason or plan.method_reason,
        choice.reason,
        (),
        sweep,
        method_reason=plan.method_reason,
        verdict=verdict_on(trials, run.model, not doubts),
        alternatives=plan.alternatives,
    )
    result = assemble(prepared, run.model, run.history, findings)
    return result.with_findings(
        indices=indices_of(features.matrix, run.model, result.placed, result.silhouettes),
        notices=doubts + diagnose(result, run.model.separations(trials.sample)),
    )


@serial_blas()
def restore(
    table: Table, settings: Settings, outcome: Outcome, similar: Prepared | None = None
) -> Result:
    """The result that had this outcome, without fitting. `similar` may lend its matrix."""
    if (
        similar is not None
        and similar.table is table
        and similar.settings.preparing == settings.preparing
        and similar.features.preparation == outcome.preparation
    ):
        features, components = similar.features, similar.components
    else:
        features = prepare_like(table, outcome.preparation, settings.uses, settings.excluded)
        components = Components.of(features.matrix)
    features = replace(features, notices=outcome.preparation_notices)
    prepared = Prepared(table, settings, features, components)
    return assemble(prepared, outcome.model, outcome.history, outcome.findings)


@serial_blas()
def result_at(result: Result, step: int) -> Result:
    """As if the fit had stopped there."""
    model, placed = result.model_at(step), None
    if step == GIVEN_START:
        shares = result.memberships_at(step, slice(None))
        first, second = np.argsort(-shares, axis=1, kind="stable")[:, :2].T
        rows = np.arange(len(shares))
        margin = shares[rows, first] - shares[rows, second]
        placed = Assignment(shares, first, second, margin, 1 - shares[rows, first], None)
    then = assemble(result, model, result.history[: max(step, 0) + 1], result.findings, placed)
    indices = indices_of(result.features.matrix, model, then.placed, then.silhouettes)
    return then.with_findings(indices=indices, stability=None)


def assemble(
    prepared: Prepared,
    model: Model,
    history: tuple[Step, ...],
    findings: Findings,
    placed: Assignment | None = None,
) -> Result:
    """Work out everything that follows from a model, without fitting."""
    progress.report("Describing the clusters")
    features = prepared.features
    placed = placed or model.assign(features.matrix)
    profiles = describe(prepared.table, features, model, placed)
    return Result(
        table=prepared.table,
        settings=prepared.settings,
        features=features,
        components=prepared.components,
        model=model,
        placed=placed,
        outliers=placed.distance > profiles.outlier_limits[placed.labels],
        history=history,
        silhouettes=silhouettes(features.matrix, placed.labels, model.settings),
        profiles=profiles,
        findings=findings,
        separating=separating_axes(features.matrix, placed.labels, prepared.components),
    )


def _prepare(table: Table, settings: PrepareSettings) -> tuple[Features, Components]:
    features = prepare(table, settings)
    return features, Components.of(features.matrix)


def _collapsed_unlike_its_trial(model: Model, trials: Trials) -> bool:
    if model.separations(trials.sample).min() >= COINCIDENT:
        return False
    on_sample = trials.model(model.settings.clusters, model.settings.fuzziness)
    return bool(on_sample.separations(trials.matrix).min() >= COINCIDENT)


class _Fitted(NamedTuple):
    """A fit without its memberships, which would double the memory of a large result."""

    model: Model
    history: tuple[Step, ...]
    iterations: int
    converged: bool


def _fit(prepared: Prepared, plan: Plan, fuzziness: float) -> _Fitted:
    features, settings, clusters = prepared.features, plan.settings, plan.clusters
    centers: Floats | None = None
    if settings.initial_centers:
        centers = np.array(settings.initial_centers)
        check_start("centers", centers, (clusters, features.matrix.shape[1]))
        centers = features.preparation.encode(centers)
    found = fit(
        features.matrix,
        settings.for_fit(clusters, fuzziness).replace(
            column_shares=features.preparation.column_shares
        ),
        weights=features.weights,
        centers=centers,
        memberships=prepared.given_memberships,
        groups=plan.groups,
    )
    return _Fitted(found.model, found.history, found.iterations, found.converged)
