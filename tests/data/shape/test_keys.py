"""Keys and codes, as people type them."""

import numpy as np

from fcm_desktop.data.shape.grouping import Summarize
from fcm_desktop.data.shape.smoothing import Smooth
from fcm_desktop.data.shape.summary import Summary
from tests.helpers import read


def summarized(content, key, *summaries):
    parsed = tuple(Summary.parse(f"s{index}", each) for index, each in enumerate(summaries))
    return Summarize((key,), parsed).apply(read(content))


def test_a_category_is_one_key_in_any_case_but_ids_are_not():
    plans = summarized("Plan,x\nBasic,1\nPro,2\nbasic,4\nPRO,8\n", "Plan", "sum([x])")
    assert plans.columns["s0"].values.tolist() == [5, 10]
    rows = "".join(f"{start}{n}x,{n % 7}\n" for n in range(100) for start in ("ab", "AB"))
    assert len(summarized(f"Key,x\n{rows}", "Key", "count()")) == 200


def test_lettered_codes_among_numbers_are_keys_too():
    invoices = [*(536000 + n // 2 for n in range(30)), "C536379", "C536379", "85123A", "NA"]
    content = "Invoice,Shop,x\n" + "".join(f"{each},a,1.5\n" for each in invoices)
    assert summarized(content, "Shop", "distinct([Invoice])").columns["s0"].values.tolist() == [17]
    assert summarized(content, "Invoice", "count()").columns["s0"].values.sum() == 33


def test_the_first_of_some_codes_is_still_a_code():
    rows = "".join(f"c{n % 4},0210{n % 5},{n * n % 11}.5\n" for n in range(20))
    table = summarized(f"Who,zip,x\n{rows}", "Who", "first([zip])", "first([x])")
    assert (table.columns["s0"].text(1), table.with_role({}, "feature")) == ("02101", ["s1"])


def test_smoothing_stays_within_a_short_stretch():
    rows = [*((depth, 0) for depth in range(40)), *((depth, 100) for depth in range(4))]
    table = read("Depth,x\n" + "".join(f"{depth},{x}\n" for depth, x in rows))
    smoothed = Smooth(("x",), ("Depth",)).apply(table).columns["x"].values
    np.testing.assert_array_equal(smoothed, [x for _, x in rows])
