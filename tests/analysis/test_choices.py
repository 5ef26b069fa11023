"""The automatic count and fuzziness, and the warnings."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits
from sklearn.metrics import adjusted_rand_score

from fcm_desktop.analysis import studies
from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.data.samples import load_sample
from fcm_desktop.sample_list import SAMPLES
from tests.helpers import IRIS, VARIANTS, WINE, analyzed, blobs, codes, iris, shared

LABELED = {
    "hepta": 7,
    "tetra": 4,
    "twodiamonds": 2,
    "engytime": 2,
    "r15": 15,
    "s1": 15,
    "s2": 15,
    "s3": 15,
    "s4": 15,
    "unbalance": 8,
    "a1": 20,
}
FOUR = blobs([[0, 0], [10, 0], [1, 11], [12, 12]])[0]


def halves(seed):
    matrix = np.random.default_rng(seed).normal(size=(200, 50))
    matrix[:100, :5] += 2
    return matrix


@pytest.mark.parametrize(("name", "count"), LABELED.items())
def test_chooses_the_labeled_count(name, count):
    result = analyzed(shared("data", "labeled", f"{name}.csv"), max_clusters=25)
    assert result.clusters == count
    assert "no_structure" not in codes(result)


def test_course_files():
    assert [analyzed(shared("data", "course", f"data{n}.csv")).clusters for n in range(1, 5)] == [
        3,
        4,
        5,
        3,
    ]


def test_chooses_the_count_of_generated_sets():
    rng, right = np.random.default_rng(2027), 0
    for seed in range(30):
        count, width, centers = rng.integers(2, 9), rng.choice([2, 3, 6, 12]), []
        while len(centers) < count:
            point = rng.uniform(0, 12 * count ** (1 / width), width)
            centers += [point] * all(np.linalg.norm(point - other) > 6 for other in centers)
        right += analyzed(blobs(centers, rng.integers(30, 120, count), seed)[0]).clusters == count
    assert right >= 26


def test_goes_past_ten_unless_the_user_set_the_bound():
    matrix, _ = blobs([(x * 12, y * 12) for x in range(4) for y in range(4)], each=30)
    assert analyzed(matrix).clusters == 16
    assert analyzed(matrix, max_clusters=10).findings.count_sweep.trials[-1].clusters == 10


def test_wine_and_iris():
    wine, flowers = analyzed(WINE), analyzed(IRIS)
    assert (wine.clusters, flowers.fuzziness, analyzed(IRIS, clusters=3).fuzziness) == (3, 2, 2)
    assert "no_structure" not in codes(wine) + codes(flowers)
    assert "3 is the runner-up" in flowers.findings.count_reason


@pytest.mark.parametrize("clusters", [None, 3])
@pytest.mark.parametrize("shape", [(300, 2), (1000, 5), (3000, 10)])
@pytest.mark.parametrize("kind", ["normal", "uniform"])
def test_noise_has_no_structure(kind, shape, clusters):
    noise = getattr(np.random.default_rng(3), kind)(size=shape)
    assert "no_structure" in codes(analyzed(noise, clusters=clusters))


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
    result = analyzed(digits.data.astype(int), clusters=10, scale=scale)
    assert adjusted_rand_score(digits.target, result.placed.labels) > 0.5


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


def test_units_row_order_and_column_order_do_not_matter():
    frame = pd.DataFrame(iris(), columns=list("abcd"))
    plain, order = analyzed(frame), np.random.default_rng(0).permutation(150)
    other = analyzed(frame.assign(b=frame.b * 1000).iloc[order, ::-1], seed=5)
    assert_array_equal(other.placed.labels, plain.placed.labels[order])
    assert_allclose(other.centers[:, ::-1] / [1, 1000, 1, 1], plain.centers, rtol=1e-5)
    sweeps = [
        analyzed(each).findings.count_sweep.objectives()
        for each in (frame, frame.assign(b=frame.b * 1000))
    ]
    assert sweeps[0] == pytest.approx(sweeps[1])
    assert sweeps[0][1] == pytest.approx(149 * 4)


def test_a_large_table_says_that_its_silhouette_is_sampled():
    result = analyzed(blobs(np.eye(2, 20) * 9, each=15_000)[0].round(2), clusters=2)
    assert result.silhouettes.sampled
    assert not analyzed(IRIS).silhouettes.sampled


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_method_chooses_and_studies(variant):
    result = analyzed(FOUR, **VARIANTS[variant])
    assert result.clusters == 4
    assert min(studies.study_stability(result)["stability"].jaccard) > 0.9
    assert len(studies.study_fuzziness(result)["fuzziness_sweep"].snapshots) == len(
        studies.SWEPT_FUZZINESS
    )


def test_a_cut_through_one_blob_is_unstable():
    jaccard = sorted(studies.study_stability(analyzed(FOUR, clusters=5))["stability"].jaccard)
    assert jaccard[0] < 0.7 < jaccard[-1]


@pytest.mark.parametrize(
    ("key", "clusters"), [("bands", 2), ("outliers", 3), ("blobs-2d", 4), ("blobs-3d", 5)]
)
def test_samples_show_what_they_promise(key, clusters):
    result = analyze(load_sample(SAMPLES[key]), SAMPLES[key].settings)
    assert result.clusters == clusters
    assert not {"collapsed", "no_structure"} & set(codes(result))


def test_names_and_colors_follow_their_rows():
    before, after = analyzed(FOUR, clusters=4), analyzed(-FOUR, clusters=4)
    styles = Styles().following(before).edited(before.placed.labels[0], "Corner", "#123456")
    moved, cluster = styles.following(after), after.placed.labels[0]
    assert cluster != before.placed.labels[0]
    assert (moved.names[cluster], moved.colors[cluster]) == ("Corner", "#123456")


def test_rounded_values_are_not_each_a_cluster():
    assert analyzed(iris()[:, 3:]).clusters <= 3


@pytest.mark.parametrize("clusters", [None, 4])
@pytest.mark.parametrize("seed", range(3))
def test_a_small_clear_group_is_not_traded_for_half_a_large_one(seed, clusters):
    matrix, truth = blobs(np.eye(4, 5, -1) * 9, [1000, 600, 300, 100], seed)
    assert adjusted_rand_score(truth, analyzed(matrix, clusters=clusters).placed.labels) > 0.98


def test_skewed_data_has_one_answer_for_every_seed():
    path = shared("data", "real", "wholesale_customers.csv")
    assert (
        np.ptp([analyzed(path, clusters=5, fuzziness=2, seed=seed).objective for seed in range(8)])
        < 1e-3
    )


@pytest.mark.parametrize(("name", "count"), [("a3", 50), ("d31", 31), ("r15", 15)])
def test_many_blobs_are_found_without_raising_the_bound(name, count):
    assert analyzed(shared("data", "labeled", f"{name}.csv")).clusters == count


def test_outliers_do_not_distort_the_scaling_of_the_noise_method():
    clean, _ = blobs([[0, 0], [8, 0], [4, 7]], each=100)
    far = np.column_stack([np.linspace(0, 8, 15), np.linspace(1000, 5000, 15)])
    assert_allclose(
        analyzed(np.vstack([clean, far]), clusters=3, method="noise").centers,
        analyzed(clean, clusters=3).centers,
        atol=0.1,
    )
