"""What `fcm-batch run` and `fcm-batch assign` do. Each returns a text table and warnings."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from fcm_desktop.analysis import studies
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.scoring import score
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.cli.arguments import declared_values
from fcm_desktop.data.reader import read_numbers, read_table
from fcm_desktop.data.table import Table
from fcm_desktop.errors import Notice, UserError, counted, listed
from fcm_desktop.export import folder, workbook
from fcm_desktop.files import protecting, refuse_overwriting
from fcm_desktop.formatting import number
from fcm_desktop.project import Project, open_project, save_project
from fcm_desktop.read_options import ReadOptions, Source
from fcm_desktop.settings import ColumnUse, Settings

_SHOWN_COLUMNS = 6


def run(arguments: Namespace) -> tuple[str, Sequence[Notice]]:
    settings, out = Settings(**declared_values(arguments, Settings)), arguments.out
    starts = {name: getattr(arguments, name) for name in ("initial_centers", "initial_memberships")}
    settings = settings.replace(
        **{name: read_numbers(path) for name, path in starts.items() if path}
    )
    earlier = _outputs(out)
    with protecting(arguments.file, *starts.values()):
        for name in (
            "rows.csv",
            "centers.csv",
            "summary.json",
            "project.fcm",
            *["results.xlsx"] * arguments.xlsx,
        ):
            refuse_overwriting(out / name)
        table = read_table(Source.file(arguments.file), _read_options(arguments))
        result = analyze(table, settings.replace(uses=_uses(table, arguments)))
        wanted = [studies.study_counts, studies.study_fuzziness] * arguments.sweep
        for study in wanted + [studies.study_stability] * arguments.stability:
            result = result.with_findings(**study(result))
        styles = Styles().following(result)
        folder.write_results(out, result, styles)
        save_project(out / "project.fcm", Project(result, styles, {}))
        if arguments.core_rows:
            folder.write_core_rows(out, result, styles)
        if arguments.report or arguments.plots or arguments.gif:
            _draw(arguments, result, styles)
        if arguments.xlsx:
            workbook.write_workbook(out / "results.xlsx", result, styles)
    stale = sorted(name for name, _ in earlier & _outputs(out))
    message = f"Left from an earlier run, and not part of this result: {listed(stale, 8)}."
    return _result_table(result), [
        *result.warnings,
        *[Notice("stale_files", message)] * bool(stale),
    ]


def assign(arguments: Namespace) -> tuple[str, Sequence[Notice]]:
    result, styles, _ = open_project(arguments.project)
    placement = score(result, Source.file(arguments.file), _read_options(arguments))
    with protecting(arguments.file, arguments.project):
        folder.write_scores(arguments.out, placement, styles)
    sizes = np.bincount(placement.placed.labels, minlength=result.model.groups)
    table = pd.DataFrame({"cluster": styles.names, "rows": sizes}).to_string(index=False)
    return f"Scored {counted(len(placement.features.rows), 'row')}.\n{table}", placement.warnings


def _outputs(out: Path) -> set[tuple[str, int]]:
    """The optional outputs in a folder, each with the time that it was written."""
    patterns = (
        "core_*.csv sweep_*.csv stability.csv results.xlsx report.* animation.gif scatter_2d.*"
    )
    return {
        (each.name, each.stat().st_mtime_ns) for name in patterns.split() for each in out.glob(name)
    }


def _read_options(arguments: Namespace) -> ReadOptions:
    codes = tuple(arguments.missing_value)
    return ReadOptions(
        sheet=arguments.sheet, missing_values=codes, **declared_values(arguments, ReadOptions)
    )


def _uses(table: Table, arguments: Namespace) -> dict[str, ColumnUse]:
    suggested = {name: each.use for name, each in table.suggestions.items()}
    uses = {}
    for name in arguments.columns:
        uses[name] = suggested[table.column(name).name].replace(role="feature")
    for name, use in suggested.items():
        demoted = arguments.columns and use.role == "feature"
        uses.setdefault(name, use.replace(role="description") if demoted else use)
    for name, levels in _pairs(table, arguments.ordered, "--ordered"):
        uses[name] = uses[name].replace(
            role="feature", levels=tuple(map(str.strip, levels.split(",")))
        )
    for name, weight in _pairs(table, arguments.column_weight, "--column-weight"):
        try:
            value = float(weight)
        except ValueError:
            raise UserError(f"The weight of {name} cannot be {weight}.", "Use a number.") from None
        if uses[name].role != "feature":
            raise UserError(f"{name} has a weight but is not clustered.", "Add it to --columns.")
        uses[name] = uses[name].replace(weight=value)
    if arguments.weights:
        if arguments.weights in arguments.columns:
            raise UserError(
                f"{arguments.weights} is both clustered and the weights.", "Choose one use."
            )
        uses[table.column(arguments.weights).name] = ColumnUse(role="weight")
    return uses


def _pairs(table: Table, items: list[str], flag: str) -> list[tuple[str, str]]:
    if not all("=" in item for item in items):
        raise UserError(f"{flag} lacks an equals sign.", "Write NAME=VALUE.")
    return [(table.column(item.rpartition("=")[0]).name, item.rpartition("=")[2]) for item in items]


def _draw(arguments: Namespace, result: Result, styles: Styles) -> None:
    from fcm_desktop.plots import outputs  # Only figures need Qt.

    scene, out = outputs.headless_scene(result, styles), arguments.out
    if arguments.plots:
        outputs.write_all_plots(out, scene, arguments.plots)
    if arguments.report:
        outputs.write_reports([out / "report.html", out / "report.pdf"], scene)
    if arguments.gif:
        outputs.write_animation(out / "animation.gif", scene)


def _result_table(result: Result) -> str:
    shown = np.sort(result.profiles.ranking[:_SHOWN_COLUMNS])
    names = [result.features.preparation.names[index] for index in shown]
    rows = [
        [n + 1, result.sizes[n], *map(number, center[shown])]
        for n, center in enumerate(result.centers)
    ]
    indices = result.findings.indices
    return "\n".join(
        [
            f"{result.clusters} clusters, fuzziness {result.fuzziness:g}, "
            f"{len(result.features.rows):,} of {len(result.table):,} rows, "
            f"{counted(len(result.features.preparation.names), 'feature')}. {result.stop_reason()}",
            f"Objective {number(result.objective, 6)}, SSE {number(indices['sse'], 6)}, silhouette "
            f"{number(indices['silhouette'], 3)}{' (sampled)' * result.silhouettes.sampled}.",
            pd.DataFrame(rows, columns=["cluster", "size", *names]).to_string(index=False),
        ]
    )
