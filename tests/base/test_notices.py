from fcm_desktop.base.notices import NOTICE_KINDS, ODD_CELLS_FOUND, SKEWED, merged
from tests.helpers import FIXTURES


def test_repeats_over_columns_merge_into_one():
    notices = [ODD_CELLS_FOUND(f"{name} is odd.", name) for name in "abcde"]
    odd, skewed = merged([*notices[:2], SKEWED("Skewed."), *notices[2:]])
    assert odd.message == "a is odd. b is odd. c is odd. Likewise in d and e."
    assert (skewed.code, skewed.message) == ("skewed", "Skewed.")


def test_every_code_is_documented():
    page = (FIXTURES.parent.parent / "docs" / "batch.md").read_text(encoding="utf-8")
    assert [code for code in NOTICE_KINDS if f"`{code}`" not in page] == []
