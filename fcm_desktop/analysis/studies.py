"""Further checks on a result, run on request. Each returns the findings that it adds."""

from typing import Any

import numpy as np

from fcm_desktop import progress
from fcm_desktop.analysis.result import FuzzinessSweep, Result, Snapshot
from fcm_desktop.analysis.run import count_sweep, trials_for
from fcm_desktop.analysis.styles import match_clusters
from fcm_desktop.arrays import spread_indices
from fcm_desktop.engine.checks import count_distinct
from fcm_desktop.engine.stability import measure_stability
from fcm_desktop.parallel import serial_blas

SWEPT_FUZZINESS = (1.1, 1.2, 1.4, 1.7, 2.0, 2.5, 3.0, 5.0, 11.0)
_SNAPSHOT_ROWS = 500


@serial_blas()
def study_counts(result: Result) -> dict[str, Any]:
    known = result.findings.count_sweep
    return {"count_sweep": known or count_sweep(trials_for(result, 2), result.settings)}


@serial_blas()
def study_fuzziness(result: Result) -> dict[str, Any]:
    trials = trials_for(result, result.clusters)
    rows = spread_indices(len(result.features.matrix), _SNAPSHOT_ROWS)
    most = min(count_distinct(trials.matrix, 10), max(len(trials.matrix) // 2, 2))
    counts = sorted({*range(2, most + 1), result.clusters})
    grid, snapshots = [], []
    for done, fuzziness in enumerate(SWEPT_FUZZINESS):
        progress.report(f"Trying fuzziness {fuzziness:g}", done / len(SWEPT_FUZZINESS))
        grid += [trials.trial(count, fuzziness) for count in counts]
        shares = trials.model(result.clusters, fuzziness).memberships(result.features.matrix[rows])
        groups = result.model.groups
        matched = match_clusters(shares.argmax(axis=1), result.placed.labels[rows], groups, groups)
        aligned = shares[:, [matched[group][0] for group in range(groups)]]
        snapshots.append(Snapshot(fuzziness, rows.tolist(), np.round(aligned, 3).tolist()))
    own = [trial for trial in grid if trial.clusters == result.clusters]
    return {"fuzziness_sweep": FuzzinessSweep(own, snapshots, grid)}


@serial_blas()
def study_stability(result: Result) -> dict[str, Any]:
    features = result.features
    return {"stability": measure_stability(features.matrix, features.weights, result.model)}
