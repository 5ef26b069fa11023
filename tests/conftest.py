import json
import os
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import settings

from fcm_desktop.base.process import prepare_process
from fcm_desktop.cli.main import main

os.environ["QT_QPA_PLATFORM"] = "offscreen"
prepare_process()
pytest_plugins = ["tests.window_fixtures"]
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def app(qapp, tmp_path_factory):
    from fcm_desktop.gui.app.driving import isolate

    isolate(qapp, str(tmp_path_factory.mktemp("preferences")))
    return qapp


@pytest.fixture
def batch(tmp_path, capsys):
    """Run fcm-batch, and read what it wrote."""

    def run(*arguments, command="run", out="out"):
        folder = tmp_path / out
        try:
            code = main([command, *map(str, arguments), "--out", str(folder)])
        except SystemExit as stop:
            code = stop.code
        printed = capsys.readouterr()
        ran = SimpleNamespace(code=code, out=printed.out, err=printed.err, folder=folder)
        if code == 0:
            ran.summary = json.loads((folder / "summary.json").read_bytes())
            ran.rows = pd.read_csv(folder / "rows.csv", dtype=str, keep_default_na=False)
            ran.codes = [each["code"] for each in ran.summary["warnings"]]
        return ran

    return run
