"""How the clusters change with the fuzziness."""

import numpy as np

from fcm_desktop.analysis.findings import FuzzinessSweep, Snapshot
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.selection.trials import Trials
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.validity.agreement import match_clusters

SWEPT_FUZZINESS = (1.1, 1.2, 1.4, 1.7, 2.0, 2.5, 3.0, 5.0, 11.0)
_SNAPSHOT_ROWS = 500
_MOST_CLUSTERS = 10


def sweep_fuzziness(result: Result) -> FuzzinessSweep:
    trials = Trials.on(result.features, result.as_fitted.searching, result.clusters)
    shown = trials.rows.argsort()[spread_indices(len(trials.rows), _SNAPSHOT_ROWS)]
    rows = trials.rows[shown]
    most = min(count_distinct(trials.sample, _MOST_CLUSTERS), max(len(trials.matrix) // 2, 2))
    counts = sorted({*range(2, most + 1), result.clusters})
    grid, snapshots = [], []
    for done, fuzziness in enumerate(SWEPT_FUZZINESS):
        progress.report(f"Trying fuzziness {fuzziness:g}", done / len(SWEPT_FUZZINESS))
        grid += [trials.trial(count, fuzziness) for count in counts]
        shares = trials.model(result.clusters, fuzziness).memberships(trials.matrix[shown])
        groups = result.model.groups
        matched = match_clusters(shares.argmax(axis=1), result.placed.labels[rows], groups, groups)
        aligned = shares[:, [matched[group][0] for group in range(groups)]]
        snapshots.append(Snapshot(fuzziness, rows.tolist(), np.round(aligned, 3).tolist()))
    own = [trial for trial in grid if trial.clusters == result.clusters]
    return FuzzinessSweep(own, snapshots, grid)
