import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.metrics import adjusted_rand_score

from tests.helpers import PENGUINS, analyzed, blobs


def stretched(seed):
    points, labels = datasets.make_blobs(900, centers=[[0, 0], [0, 6], [6, 3]], random_state=seed)
    return points @ [[4, 3.6], [0, 0.6]], labels


SHAPES = {
    "rings": (
        "any-shape",
        lambda seed: datasets.make_circles(700, noise=0.05, factor=0.45, random_state=seed),
    ),
    "moons": ("any-shape", lambda seed: datasets.make_moons(600, noise=0.06, random_state=seed)),
    "ellipses": ("gath-geva", stretched),
    "round": ("fcm", lambda seed: blobs([[0, 0], [7, 0], [0, 7], [7, 7]], 150, seed)),
}


@pytest.mark.parametrize("seed", [11, 12])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_method_suits_the_shape(shape, seed):
    method, make = SHAPES[shape]
    points, labels = make(seed)
    result = analyzed(points)
    assert result.model.settings.method == method
    assert adjusted_rand_score(labels, result.placed.labels) > 0.95


def test_penguins_are_their_three_species():
    result = analyzed(PENGUINS)
    species = pd.read_csv(PENGUINS).species[result.features.rows]
    assert adjusted_rand_score(species, result.placed.labels) > 0.9
    assert "3 ellipses" in result.findings.method_reason


@pytest.mark.parametrize(
    "given", [{"clusters": 2}, {"fuzziness": 2.0}, {"textbook": True}, {"distance": "manhattan"}]
)
def test_whoever_gives_a_setting_gets_plain_c_means(given):
    assert analyzed(SHAPES["rings"][1](0)[0], **given).model.settings.method == "fcm"


def test_any_shape_sums_the_memberships_of_its_centers():
    result = analyzed(SHAPES["moons"][1](0)[0], method="any-shape")
    (centers, owners), matrix = result.model.parts, result.features.matrix
    closeness = np.square(matrix[:, None] - centers).sum(axis=2) ** (-1 / (result.fuzziness - 1))
    shares = closeness / closeness.sum(axis=1, keepdims=True)
    assert result.clusters == 2 < len(centers)
    np.testing.assert_allclose(result.placed.memberships, shares @ np.eye(2)[owners], atol=1e-7)


@pytest.mark.parametrize(
    ("gap", "columns", "verdict"),
    [
        (0, 2, "slices"),
        (0, 16, "slices"),
        (3.6, 2, "overlapping"),
        (9, 2, "distinct"),
        (7, 16, "distinct"),
    ],
)
def test_the_verdict_follows_the_gap(gap, columns, verdict):
    points, _ = blobs([np.zeros(columns), np.full(columns, gap / columns**0.5)], 500, seed=3)
    assert analyzed(points).findings.verdict == verdict


def test_two_groups_that_one_of_sixteen_columns_parts_are_found():
    points, labels = blobs([np.zeros(16), 8 * np.eye(16)[0]], 500)
    result = analyzed(points)
    assert result.findings.verdict == "distinct"
    assert adjusted_rand_score(labels, result.placed.labels) > 0.95


def test_a_skewed_cloud_is_slices():
    cloud = np.random.default_rng(1).lognormal(0, 0.45, (1500, 4))
    assert analyzed(cloud).findings.verdict == "slices"


def test_schwammle_and_jensen_estimate_by_their_formula():
    table = np.random.default_rng(0).normal(size=(3000, 17))
    result = analyzed(table, clusters=3, fuzziness_rule="schwammle-jensen")
    assert result.fuzziness == pytest.approx(1.1492, abs=1e-3)
