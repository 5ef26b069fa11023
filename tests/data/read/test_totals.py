import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import read, table_of


def towns(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(1000, 90_000, (24, 3)), columns=["people", "jobs", "homes"])
    return frame.assign(
        rent=rng.normal(900, 90, 24).round(1), name=[f"Town {n}" for n in range(24)]
    )


def summed(frame, name):
    return pd.DataFrame(
        [[*frame.iloc[:, :3].sum(), frame.rent.mean().round(1), name]], columns=frame.columns
    )


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("label", ["Land insgesamt", "County {}"])
def test_sums_are_set_aside_wherever_they_stand(above, label):
    frame, parts = towns(0), []
    for start in (0, 7, 15):
        block = frame[start : {0: 7, 7: 15, 15: 24}[start]]
        parts += [block, summed(block, label.format(start))][:: -1 if above else 1]
    whole = pd.concat([summed(frame, "Ruritania"), *parts])
    assert table_of(whole).columns["name"].cells.to_pylist() == frame.name.tolist()
    assert len(read(whole.to_csv(index=False), detect_totals=False)) == 28


@given(
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([6, 12, 60, 1500]),
    top=st.sampled_from([3, 12, 100]),
    unit=st.sampled_from([1, 0.5, 1000]),
    width=st.sampled_from([2, 5, 30]),
)
@settings(max_examples=150)
def test_no_real_row_is_taken_for_a_sum(seed, rows, top, unit, width):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(np.ceil(rng.exponential(top, (rows, width))) * unit).add_prefix("v")
    frame = frame.assign(tax=frame.v0 * 0.19, name=[f"Shop {n}" for n in range(rows)])
    assert len(table_of(frame)) == rows


def test_a_name_alone_makes_no_total():
    frame = towns(1)
    frame.loc[[3, 9], "name"] = ["Total Energies", "World Fuel"]
    assert len(table_of(frame)) == 24


def test_no_gene_is_taken_for_a_sum_of_its_neighbors():
    rng = np.random.default_rng(0)
    levels = rng.poisson(rng.lognormal(2, 3, (20_000, 1)), (20_000, 8)) * rng.normal(1, 0.1, 8)
    frame = pd.DataFrame(levels).add_prefix("sample ").assign(gene=[f"G{n}" for n in range(20_000)])
    assert len(table_of(frame)) == 20_000


def test_a_word_that_is_common_in_names_makes_no_total():
    rng = np.random.default_rng(0)
    names = [f"{'World' if rng.random() < 0.2 else 'Street'} Racing {n}" for n in range(5000)]
    frame = pd.DataFrame(rng.integers(1, 90, (5000, 4))).add_prefix("sales ").assign(game=names)
    assert len(table_of(frame)) == 5000
