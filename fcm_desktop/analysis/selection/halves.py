"""Whether the same clusters come back in halves of the rows."""

import numpy as np

from fcm_desktop.base.arrays import Floats, spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.fitting import fit
from fcm_desktop.engine.model import Model
from fcm_desktop.engine.validity.agreement import cross_table, jaccard

REPRODUCIBLE = 0.88
_SPLITS = 2
_SPLITS_OF_FEW_ROWS, _FEW_ROWS = 4, 400
_HALF_ROWS, _HALF_ROWS_PER_CLUSTER, _HALF_CELLS = 1000, 50, 100_000
_HOPELESS = 0.7  # After one split; more of them would not save it.


def tolerance_for_labels(matrix: Floats) -> float:
    """A loose one, for fits of which only the hard labels are used."""
    return 2e-3 * float(np.sqrt(np.nansum(np.nanvar(matrix, axis=0))))


def in_halves(matrix: Floats, weights: Floats | None, model: Model) -> float:
    """The mean Jaccard agreement of the cluster that comes back worst."""
    clusters = model.settings.clusters
    half = max(min(_HALF_ROWS, _HALF_CELLS // matrix.shape[1]), _HALF_ROWS_PER_CLUSTER * clusters)
    pool = spread_indices(len(matrix), 2 * half)
    labels, rng, found = model.labels(matrix[pool]), np.random.default_rng(0), []
    settings = model.settings.replace(tolerance=tolerance_for_labels(matrix[pool]))
    for _ in range(_SPLITS_OF_FEW_ROWS if len(pool) < _FEW_ROWS else _SPLITS):
        for rows in np.array_split(rng.permutation(pool), 2):
            if count_distinct(matrix[rows], clusters) < clusters or (
                weights is not None and not weights[rows].any()
            ):
                return 0.0
            masses = None if weights is None else weights[rows]
            refit = fit(matrix[rows], settings, weights=masses, hurried=True).model
            shared = cross_table(labels, refit.labels(matrix[pool]), model.groups, model.groups)
            found.append(jaccard(shared)[:clusters, :clusters].max(axis=1))
        if np.mean(found, axis=0).min() < _HOPELESS:
            break
    return float(np.mean(found, axis=0).min())
