import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.metrics import adjusted_rand_score

from tests.helpers import analyzed, blobs, codes, shared


def halves(seed):
    matrix = np.random.default_rng(seed).normal(size=(200, 50))
    matrix[:100, :5] += 2
    return matrix


@pytest.mark.parametrize(
    ("name", "clusters"),
    [("winequality-red.csv", 4), ("winequality-white.csv", 4), ("yeast_mfuzz.csv", 12)],
)
def test_public_tables_collapse_only_when_forced(name, clusters):
    path = shared("data", "real", name)
    result = analyzed(path, clusters=clusters)
    centers = result.model.centers
    assert (
        np.linalg.norm(centers[:, None] - centers, axis=2)[np.triu_indices(clusters, 1)].min() > 1
    )
    assert "collapsed" not in codes(result)
    assert "collapsed" in codes(analyzed(path, clusters=clusters, fuzziness=2))


@pytest.mark.parametrize("scale", ["zscore", "none"])
def test_digits(scale):
    digits = load_digits()
    result = analyzed(digits.data.astype(int), clusters=10, scale=scale, transform="none")
    assert adjusted_rand_score(digits.target, result.placed.labels) > 0.45  # As k-means does.


@pytest.mark.parametrize("seed", range(3))
def test_automatic_fuzziness_finds_halves_that_two_hides(seed):
    result, forced = (
        analyzed(halves(seed), clusters=2),
        analyzed(halves(seed), clusters=2, fuzziness=2),
    )
    assert adjusted_rand_score(np.arange(200) < 100, result.placed.labels) > 0.8
    assert not {"collapsed", "no_structure"} & set(codes(result))
    assert "collapsed" in codes(forced)
    assert forced.findings.indices["partition_coefficient"] == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("clusters", [None, 4])
@pytest.mark.parametrize("seed", range(3))
def test_a_small_clear_group_is_not_traded_for_half_a_large_one(seed, clusters):
    matrix, truth = blobs(np.eye(4, 5, -1) * 9, [1000, 600, 300, 100], seed)
    assert adjusted_rand_score(truth, analyzed(matrix, clusters=clusters).placed.labels) > 0.98
