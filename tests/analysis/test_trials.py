import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import (
    adjusted_rand_score,
    pairwise_distances,
    silhouette_samples,
    silhouette_score,
)

from fcm_desktop.analysis.selection.trials import Trials
from fcm_desktop.analysis.studies.sweeps import sweep_fuzziness
from fcm_desktop.base.arrays import in_row_space
from fcm_desktop.engine import FitSettings
from fcm_desktop.engine.validity.silhouette import SharedDistances
from tests.helpers import analyzed, blobs, plain_fcm


def wide():
    return blobs(np.random.default_rng(1).normal(size=(3, 400)), each=20)


@given(st.integers(0, 10**6))
def test_the_row_space_keeps_every_distance(seed):
    rng = np.random.default_rng(seed)
    matrix = (rng.normal(size=(12, 50)) + 1e4)[rng.integers(12, size=20)]
    points = in_row_space(matrix)
    assert points.shape == (20, 20)
    assert_allclose(pairwise_distances(points), pairwise_distances(matrix - 1e4), atol=1e-4)


@given(st.integers(0, 10**6), st.sampled_from([1e-60, 1, 1e60]))
def test_shared_distances_give_the_silhouettes_of_the_rows_that_are_not_noise(seed, unit):
    rng = np.random.default_rng(seed)
    matrix, labels = rng.normal(size=(60, 3)), rng.integers(4, size=60)
    widths, kept = SharedDistances(matrix * unit, ()).silhouettes(labels, 3), labels < 3
    assert widths.rows.tolist() == np.flatnonzero(kept).tolist()
    assert_allclose(widths.values, silhouette_samples(matrix[kept], labels[kept]), atol=1e-5)


def test_a_trial_on_a_wide_table_has_the_figures_of_all_its_columns():
    matrix, groups = wide()
    features = analyzed(matrix, scale="none").features
    trials = Trials.on(features, FitSettings(), 3)
    trial = trials.trial(3, 1.2)
    means = np.array([matrix[groups == each].mean(axis=0) for each in range(3)])
    assert trials.matrix.shape == (60, 60)
    assert trial.objective == pytest.approx(plain_fcm(matrix, means, 1.2, 50)[2], rel=1e-6)
    assert trial.indices["silhouette"] == pytest.approx(silhouette_score(matrix, groups), abs=1e-5)


@pytest.mark.parametrize("form", ["complete", "gaps", "rounded", "manhattan"])
def test_the_groups_of_a_wide_table_are_found(form):
    matrix, groups = wide()
    if form == "gaps":
        matrix[::3, ::7] = np.nan
    distance = {"distance": "manhattan"} if form == "manhattan" else {}
    result = analyzed(matrix.round(0 if form == "rounded" else 6), **distance)
    assert adjusted_rand_score(groups, result.placed.labels) == 1
    assert result.findings.verdict == "distinct"


def test_the_fuzziness_sweep_of_a_wide_table_shows_the_right_rows():
    result = analyzed(np.random.default_rng(0).permutation(wide()[0]))
    crisp = sweep_fuzziness(result).snapshots[0]
    assert (
        np.argmax(crisp.memberships, axis=1).tolist() == result.placed.labels[crisp.rows].tolist()
    )
