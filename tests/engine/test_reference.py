"""Answers from R's e1071, fclust and ppclust, and the worked example."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from fcm_desktop.engine import FitSettings, fit
from fcm_desktop.engine.validity.indices import indices_of
from fcm_desktop.engine.validity.silhouette import silhouettes
from tests.helpers import (
    FIXTURES,
    VARIANTS,
    WORKED_CENTERS,
    WORKED_MEMBERSHIPS,
    iris,
    shared,
    zscores,
)

ANSWERS = json.loads((FIXTURES / "iris_answers.json").read_bytes())
SHARED_CASES = [f"fcm_course_data{n}" for n in ("1", "2", "2_localmin", "3", "4")]
SHARED_CASES += ["fcm_faithful", "fcm_penguins_z", "fcm_wholesale_log1p_z", *ANSWERS]
POINTS = np.array([(-1, 3), (1, 4), (0, 5), (4, -1), (3, 0), (5, 1)], float)
INDEX_NAMES = {"hard_sse": "sse", "fuzzy_silhouette_euclidean": "fuzzy_silhouette"}
INDEX_NAMES |= {
    name: name
    for name in (
        "silhouette",
        "partition_coefficient",
        "modified_partition_coefficient",
        "partition_entropy",
        "xie_beni",
    )
}


def indices(matrix, found):
    placed = found.model.assign(matrix)
    return indices_of(
        matrix, found.model, placed, silhouettes(matrix, placed.labels, found.model.settings)
    )


def check(matrix, case):
    parameters = case["parameters"]
    settings = FitSettings(
        clusters=case["c"],
        fuzziness=case["m"],
        textbook=True,
        tolerance=1e-10,
        noise_distance=parameters.get("delta"),
        **VARIANTS.get(case["algorithm"], {}),
    )
    found = fit(
        matrix, settings, centers=case["initial_centers"], weights=parameters.get("weights")
    )
    assert found.converged
    assert_allclose(found.centers, case["final_centers"], atol=1e-6)
    assert_allclose(found.objective, case["objective"], rtol=1e-8)
    assert_allclose(found.memberships[:10], case["memberships_first10"], atol=1e-7)
    assert np.bincount(found.labels).tolist() == case["hard_sizes"]
    if "typicalities_first10" in case:
        assert_allclose(
            found.model.assign(matrix).typicalities[:10], case["typicalities_first10"], atol=1e-7
        )
    ours = indices(matrix, found)
    for theirs, name in INDEX_NAMES.items():
        # Here rows of noise have no silhouette; the reference gives them to the nearest cluster.
        if theirs in case and (case["algorithm"], name) != ("noise", "silhouette"):
            assert ours[name] == pytest.approx(case[theirs], rel=1e-6), name


def shared_case(name):
    case = json.loads(shared("reference", f"{name}.json").read_bytes())
    frame = pd.read_csv(shared(case["data_file"]), header=0 if case["has_header"] else None)
    matrix, scaling = (
        frame.iloc[:, case["column_indices_0based"]].dropna().to_numpy(float),
        case["scaling"]["method"],
    )
    matrix = np.log1p(matrix) if "log1p" in scaling else matrix
    return zscores(matrix) if "zscore" in scaling else matrix, case


@pytest.mark.parametrize("name", ANSWERS)
def test_iris_matches_r(name):
    check(iris(), ANSWERS[name])


@pytest.mark.parametrize("name", SHARED_CASES)
def test_public_tables_match_r(name):
    check(*shared_case(name))


def test_the_search_beats_a_local_minimum():
    matrix, case = shared_case("fcm_course_data2_localmin")
    assert fit(matrix, FitSettings(clusters=3, fuzziness=1.4)).objective < 0.8 * case["objective"]


def test_worked_example_at_every_iteration():
    start = [(1, 0), *[(0.5, 0.5)] * 4, (0, 1)]
    found = fit(POINTS, FitSettings(clusters=2, textbook=True, tolerance=0.5), memberships=start)
    models = [found.model.at(step.prototypes) for step in found.history]
    assert (found.iterations, found.converged) == (3, True)
    assert_allclose([model.centers for model in models], WORKED_CENTERS, atol=1e-8)
    assert_allclose(
        [model.memberships(POINTS)[0, 0] for model in models], WORKED_MEMBERSHIPS, atol=1e-9
    )
    assert_allclose([step.change for step in found.history], [np.nan, 1.3190154356, 0.2573639561])


def test_worked_example_converged():
    found = fit(POINTS, FitSettings(clusters=2))
    expected = {
        "partition_coefficient": 0.925025,
        "partition_entropy": 0.162762,
        "xie_beni": 0.039939,
        "fukuyama_sugeno": -36.642168,
        "fuzzy_silhouette": 0.661911,
        "fpi": 2 * (1 - 0.925025),
        "nce": 0.162762 / np.log(2),
    }
    assert found.objective == pytest.approx(7.649236, abs=1e-6)
    assert {name: indices(POINTS, found)[name] for name in expected} == pytest.approx(
        expected, abs=3e-6
    )
