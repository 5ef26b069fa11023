"""How well each cluster survives resampling."""

import numpy as np

from fcm_desktop.analysis.findings import Stability
from fcm_desktop.analysis.selection.halves import tolerance_for_labels
from fcm_desktop.analysis.selection.trials import SAMPLE_ROWS, in_fewer_columns
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats, spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.validity.agreement import cross_table, jaccard

RESAMPLES = 50
STABLE, UNSTABLE = 0.85, 0.6


def verdict(agreement: float) -> str:
    return "stable" if agreement >= STABLE else "doubtful" if agreement >= UNSTABLE else "unstable"


def measure_stability(matrix: Floats, weights: Floats | None, model: Model) -> Stability:
    """Refit on bootstrap samples, and compare on the rows drawn."""
    clusters = model.settings.clusters
    rng, size = np.random.default_rng(model.settings.seed), max(SAMPLE_ROWS, 30 * clusters)
    pool = spread_indices(len(matrix), 20 * size)
    labels, points = model.labels(matrix[pool]), in_fewer_columns(matrix[pool], model.settings)
    settings = model.settings.replace(
        textbook=False,
        stop_on="centers",
        tolerance=tolerance_for_labels(points) / 10,
        max_iterations=200,
    )
    size = min(size, len(pool))
    sums, seen = np.zeros((2, clusters))
    for resample in range(RESAMPLES):
        progress.report("Checking stability", resample / RESAMPLES)
        rows = rng.choice(len(pool), size)
        if count_distinct(points[rows], clusters) < clusters:
            continue
        masses = None if weights is None else weights[pool[rows]]
        refit = fit(points[rows], settings.replace(seed=resample), weights=masses).model
        drawn = np.unique(rows)
        before, after = labels[drawn], refit.labels(points[drawn])
        shared = cross_table(before, after, model.groups, model.groups)
        sums += jaccard(shared)[:clusters, :clusters].max(axis=1)
        seen += shared[:clusters].any(axis=1)
    return Stability((sums / np.maximum(seen, 1)).tolist(), RESAMPLES, size)
