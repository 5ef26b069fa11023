import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.samples import SAMPLES, load_sample
from fcm_desktop.base.errors import UserError
from fcm_desktop.data.settings import ColumnUse
from tests.helpers import FAULTS, FOUR, VARIANTS, analyzed, blobs, codes, iris, shared, zscores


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


def test_a_blank_category_is_one_gap_and_not_twenty():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(blobs([[0, 0], [6, 6]], 300)[0], columns=["a", "b"])
    frame["town"] = [None if n % 10 == 0 else f"town {rng.integers(20)}" for n in range(600)]
    result = analyzed(frame, clusters=2, uses={"town": ColumnUse(role="feature")})
    own = result.model.centers[result.placed.labels[::10], :2]
    on_two_of_three = np.square(zscores(frame[["a", "b"]].to_numpy())[::10] - own).sum(axis=1) * 1.5
    assert_allclose(result.placed.distance[::10], np.sqrt(on_two_of_three))
    assert not result.outliers.any()


@pytest.mark.parametrize("variant", VARIANTS)
def test_tiny_values_give_the_answer_of_ordinary_ones(variant):
    usual, tiny = (analyzed(FOUR * unit, clusters=4, **VARIANTS[variant]) for unit in (1, 1e-200))
    assert_allclose(tiny.placed.memberships, usual.placed.memberships, atol=1e-5)
    with pytest.raises(UserError, match="unscaled"):
        analyzed(FOUR * 1e-200, scale="none", **VARIANTS[variant])


@pytest.mark.parametrize("variant", VARIANTS)
def test_columns_of_vastly_different_sizes_can_stay_unscaled(variant):
    frame = pd.read_csv(FAULTS / "mixed_magnitudes.csv").iloc[:, :3]
    settings = {"scale": "none", "clusters": 2, "fuzziness": 1.01, "init": "rows"}
    assert np.isfinite(analyzed(frame, **settings, **VARIANTS[variant]).placed.memberships).all()
