import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from fcm_desktop.data import limits
from fcm_desktop.errors import UserError
from tests.helpers import analyzed, features_of, read, shared

FRAME = pd.DataFrame(
    np.random.default_rng(0).normal(2000, 3000, (30, 3)).round(2), columns=["Größe", "b", "c"]
)
FRAME.insert(0, "name", [f"Café {n}" for n in range(30)])
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")
HEADER, BODY = CLEAN.split("\n", 1)


def styled(style, separator=","):
    return FRAME.to_csv(index=False, float_format=style, sep=separator, lineterminator="\n")


def european(value):
    return f"{value:,.2f}".translate(str.maketrans(",.", ".,"))


def values(table):
    return np.column_stack([table.columns[name].values for name in features_of(table)])


def notices(table):
    return {notice.code: notice.message for notice in table.reading.notices}


FORMS = {
    "tabs": styled(None, "\t"),
    "bars": styled(None, "|"),
    "spaces": styled(None, " "),
    "aligned": FRAME.to_string(index=False),
    "space after comma": CLEAN.replace(",", ", "),
    "decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "thousands": styled("{:,.2f}".format),
    "european thousands": styled(european, ";"),
    "spaced thousands": styled(lambda value: european(value).replace(".", "\u202f"), ";"),
    "dollars": styled("${:,.2f}".format),
    "euros": styled(lambda value: european(value) + " €", ";"),
    "accounting": styled(lambda value: f"({-value:.2f})" if value < 0 else f"{value:.2f}"),
    "percent": styled("{:.2f}%".format),
    "units in cells": styled("{:.2f} mm".format),
    "exponents": styled("%.8E"),
    "utf-16": styled(None, "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + styled(None, ";"),
    "titles": "Sales report\nYear,2024\n\n" + CLEAN,
    "padded title": "Sales report,,,\n,,,\n" + CLEAN,
    "comments": "# made by hand, in 2024, for a test, twice\n" + CLEAN,
    "units row": f"{HEADER}\n,(cm),kg,%\n{BODY}",
    "group row": f",Measures,,\n{CLEAN}",
    "empty rows and columns": "\n\n".join(f",{line},," for line in CLEAN.split("\n")),
    "totals": CLEAN + "Total,1,2,3\n",
    "unlabeled totals": CLEAN
    + ","
    + ",".join(f"{each:.2f}" for each in FRAME.iloc[:, 1:].sum())
    + "\n",
    "footnote": CLEAN + "\nSource: a survey, 2024\n",
    "repeated header": CLEAN.replace("Café 9,", f"{HEADER}\nCafé 9,"),
    "r row names": FRAME.set_index("name").to_csv(index_label=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_one_table_in_every_form(form):
    table = read(FORMS[form])
    assert features_of(table) == ["Größe", "b", "c"]
    assert_allclose(values(table), FRAME.iloc[:, 1:])


@pytest.mark.parametrize("form", ["totals", "unlabeled totals", "footnote", "repeated header"])
def test_rows_set_aside_are_reported(form):
    assert "1 row" in notices(read(FORMS[form]))["rows_set_aside"]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "parquet"])
def test_binary_files(tmp_path, suffix):
    path = tmp_path / f"table.{suffix}"
    if suffix == "parquet":
        FRAME.to_parquet(path)
    else:
        with pd.ExcelWriter(path, engine="odf" if suffix == "ods" else "openpyxl") as book:
            pd.DataFrame({"About": ["Read me"]}).to_excel(book, sheet_name="Cover", index=False)
            FRAME.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
        assert list(read(path, sheet="Cover").columns) == ["About"]
    assert_allclose(values(read(path)), FRAME.iloc[:, 1:])
    assert list(read(path).columns) == list(FRAME)


def test_european_numbers_typed_into_a_workbook(tmp_path):
    pd.DataFrame({"a": ["12.669", "7.057"], "b": ["1.513,94", "2,5"]}).to_excel(
        tmp_path / "t.xlsx", index=False, engine="openpyxl"
    )
    assert values(read(tmp_path / "t.xlsx")).tolist() == [[12669, 1513.94], [7057, 2.5]]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1.5,2\n3,4.5\n", ["Column 1", "Column 2"], 2),
        ("1,2,3\n4,5,6\n7,8,9\n", ["Column 1", "Column 2", "Column 3"], 3),
        ("45+,2\n3,4.5\n7,1\n8,2\n", ["Column 1", "Column 2"], 4),
        ("a,a,,7\n1,2,3,4\n5,6,7,8\n", ["a", "a (2)", "Column 3", "7"], 2),
        ("land,2001,2002\nA,1.5,2.5\nB,3.5,1\n", ["land", "2001", "2002"], 2),
        ("0,1,2\n.5,1.2,2.7\n.1,1.9,2.2\n.7,.3,.4\n", ["0", "1", "2"], 3),
        (
            "gene,a,b,c\nTIME,0,10,20\nx,.1,.2,.1\ny,.3,.2,.4\nz,.2,.3,.1\n",
            ["gene", "a", "b", "c"],
            3,
        ),
        ("a,b,c\n100,200,300\n1,5,2\n4,5,6\n7,8,9\n", ["a", "b", "c"], 4),
        ("id,a,b,c\np,1,2,3\nq,2,1,3\nr,3,3,1\n", ["id", "a", "b", "c"], 3),
        (
            ",Before,,After,\nid,lo,hi,lo,hi\nx,1,2,3,4\ny,5,6,7,9\n",
            ["id", "Before lo", "Before hi", "After lo", "After hi"],
            2,
        ),
        ("a,b,c\n1,,\nNA,NA,NA\n4,5,6\n7,8,9\n3,1,2\n", ["a", "b", "c"], 5),
        (",,3\n1,5,2\n4,5,6\n7,8,9\n", ["Column 1", "Column 2", "Column 3"], 4),
        ("x\n0,5\n1,25\n3\n", ["x"], 3),
    ],
)
def test_headers(text, names, rows):
    table = read(text)
    assert (list(table.columns), len(table)) == (names, rows)


def test_decimal_commas():
    assert values(read("a;b\n0,435;2,87\n1,5;3\n"))[0].tolist() == [0.435, 2.87]


def test_an_ambiguous_number_is_named_and_can_be_overruled():
    text = 'a,b\n"1,234",5\n"2,500",7\n'
    assert "1,234" in notices(read(text))["ambiguous_number"]
    assert [values(read(text, decimal=mark))[0, 0] for mark in (None, "comma")] == [1234, 1.234]
    assert not notices(read(text + "3.5,1\n"))


def test_odd_cells_are_listed_gaps_unless_salvaged():
    text = "age,b\n" + "".join(
        f"{cell},{n}.5\n"
        for n, cell in enumerate([*range(20, 40), "45+", "<0.5", "#N/A", "inf", "n/a", ""])
    )
    table = read(text)
    assert np.isnan(table.columns["age"].values[20:]).all()
    assert all(cell in notices(table)["odd_cells"] for cell in ("45+", "<0.5", "#N/A"))
    assert read(text, odd_cells="numbers").columns["age"].values[20:22].tolist() == [45, 0.5]


def test_gap_codes():
    text = "a,b,c\n" + "".join(
        f"{-999 if n % 9 == 0 else n + 0.5},{n * 77 - 1000},{n % 7 or 77}.0\n" for n in range(30)
    )
    gaps = [
        [each.profile.gaps for each in read(text, **options).columns.values()]
        for options in ({}, {"detect_codes": False}, {"missing_values": ("77",)})
    ]
    assert gaps == [[4, 0, 0], [0, 0, 0], [4, 0, 5]]
    assert "-999" in notices(read(text))["gap_code"]


def test_blanks_in_aligned_text_stay_in_their_column():
    table = read(
        "  a     b     c\n1.0   2.0   3.0\n4.0         6.0\n7.0   8.0   9.0\n1.5   2.5   3.5\n"
    )
    assert_array_equal(values(table)[1], [4, np.nan, 6])


def test_short_rows_keep_their_place():
    table = read('a,b,c\n1,2,"x\ny"\n\n3\n5,6,z\n7,8,z\n')
    assert_array_equal(table.columns["b"].values, [2, np.nan, 6, 8])
    assert "short_rows" in notices(table)


def test_transposing():
    table = read("measure,x,y,z\nlength,1.5,2,3\nwidth,7,5.5,9\n", transpose=True)
    assert (list(table.columns), values(table).tolist()) == (
        ["measure", "length", "width"],
        [[1.5, 7], [2, 5.5], [3, 9]],
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"a,b\n", "no rows"),
        (b"%PDF-1.4\n1 0 obj", "not a table"),
        (b'[{"a": 1}, {"a": 2}]', "not a table"),
        (bytes(range(256)) * 9, "not text"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"PAR1 broken", "damaged"),
        (CLEAN.replace("Café 7,", "Café, 7,").encode(), "Line 9 has 5 cells"),
        (CLEAN.replace("Café 7,", '"Café 7,').encode(), "quotation mark"),
        (b'a,b\n1,x\n2,"y\n3,z\n4,w\n5,v\n', "quotation mark"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read(tmp_path / "bad.csv")


def test_oversized_files_are_refused(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "vast.xlsx")
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2_000_000)
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 1_000_000)
    for name in ("vast.xlsx", "packed.xlsx"):
        with pytest.raises(UserError, match="limits"):
            read(tmp_path / name)
    monkeypatch.setattr(limits, "BYTES_PER_CELL", 1e12)
    with pytest.raises(UserError, match="memory"):
        read(CLEAN)


@given(
    seed=st.integers(0, 10**6),
    dialect=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|.", ",,"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    gap=st.sampled_from(["", "NA", "null", "-"]),
    title=st.booleans(),
    header=st.booleans(),
)
@settings(max_examples=250)
def test_random_tables_read_back(seed, dialect, line_end, encoding, quoting, gap, title, header):
    rng = np.random.default_rng(seed)
    matrix = rng.normal(
        0, 10.0 ** rng.integers(0, 5), (rng.integers(5, 40), rng.integers(2, 7))
    ).round(2)
    matrix[:, 1:][rng.random(matrix[:, 1:].shape) < 0.08] = np.nan
    labels = [f'é "{n}"; a,b' for n in range(len(matrix))]
    out = io.StringIO()
    writer = csv.writer(out, delimiter=dialect[0], lineterminator=line_end, quoting=quoting)
    writer.writerows(
        [["A title"], []] * title + [["label", *(f"v{n}" for n in range(matrix.shape[1]))]] * header
    )
    writer.writerows(
        [
            label,
            *(gap if np.isnan(each) else f"{each:.2f}".replace(".", dialect[1]) for each in row),
        ]
        for label, row in zip(labels, matrix, strict=True)
    )
    first, *numbers = read(out.getvalue().encode(encoding)).columns.values()
    assert first.cells.to_pylist() == labels
    assert_array_equal(np.column_stack([each.values for each in numbers]), matrix)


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


@pytest.mark.parametrize(
    ("name", "rows", "used", "features"),
    [
        ("API_SP.DYN.TFRT.IN_DS2_en_csv_v2.csv", 264, 240, 56),
        ("AirQualityUCI.csv", 9357, 8991, 12),
        ("AirQualityUCI.xlsx", 9357, 8991, 12),
        ("USArrests.csv", 50, 50, 4),
        ("faithful.csv", 272, 272, 2),
        ("iris.csv", 150, 150, 4),
        ("meuse.csv", 155, 155, 8),
        ("penguins.csv", 344, 342, 4),
        ("penguins_raw.csv", 344, 342, 6),
        ("seeds_dataset.txt", 210, 210, 7),
        ("wholesale_customers.csv", 440, 440, 6),
        ("wine.data", 178, 178, 13),
        ("winequality-red.csv", 1599, 1599, 11),
        ("winequality-white.csv", 4898, 4898, 11),
        ("yeast.table.txt", 2951, 2951, 17),
        ("yeast_mfuzz.csv", 3000, 2970, 17),
    ],
)
def test_public_tables_open_by_default(name, rows, used, features):
    result = analyzed(shared("data", "real", name), clusters=2)
    assert (len(result.table), *result.features.matrix.shape) == (rows, used, features)
    assert result.centers.min() > -30


@pytest.mark.parametrize(
    ("content", "first_row"),
    [
        ("a;b\n1,50 €;2,50 €\n9,10 €;8,70 €\n".encode("cp1252"), {"a": 1.5, "b": 2.5}),
        ("price,qty\n£1.50,3\n£9.10,22\n".encode("cp1252"), {"price": 1.5, "qty": 3}),
        (("Größe,€\n" + "1.5,7\n2.5,9.1\n" * 20).encode(), {"Größe": 1.5, "€": 7}),
        ("a;b\n1,5 kg;2,5 cm\n9,1 kg;8,7 cm\n", {"a": 1.5, "b": 2.5}),
        ("when\tv\n" + "1 Jan 2024\t1.5\n2 Jan 2024\t9.5\n" * 20, {"v": 1.5}),
        ("Umsatz\n1 200\n1 350\n12 400\n", {"Umsatz": 1200}),
        ("# x y\n1 2\n2 1\n9 8\n", {"x": 1, "y": 2}),
        ("# of visits,spend\n1,2\n2,1\n9,8\n", {"# of visits": 1, "spend": 2}),
        ("Instrument,XR7\nOperator,Bob\na,b\n1,2\n2,1\n9,8\n", {"a": 1, "b": 2}),
        ("land,2019,2020\nA,900,1500\nB,1000,1400\nC,3000,2400\n", {"2019": 900, "2020": 1500}),
        ("gene,0,10,30\nx,.1,.2,.1\ny,.3,.2,.4\nz,.2,.3,.1\n", {"0": 0.1, "10": 0.2, "30": 0.1}),
        ("n,a,b\nTotal,12,11\nA,1,2\nB,2,1\nC,9,8\n", {"a": 1, "b": 2}),
        (
            "Salary per year,Sales target,Lines of code\n30000,500,70\n90000,900,1200\n",
            {"Salary per year": 30000, "Sales target": 500, "Lines of code": 70},
        ),
    ],
)
def test_first_row_of_awkward_files(content, first_row):
    table = read(content)
    assert dict(zip(features_of(table), values(table)[0], strict=True)) == first_row


@pytest.mark.parametrize("word", ["n.d.", "absent"])
def test_leading_rows_without_numbers_are_still_data(word):
    assert (
        len(read(f"site,Pb,Cd\nS1,{word},{word}\nS2,{word},{word}\n" + "S3,1,2\nS4,3,5\n" * 4))
        == 10
    )


def test_a_block_of_statistics_is_a_footer_but_max_alone_is_a_name():
    assert (
        len(read(CLEAN + "Mean,1,2,3\nSD,1,1,1\nCount,30,30,30\n")),
        len(read(CLEAN + "Max,1,2,3\n")),
    ) == (30, 31)


def test_several_gap_codes():
    rows = [
        f"{(-999, -99)[n % 10] if n % 10 < 2 else n + 0.5},{99 if n % 20 == 0 else n % 5 + 1}"
        for n in range(40)
    ]
    assert [each.profile.gaps for each in read("a,b\n" + "\n".join(rows)).columns.values()] == [
        8,
        2,
    ]


@pytest.mark.parametrize("place", range(1, 5))
@pytest.mark.parametrize("width", [1, 2, 4])
def test_an_early_row_of_words_is_not_the_header(place, width):
    rows = [f"P{n}" + f",{n}.5" * width for n in range(12)]
    rows[place] = "Bob" + ",pending" * width
    table = read("\n".join(["name" + "".join(f",v{n}" for n in range(width)), *rows]))
    assert (next(iter(table.columns)), len(table)) == ("name", 12)


@pytest.mark.parametrize("titles", ["Year,2024\n", "Report,Sales\nYear,2024\n\n"])
def test_a_title_that_could_be_data_is_quoted(titles):
    table = read(titles + "name,score\nAnn,1\nBob,2\nCy,9\n")
    assert (list(table.columns), len(table)) == (["name", "score"], 3)
    assert "Year 2024" in notices(table)["header_rows"]
