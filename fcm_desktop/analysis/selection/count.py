"""Choose the number of clusters."""

from collections.abc import Sequence
from functools import cache

import msgspec
import numpy as np

from fcm_desktop.analysis.selection.criteria import CRITERIA, Criterion
from fcm_desktop.analysis.selection.finest import MOST_WITHOUT_GAPS, Choice, finest_worthwhile
from fcm_desktop.analysis.selection.fuzziness import fuzziness_for
from fcm_desktop.analysis.selection.structure import Structure, compare_with_chance
from fcm_desktop.analysis.selection.trials import CLEAN_BRIDGE, FEW_COLUMNS, Trial, Trials
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats
from fcm_desktop.engine.checks import count_distinct

_FIRST_BOUND = 10
_BOUND_STEP = 5
_LARGEST_AUTOMATIC = 60
_STRIDES_FROM = 15  # From this count on, counts are passed over while the scores rise.
_ALWAYS_TRIED = 6
_DISTINCT_ROWS_PER_CLUSTER = 3  # With fewer, any partition looks perfect.
_SOFTEST_SWEEP = 1.4  # Softer fits overlook small groups beside large ones.
_WORTH_FOLLOWING = 0.65  # Of the best score.
_PROBES = (15, 20, 40)
_PROBED_COLUMNS = range(2, 5)
_PROBE_ROWS_PER_CLUSTER = 20
_PROBE_LEAD = 1.03


class CountSweep(msgspec.Struct, frozen=True):
    trials: list[Trial]
    count_index: str
    single_cluster_objective: float | None
    rows: int
    sampled: bool
    structure: Structure | None = None  # None while the sweep is still filling in.
    choice: Choice | None = None  # None where the best score decides.

    @property
    def criterion(self) -> Criterion:
        return CRITERIA[self.count_index]

    def scores(self) -> dict[int, float]:
        return {trial.clusters: self.criterion.score(trial) for trial in self.trials}

    def ranked(self) -> list[int]:
        """The counts, best first."""
        first = [self.choice.clusters, *self.choice.alternatives] if self.choice else []
        return list(dict.fromkeys([*first, *self.by_score()]))

    def by_score(self) -> list[int]:
        """A near tie goes to the finer split, if that is cleanly parted."""
        scores = self.scores()
        ranked = sorted(scores, key=lambda count: -scores[count])
        enough = self.criterion.near_tie * scores[ranked[0]]
        clean = [trial.clusters for trial in self.trials if trial.bridge < CLEAN_BRIDGE]
        best = max([ranked[0], *(count for count in clean if scores[count] >= enough)])
        return [best, *(count for count in ranked if count != best)]

    def still_rising(self) -> bool:
        """Whether the best count, or the best of the larger ones, is among the last two tried."""
        scores, last = self.scores(), self.trials[-1].clusters
        if self.ranked()[0] >= last - 1:
            return True
        recent = max(self.trials[-4:], key=lambda trial: trial.indices["silhouette"] or 0)
        near_best = scores[last] > _WORTH_FOLLOWING * max(scores.values())
        return self.criterion.looks_further and recent.clusters >= last - 1 and near_best

    def objectives(self) -> dict[int, float]:
        objectives = {trial.clusters: trial.objective for trial in self.trials}
        if self.single_cluster_objective is None:
            return objectives
        return {1: self.single_cluster_objective} | objectives

    def elbow(self) -> int | None:
        """The count that lies farthest below the chord from the first to the last objective."""
        counts, values = zip(*self.objectives().items(), strict=True)
        sag = np.interp(counts, [counts[0], counts[-1]], [values[0], values[-1]]) - values
        return int(counts[sag.argmax()]) if sag.max() > 0 else None

    def values(self, index: str) -> dict[int, float]:
        found = {trial.clusters: trial.indices.get(index) for trial in self.trials}
        return {count: value for count, value in found.items() if value is not None}

    def explanation(self) -> str:
        """The rule that decided. The other indices have no vote."""
        if self.choice and self.choice.reason:
            return self.choice.reason
        (best, *others), scores = self.by_score(), self.scores()
        if not others:
            return f"There are too few distinct rows for more than {best} clusters."
        rival, tried = others[0], f"Of 2 to {self.trials[-1].clusters} clusters"
        figures = f"{scores[best]:.2f}, against {scores[rival]:.2f} for {rival}"
        if scores[rival] > scores[best]:
            return (
                f"{tried}, {best} nearly ties on {self.criterion.measure} ({figures}), and wins "
                "as the finer split with clean gaps."
            )
        return f"{tried}, {best} scores best on {self.criterion.measure} ({figures})."


def sweep_counts(
    trials: Trials, fuzziness: float | None, most: int | None, rule: str
) -> CountSweep:
    """Fit 2, 3, ... clusters at one fuzziness, publishing the sweep as it grows."""
    ceiling = _ceiling(trials.sample, most or _LARGEST_AUTOMATIC)
    bound = min(most or _FIRST_BOUND, ceiling)
    if fuzziness is None:
        natural = trials.settings.method_class.natural_fuzziness
        fuzziness = natural or min(
            fuzziness_for(trials, min(_ALWAYS_TRIED, bound)).fuzziness, _SOFTEST_SWEEP
        )
    count_index, single = (
        trials.settings.method_class.count_index,
        trials.single_cluster_objective(),
    )
    sweep = CountSweep([], count_index, single, len(trials.matrix), trials.scale > 1)
    sweep = _with_counts(sweep, trials, range(2, bound + 1), fuzziness)
    structure_at = cache(lambda count: compare_with_chance(trials, count, fuzziness))
    strode = False
    while bound < ceiling:
        has_groups = strode or structure_at(sweep.ranked()[0]).found
        further = _next_bound(trials, sweep, ceiling, rule, has_groups)
        if not further:
            break
        if bound >= _STRIDES_FROM:
            sweep = _with_counts(sweep, trials, [further], fuzziness)
        strode = sweep.trials[-1].clusters == further and sweep.still_rising()
        if not strode:
            sweep = _with_counts(sweep, trials, range(bound + 1, further + 1), fuzziness)
        bound = further
    best = sweep.ranked()[0]
    near_best = range(max(best - _BOUND_STEP + 1, 2), min(best + _BOUND_STEP, bound))
    sweep = _with_counts(sweep, trials, near_best, fuzziness)
    structure = structure_at(sweep.ranked()[0])
    if rule == "clearest" or not sweep.criterion.prefers_finer:
        return msgspec.structs.replace(sweep, structure=structure)
    choice, structure = finest_worthwhile(trials, sweep.trials, sweep.by_score(), structure)
    return msgspec.structs.replace(sweep, structure=structure, choice=choice)


def _with_counts(
    sweep: CountSweep, trials: Trials, counts: Sequence[int], fuzziness: float
) -> CountSweep:
    tried = {each.clusters: each for each in sweep.trials}
    for count in (each for each in counts if each not in tried):
        progress.report(f"Trying {count} clusters", (count - 2) / (counts[-1] - 1))
        tried[count] = trials.trial(count, fuzziness)
        sweep = msgspec.structs.replace(sweep, trials=[tried[each] for each in sorted(tried)])
        progress.publish(sweep)
    return sweep


def _next_bound(
    trials: Trials, sweep: CountSweep, ceiling: int, rule: str, has_groups: bool
) -> int:
    """0 where the sweep ends."""
    last = sweep.trials[-1].clusters
    if has_groups and sweep.still_rising() and (rule == "clearest" or _may_go_on(trials, last)):
        return min(last + _BOUND_STEP, ceiling)
    return _promising_count(trials, sweep, ceiling)


def _may_go_on(trials: Trials, count: int) -> bool:
    """Among repeated values, more clusters always look better."""
    return (
        count < MOST_WITHOUT_GAPS or not trials.is_blurred or trials.matrix.shape[1] <= FEW_COLUMNS
    )


def _ceiling(matrix: Floats, most: int) -> int:
    distinct = count_distinct(matrix, _DISTINCT_ROWS_PER_CLUSTER * most)
    supported = max(distinct // _DISTINCT_ROWS_PER_CLUSTER, min(distinct, _ALWAYS_TRIED))
    return max(min(supported, len(matrix) // 2, most), 2)


def _promising_count(trials: Trials, sweep: CountSweep, ceiling: int) -> int:
    """Many blobs in a few columns look like one even spread until most of them are found.

    It is 0 if no larger count looks better.
    """
    if trials.matrix.shape[1] not in _PROBED_COLUMNS or not sweep.criterion.looks_further:
        return 0
    goal, last = _PROBE_LEAD * max(sweep.values("silhouette").values()), sweep.trials[-1]
    most = min(ceiling, len(trials.matrix) // _PROBE_ROWS_PER_CLUSTER)
    for count in (each for each in _PROBES if last.clusters < each <= most):
        if (trials.trial(count, last.fuzziness).indices["silhouette"] or 0) > goal:
            return count
    return 0
