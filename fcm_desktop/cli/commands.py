"""What `fcm-batch run` and `fcm-batch assign` do. Each returns a text table and warnings."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.selection.verdict import VERDICTS
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.studies.catalog import COUNT_STUDY, FUZZINESS_STUDY, STABILITY_STUDY
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.files import protecting, refuse_overwriting
from fcm_desktop.base.notices import STALE_FILES, Notice
from fcm_desktop.base.options import defaults_of
from fcm_desktop.base.wording import counted, listed, number
from fcm_desktop.cli.arguments import declared_values
from fcm_desktop.cli.shaping import name_and_value, with_steps
from fcm_desktop.data.read.reader import read_numbers, read_table
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.data.source import ReadOptions, Source
from fcm_desktop.data.table import Table
from fcm_desktop.export.export import ExportOptions, Handover
from fcm_desktop.export.registry import EXPORTS
from fcm_desktop.export.tables.csv_files import DIALECTS
from fcm_desktop.export.tables.folder import write_scores
from fcm_desktop.figures.catalog import CHARTS
from fcm_desktop.figures.view_options import ViewOptions
from fcm_desktop.project.archive import open_project, save_project
from fcm_desktop.project.fitted import FittedProject
from fcm_desktop.project.project import Project

_SHOWN_COLUMNS = 6
_PROJECT = "project.fcm"


def run(arguments: Namespace) -> tuple[str, Sequence[Notice]]:
    given, out = _given_settings(arguments), arguments.out
    starts = {name: getattr(arguments, name) for name in ("initial_centers", "initial_memberships")}
    given_starts = {name: read_numbers(path) for name, path in starts.items() if path}
    options = ExportOptions(**declared_values(arguments, ExportOptions))
    exports = [each for each in EXPORTS if not each.flag or getattr(arguments, each.flag)]
    earlier = _outputs(out)
    with protecting(arguments.file, arguments.like, *starts.values()):
        for path in [out / _PROJECT, *(path for each in exports for path in each.files_in(out))]:
            refuse_overwriting(path)
        project = with_steps(_opened(arguments, given), arguments)
        project = project.with_solution(
            settings=project.settings.replace(uses=_uses(project, arguments), **given_starts)
        )
        project = project.with_view(_view(project.view, arguments))
        fitted = FittedProject.of(project, _studied(project, arguments))
        handover = Handover(fitted.scene, options)
        save_project(out / _PROJECT, fitted)
        for export in reversed(exports):  # The tables before those that may be refused.
            export.write(out / export.file_name, handover)
    notices = list(fitted.result.warnings)
    if stale := sorted(name for name, _ in earlier & _outputs(out)):
        message = f"Left from an earlier run, and not part of this result: {listed(stale, 8)}."
        notices.append(STALE_FILES(message))
    return _result_table(fitted.result), notices


def assign(arguments: Namespace) -> tuple[str, Sequence[Notice]]:
    fitted, source = open_project(arguments.project), Source.file(arguments.file)
    if (arguments.out / _PROJECT).exists():
        raise UserError(
            f"{arguments.out} holds the results of a run, which the scores would replace.",
            "Choose another folder.",
        )
    placement = fitted.score(source, _read_options(arguments), _renames(arguments))
    with protecting(arguments.file, arguments.project):
        write_scores(arguments.out, placement, fitted.styles, DIALECTS[arguments.csv_style])
    sizes = np.bincount(placement.placed.labels, minlength=placement.model.groups)
    table = pd.DataFrame({"cluster": fitted.styles.names, "rows": sizes}).to_string(index=False)
    return f"Scored {counted(len(placement.features.rows), 'row')}.\n{table}", placement.warnings


def _given_settings(arguments: Namespace) -> dict[str, Any]:
    """Those that differ from their defaults."""
    values, defaults = declared_values(arguments, Settings), defaults_of(Settings)
    if arguments.log:
        if values["transform"] not in ("auto", "none"):
            raise UserError("--log is given with a transform of every column.", "Give only one.")
        values["transform"] = "none"
    return {name: value for name, value in values.items() if value != defaults[name]}


def _opened(arguments: Namespace, given: dict[str, Any]) -> Project:
    source, options = Source.file(arguments.file), _read_options(arguments)
    if arguments.like is None:
        settings = Settings(**given)
        return Project.of(read_table(source, options, renames=_renames(arguments)), settings)
    project = open_project(arguments.like).for_new_file(source, options, _renames(arguments))
    return project.with_settings(**given)


def _view(view: ViewOptions, arguments: Namespace) -> ViewOptions:
    if arguments.core_membership is not None:
        view = view.replace(core_membership=arguments.core_membership)
    if arguments.title:
        view = view.replace(report=msgspec.structs.replace(view.report, title=arguments.title))
    # A figure of a given width goes into a document, which has captions of its own.
    printed = {"width": arguments.figure_width, "captions": False} if arguments.figure_width else {}
    if printed := printed | ({"dpi": arguments.dpi} if arguments.dpi else {}):
        view = view.replace(
            figures={key: view.figure_style(key).replace(**printed) for key in CHARTS}
        )
    return view


def _renames(arguments: Namespace) -> dict[str, str]:
    return dict(name_and_value(each, "--map") for each in arguments.map)


def _studied(project: Project, arguments: Namespace) -> Result:
    result = analyze(project.table, project.settings)
    if arguments.sweep:
        result = FUZZINESS_STUDY.run(COUNT_STUDY.run(result))
    return STABILITY_STUDY.run(result) if arguments.stability else result


def _outputs(out: Path) -> set[tuple[str, int]]:
    """What any export has put in a folder, each with the time that it was written."""
    return {(path.name, path.stat().st_mtime_ns) for each in EXPORTS for path in each.files_in(out)}


def _read_options(arguments: Namespace) -> ReadOptions:
    codes = tuple(arguments.missing_value)
    return ReadOptions(
        sheet=arguments.sheet, missing_values=codes, **declared_values(arguments, ReadOptions)
    )


def _uses(project: Project, arguments: Namespace) -> dict[str, ColumnUse]:
    table = project.table
    suggested = {name: table.use(name, project.settings.uses) for name in table.columns}
    uses = {}
    for name in arguments.columns:
        uses[name] = suggested[table.column(name).name].replace(role="feature")
    for name, use in suggested.items():
        demoted = arguments.columns and use.role == "feature"
        uses.setdefault(name, use.replace(role="description") if demoted else use)
    for name, levels in _pairs(table, arguments.ordered, "--ordered"):
        uses[name] = uses[name].replace(
            role="feature", ticks=(), levels=tuple(map(str.strip, levels.split(",")))
        )
    for name, weight in _pairs(table, arguments.column_weight, "--column-weight"):
        try:
            value = float(weight)
        except ValueError:
            raise UserError(f"The weight of {name} cannot be {weight}.", "Use a number.") from None
        if uses[name].role != "feature":
            raise UserError(f"{name} has a weight but is not clustered.", "Add it to --columns.")
        uses[name] = uses[name].replace(weight=value)
    for name in arguments.log:
        if uses[table.column(name).name].role != "feature" or table.columns[name].is_text:
            raise UserError(f"{name} is not clustered as numbers.", "Leave it out of --log.")
        uses[name] = uses[name].replace(log=True)
    if arguments.weights:
        if arguments.weights in arguments.columns:
            raise UserError(
                f"{arguments.weights} is both clustered and the weights.", "Choose one use."
            )
        uses[table.column(arguments.weights).name] = ColumnUse(role="weight")
    return uses


def _pairs(table: Table, items: list[str], flag: str) -> list[tuple[str, str]]:
    def pair(item: str) -> tuple[str, str]:
        """A column's name may hold an equals sign, and so may a value."""
        name = max(
            (each for each in table.columns if item.startswith(f"{each}=")), key=len, default=""
        )
        name, value = (name, item[len(name) + 1 :]) if name else name_and_value(item, flag)
        return table.column(name).name, value

    return list(map(pair, items))


def _result_table(result: Result) -> str:
    shown = result.profiles.most_telling(_SHOWN_COLUMNS, in_order=True)
    names = [result.features.preparation.titles[index] for index in shown]
    rows = [
        [n + 1, result.sizes[n], *map(number, means[shown])]
        for n, means in enumerate(result.profiles.means.clusters)
    ]
    indices = result.findings.indices
    sampled = " (sampled)" if result.silhouettes.sampled else ""
    return "\n".join(
        [
            f"{result.clusters} clusters ({VERDICTS[result.findings.verdict]}) by "
            f"{result.model.settings.method}, fuzziness {result.fuzziness:g}, "
            f"{len(result.features.rows):,} of {len(result.table):,} rows, "
            f"{counted(len(result.features.preparation.names), 'feature')}. {result.stop_reason()}",
            f"Objective {number(result.objective, 6)}, SSE {number(indices['sse'], 6)}, silhouette "
            f"{number(indices['silhouette'], 3)}{sampled}.",
            f"Means of each cluster's rows, in {result.features.preparation.mean_units}:",
            pd.DataFrame(rows, columns=["cluster", "size", *names]).to_string(index=False),
        ]
    )
