"""The entry point of fcm-desktop."""

import argparse
import importlib
from collections.abc import Sequence
from pathlib import Path

from fcm_desktop import __version__
from fcm_desktop.base.process import loading_modules, prepare_process


def main(argv: Sequence[str] | None = None) -> int:
    prepare_process()
    parser = argparse.ArgumentParser(prog="fcm-desktop", description="Fuzzy clustering of a table.")
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a table or a .fcm project"
    )
    parser.add_argument(
        "--self-check", type=Path, metavar="DIR", help="run a sample and every export"
    )
    parser.add_argument("--version", action="version", version=__version__)
    arguments = parser.parse_args(argv)

    with loading_modules():
        from fcm_desktop.base.parallel import serial_blas
        from fcm_desktop.gui.app import application
        from fcm_desktop.gui.app.window import MainWindow

    app = application.start_application()
    with serial_blas():
        if arguments.self_check:
            from fcm_desktop.gui.app.self_check import self_check

            return self_check(app, arguments.self_check)
        application.configure(app)
        application.report_unexpected_errors()
        window = MainWindow()
        window.show()
        app.processEvents()
        window.open_paths(arguments.files)
        window.recovery.offer()
        # Arrow imports pandas on first use; do it while the user is still choosing a file.
        window.desk.jobs.start(
            "warm", lambda: importlib.import_module("pandas"), lambda _: None, quiet=True
        )
        return app.exec()
