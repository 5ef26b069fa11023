"""One fit, from the choice of start to the numbering of the clusters."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fcm_desktop.arrays import Floats, Ints, spread_indices
from fcm_desktop.engine.checks import check_data, check_start, count_distinct
from fcm_desktop.engine.frame import Frame
from fcm_desktop.engine.loop import Run, Step, Stop
from fcm_desktop.engine.methods import method_for
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.rows import Rows, Sampler
from fcm_desktop.engine.search import Search
from fcm_desktop.engine.starts import random_start
from fcm_desktop.parallel import serial_blas
from fcm_desktop.settings import FitSettings

SHAPED_METHODS = ("gustafson-kessel", "gath-geva")
# Default tolerances, as shares of the data's spread.
_TOLERANCE = 1e-7
_LARGE_TABLE_TOLERANCE = 5e-4
_SEARCH_TOLERANCE = 2e-3
_LARGE_TABLE = 20_000
_SEARCH_STEPS = 40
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
) -> Fit:
    """Cluster a (rows, columns) matrix as given, with NaN for gaps.

    `centers` (clusters, columns) or `memberships` (rows, clusters) replace the search by one start.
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
        return _Fitter(data, settings, masses).fit(start_centers, start_memberships)


class _Fitter:
    def __init__(self, matrix: Floats, settings: FitSettings, weights: Floats | None) -> None:
        if settings.method == "noise" and settings.noise_distance is None:
            settings = settings.replace(noise_distance=_noise_distance(matrix, settings))
        self.matrix, self.settings, self.weights = matrix, settings, weights
        self.shaped = settings.method in SHAPED_METHODS
        if self.shaped or settings.distance == "mahalanobis":
            self.frame = Frame.decorrelated(matrix, weights, keep_volume=self.shaped)
        else:
            self.frame = Frame.centered(matrix)
        self.rows = self.frame.rows(matrix, weights)
        self.method = method_for(settings, self.rows.width)
        self.rng = np.random.default_rng(settings.seed)

    def fit(self, centers: Floats | None, memberships: Floats | None) -> Fit:
        settings = self.settings
        given = centers is not None or memberships is not None
        start, first_iteration = self._start(centers, memberships)
        most_steps = settings.max_iterations + 1 - first_iteration
        has_rivals = not given and settings.method not in ("gath-geva", "possibilistic")
        searched = has_rivals and not settings.textbook and most_steps > 1
        guide = None
        if searched:
            run, guide = self._search(start, most_steps)
        else:
            if start is None:
                start = random_start(settings.init, self.rows, self.method, self.rng)
            run = Run(self.method, start, accelerate=not settings.textbook)
        run.advance(self.rows, self._final_stop(most_steps, run), final=True, guide=guide)
        assert run.memberships is not None
        shares, steps = run.memberships[: settings.clusters], run.steps
        if not settings.textbook:
            order = self._numbering(steps[-1].prototypes)
            _reorder(shares, order)
            steps = [step._replace(prototypes=step.prototypes[order]) for step in steps]
        model = Model(settings, self.frame, steps[-1].prototypes)
        return Fit(model, tuple(steps), len(steps) - 1 + first_iteration, run.converged, shares.T)

    def _start(self, centers: Floats | None, shares: Floats | None) -> tuple[Floats | None, int]:
        """The first prototypes unless they are random, and the iteration that they count as."""
        settings = self.settings
        plain = settings.replace(method="fcm", noise_distance=None)
        if settings.method == "possibilistic":
            settling = plain.replace(tolerance=None, max_iterations=1000)
            settled = fit(
                self.matrix, settling, weights=self.weights, centers=centers, memberships=shares
            )
            start = self.method.prototypes_at(self.frame.inward(settled.centers), self.rows)
            if centers is not None:
                start[:, :-1] = self.frame.inward(centers)
            return start, 0
        if self.shaped and shares is None:
            if centers is not None:
                frame = Frame.centered(self.matrix)
                shares = Model(plain, frame, frame.inward(centers)).memberships(self.matrix)
            elif settings.method == "gath-geva" or not settings.textbook:
                shares = fit(self.matrix, plain, weights=self.weights).memberships
        if shares is not None:
            return self.method.from_memberships(self.rows, shares.T), 1
        if centers is not None:
            return self.frame.inward(centers), 0
        return None, int(settings.init == "memberships")

    def _search(self, hint: Floats | None, most_steps: int) -> tuple[Run, Rows | None]:
        """Search on a sample, and follow the winner on a larger one, which is returned too."""
        rows, clusters = self.rows, self.settings.clusters
        sampler = Sampler(rows, self.rng)
        size = max(1000, 60 * clusters, 4 * clusters * rows.width * self.shaped)
        sample = sampler.draw(size) if len(rows) > 4 * size else rows
        if count_distinct(sample.values.T, clusters) < clusters:
            sample = rows
        stop = Stop(_SEARCH_TOLERANCE * rows.spread, min(_SEARCH_STEPS, most_steps - 1))
        search = Search(sample, self.method, stop, sampled=sample is not rows)
        run = search.best_run(self.settings.init, self.rng, hint)
        if len(rows) <= max(_LARGE_TABLE, 8 * size):
            return run, None
        guide = sampler.draw(max(len(rows) // _GUIDE_SHARE, 2 * size))
        stop = Stop(3 * stop.tolerance, min(len(run.steps) + _SEARCH_STEPS, most_steps - 1))
        return run.advance(guide, stop, sampled=True), guide

    def _final_stop(self, most_steps: int, run: Run) -> Stop:
        on_memberships, tolerance = self.settings.stop_on == "memberships", self.settings.tolerance
        if tolerance is not None:
            return Stop(tolerance, most_steps, on_memberships, self.frame)
        if on_memberships:
            return Stop(_TOLERANCE**2 * len(self.rows), most_steps, on_memberships)
        tight = _TOLERANCE * self.rows.spread
        if not run.steps or len(self.rows) <= _LARGE_TABLE:
            return Stop(tight, most_steps)
        if not self.method.accelerated:
            return Stop(_LARGE_TABLE_TOLERANCE * self.rows.spread, most_steps)
        # Relative to the spread within clusters, such an error costs under 1e-6 of the objective.
        within = (run.merit / self.rows.masses.sum()) ** 0.5
        return Stop(max(_LARGE_TABLE_TOLERANCE * within, tight), most_steps, ahead=True)

    def _numbering(self, prototypes: Floats) -> list[int]:
        """Clusters from low to high, by a sum of their center's coordinates.

        Earlier columns weigh a little more, so that clusters placed symmetrically do not tie.
        """
        own = prototypes[:, : self.rows.width]
        centers = self.frame.stretch(own)
        keys = [centers @ np.geomspace(1.618, 1, centers.shape[1])]
        if self.settings.distance == "mahalanobis":
            # Unlike the sum, the distance from the middle survives any linear map of the columns.
            keys.append(np.linalg.norm(own, axis=1).round(5))
        return np.lexsort(keys).tolist()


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


def _noise_distance(matrix: Floats, settings: FitSettings) -> float:
    """2.5 times the upper quartile of distances to the centers that the inner rows have."""
    sample = matrix[spread_indices(len(matrix), 4000)]
    sample = sample[:, ~np.isnan(sample).all(axis=0)]
    remoteness = np.nanmean(np.square(sample - np.nanmedian(sample, axis=0)), axis=1)
    inner = sample[remoteness <= np.quantile(remoteness, 0.85)]
    distances = np.zeros(1)
    if count_distinct(inner, settings.clusters) == settings.clusters:
        plain = FitSettings(clusters=settings.clusters, fuzziness=min(settings.fuzziness, 1.5))
        distances = fit(inner, plain).model.distances(sample).min(axis=1)
    widest = float(np.sqrt(remoteness.max() * sample.shape[1])) or 1.0
    typical = float(np.quantile(distances, 0.75))
    return 2.5 * typical if typical > 1e-9 * widest else widest
