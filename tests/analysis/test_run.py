import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.samples import SAMPLES, load_sample
from tests.helpers import analyzed, blobs, codes, iris, shared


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


@pytest.mark.parametrize(
    ("key", "clusters"), [("bands", 2), ("outliers", 3), ("blobs-2d", 4), ("blobs-3d", 5)]
)
def test_samples_show_what_they_promise(key, clusters):
    result = analyze(load_sample(SAMPLES[key]), SAMPLES[key].settings)
    assert result.clusters == clusters
    assert not {"collapsed", "no_structure"} & set(codes(result))


def test_skewed_data_has_one_answer_for_every_seed():
    path = shared("data", "real", "wholesale_customers.csv")
    assert (
        np.ptp([analyzed(path, clusters=5, fuzziness=2, seed=seed).objective for seed in range(8)])
        < 1e-3
    )


def test_outliers_do_not_distort_the_scaling_of_the_noise_method():
    clean, _ = blobs([[0, 0], [8, 0], [4, 7]], each=100)
    far = np.column_stack([np.linspace(0, 8, 15), np.linspace(1000, 5000, 15)])
    assert_allclose(
        analyzed(np.vstack([clean, far]), clusters=3, method="noise").centers,
        analyzed(clean, clusters=3).centers,
        atol=0.1,
    )
