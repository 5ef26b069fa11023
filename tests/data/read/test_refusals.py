import gzip
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcm_desktop.base.errors import UserError
from fcm_desktop.data.read import limits
from tests.data.read.tables import CLEAN, FORMS
from tests.helpers import read


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"a,b\n", "no rows"),
        (b"%PDF-1.4\n1 0 obj", "a PDF document"),
        (b'[{"a": 1}, {"a": 2}]', "a JSON document"),
        (b'<meta charset="utf-8"><table><tr><td>1</td></tr></table>', "a web page"),
        (b"MIME-Version: 1.0\nContent-Type: multipart/related", "a web archive"),
        (gzip.compress(b"RDX3\nX\n\x00\x00"), "an R data file"),
        (gzip.compress(CLEAN.encode())[:90], "incomplete"),
        (b"$FL2 broken", "damaged SPSS"),
        (b"@relation a\n@attribute x real\n@data\n1,2\n", "line 4"),
        (bytes(range(256)) * 9, "not text"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"PAR1 broken", "damaged"),
        (CLEAN.replace("Café 7,", "Café, 7,").encode(), "Line 9 has 5 cells"),
        (CLEAN.replace("Café 7,", '"Café 7,').encode(), "quotation mark"),
        (b'a,b\n1,x\n2,"y\n3,z\n4,w\n5,v\n', "quotation mark"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read(tmp_path / "bad.csv")


def test_oversized_files_are_refused(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", b" " * 2_000_000)
    (tmp_path / "packed.gz").write_bytes(gzip.compress(CLEAN.encode() * 2000))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 1_000_000)
    for name in ("packed.xlsx", "packed.gz"):
        with pytest.raises(UserError, match="limit"):
            read(tmp_path / name)
    monkeypatch.setattr(limits, "BYTES_PER_CELL", 1e12)
    with pytest.raises(UserError, match="memory"):
        read(CLEAN)


@given(seed=st.integers(0, 10**6), form=st.sampled_from(sorted(FORMS)))
@settings(max_examples=400)
def test_mutated_files_give_a_table_or_a_message(seed, form):
    rng, content = np.random.default_rng(seed), FORMS[form]
    content = bytearray(content.encode() if isinstance(content, str) else content)[
        : rng.choice([15, 60, 5000])
    ]
    for place in rng.integers(len(content), size=rng.integers(1, 12)):
        content[place : place + rng.integers(3)] = bytes(
            rng.choice(list(b'",;\t\n\r -.e9\x00\xff'), rng.integers(3)).tolist()
        )
    try:
        table = read(bytes(content))
    except UserError as error:
        outcome = error.cause and error.remedy
    else:
        outcome = len({len(each.cells) for each in table.columns.values()}) == 1
    assert outcome


def test_an_impossible_date_gives_a_table_or_a_message(tmp_path):
    book = openpyxl.Workbook()
    for row in (["when", "x"], [-1e12, 1], [45000, 2]):
        book.active.append(row)
    book.active["A2"].number_format = "yyyy-mm-dd"
    book.save(tmp_path / "date.xlsx")
    with pytest.raises(UserError, match="impossible date"):
        read(tmp_path / "date.xlsx")
