"""The search for the best optimum: several starts, then moving centers to where they help."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.engine.loop import Run, Stop
from fcm_desktop.engine.methods.cmeans import CMeans
from fcm_desktop.engine.methods.method import SearchPlan
from fcm_desktop.engine.rows import Rows
from fcm_desktop.engine.starts import random_start

_MOVES_TRIED = 3


class Effort(NamedTuple):
    tolerance: float  # Of each run, as a share of the data's spread.
    same_optimum: float  # Objectives within this share of each other count as equal.
    more_starts: int
    ends_early: bool  # Once no move looks promising, or a second start agrees.


THOROUGH = Effort(2e-3, 1e-4, 6, False)
QUICK = Effort(2e-3, 1e-4, 3, True)
ROUGH = Effort(5e-3, 2e-3, 1, True)


class Search:
    def __init__(
        self, rows: Rows, method: CMeans, effort: Effort, stop: Stop, sampled: bool
    ) -> None:
        self._rows, self._method, self._effort = rows, method, effort
        self._stop, self._sampled = stop, sampled

    def run_from(self, prototypes: Floats) -> Run:
        return Run(self._method, prototypes).advance(self._rows, self._stop, self._sampled)

    def best_run(
        self, plan: SearchPlan, init: str, rng: np.random.Generator, hint: Floats | None
    ) -> Run:
        def random_run(kind: str) -> Run:
            return self.run_from(random_start(kind, self._rows, self._method, rng))

        best = random_run(init) if hint is None else self.run_from(hint)
        if not plan.moves_centers:
            runs = [best, *(random_run(init) for _ in range(plan.more_starts))]
            return min(runs, key=lambda run: run.merit)
        ends_early, margin = self._effort.ends_early, self._effort.same_optimum
        if ends_early and not any(True for _ in self._moves(best.upcoming)):
            return best
        for index in range(self._effort.more_starts):
            # k-means++ is drawn to outliers, so some starts ignore distance.
            rival = random_run("rows" if init == "kmeans++" and index % 2 else init)
            if ends_early and abs(rival.merit - best.merit) <= margin * best.merit:
                break
            best = rival if rival.merit < best.merit * (1 - margin) else best
        for _ in range(2 * self._method.clusters):
            rivals = map(self.run_from, self._moves(best.upcoming))
            goal = best.merit * (1 - margin)
            better = next((rival for rival in rivals if rival.merit < goal), None)
            if better is None:
                break
            best = better
        return best

    def _moves(self, centers: Floats) -> Iterator[Floats]:
        """Centers with a little-needed one moved into a costly cluster, likeliest first."""
        rows, clusters = self._rows, len(centers)
        distances = np.minimum(rows.rough_distances(centers), self._method.farthest)
        labels, each = distances.argmin(axis=0), np.arange(len(rows))
        nearest = distances[labels, each]
        distances[labels, each] = np.inf
        losses = np.bincount(labels, rows.weighted(distances.min(axis=0) - nearest), clusters)
        costs = np.bincount(labels, rows.weighted(nearest), clusters)
        options = []
        for costly in np.argsort(-costs)[:_MOVES_TRIED]:
            spares = [spare for spare in np.argsort(losses)[:3] if spare != costly][:2]
            if losses[spares[0]] > 2 * costs[costly]:
                continue
            members = rows[((labels == costly) & (nearest < self._method.farthest)).nonzero()[0]]
            if len(members) > 1:
                gain, halves = _split(members, centers[costly])
                promising = (spare for spare in spares if losses[spare] < 4 * gain)
                options += [(losses[spare] - gain, spare, costly, halves) for spare in promising]
        if len(noise := (nearest >= self._method.farthest).nonzero()[0]) > 1:
            # A whole cluster may be hiding in the noise.
            candidates = rows.values[:, noise[:: len(noise) // 30 + 1]].T
            gains = np.maximum(nearest - rows.rough_distances(candidates), 0) @ rows.masses
            spare = losses.argmin()
            options.append((losses[spare] - gains.max(), spare, spare, candidates[gains.argmax()]))
        for _, spare, costly, halves in sorted(options, key=lambda each: each[0])[:_MOVES_TRIED]:
            moved = centers.copy()
            moved[[spare, costly]] = halves
            yield moved


def _split(members: Rows, center: Floats) -> tuple[float, Floats]:
    """The best cut across a cluster's longest direction: what it saves, and the two means."""
    offsets = (members.values - center[:, None]) * members.present
    masses = members.masses + 1e-300
    direction = offsets[:, np.einsum("ij,ij->j", offsets, offsets).argmax()]
    for _ in range(3):
        direction = offsets @ (direction / (np.abs(direction).max() or 1) @ offsets * masses)
        direction /= np.abs(direction).max() or 1
    along = direction @ offsets / (np.linalg.norm(direction) or 1)
    order = along.argsort()
    moments, sizes = (along * masses)[order].cumsum(), masses[order].cumsum()
    rest = np.maximum(sizes[-1] - sizes[:-1], 1e-12 * sizes[-1])
    gains = moments[:-1] ** 2 / sizes[:-1] + (moments[-1] - moments[:-1]) ** 2 / rest
    halves = np.split(order, [gains.argmax() + 1])
    means = [offsets[:, half] @ masses[half] / masses[half].sum() for half in halves]
    return float(gains.max()), center + np.array(means)
