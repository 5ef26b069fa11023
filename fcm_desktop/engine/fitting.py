"""One fit, from the choice of start to the numbering of the clusters."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.parallel import serial_blas
from fcm_desktop.engine.checks import check_data, check_start, count_distinct
from fcm_desktop.engine.loop import Run, Step, Stop
from fcm_desktop.engine.methods.method import Groups, Problem, SearchPlan
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.rows import Rows, Sampler
from fcm_desktop.engine.search import QUICK, ROUGH, THOROUGH, Search
from fcm_desktop.engine.settings import FitSettings
from fcm_desktop.engine.starts import random_start

# Default tolerances, as shares of the data's spread.
_TOLERANCE = 1e-7
_LARGE_TABLE_TOLERANCE = 5e-4
_LARGE_TABLE = 20_000
_SMALL_PROBLEM, _SMALL_CELLS = 20_000, 200_000  # Rows times clusters, and rows times columns.
_SEARCH_STEPS = 40
_SEARCH_ROWS = 1000
_SEARCH_ROWS_PER_CLUSTER = 60
_GUIDE_SHARE = 48


@dataclass(frozen=True)
class Fit:
    model: Model
    history: tuple[Step, ...]  # The winning run. Its last step is the model.
    iterations: int
    converged: bool
    memberships: Floats  # (rows, clusters); what a row lacks of 1 belongs to the noise cluster.

    @property
    def centers(self) -> Floats:
        return self.model.centers

    @property
    def objective(self) -> float:
        return self.history[-1].objective

    @cached_property
    def labels(self) -> Ints:
        labels: Ints = self.memberships.argmax(axis=1)
        return labels


def fit(
    matrix: ArrayLike,
    settings: FitSettings,
    *,
    weights: ArrayLike | None = None,
    centers: ArrayLike | None = None,
    memberships: ArrayLike | None = None,
    groups: Groups | None = None,
    hurried: bool = False,
) -> Fit:
    """Cluster a (rows, columns) matrix as given, with NaN for gaps.

    `centers` (clusters, columns) or `memberships` (rows, clusters) replace the search by one start.
    `groups` spare Gath-Geva and Any shape the search for theirs. A `hurried` fit is a trial: it
    searches less, and stops on a small table as early as on a large one.
    """
    data = np.asarray(matrix, float)
    masses, start_centers, start_memberships = (
        None if each is None else np.asarray(each, float)
        for each in (weights, centers, memberships)
    )
    check_data(data, settings.clusters, masses)
    if start_centers is not None:
        check_start("centers", start_centers, (settings.clusters, data.shape[1]))
    if start_memberships is not None:
        check_start("memberships", start_memberships, (len(data), settings.clusters))
    with serial_blas():
        return _Fitter(data, settings, masses, groups).fit(
            start_centers, start_memberships, hurried
        )


class _Fitter:
    def __init__(
        self, matrix: Floats, settings: FitSettings, weights: Floats | None, groups: Groups | None
    ) -> None:
        def fit_plain(rows: Floats, fuzziness: float) -> Fit:
            return fit(rows, FitSettings(clusters=settings.clusters, fuzziness=fuzziness))

        self.fit_plain_to, self.groups = fit_plain, groups

        kind = settings.method_class
        if automatic := kind.automatic_settings(settings.tuning, matrix, fit_plain):
            settings = settings.replace(**automatic)
        self.matrix, self.settings, self.weights = matrix, settings, weights
        self.frame = kind.frame_for(matrix, weights)
        self.rows = self.frame.rows(matrix, weights, settings.column_shares)
        self.method = kind(settings.tuning, self.rows.width)
        self.rng = np.random.default_rng(settings.seed)

    def fit(self, centers: Floats | None, memberships: Floats | None, hurried: bool) -> Fit:
        settings = self.settings
        start = self.method.start(self._problem(centers, memberships))
        first_iteration = start.iteration if start else int(settings.init == "memberships")
        prototypes = start.prototypes if start else None
        most_steps = settings.max_iterations + 1 - first_iteration
        given = centers is not None or memberships is not None
        plan, guide = self.method.search, None
        if plan and not given and not settings.textbook and most_steps > 1:
            run, guide = self._search(plan, prototypes, most_steps, hurried)
        else:
            if prototypes is None:
                prototypes = random_start(settings.init, self.rows, self.method, self.rng)
            run = Run(self.method, prototypes, accelerate=not settings.textbook)
        run.advance(self.rows, self._final_stop(most_steps, run, hurried), final=True, guide=guide)
        assert run.memberships is not None
        shares, steps = run.memberships[: settings.clusters], run.steps
        if not settings.textbook:
            last_centers = steps[-1].prototypes[:, : self.rows.width]
            order = np.lexsort(self.method.numbering_keys(last_centers, self.frame)).tolist()
            _reorder(shares, order)
            steps = [step._replace(prototypes=step.prototypes[order]) for step in steps]
        model = Model(settings, self.frame, steps[-1].prototypes)
        return Fit(model, tuple(steps), len(steps) - 1 + first_iteration, run.converged, shares.T)

    def _problem(self, centers: Floats | None, memberships: Floats | None) -> Problem:
        def fit_plain(**changes: Any) -> Fit:
            plain = self.settings.plain().replace(**changes)
            return fit(
                self.matrix, plain, weights=self.weights, centers=centers, memberships=memberships
            )

        textbook = self.settings.textbook
        return Problem(
            self.matrix,
            self.frame,
            self.rows,
            centers,
            memberships,
            textbook,
            fit_plain,
            self.fit_plain_to,
            self.groups,
        )

    def _search(
        self, plan: SearchPlan, hint: Floats | None, most_steps: int, hurried: bool
    ) -> tuple[Run, Rows | None]:
        """Search on a sample, and follow the winner on a larger one, which is returned too."""
        rows, clusters = self.rows, self.settings.clusters
        sampler = Sampler(rows, self.rng)
        per_cluster = max(_SEARCH_ROWS_PER_CLUSTER, plan.sample_rows_per_value * rows.width)
        size = max(_SEARCH_ROWS, per_cluster * clusters)
        sample = sampler.draw(size) if len(rows) > (1.5 if hurried else 4) * size else rows
        if count_distinct(sample.values.T, clusters) < clusters:
            sample = rows
        sampled = sample is not rows
        small = len(rows) * clusters <= _SMALL_PROBLEM and rows.values.size <= _SMALL_CELLS
        effort = ROUGH if hurried else THOROUGH if small and not sampled else QUICK
        stop = Stop(effort.tolerance * rows.spread, min(_SEARCH_STEPS, most_steps - 1))
        search = Search(sample, self.method, effort, stop, sampled)
        run = search.best_run(plan, self.settings.init, self.rng, hint)
        if len(rows) <= max(_LARGE_TABLE, 8 * size):
            return run, None
        guide = sampler.draw(max(len(rows) // _GUIDE_SHARE, 2 * size))
        stop = Stop(3 * stop.tolerance, min(len(run.steps) + _SEARCH_STEPS, most_steps - 1))
        return run.advance(guide, stop, sampled=True), guide

    def _final_stop(self, most_steps: int, run: Run, hurried: bool) -> Stop:
        on_memberships, tolerance = self.settings.stop_on == "memberships", self.settings.tolerance
        if tolerance is not None:
            return Stop(tolerance, most_steps, on_memberships, self.frame)
        if on_memberships:
            return Stop(_TOLERANCE**2 * len(self.rows), most_steps, on_memberships)
        tight = (self.method.settled_at or _TOLERANCE) * self.rows.spread
        if not run.steps or (len(self.rows) <= _LARGE_TABLE and not hurried):
            return Stop(tight, most_steps)
        if not self.method.accelerated:
            return Stop(max(_LARGE_TABLE_TOLERANCE * self.rows.spread, tight), most_steps)
        # Relative to the spread within clusters, such an error costs under 1e-6 of the objective.
        within = (run.merit / self.rows.masses.sum()) ** 0.5
        return Stop(max(_LARGE_TABLE_TOLERANCE * within, tight), most_steps, ahead=True)


def stopping_rule(model: Model, rows: int, searched: bool) -> str:
    """The rule that `fit` stopped by, in words."""
    settings, method = model.settings, model.method
    if settings.stop_on == "memberships":
        limit = _TOLERANCE**2 * rows if settings.tolerance is None else settings.tolerance
        return f"the squared changes of the memberships summed to at most {limit:g}"
    if settings.tolerance is not None:
        return f"no center moved by more than {settings.tolerance:g}"
    share, spread = method.settled_at or _TOLERANCE, "the rows' spread"
    if searched and rows > _LARGE_TABLE:
        share = max(share, _LARGE_TABLE_TOLERANCE)
        spread = "the spread within clusters" if method.accelerated else spread
    return f"no center moved by more than {share:g} of {spread}"


def _reorder(lines: Floats, order: list[int]) -> None:
    """lines[:] = lines[order], without a second copy of a large array."""
    placed = set()
    for start in range(len(order)):
        if start in placed or order[start] == start:
            continue
        held, target = lines[start].copy(), start
        while order[target] != start:
            lines[target] = lines[order[target]]
            target = order[target]
            placed.add(target)
        lines[target] = held
