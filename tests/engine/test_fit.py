import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from skfuzzy.cluster import cmeans
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from fcm_desktop.base import parallel, progress
from fcm_desktop.base.errors import UserError
from fcm_desktop.engine import FitSettings, fit
from fcm_desktop.engine.validity.agreement import adjusted_rand, cross_table
from fcm_desktop.engine.validity.silhouette import silhouettes
from tests.helpers import blobs, centroid_index, iris, plain_fcm, shared, zscores


@given(
    seed=st.integers(0, 10**6),
    shape=st.tuples(st.integers(12, 400), st.integers(1, 9)),
    clusters=st.integers(2, 6),
    m=st.sampled_from([1.1, 1.25, 1.4, 1.5, 2, 3.3]),
    gaps=st.booleans(),
    weighted=st.booleans(),
)
def test_agrees_with_the_plain_formulas(seed, shape, clusters, m, gaps, weighted):
    rng = np.random.default_rng(seed)
    matrix, start = rng.normal(5, 2, shape), rng.normal(5, 2, (clusters, shape[1]))
    matrix[:, 1:][rng.random((shape[0], shape[1] - 1)) < 0.2 * gaps] = np.nan
    weights = rng.uniform(0.1, 3, shape[0]) if weighted else None
    settings = FitSettings(
        clusters=clusters, fuzziness=m, textbook=True, tolerance=0, max_iterations=3
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parallel, "BLOCK_CELLS", 1)
        found = fit(matrix, settings, centers=start, weights=weights)
    centers, memberships, objective = plain_fcm(matrix, start, m, 3, weights)
    assert found.iterations == 3
    assert_allclose(found.centers, centers, atol=1e-7)
    assert_allclose(found.memberships, memberships, atol=1e-7)
    assert found.objective == pytest.approx(objective, rel=1e-7)


def test_agrees_with_scikit_fuzzy():
    theirs = cmeans(iris().T, 3, 2, 1e-10, 1000, seed=0)[0]
    assert_allclose(fit(iris(), FitSettings()).centers, theirs[theirs.sum(1).argsort()], atol=1e-6)


@pytest.mark.parametrize(("gap", "m"), [(8, 2), (3, 2), (3, 1.3)])
def test_a_large_fit_is_converged_on_all_rows(gap, m):
    matrix, _ = blobs(np.eye(4) * gap, each=15_000, seed=gap)
    found = fit(matrix, FitSettings(clusters=4, fuzziness=m))
    _, memberships, objective = plain_fcm(matrix, found.centers, m, 0)
    assert [found.history[0].sampled, found.history[-1].sampled] == [True, False]
    assert_allclose(found.memberships, memberships, atol=1e-9)
    assert found.objective == pytest.approx(objective, rel=1e-10)
    assert found.objective <= plain_fcm(matrix, found.centers, m, 15)[2] * (1 + 1e-6)


def test_the_thread_count_does_not_change_a_bit(monkeypatch):
    matrix, _ = blobs(np.eye(5) * 3, each=12_000)
    both = fit(matrix, FitSettings(clusters=5))
    monkeypatch.setattr(parallel, "THREADS", 1)
    assert_array_equal(fit(matrix, FitSettings(clusters=5)).memberships, both.memberships)


@pytest.mark.parametrize("init", ["kmeans++", "rows", "memberships"])
@pytest.mark.parametrize("stop_on", ["centers", "memberships"])
@pytest.mark.parametrize("textbook", [False, True])
def test_every_start_and_stop_reaches_the_optimum(init, stop_on, textbook):
    found = fit(iris(), FitSettings(init=init, stop_on=stop_on, textbook=textbook))
    assert found.converged
    assert found.objective == pytest.approx(60.50571063)


def test_the_membership_stop_sums_squared_changes():
    start = iris()[[0, 60, 120]] + 0.05
    found = fit(
        iris(), FitSettings(textbook=True, stop_on="memberships", tolerance=0.01), centers=start
    )
    shares = [plain_fcm(iris(), start, 2, done)[1] for done in range(found.iterations + 1)]
    changes = np.square(np.diff(shares, axis=0)).sum(axis=(1, 2))
    assert changes[-1] <= 0.01 < changes[:-1].min()


@pytest.mark.parametrize("limit", [1, 2, 7, 90])
@pytest.mark.parametrize("init", ["kmeans++", "memberships"])
def test_tolerance_zero_runs_exactly_to_the_limit(limit, init):
    assert (
        fit(iris(), FitSettings(init=init, tolerance=0, max_iterations=limit)).iterations == limit
    )


def test_the_objective_never_rises():
    matrix, _ = blobs(np.eye(6) * 2.5)
    history = fit(matrix, FitSettings(clusters=6, fuzziness=1.5), centers=matrix[:6]).history
    assert (np.diff([step.objective for step in history]) <= 1e-8).all()


@pytest.mark.parametrize("name", "s1 s2 s3 s4 a1 a3 d31 r15 unbalance hepta".split())
def test_finds_every_labeled_cluster(name):
    frame = pd.read_csv(shared("data", "labeled", f"{name}.csv"))
    matrix = zscores(frame.iloc[:, :-1].to_numpy(float))
    true = pd.DataFrame(matrix).groupby(frame.label).mean().to_numpy()
    fits = (fit(matrix, FitSettings(clusters=len(true), seed=seed)) for seed in range(10))
    assert [centroid_index(each.centers, true) for each in fits] == [0] * 10


@pytest.mark.parametrize("seed", range(10))
def test_finds_a_rare_distant_cluster(seed):
    true = np.array([[0, 0, 0], [8, 0, 0], [0, 8, 0], [40, 40, 40]])
    matrix, _ = blobs(true, each=[50_000, 50_000, 49_600, 400], seed=seed)
    assert centroid_index(fit(matrix, FitSettings(clusters=4, seed=seed)).centers, true) == 0


def test_finds_ten_blobs_in_ten_dimensions():
    matrix, _ = blobs(np.eye(10) * 10, spread=0.1)
    assert np.square(fit(matrix, FitSettings(clusters=10)).memberships).sum(1).mean() > 0.98


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"fuzziness": 1}, "1.*above 1"),
        ({"fuzziness": 0.8}, "0.8.*above 1"),
        ({"clusters": 1}, "1.*from 2"),
        ({"fuzziness": np.nan}, "nan"),
        ({"method": "noise", "distance": "manhattan"}, "Only plain"),
    ],
)
def test_bad_settings_are_refused(changes, named):
    with pytest.raises(UserError, match=named):
        FitSettings(**changes)


@pytest.mark.parametrize(
    ("matrix", "named"),
    [
        ([[0], [0], [1], [1]], "3 clusters among 2 distinct.*2 to 2"),
        (np.eye(2, 40), "transpose"),
        ([[0], [1], [np.inf]], "infinite"),
        ([[0], [1], [2], [np.nan]], "Row 4"),
        ([], "shape"),
    ],
)
def test_bad_data_is_refused(matrix, named):
    with pytest.raises(UserError, match=named):
        fit(matrix, FitSettings(clusters=3))


def test_a_fit_can_be_cancelled():
    monitor = progress.Monitor()
    monitor.cancelled = True
    with progress.watched_by(monitor), pytest.raises(progress.Cancelled):
        fit(iris(), FitSettings())


def test_the_engine_imports_neither_qt_nor_pandas():
    script = "import sys, fcm_desktop.engine; print({'PySide6', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"


@given(st.integers(0, 10**6))
def test_silhouette_and_rand_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    matrix, (labels, others) = rng.normal(size=(60, 3)), rng.integers(4, size=(2, 60))
    labels[0] = 4
    widths = silhouettes(matrix, labels, FitSettings(clusters=5))
    assert_allclose(widths.values, silhouette_samples(matrix, labels)[widths.rows], atol=1e-9)
    assert adjusted_rand(cross_table(labels, others, 5, 4)) == pytest.approx(
        adjusted_rand_score(labels, others)
    )
