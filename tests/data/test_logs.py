import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from fcm_desktop.data.settings import ColumnUse
from tests.helpers import analyzed, zscores

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "spend": np.exp(RNG.normal(5, 1.3, 400)).round(2),
        "refunds": np.exp(RNG.normal(0, 1.3, 400)).round(2) * (RNG.random(400) < 0.8),
        "profit": np.exp(RNG.normal(3, 1.3, 400)).round(2) - 30,
        "age": RNG.normal(45, 9, 400).round(1),
    }
)


def test_auto_logs_only_skewed_amounts():
    result = analyzed(FRAME, clusters=2)
    shift = FRAME.refunds[FRAME.refunds > 0].quantile(0.1)
    expected = FRAME.assign(spend=np.log(FRAME.spend), refunds=np.log(FRAME.refunds + shift))
    assert result.features.preparation.logged == ["spend", "refunds"]
    assert_allclose(result.features.matrix, zscores(expected.to_numpy()), atol=1e-9)


def test_the_unit_does_not_matter():
    first, second = (analyzed(FRAME * unit, clusters=3) for unit in (1, 0.001))
    assert_allclose(first.placed.memberships, second.placed.memberships, atol=1e-6)
    assert_allclose(first.centers * 0.001, second.centers, rtol=1e-5)


def test_each_column_can_be_switched():
    uses = {
        "spend": ColumnUse(role="feature", log=False),
        "profit": ColumnUse(role="feature", log=True),
    }
    assert analyzed(FRAME, clusters=2, uses=uses).features.preparation.logged == [
        "refunds",
        "profit",
    ]


@pytest.mark.parametrize(
    "settings", [{"textbook": True}, {"scale": "none"}, {"scale": "rows"}, {"transform": "none"}]
)
def test_auto_holds_back(settings):
    assert analyzed(FRAME, clusters=2, **settings).features.preparation.logged == []


def test_the_command_line_logs_just_the_named_columns_and_scores_a_new_zero(batch, tmp_path):
    FRAME.to_csv(tmp_path / "a.csv", index=False)
    FRAME[:3].assign(spend=0).to_csv(tmp_path / "b.csv", index=False)
    ran = batch(tmp_path / "a.csv", "--log", "spend", "--clusters", 2)
    scored = batch(ran.folder / "project.fcm", tmp_path / "b.csv", command="assign", out="b")
    assert (ran.summary["logged"], scored.summary["rows_used"]) == (["spend"], 3)
