"""The result as a folder of CSV and JSON files."""

from pathlib import Path
from typing import Any

import msgspec

from fcm_desktop.analysis.result import CORE_MEMBERSHIP, Placement, Result
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.export import csv_files, tables
from fcm_desktop.export.csv_files import COMMAS, Dialect
from fcm_desktop.export.rows import RowSheet
from fcm_desktop.files import write_bytes


def write_results(folder: Path, result: Result, styles: Styles, dialect: Dialect = COMMAS) -> None:
    csv_files.write_rows(folder / "rows.csv", RowSheet(result, styles), dialect)
    small = {"centers": tables.centers_table(result, styles)} | tables.study_tables(result)
    for name, rows in small.items():
        csv_files.write_table(folder / f"{name}.csv", rows, dialect)
    _write_summary(folder, tables.result_summary(result, styles))


def write_scores(folder: Path, placement: Placement, styles: Styles) -> None:
    csv_files.write_rows(folder / "rows.csv", RowSheet(placement, styles), COMMAS)
    _write_summary(folder, tables.placement_summary(placement, styles))


def write_core_rows(
    folder: Path, result: Result, styles: Styles, dialect: Dialect = COMMAS
) -> None:
    for cluster in range(result.clusters):
        core = result.features.rows[result.placed.memberships[:, cluster] > CORE_MEMBERSHIP]
        csv_files.write_rows(
            folder / f"core_{cluster + 1}.csv", RowSheet(result, styles, core), dialect
        )


def _write_summary(folder: Path, summary: dict[str, Any]) -> None:
    write_bytes(folder / "summary.json", msgspec.json.format(msgspec.json.encode(summary)) + b"\n")
