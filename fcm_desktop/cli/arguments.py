"""The command line, derived from the declared settings."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from fcm_desktop import __version__
from fcm_desktop.errors import UserError
from fcm_desktop.read_options import ReadOptions
from fcm_desktop.settings import Option, Settings, options_of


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
        inherited = () if command is run else ("odd_cells", "detect_codes", "transpose")
        _add_declared(reading, ReadOptions, inherited)

    columns = run.add_argument_group("columns")
    _add_list(columns, "--columns", "NAME", "The columns to cluster. Default: the suggested ones.")
    columns.add_argument("--weights", metavar="COLUMN", help="A column of row weights.")
    _add_list(columns, "--column-weight", "NAME=WEIGHT", "How much a column counts.")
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
    for flag, text in {
        "--sweep": "Sweep the cluster count and the fuzziness.",
        "--stability": "Check each cluster's stability by resampling.",
        "--core-rows": "Write each cluster's rows with membership above 0.5.",
        "--xlsx": "Write results.xlsx.",
        "--report": "Write report.html and report.pdf.",
        "--gif": "Write the fit as animation.gif.",
    }.items():
        output.add_argument(flag, action="store_true", help=text)
    output.add_argument("--plots", choices=["png", "svg", "pdf"], help="Write every plot.")
    return parser


def declared_values(arguments: argparse.Namespace, kind: type) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in options_of(kind) if name in arguments}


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
            values = ["auto"] * option.automatic + (list(option.choices) or ["N"])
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
