import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from fcm_desktop.data.source import Source
from fcm_desktop.project.archive import open_project, save_project
from tests.promises.cases import CASES, FORMS, save


@given(
    case=CASES,
    form=st.sampled_from(FORMS),
    rows=st.sampled_from([1, 2, 7, 45]),
    shout=st.booleans(),
)
@settings(max_examples=120)
def test_any_rows_in_any_form_get_their_training_memberships(
    tmp_path_factory, case, form, rows, shout
):
    folder = tmp_path_factory.mktemp("scoring")
    save_project(folder / "a.fcm", case.fitted(folder))
    fitted = open_project(folder / "a.fcm")
    used = fitted.result.features.rows
    places = np.random.default_rng(case.seed).permutation(len(used))[:rows]
    subset = case.frame.iloc[used[places], ::-1]
    subset = subset.assign(plan=subset.plan.str.upper()) if shout else subset
    scored = fitted.score(Source.file(save(subset, form, folder / "new")))
    assert_array_equal(scored.features.rows, range(len(places)))
    assert_allclose(scored.placed.memberships, fitted.result.placed.memberships[places], atol=1e-6)
