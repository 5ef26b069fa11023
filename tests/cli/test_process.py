"""The two programs as processes of their own."""

import os
import subprocess
import sys

import pytest

from fcm_desktop.base.files import write_bytes
from tests.helpers import IRIS

BATCH = [sys.executable, "-m", "fcm_desktop.cli", "run"]


def test_a_closed_pipe_is_no_error(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*BATCH, IRIS, "--out", tmp_path], **pipes) as process:
        process.stdout.close()
        assert (b"Error" in process.stderr.read(), process.wait()) == (False, 0)


def test_redirected_output_keeps_any_script(tmp_path):
    (tmp_path / "a.csv").write_text("вес,рост\n1.5,2\n2.5,1\n9.5,8\n8.5,9\n", "utf-8")
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*BATCH, tmp_path / "a.csv", "--out", tmp_path], env=legacy)
    assert "рост" in printed.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_window_says_so():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    ran = subprocess.run(
        [sys.executable, "-m", "fcm_desktop"],
        env=bare | {"QT_QPA_PLATFORM": "xcb"},
        capture_output=True,
    )
    assert (ran.returncode, b"fcm-batch" in ran.stderr) == (2, True)


def test_the_draft_of_a_killed_save_goes_with_the_next(tmp_path):
    killed = (
        "import os, sys, pathlib; from fcm_desktop.base.files import atomic_write\n"
        "with atomic_write(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", killed, tmp_path / "a.fcm"])
    assert [each.suffix for each in tmp_path.iterdir()] == [".part"]
    write_bytes(tmp_path / "a.fcm", b"whole")
    assert [each.name for each in tmp_path.iterdir()] == ["a.fcm"]
