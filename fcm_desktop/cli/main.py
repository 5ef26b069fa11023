"""The entry point of fcm-batch."""

import io
import sys
from collections.abc import Sequence

from fcm_desktop.base import progress
from fcm_desktop.base.errors import OUT_OF_MEMORY, UserError
from fcm_desktop.cli.arguments import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    from fcm_desktop.cli import commands  # Slow to import, and --help does not need it.

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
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
