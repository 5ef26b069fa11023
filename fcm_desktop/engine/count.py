"""Choose the number of clusters, and tell whether there are any."""

import msgspec
import numpy as np

from fcm_desktop import progress
from fcm_desktop.arrays import Floats, centered, principal_axes, spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.silhouette import silhouettes
from fcm_desktop.engine.trials import CLEAN_BRIDGE, Trial, Trials, bridge
from fcm_desktop.engine.validity import INDICES
from fcm_desktop.errors import listed
from fcm_desktop.settings import DEFAULT_MAX_CLUSTERS, FitSettings

LARGEST_AUTOMATIC = 60
FEWEST_JUDGED_ROWS = 20
_SOFTEST_SWEEP = 1.4  # Softer fits overlook small groups beside large ones.
_PROBES = (15, 20, 40)
_COMPARED_ROWS = 1000
_SECOND_OPINIONS = ("silhouette", "fuzzy_silhouette", "modified_partition_coefficient", "xie_beni")


class Structure(msgspec.Struct, frozen=True):
    """A silhouette beside the best that the same count reaches on data without clusters."""

    silhouette: float
    by_chance: float
    found: bool


class CountSweep(msgspec.Struct, frozen=True):
    trials: list[Trial]
    single_cluster_objective: float | None
    rows: int
    sampled: bool
    structure: Structure | None = None  # None while the sweep is still filling in.

    @property
    def by_ellipses(self) -> bool:
        return "icl" in self.trials[0].indices

    def ranked(self) -> list[int]:
        """The counts, best first."""
        scores = {trial.clusters: score(trial) for trial in self.trials}
        ranked = sorted(scores, key=lambda count: -scores[count])
        # A silhouette barely notices small groups, so a near tie goes to the finer clean split.
        near = 1 if self.by_ellipses else 0.97
        tied = [
            t
            for t in self.trials
            if t.bridge < CLEAN_BRIDGE and score(t) >= near * scores[ranked[0]]
        ]
        best = max([ranked[0], *(trial.clusters for trial in tied)])
        return [best, *(count for count in ranked if count != best)]

    def still_rising(self) -> bool:
        """Whether the best count, or the best of the larger ones, is among the last two tried."""
        last = self.trials[-1].clusters
        recent = {t.clusters: t.indices["silhouette"] or 0 for t in self.trials[-4:]}
        rising = not self.by_ellipses and max(recent, key=recent.__getitem__) >= last - 1
        near_best = score(self.trials[-1]) > 0.65 * max(map(score, self.trials))
        return self.ranked()[0] >= last - 1 or (rising and near_best)

    def objectives(self) -> dict[int, float]:
        single = self.single_cluster_objective
        return ({} if single is None else {1: single}) | {
            t.clusters: t.objective for t in self.trials
        }

    def elbow(self) -> int | None:
        """The count that lies farthest below the chord from the first to the last objective."""
        counts, values = zip(*self.objectives().items(), strict=True)
        sag = np.linspace(values[0], values[-1], len(values)) - values
        return int(counts[sag.argmax()]) if sag.max() > 0 else None

    def values(self, index: str) -> dict[int, float]:
        found = {trial.clusters: trial.indices.get(index) for trial in self.trials}
        return {count: value for count, value in found.items() if value is not None}

    def favorite(self, index: str) -> int | None:
        values = self.values(index)
        return INDICES[index].best_of(values) if values else None

    def explanation(self) -> str:
        best, *others = self.ranked()
        merit = "fit the rows best as ellipses" if self.by_ellipses else "separate the rows best"
        text = f"{best} clusters {merit}"
        tried = self.trials[-1].clusters
        text += f", and {others[0]} is the runner-up (2 to {tried} were tried)." if others else "."
        opinions = {} if self.by_ellipses else {i: self.favorite(i) for i in _SECOND_OPINIONS}
        dissent = [
            f"{INDICES[i].label} prefers {c}" for i, c in opinions.items() if c and c != best
        ]
        if opinions:
            text += f" {listed(dissent)}." if dissent else " The main indices agree."
        return text


def score(trial: Trial) -> float:
    """The silhouette, less up to a quarter where neighbors are not parted by a dip in density."""
    if (ellipses := trial.indices.get("icl")) is not None:
        return ellipses
    cut = min(max((trial.bridge - 0.7) / 0.3, 0), 1)
    kept = (1 - trial.noise_share) * (0.5 if trial.collapsed else 1)
    return (trial.indices["silhouette"] or 0) * (1 - cut / 4) * kept


def sweep_counts(trials: Trials, fuzziness: float | None, most: int | None) -> CountSweep:
    """Fit 2, 3, ... clusters at one fuzziness, publishing the sweep as it grows."""
    # With too few rows or distinct values in each cluster, any partition looks perfect.
    distinct = count_distinct(trials.matrix, 3 * (most or LARGEST_AUTOMATIC))
    ceiling = min(max(distinct // 3, min(distinct, 6)), len(trials.matrix) // 2)
    ceiling = max(min(ceiling, most or LARGEST_AUTOMATIC), 2)
    bound = min(most or DEFAULT_MAX_CLUSTERS, ceiling)
    fuzziness = fuzziness or min(trials.fuzziness_for(min(6, bound)).fuzziness, _SOFTEST_SWEEP)
    sweep = CountSweep([], trials.single_cluster_objective(), len(trials.matrix), trials.scale > 1)
    structure = None
    while (count := len(sweep.trials) + 2) <= bound:
        progress.report(f"Trying {count} clusters", (count - 2) / (bound - 1))
        sweep = msgspec.structs.replace(
            sweep, trials=[*sweep.trials, trials.trial(count, fuzziness)]
        )
        progress.publish(sweep)
        if count == bound:
            structure = compare_with_chance(trials, sweep.ranked()[0], fuzziness)
            if structure.found and sweep.still_rising():
                bound = min(bound + 5, ceiling)
            else:
                bound = _promising_count(trials, sweep, ceiling) or bound
    return msgspec.structs.replace(sweep, structure=structure)


def _promising_count(trials: Trials, sweep: CountSweep, ceiling: int) -> int | None:
    """Many blobs in a few columns look like one even spread until most of them are found."""
    if not 2 <= trials.matrix.shape[1] <= 4 or sweep.by_ellipses:
        return None
    best, last = max(sweep.values("silhouette").values()), sweep.trials[-1]
    for count in _PROBES:
        allowed = last.clusters < count <= min(ceiling, len(trials.matrix) // 20)
        if (
            allowed
            and (trials.trial(count, last.fuzziness).indices["silhouette"] or 0) > 1.03 * best
        ):
            return count
    return None


def compare_with_chance(trials: Trials, clusters: int, fuzziness: float) -> Structure:
    """Compare with Gaussian clouds and uniform boxes that have the data's covariance."""
    matrix = trials.matrix[spread_indices(len(trials.matrix), _COMPARED_ROWS)]
    model = trials.model(clusters, fuzziness)
    own, own_bridge = _clarity(matrix, model)
    spreads = np.sqrt(principal_axes(centered(matrix), 200)[1]) + 1e-150
    rng, shape = np.random.default_rng(0), (len(matrix), len(spreads))
    plain = FitSettings(clusters=clusters, fuzziness=fuzziness, tolerance=1e-3 * spreads[0])
    clouds = [
        noise * spreads
        for _ in range(1 + (len(matrix) < _COMPARED_ROWS) + (len(matrix) < 200))
        for noise in (rng.normal(size=shape), rng.uniform(-(3**0.5), 3**0.5, shape))
    ]
    widths, bridges = zip(*(_clarity(each, fit(each, plain).model) for each in clouds), strict=True)
    found = own > max(widths) * (1.03 + 0.5 / len(matrix) ** 0.5)
    # Columns of noise drown a silhouette, but not the dip in density between two groups.
    found |= len(matrix) >= 50 * clusters and own_bridge < 0.7 * min(*bridges, 1)
    if model.frame.basis is not None:
        found = (trials.trial(clusters, fuzziness).indices["icl"] or 0) > 0.02
    return Structure(own, max(widths), bool(found) or len(matrix) < FEWEST_JUDGED_ROWS)


def _clarity(matrix: Floats, model: Model) -> tuple[float, float]:
    labels = model.memberships(matrix).argmax(axis=1)
    widths = silhouettes(matrix, labels, model.settings.clusters)
    return widths.mean, bridge(matrix, model.centers, labels)
