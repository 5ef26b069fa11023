"""Choose the kind of cluster. Round ones stay unless the rows clearly ask for more."""

from typing import NamedTuple

import numpy as np

from fcm_desktop.analysis.selection.count import CountSweep
from fcm_desktop.analysis.selection.shapes import MOST_ELLIPSES, Shapes, alike, cut_across
from fcm_desktop.analysis.selection.trials import FEW_COLUMNS, Trials
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats, Ints, spread_indices
from fcm_desktop.engine.methods.any_shape import AnyShape
from fcm_desktop.engine.methods.method import SAMPLE_ROWS, Groups
from fcm_desktop.engine.methods.plain import Plain
from fcm_desktop.engine.methods.shaped import GathGeva
from fcm_desktop.engine.shapes.mixtures import Mixture

_FEWEST_ROWS = 60
_MOST_COLUMNS = 15
_FEWEST_VALUES = 15  # Of a column that counts as continuous.
# An ellipse would lock onto a value that more of the rows share, and so would an island.
_COMMONEST_FOR_ELLIPSES, _COMMONEST_FOR_ISLANDS = 0.25, 0.5
_REFINED_COUNTS = 3
_SMALLEST_SHARE = 0.02
_MOST_SHAPES = 12


class Kind(NamedTuple):
    reason: str
    method: str = Plain.key
    clusters: int | None = None  # None keeps the count of the round clusters.
    groups: Groups | None = None
    shared_covariance: bool = False


def _commonest_share(values: Floats) -> float:
    counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
    return float(counts.max() / counts.sum()) if len(counts) >= _FEWEST_VALUES else 1.0


def choose_kind(trials: Trials, sweep: CountSweep, most_clusters: int | None) -> Kind:
    rows, columns = trials.matrix.shape
    suitable = rows >= _FEWEST_ROWS and 1 < columns <= _MOST_COLUMNS
    commonest = max(map(_commonest_share, trials.matrix.T)) if suitable else 1
    if commonest > _COMMONEST_FOR_ISLANDS:
        return Kind(
            f"Other shapes are tried only on {_FEWEST_ROWS} rows or more of 2 to {_MOST_COLUMNS} "
            "continuous columns."
        )
    progress.report("Trying other shapes")
    rivals = _Rivals(trials, sweep)
    kind = rivals.best() if commonest <= _COMMONEST_FOR_ELLIPSES else rivals.lone_islands()
    if kind and (most_clusters is None or (kind.clusters or 0) <= most_clusters):
        return kind
    return Kind("Round clusters fit as well as other shapes.")


class _Rivals:
    """Each answer is None where the round clusters stand."""

    def __init__(self, trials: Trials, sweep: CountSweep) -> None:
        rows = spread_indices(len(trials.matrix), SAMPLE_ROWS)
        self._trials, self._sample = trials, trials.matrix[rows]
        self._count, self._fuzziness = sweep.ranked()[0], sweep.trials[0].fuzziness
        self._round = self._round_labels(self._count)
        counts = [each.clusters for each in sweep.trials if each.clusters <= MOST_ELLIPSES]
        if trials.matrix.shape[1] > FEW_COLUMNS:  # Ellipses then only refine the round clusters.
            clearest = min(max(sweep.by_score()[0], 3), self._count)
            counts = [each for each in counts if clearest <= each <= self._count][-_REFINED_COUNTS:]
        self._shapes = Shapes(trials.judged[rows], counts, self._round_labels)

    def _round_labels(self, count: int) -> Ints:
        return self._trials.model(count, self._fuzziness).labels(self._sample)

    def best(self) -> Kind | None:
        shapes = self._shapes
        round_fit = shapes.are_groups(self._round, False)
        if round_fit and self._count > MOST_ELLIPSES:
            return None
        if ellipses := shapes.sound_ellipses():
            return self._as_ellipses(ellipses)
        if round_fit:
            return None
        if shapes.few_columns:
            return self._as_any_shape(shapes.joined_pieces())
        # In many columns, a finer round split of islands is still worth having.
        return self._as_any_shape(shapes.islands) if shapes.straddles(self._round) else None

    def lone_islands(self) -> Kind | None:
        shapes = self._shapes
        needed = shapes.few_columns and shapes.straddles(self._round)
        return (
            self._as_any_shape(shapes.islands)
            if needed and not shapes.touch(shapes.islands)
            else None
        )

    def _as_ellipses(self, ellipses: Mixture) -> Kind | None:
        count = ellipses.clusters
        if count == self._count and not cut_across(ellipses, self._round):
            return None
        if count != self._count and alike(ellipses.labels, self._round_labels(count)):
            reason = f"Round clusters fit as well as ellipses, which show {count} groups."
            return Kind(reason, Plain.key, count) if self._shapes.few_columns else None
        shape = "of one shape" if ellipses.shared else "of different shapes"
        reason = f"The rows form {count} ellipses {shape}, which round clusters would cut across."
        groups = Groups(self._sample, ellipses.labels)
        return Kind(reason, GathGeva.key, count, groups, ellipses.shared)

    def _as_any_shape(self, labels: Ints) -> Kind | None:
        sizes = np.sort(np.bincount(labels))
        usable = 1 < len(sizes) <= _MOST_SHAPES and sizes[-2] >= _SMALLEST_SHARE * len(labels)
        if not usable or alike(labels, self._round):
            return None
        if alike(labels, self._round_labels(len(sizes))):
            return Kind(
                f"Round clusters fit the {len(sizes)} groups that gaps part.", clusters=len(sizes)
            )
        reason = f"The rows form {len(sizes)} groups with gaps between them, which are not round."
        return Kind(reason, AnyShape.key, len(sizes), Groups(self._sample, labels))
