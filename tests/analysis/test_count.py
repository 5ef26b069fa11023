import numpy as np
import pytest

from tests.helpers import IRIS, WINE, analyzed, blobs, codes, iris, shared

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


@pytest.mark.parametrize("count", [22, 28, 33])
def test_strides_pass_over_counts_but_not_the_best(count):
    result = analyzed(blobs(np.random.default_rng(count).normal(0, 8, (count, 8)), each=30)[0])
    tried = [trial.clusters for trial in result.findings.count_sweep.trials]
    assert result.clusters == count
    assert {count - 1, count + 1} <= set(tried) < set(range(2, tried[-1] + 1))


def test_wine_and_iris():
    wine, flowers = analyzed(WINE), analyzed(IRIS, method="fcm", count_rule="clearest")
    assert (wine.clusters, flowers.fuzziness, analyzed(IRIS, clusters=3).fuzziness) == (3, 2, 2)
    assert "no_structure" not in codes(wine) + codes(flowers)
    scores = flowers.findings.count_sweep.scores()
    reason = flowers.findings.count_reason
    assert "2 scores best on the silhouette" in reason
    assert f"({scores[2]:.2f}, against {scores[3]:.2f} for 3)" in reason


def test_a_finer_split_wins_if_it_is_reproducible():
    findings = analyzed(IRIS, method="fcm").findings
    assert findings.count_reason.startswith("3 is the finest split")
    assert [(each.clusters, each.stability > 0.9) for each in findings.alternatives] == [
        (2, True),
        (4, False),
    ]


def test_rounded_values_are_not_each_a_cluster():
    assert analyzed(iris()[:, 3:]).clusters <= 3


@pytest.mark.parametrize(("name", "count"), [("a3", 50), ("d31", 31), ("r15", 15)])
def test_many_blobs_are_found_without_raising_the_bound(name, count):
    assert analyzed(shared("data", "labeled", f"{name}.csv")).clusters == count
