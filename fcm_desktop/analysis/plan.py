"""Make every automatic choice, in order: the count, the kind of cluster, the fuzziness."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fcm_desktop.analysis.cache import Cache
from fcm_desktop.analysis.findings import Alternative
from fcm_desktop.analysis.result import Prepared
from fcm_desktop.analysis.selection.count import CountSweep, sweep_counts
from fcm_desktop.analysis.selection.fuzziness import (
    FuzzinessChoice,
    fuzziness_for,
    stated_fuzziness,
)
from fcm_desktop.analysis.selection.halves import REPRODUCIBLE
from fcm_desktop.analysis.selection.kind import Kind, choose_kind
from fcm_desktop.analysis.selection.structure import compare_with_chance
from fcm_desktop.analysis.selection.trials import Trials
from fcm_desktop.analysis.settings import AUTO, Settings
from fcm_desktop.base import progress
from fcm_desktop.base.errors import UserError
from fcm_desktop.engine.checks import check_data
from fcm_desktop.engine.methods.method import Groups

_ALTERNATIVES = 2
_HOLDS_TOGETHER = 0.5


class Plan(NamedTuple):
    settings: Settings  # With the method that was chosen.
    trials: Trials
    clusters: int
    fuzziness: FuzzinessChoice
    may_sharpen: bool  # Whether the fuzziness may still be lowered.
    count_reason: str
    method_reason: str
    groups: Groups | None
    sweep: CountSweep | None
    alternatives: tuple[Alternative, ...]


def make_plan(prepared: Prepared, cache: Cache) -> Plan:
    features, settings = prepared.features, prepared.settings
    given, sweep = _given_count(settings), None
    check_data(features.matrix, given or 2, features.weights)
    trials = _trials(prepared, settings, given or 2)
    if given:
        clusters, count_reason = given, "The number of clusters was given."
    else:
        sweep = count_sweep(prepared, cache, trials)
        clusters, count_reason = sweep.ranked()[0], sweep.explanation()
    kind = _kind(prepared, cache, trials, sweep)
    if kind.clusters not in (None, clusters) or kind.groups:
        clusters, count_reason = kind.clusters or clusters, ""
    alternatives = _alternatives(trials, sweep, clusters, kind) if sweep else ()
    if kind.groups:
        settings = settings.replace(method=kind.method, shared_covariance=kind.shared_covariance)
        trials = _trials(prepared, settings, clusters)
    progress.report("Choosing the fuzziness")
    stated = stated_fuzziness(settings.fuzziness, settings.fuzziness_rule, features.matrix.shape)
    fuzziness = stated or fuzziness_for(trials, clusters)
    # A poor fit may only mean a poor count, so "no groups" is said only after trying them all.
    if given and not compare_with_chance(trials, clusters, fuzziness.fuzziness).found:
        sweep = count_sweep(prepared, cache)
    may_sharpen = not (stated or settings.method_class.natural_fuzziness)
    return Plan(
        settings,
        trials,
        clusters,
        fuzziness,
        may_sharpen,
        count_reason,
        kind.reason,
        kind.groups,
        sweep,
        alternatives,
    )


def _kind(prepared: Prepared, cache: Cache, trials: Trials, sweep: CountSweep | None) -> Kind:
    settings = prepared.settings
    if settings.chooses_method and prepared.features.preparation.compares_shapes:
        return Kind("Shapes of rows are compared by plain fuzzy c-means.")
    if sweep and settings.chooses_method:
        choose = partial(choose_kind, trials, sweep, settings.max_clusters)
        return cache.get("kind", prepared.table, settings.sweeping, choose)
    if settings.method == AUTO:
        return Kind(
            "Plain fuzzy c-means is used once a count, a fuzziness, its rule or a start is given."
        )
    return Kind("The method was given.")


def _alternatives(
    trials: Trials, sweep: CountSweep, clusters: int, kind: Kind
) -> tuple[Alternative, ...]:
    """The next best counts that hold together. Beside another kind, round ones must do so well."""
    counts = [count for count in sweep.ranked() if count != clusters][:_ALTERNATIVES]
    method, fuzziness = trials.settings.method, sweep.trials[0].fuzziness
    found = (
        Alternative(count, method, trials.reproducibility(count, fuzziness)) for count in counts
    )
    good = [
        each
        for each in found
        if each.stability >= (REPRODUCIBLE if kind.groups else _HOLDS_TOGETHER)
    ]
    return tuple(good)


def _trials(prepared: Prepared, settings: Settings, clusters: int) -> Trials:
    trials = Trials.on(prepared.features, settings.searching, clusters)
    return replace(trials, blurs=settings.count_rule != "clearest")


def count_sweep(prepared: Prepared, cache: Cache, trials: Trials | None = None) -> CountSweep:
    """`trials`, if given, are those made for 2 clusters."""
    settings, key = prepared.settings, prepared.settings.sweeping

    def sweep() -> CountSweep:
        own = trials or _trials(prepared, settings, 2)
        stated = stated_fuzziness(key.fuzziness, key.fuzziness_rule, prepared.features.matrix.shape)
        return sweep_counts(
            own, stated.fuzziness if stated else None, key.max_clusters, key.count_rule
        )

    return cache.get("sweep", prepared.table, key, sweep)


def known_count_sweep(prepared: Prepared, cache: Cache) -> CountSweep | None:
    return cache.peek("sweep", prepared.table, prepared.settings.sweeping)


def _given_count(settings: Settings) -> int | None:
    if settings.initial_centers and settings.initial_memberships:
        raise UserError("Both initial centers and memberships are given.", "Give only one of them.")
    implied = len(settings.initial_centers) or len(next(iter(settings.initial_memberships), ()))
    return settings.clusters or implied or None
