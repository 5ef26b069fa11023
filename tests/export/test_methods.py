import pytest

from fcm_desktop.export.report.methods import methods_paragraph
from tests.helpers import IRIS, PENGUINS, analyzed

WITH_GAPS = "a,b,c\n" + "".join(
    f"{n % 7}.5,{n % 5}.1,{'45+' if n == 3 else n * n % 11}\n" for n in range(40)
)


@pytest.mark.parametrize(
    ("data", "settings", "said", "unsaid"),
    [
        (
            IRIS,
            {},
            ["were scaled to z-scores", "searched several starts"],
            ["gaps", "not ", "Left out"],
        ),
        (IRIS, {"scale": "none", "textbook": True}, ["were not scaled", "one start"], ["searched"]),
        (
            PENGUINS,
            {"transform": "log1p"},
            ["log(1 + x), then scaled", "present: 2 rows"],
            ["with gaps"],
        ),
        (WITH_GAPS, {}, ["“45+”", "Rows with gaps (1) were clustered on the cells present"], []),
        (
            WITH_GAPS,
            {"method": "gath-geva"},
            ["by regression", "from the likeliest of several Gaussian mixtures"],
            ["partial", "searched"],
        ),
    ],
)
def test_it_says_what_was_done_and_only_that(data, settings, said, unsaid):
    text = methods_paragraph(analyzed(data, clusters=2, **settings))
    assert [each for each in said if each not in text] == []
    assert [each for each in unsaid if each in text] == []
