"""The options for shaping steps, which apply in the order given."""

import argparse
from argparse import Namespace
from typing import Any

from fcm_desktop.base.errors import UserError
from fcm_desktop.base.options import Option
from fcm_desktop.data.shape.computing import Compute, Rename
from fcm_desktop.data.shape.grouping import Pivot, Summarize
from fcm_desktop.data.shape.keeping import KeepVarying, KeepWhere
from fcm_desktop.data.shape.replicates import AverageReplicates, every, replicates_in
from fcm_desktop.data.shape.smoothing import Smooth, places_to_smooth_on
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.shape.summary import Summary
from fcm_desktop.project.project import Project

_OPTIONS: dict[str, tuple[Any, Any, str]] = {  # How many values, their names, and help.
    "--keep-rows": (1, "FORMULA", "Keep the rows where this holds, such as '[Sales] > 0'."),
    "--keep-varying": (1, "N", "Keep the N rows that vary most across the features."),
    "--compute": ("+", "NAME=FORMULA", "Add a column, such as 'Margin=[Profit] / [Sales]'."),
    "--rename": ("+", "OLD=NEW", "Rename a column."),
    "--group-by": ("+", "COLUMN", "Make one row per value. Follow it with --summary."),
    "--summary": ("+", "NAME=FUNCTION", "Such as 'Spend=sum([Sales])' or 'Rows=count()'."),
    "--pivot": (
        "+",
        ("ROWS COLUMNS VALUES", "FUNCTION"),
        "From long to wide. Default function: mean.",
    ),
    "--average-replicates": ("*", "N", "By their names, or every N neighboring features."),
    "--smooth": (1, "WEIGHT", "Blend the features with their neighbors on the map or the axis."),
}


class _InOrder(argparse.Action):
    def __call__(self, parser: Any, namespace: Namespace, values: Any, option: Any = None) -> None:
        namespace.steps = [*namespace.steps, (self.option_strings[0], values)]


def add_shaping_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("shaping, in the order given")
    for flag, (count, names, text) in _OPTIONS.items():
        group.add_argument(
            flag, nargs=count, metavar=names, help=text, action=_InOrder, dest="steps", default=[]
        )


def name_and_value(item: str, flag: str) -> tuple[str, str]:
    name, equals, value = item.partition("=")
    if not equals:
        raise UserError(f"{flag} lacks an equals sign in {item}.", "Write NAME=VALUE.")
    return name.strip(), value.strip()


def with_steps(project: Project, arguments: Namespace) -> Project:
    """Some steps depend on the features of the table that the earlier ones made."""
    given = list(arguments.steps)
    while given:
        flag, values = given.pop(0)
        if flag == "--group-by":
            summaries: list[Summary] = []
            while given and given[0][0] == "--summary":
                summaries += [
                    Summary.parse(*name_and_value(each, "--summary")) for each in given.pop(0)[1]
                ]
            steps: list[ShapingStep] = [Summarize(tuple(values), tuple(summaries))]
        else:
            steps = _steps(flag, values, project, arguments.columns)
        project = project.with_steps([*project.steps, *steps])
    return project


def _steps(flag: str, values: list[str], project: Project, chosen: list[str]) -> list[ShapingStep]:
    table, uses = project.table, project.settings.uses
    names = (
        chosen
        if chosen and table.columns.keys() >= set(chosen)
        else table.with_role(uses, "feature")
    )
    features = tuple(name for name in names if not table.columns[name].is_text)
    match flag, values:
        case "--keep-rows", [formula]:
            return [KeepWhere(formula)]
        case "--keep-varying", [count]:
            return [KeepVarying(int(_number(count, flag)), features)]
        case "--compute", _:
            return [Compute(*name_and_value(each, flag)) for each in values]
        case "--rename", _:
            return [Rename(*name_and_value(each, flag)) for each in values]
        case "--pivot", [rows, columns, cells, *function] if len(function) < 2:
            return [Pivot(rows, columns, cells, *function)]
        case "--average-replicates", []:
            return [AverageReplicates(replicates_in(features))]
        case "--average-replicates", [count]:
            return [AverageReplicates(every(int(_number(count, flag)), features))]
        case "--smooth", [weight]:
            return [Smooth(features, places_to_smooth_on(table, uses), _number(weight, flag))]
    if flag == "--summary":
        raise UserError("--summary has no groups to sum up.", "Put --group-by just before it.")
    raise UserError(f"{flag} has the wrong number of values.", "See fcm-batch run --help.")


def _number(text: str, flag: str) -> float:
    return float(Option(flag, "", float, high=1e9, excludes_low=True).parse(text))
