"""The result as a folder of CSV and JSON files."""

from pathlib import Path
from typing import Any

import msgspec

from fcm_desktop.analysis.result import Placement
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.files import write_bytes
from fcm_desktop.export.export import Export, Handover
from fcm_desktop.export.tables.csv_files import DIALECTS, Dialect, write_rows, write_table
from fcm_desktop.export.tables.rows import PreparedSheet, RowSheet, SourceRowSheet
from fcm_desktop.export.tables.small_tables import (
    centers_table,
    iterations_table,
    profile_table,
    study_tables,
)
from fcm_desktop.export.tables.summary import placement_summary, result_summary


def _write_results(folder: Path, handover: Handover) -> None:
    result, styles, dialect = handover.result, handover.styles, DIALECTS[handover.options.csv_style]
    _write_all_rows(folder, result, styles, dialect)
    sheets = {"centers": centers_table(result, styles), "profile": profile_table(result)}
    for name, sheet in (sheets | study_tables(result)).items():
        write_table(folder / f"{name}.csv", sheet, dialect)
    if handover.options.prepared:
        write_rows(folder / "prepared.csv", PreparedSheet(result), dialect)
    if handover.options.iterations:
        write_table(folder / "iterations.csv", iterations_table(result), dialect)
    _write_summary(folder, result_summary(result, styles))
    for cluster in range(result.clusters if handover.options.core_rows else 0):
        core = result.core_rows(cluster, handover.scene.view.core_membership)
        write_rows(folder / f"core_{cluster + 1}.csv", RowSheet(result, styles, core), dialect)


def write_scores(folder: Path, placement: Placement, styles: Styles, dialect: Dialect) -> None:
    _write_all_rows(folder, placement, styles, dialect)
    _write_summary(folder, placement_summary(placement, styles))


def _write_all_rows(folder: Path, placement: Placement, styles: Styles, dialect: Dialect) -> None:
    write_rows(folder / "rows.csv", RowSheet(placement, styles), dialect)
    if sheet := SourceRowSheet.of(placement, styles):
        write_rows(folder / "source_rows.csv", sheet, dialect)


def _write_summary(folder: Path, summary: dict[str, Any]) -> None:
    write_bytes(folder / "summary.json", msgspec.json.format(msgspec.json.encode(summary)) + b"\n")


TABLES_EXPORT = Export(
    key="tables",
    write=_write_results,
    outputs=(
        "rows.csv",
        "source_rows.csv",
        "centers.csv",
        "profile.csv",
        "summary.json",
        "core_*.csv",
        "sweep_*.csv",
        "stability.csv",
        "prepared.csv",
        "iterations.csv",
    ),
    signature=b"membership_1",
    menu_text="&Tables as CSV…",
    shortcut="Ctrl+E",
    asks=("csv_style", "core_rows", "prepared", "iterations"),
    introduction=(
        "A new folder gets every row with its memberships, the profile, the centers and a summary."
    ),
)
