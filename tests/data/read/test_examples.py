"""One small file for each kind of fault that real files have shown."""

import json

import pytest

from tests.helpers import FIXTURES, features_of, read

EXPECTED = json.loads((FIXTURES / "reading" / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_rows_and_features(name):
    table, expected = read(FIXTURES / "reading" / name), EXPECTED[name]
    assert (len(table), features_of(table)) == (expected["rows"], expected["columns"])
    gaps = expected.get("gaps", {})
    assert {column: table.columns[column].profile.gaps for column in gaps} == gaps
    if text := expected.get("rows_csv_contains"):
        assert any(text in cell for cell in table.columns["model"].cells.to_pylist())
