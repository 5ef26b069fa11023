"""One contract for every method, then what each is for."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score

from fcm_desktop.engine import FitSettings, fit
from tests.helpers import VARIANTS, blobs, iris

MATRIX, TRUTH = blobs([[0, 0, 0], [12, 1, 2], [3, 14, 9]])


@pytest.fixture(params=VARIANTS)
def settings(request):
    return FitSettings(**VARIANTS[request.param])


def test_finds_plain_blobs(settings):
    found = fit(MATRIX, settings)
    assert found.converged
    assert adjusted_rand_score(TRUTH, found.labels) > 0.95
    assert_allclose(found.model.assign(MATRIX).memberships[:, :3], found.memberships, atol=1e-12)


@pytest.mark.parametrize("m", [1.0001, 1.5, 20])
def test_memberships_are_finite_and_sum_to_one(settings, m):
    memberships = fit(MATRIX, settings.replace(fuzziness=m)).model.memberships(MATRIX)
    assert memberships.min() >= 0
    assert_allclose(memberships.sum(axis=1), 1)


def test_rows_on_a_center_belong_to_it_wholly(settings):
    found = fit([[0], [0], [0], [10], [10], [10]], settings.replace(clusters=2))
    assert_allclose(
        found.memberships,
        np.repeat(np.eye(2), 3, axis=0),
        atol=0 if settings == FitSettings() else 1e-12,
    )


def test_coincident_centers_share_a_row_equally():
    found = fit([[0], [1], [2]], FitSettings(textbook=True), centers=[[1], [1], [5]])
    assert found.model.at(found.history[0].prototypes).memberships(np.array([[1.0]])).tolist() == [
        [0.5, 0.5, 0]
    ]


@pytest.mark.parametrize(("factor", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e8)])
def test_units_do_not_matter(settings, factor, shift):
    assert_allclose(
        fit(MATRIX * factor + shift, settings).memberships,
        fit(MATRIX, settings).memberships,
        atol=1e-5,
    )


def test_numbering_ignores_row_order_and_seed(settings):
    order = np.random.default_rng(1).permutation(len(MATRIX))
    assert_array_equal(
        fit(MATRIX[order], settings.replace(seed=9)).labels, fit(MATRIX, settings).labels[order]
    )


def test_the_same_seed_gives_the_same_result(settings):
    assert_array_equal(*(fit(iris(), settings.replace(seed=4)).memberships for _ in range(2)))


def test_a_weight_is_a_repeated_row(settings):
    settings = settings.replace(
        textbook=True, noise_distance=6 if settings.method == "noise" else None
    )
    weights, start = 1 + np.arange(len(MATRIX)) % 3, MATRIX[::60]
    weighted = fit(MATRIX, settings, weights=weights, centers=start)
    repeated = fit(MATRIX.repeat(weights, 0), settings, centers=start)
    if weighted.model.parts:  # They start from the rows as those come, and settle elsewhere.
        assert adjusted_rand_score(weighted.labels.repeat(weights), repeated.labels) > 0.8
    else:
        assert_allclose(weighted.centers, repeated.centers, atol=1e-5)


def test_rows_with_gaps_find_their_cluster(settings):
    gapped = MATRIX.copy()
    gapped[::7, 2] = gapped[3::14, 1] = np.nan
    assert adjusted_rand_score(TRUTH, fit(gapped, settings).labels) > 0.85


def test_redundant_columns_and_too_many_clusters_stay_finite(settings):
    matrix = np.column_stack([MATRIX, MATRIX[:, 0] + MATRIX[:, 1], np.ones(len(MATRIX))])[::8]
    found = fit(matrix, settings.replace(clusters=8))
    assert found.centers.shape == (8, 5)
    assert np.isfinite([*found.memberships.flat, *found.centers.flat, found.objective]).all()


def test_memory_is_not_rows_by_clusters_by_columns(settings):
    matrix, _ = blobs(np.eye(20) * 9, each=1500)
    tracemalloc.start()
    fit(
        matrix,
        settings.replace(clusters=20, textbook=True, max_iterations=2),
        centers=matrix[::1500],
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < matrix.nbytes * 20 / 2


@pytest.mark.parametrize("seed", range(5))
def test_mahalanobis_ignores_any_linear_map(seed):
    mixing, settings = (
        np.random.default_rng(seed).normal(size=(4, 4)),
        FitSettings(distance="mahalanobis"),
    )
    assert_allclose(
        fit(iris() @ mixing, settings).memberships, fit(iris(), settings).memberships, atol=1e-5
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("with_sum", [False, True])
def test_gustafson_kessel_separates_parallel_bands(seed, with_sum):
    rng, band = np.random.default_rng(seed), np.repeat([0, 1], 300)
    along, across = rng.normal(0, 6, 600), rng.normal(0, 0.2, 600) + 2 * band
    matrix = np.column_stack([along + across, along - across, *[2 * along] * with_sum])
    plain = FitSettings(clusters=2, seed=seed)
    assert adjusted_rand_score(band, fit(matrix, plain).labels) < 0.1
    assert (
        adjusted_rand_score(band, fit(matrix, plain.replace(method="gustafson-kessel")).labels)
        > 0.98
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("reach", [40, 4000])
def test_outliers_do_not_pull_noise_method_centers(seed, reach):
    clean, _ = blobs([[0, 0], [8, 1], [3, 9]], each=190, seed=seed)
    dirty = np.vstack([clean, np.random.default_rng(seed).uniform(reach / 2, reach, (30, 2))])
    found = fit(dirty, FitSettings(method="noise"))
    assert (
        np.linalg.norm(found.centers[:, None] - fit(clean, FitSettings()).centers, axis=2)
        .min(axis=0)
        .max()
        < 0.1
    )
    assert (found.model.assign(dirty).labels[-30:] == 3).all()
