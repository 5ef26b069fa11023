import numpy as np
import pandas as pd
import pytest

from fcm_desktop.export.tables.folder import TABLES_EXPORT
from tests.helpers import PENGUINS, TWO_COLUMNS, analyzed, export, features_of, read, table_of

RNG = np.random.default_rng(1)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("customer_id", RNG.permutation(9000)[:60], "key"),
        ("studentid", RNG.permutation(9000)[:60], "key"),
        ("Invoice", RNG.permutation(9000)[:60], "key"),
        ("CustomerID", RNG.permutation(9000)[:60], "key"),
        ("n", np.arange(60) + 101, "running"),
        ("ref", RNG.integers(10**8, 10**9, 60), "key"),
        ("area", [f"{n:05d}" for n in RNG.integers(900, size=60)], "leading zeros"),
        ("when", pd.date_range("2024-01-01", periods=60), "dates"),
        ("year", RNG.integers(2000, 2020, 60), "dates"),
        ("fixed", [7] * 60, "same"),
        ("rare", [1.5, 2.5] + [None] * 58, "mostly empty"),
        ("class", RNG.integers(30, size=60), "codes"),
        ("k", RNG.integers(1, 4, 60), "codes"),
        ("Postal Code", [None, *RNG.integers(10_000, 99_999, 59)], "codes"),
        ("iso_num", RNG.integers(4, 900, 60), "codes"),
        ("ORDERNUMBER", RNG.integers(10_100, 10_130, 60), "key"),
        ("YR BUILT", [0, *RNG.integers(1880, 2010, 59)], "dates"),
        ("Stunde", RNG.integers(24, size=60), "dates"),
        ("zz", np.arange(60) % 15, "counts up"),
        ("zz", np.arange(60) * 0.152 + 494, "runs along"),
        ("zz", 20240101 + RNG.integers(28, size=60), "dates"),
        ("zz", np.repeat(np.arange(2001, 2011), 6), "dates"),
        ("zz", np.repeat([1, 2, 3, 4, 5], 12), "codes"),
        ("member", RNG.integers(2, size=60), "yes and no"),
    ],
)
def test_columns_that_are_not_measurements(name, cells, reason):
    table = table_of(TWO_COLUMNS.assign(**{name: cells}))
    assert features_of(table) == ["a", "b"]
    assert reason in table.suggestions[name].reason


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("income", RNG.integers(20_000, 90_000, 60)),
        ("children", RNG.integers(4, size=60)),
        ("NO2", RNG.integers(300, size=60)),
        ("zz", RNG.integers(1, 11, 60)),
        ("Kidhome", RNG.integers(3, size=60)),
        ("rating", RNG.integers(1, 4, 60)),
        ("hours per day", RNG.integers(24, size=60)),
        ("depth", RNG.integers(700, size=60)),
        ("price", np.sort(RNG.integers(1900, 2100, 60))),
        ("Number of stores", RNG.integers(90, size=60)),
    ],
)
def test_whole_numbers_that_are_measurements(name, cells):
    assert name in features_of(table_of(TWO_COLUMNS.assign(**{name: cells})))


def test_a_survey_clusters_its_answers():
    answers = pd.DataFrame(RNG.integers(1, 6, (60, 6))).add_prefix("q")
    assert features_of(
        table_of(answers.assign(id=range(60), age=RNG.integers(18, 80, 60)))
    ) == list(answers)


def test_counts_beside_measurements_are_no_survey():
    counts = {
        name: RNG.integers(1, top, 60)
        for name, top in (("bedrooms", 6), ("bathrooms", 4), ("floors", 4))
    }
    assert len(features_of(table_of(TWO_COLUMNS.assign(**counts)))) == 5


def test_an_export_reopens_with_the_same_features(tmp_path):
    result = analyzed(PENGUINS)
    for _ in range(2):
        export(TABLES_EXPORT, tmp_path, result)
        result = analyzed(tmp_path / "rows.csv")
        assert result.features.preparation.names == features_of(read(PENGUINS))
