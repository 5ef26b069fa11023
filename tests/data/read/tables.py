import numpy as np
import pandas as pd

from tests.helpers import features_of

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
