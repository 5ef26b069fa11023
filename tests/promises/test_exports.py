import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose, assert_array_equal

from fcm_desktop.export.report.content import build_report
from fcm_desktop.export.report.web_page import web_page
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from fcm_desktop.export.tables.workbook import WORKBOOK_EXPORT
from fcm_desktop.gui.panels.cluster_card import ClusterCard
from tests.helpers import export, read
from tests.promises.cases import CASES, NUMBERS, numbers_of


@given(case=CASES)
@settings(max_examples=40)
def test_every_table_reopens_to_the_same_numbers(tmp_path_factory, case):
    folder = tmp_path_factory.mktemp("exports")
    result = case.fitted(folder).result
    export(WORKBOOK_EXPORT, folder / "a.xlsx", result)
    tables = [(read(folder / "a.xlsx", sheet="Rows"), read(folder / "a.xlsx", sheet="Centers"))]
    for style in ("comma", "semicolon"):
        export(TABLES_EXPORT, folder / style, result, csv_style=style)
        tables.append((read(folder / style / "rows.csv"), read(folder / style / "centers.csv")))
    for rows, centers in tables:
        assert_array_equal(numbers_of(rows), numbers_of(result.table))
        first = result.features.used(rows.columns["membership_1"].values)
        assert_allclose(first, result.placed.memberships[:, 0], atol=1e-8)
        assert_allclose(numbers_of(centers), result.centers[:, :4], rtol=1e-12)
        assert "ambiguous_number" not in [each.code for each in rows.reading.notices]


def means_of(rows, preparation):
    """From the exported rows alone."""
    rows = rows.dropna(subset="cluster")
    values = rows[NUMBERS]
    if preparation.compares_shapes:
        values = values.sub(values.mean(axis=1), axis=0).div(values.std(axis=1), axis=0)
    if preparation.column_shares:
        plans = pd.get_dummies(rows.plan, prefix="plan", prefix_sep=" = ", dtype=float)
        values = values.join(plans[rows.plan.notna()])
    return values.groupby(rows.cluster).mean().reindex([1, 2, 3])


def figures(texts):
    return [float(each.replace(",", "").replace("–", "nan")) for each in texts]


def test_every_figure_follows_from_the_exported_rows(user, tmp_path_factory):
    compared = []

    @given(case=CASES)
    @settings(max_examples=25)
    def check(case):
        folder = tmp_path_factory.mktemp("figures")
        fitted = case.fitted(folder)
        result, preparation = fitted.result, fitted.result.features.preparation
        export(WORKBOOK_EXPORT, folder / "a.xlsx", result)
        content = io.BytesIO((folder / "a.xlsx").read_bytes())
        sheets = pd.read_excel(
            content, None, engine="openpyxl", keep_default_na=False, na_values=""
        )
        means, sizes = means_of(sheets["Rows"], preparation), sheets["Rows"].cluster.value_counts()
        assert_allclose(sheets["Means"][means.columns], means, atol=1e-9)
        assert sheets["Means"]["size"].tolist() == [sizes.get(n, 0) for n in (1, 2, 3)]

        page = web_page(build_report(fitted.scene)).decode().partition("<h2>Profile")[2]
        plain = sheets["Rows"].groupby("cluster")[NUMBERS].mean().reindex([1, 2, 3])
        for name in NUMBERS:
            line = re.search(rf"<tr><td>{re.escape(name)}</td>(.*?)</tr>", page, re.DOTALL)[1]
            texts = re.findall(r">([^<\s]+)<", line)[1:4]
            last_digit = 10.0 ** -max(len(each.partition(".")[2]) for each in texts)
            assert_allclose(figures(texts), plain[name], atol=last_digit / 1.99)

        user.desk.open_project(fitted, None)
        user.settle()
        cards = [each for each in user.window.findChildren(ClusterCard) if each.isVisible()]
        for number, card in enumerate(cards[:3], 1):
            for trait in (each for each in card.bars.traits if each.title in means):
                last_digit = 10.0 ** -len(trait.value.partition(".")[2])
                assert figures([trait.value])[0] == pytest.approx(
                    means.loc[number, trait.title], abs=last_digit / 1.99, nan_ok=True
                )
                compared.append(trait)
            assert card.select.text().split()[0] == str(sizes.get(number, 0))
        assert np.isin(len(cards), [3, 4])

    check()
    assert len(compared) > 50
