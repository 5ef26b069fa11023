import random

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from fcm_desktop.data.answers import bracket_order, scale_order
from fcm_desktop.data.titles import short_titles
from tests.helpers import analyzed, features_of, table_of


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly Disagree|Disagree|Neither agree nor disagree|Agree|Strongly Agree",
        "Very unfavorably|Somewhat unfavorably|Neither (neutral)|Somewhat favorably|Very favorably",
        "Not at all important|Slightly important|Moderately important|Very important",
        "Strongly oppose|Somewhat oppose|Somewhat support|Strongly support",
        "Never|Rarely|Sometimes|Often|Always",
        "1 - Worst|2|3|4|5 - Best",
        "Schlecht (1)|Mittel (2)|Gut (3)",
        "Very unlikely|2|3|4|Very likely",
    ],
)
def test_answers_are_put_in_order(scale):
    answers = [*scale.split("|"), "Don't know"]
    assert scale_order(random.Random(0).sample(answers, len(answers))) == tuple(answers[:-1])


def test_other_texts_are_no_scale():
    assert scale_order(["Red", "Green", "Blue"]) == scale_order(["Yes", "No", "No service"]) == ()
    assert bracket_order(["30-44", "> 60", "Under 18", "18-29"]) == (
        "Under 18",
        "18-29",
        "30-44",
        "> 60",
    )


def test_a_battery_shares_one_scale_and_leaves_the_undecided_off_it():
    words = np.array(
        ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree", "Don't know"]
    )
    codes = np.random.default_rng(0).integers(6, size=(80, 4))
    codes[:, 0] = codes[:, 0].clip(2, 4)
    result = analyzed(pd.DataFrame(words[codes], columns=list("abcd")), clusters=2, scale="none")
    assert_array_equal(
        result.features.matrix, np.where(codes == 5, np.nan, codes + 1)[result.features.rows]
    )


@pytest.mark.parametrize("in_one_cell", [False, True])
def test_tick_all_that_apply_is_yes_or_no(in_one_cell):
    drinks, ticked = (
        ["Beer", "Juice", "Milk", "Tea"],
        np.random.default_rng(0).random((90, 4)) < 0.5,
    )
    frame = pd.DataFrame(np.where(ticked, drinks, ""), columns=drinks)
    if in_one_cell:
        frame = frame.apply(lambda row: ";".join(filter(None, row)), axis=1).to_frame("Drinks")
    assert_array_equal(analyzed(frame.assign(id=range(90)), clusters=2).features.matrix, ticked)


def test_categories_alone_are_clustered():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({name: rng.choice(["red", "big", "old"], 50) for name in "abc"})
    assert features_of(table_of(frame.assign(name=[f"n{n}" for n in range(50)]))) == list("abc")


def test_a_long_shared_prefix_leaves_the_shown_names():
    names = [
        "id",
        *(f"Please rate the cuisine of {each}." for each in ("France", "Fiji", "Peru")),
        "t1",
        "t2",
    ]
    assert short_titles(names, names) == ["id", "France", "Fiji", "Peru", "t1", "t2"]
