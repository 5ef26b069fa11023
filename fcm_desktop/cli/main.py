"""The entry point of fcm-batch."""

import os
import sys
from collections.abc import Sequence

from fcm_desktop.base import progress
from fcm_desktop.base.errors import OUT_OF_MEMORY, UserError
from fcm_desktop.base.process import loading_modules, prepare_process


def main(argv: Sequence[str] | None = None) -> int:
    prepare_process()
    try:
        code = _run(argv)
        sys.stdout.flush()
    except BrokenPipeError:  # The files are written, and nobody is reading the rest.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return code


def _run(argv: Sequence[str] | None) -> int:
    with loading_modules():
        from fcm_desktop.cli.arguments import build_parser  # It loads NumPy.

        arguments = build_parser().parse_args(argv)
        from fcm_desktop.cli import commands  # Slow to import, and --help does not need it.

    command = commands.run if arguments.command == "run" else commands.assign
    try:
        with progress.watched_by(progress.Monitor(_show_progress)):
            table, notices = command(arguments)
    except (UserError, MemoryError) as error:
        _show_progress("", None)
        print(f"error: {error if isinstance(error, UserError) else OUT_OF_MEMORY}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    _show_progress("", None)
    for notice in notices:
        print(f"warning ({notice.code}): {notice.message}", file=sys.stderr)
    print(table)
    return 0


def _show_progress(stage: str, fraction: float | None) -> None:
    if sys.stderr.isatty():
        text = stage if fraction is None else f"{stage} {fraction:.0%}"
        print(f"\r{text[:70]:<70}\r", end="", file=sys.stderr, flush=True)
