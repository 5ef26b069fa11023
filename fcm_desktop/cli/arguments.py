"""The command line, derived from the declared settings."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from fcm_desktop import __version__
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.options import Option, options_of
from fcm_desktop.cli.shaping import add_shaping_options
from fcm_desktop.data.source import MEANINGS, ReadOptions
from fcm_desktop.export.export import ExportOptions
from fcm_desktop.export.registry import EXPORTS
from fcm_desktop.figures.style import DPI, WIDTH
from fcm_desktop.figures.view_options import CORE_MEMBERSHIP


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fcm-batch", description="Fuzzy clustering of a table.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="cluster a table")
    assign = commands.add_parser("assign", help="score new rows with a saved project")
    assign.add_argument("project", type=Path, metavar="PROJECT")
    for command in (run, assign):
        command.add_argument("file", type=Path, metavar="FILE")
        command.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="Folder for the results."
        )
        reading = command.add_argument_group("reading")
        reading.add_argument("--sheet", metavar="NAME", help="The workbook's sheet.")
        _add_list(reading, "--missing-value", "TEXT", "More codes that mean a gap.")
        _add_declared(reading, ReadOptions, () if command is run else MEANINGS)

        _add_list(
            reading, "--map", "NEW=OLD", "Use a column under the name that the project knows."
        )

    run.add_argument(
        "--like",
        type=Path,
        metavar="PROJECT",
        help="Use a project's reading, steps, roles, settings and names.",
    )
    add_shaping_options(run)
    columns = run.add_argument_group("columns")
    _add_list(columns, "--columns", "NAME", "The columns to cluster. Default: the suggested ones.")
    columns.add_argument("--weights", metavar="COLUMN", help="A column of row weights.")
    _add_list(columns, "--column-weight", "NAME=WEIGHT", "How much a column counts.")
    _add_list(columns, "--log", "NAME", "Take the log of just these columns.")
    _add_list(columns, "--ordered", "NAME=LOW,...,HIGH", "Rank a text column's answers.")
    fitting = run.add_argument_group("clustering")
    _add_declared(fitting, Settings)
    start = fitting.add_mutually_exclusive_group()
    start.add_argument(
        "--initial-centers",
        type=Path,
        metavar="FILE",
        help="A CSV with no header, in original units.",
    )
    start.add_argument(
        "--initial-memberships", type=Path, metavar="FILE", help="A CSV with no header."
    )
    output = run.add_argument_group("more output")
    output.add_argument(
        "--sweep", action="store_true", help="Sweep the cluster count and the fuzziness."
    )
    output.add_argument(
        "--stability", action="store_true", help="Check each cluster's stability by resampling."
    )
    output.add_argument(
        "--core-membership",
        type=partial(_parse, CORE_MEMBERSHIP),
        metavar="N",
        help=f"{CORE_MEMBERSHIP.help} Default: 0.5.",
    )
    output.add_argument(
        "--title", metavar="TEXT", help="For the report, the slides and the workbook."
    )
    for flag, option, name in (("--figure-width", WIDTH, "MM"), ("--dpi", DPI, "N")):
        output.add_argument(flag, type=partial(_parse, option), metavar=name, help=option.help)
    _add_exports(output)
    _add_declared(
        assign.add_argument_group("output"),
        ExportOptions,
        ("core_rows", "prepared", "iterations", "plots"),
    )
    return parser


def _add_exports(group: argparse._ArgumentGroup) -> None:
    """An export's flag is a switch, unless it names an option, whose value it then takes."""
    options = options_of(ExportOptions)
    flags = {export.flag: export.help for export in reversed(EXPORTS) if export.flag}
    _add_declared(group, ExportOptions, tuple(flags))
    for flag, text in flags.items():
        if option := options.get(flag):
            group.add_argument(f"--{flag}", choices=list(option.choices), help=option.help)
        else:
            group.add_argument(f"--{flag}", action="store_true", help=text)


def declared_values(arguments: argparse.Namespace, kind: type) -> dict[str, Any]:
    given = {name: getattr(arguments, name, None) for name in options_of(kind)}
    return {name: value for name, value in given.items() if value is not None}


def _add_list(group: argparse._ArgumentGroup, flag: str, metavar: str, text: str) -> None:
    group.add_argument(flag, nargs="+", action="extend", default=[], metavar=metavar, help=text)


def _add_declared(
    group: argparse._ArgumentGroup, kind: type, skipped: tuple[str, ...] = ()
) -> None:
    defaults = kind()
    for name, option in options_of(kind).items():
        if name in skipped:
            continue
        flag, default = "--" + name.replace("_", "-"), getattr(defaults, name)
        if option.kind is bool:
            action = argparse.BooleanOptionalAction if default else "store_true"
            group.add_argument(flag, action=action, default=default, help=option.help)
        else:
            values = list(option.choices) or ["N"]
            if option.automatic:
                values.insert(0, "auto")
            text = f"{option.help} Default: {'auto' if default is None else default}."
            group.add_argument(
                flag,
                type=partial(_parse, option),
                default=default,
                metavar="|".join(values),
                help=text,
            )


def _parse(option: Option, text: str) -> Any:
    try:
        return option.parse(text)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
