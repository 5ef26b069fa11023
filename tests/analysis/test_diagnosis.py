import numpy as np
import pytest

from tests.helpers import FOUR, IRIS, analyzed, blobs, codes


@pytest.mark.parametrize("clusters", [None, 3])
@pytest.mark.parametrize("shape", [(300, 2), (1000, 5), (3000, 10)])
@pytest.mark.parametrize("kind", ["normal", "uniform"])
def test_noise_has_no_structure(kind, shape, clusters):
    noise = getattr(np.random.default_rng(3), kind)(size=shape)
    assert "no_structure" in codes(analyzed(noise, clusters=clusters))


def test_a_crisp_partition_has_coefficient_one():
    result = analyzed("x\n0\n0\n0\n10\n10\n10\n")
    assert (result.clusters, result.findings.indices["partition_coefficient"]) == (2, 1)


def test_empty_and_duplicate_clusters_are_listed_and_flagged():
    start = ((0, 0), (0, 0), (10, 0), (1, 11), (12, 12), (12.5, 12))
    result = analyzed(FOUR, initial_centers=start, fuzziness=2, textbook=True)
    assert len(result.sizes) == 6
    assert {"empty_cluster", "duplicate_cluster"} <= set(codes(result))


def test_unfinished_runs_and_far_rows_are_flagged():
    assert analyzed(FOUR, clusters=4).outliers.mean() < 0.01
    assert "not_converged" in codes(analyzed(IRIS, clusters=3, max_iterations=2))
    assert analyzed(np.vstack([FOUR, [[-9, -9]]]), clusters=4).outliers.nonzero()[0][-1] == 240


def test_a_large_table_says_that_its_silhouette_is_sampled():
    result = analyzed(blobs(np.eye(2, 20) * 9, each=15_000)[0].round(2), clusters=2)
    assert result.silhouettes.sampled
    assert not analyzed(IRIS).silhouettes.sampled
