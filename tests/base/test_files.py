import subprocess
import sys

import pytest

from fcm_desktop.base.errors import UserError
from fcm_desktop.base.files import atomic_write


def test_an_unwritable_place_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="Could not write"), atomic_write(tmp_path / "file" / "a"):
        pass


def test_a_killed_save_leaves_the_earlier_file(tmp_path):
    (tmp_path / "a").write_text("earlier")
    script = (
        "import os, pathlib, sys; from fcm_desktop.base.files import atomic_write\n"
        "with atomic_write(pathlib.Path(sys.argv[1])) as f: f.write(b'half'); "
        "f.flush(); os._exit(9)"
    )
    assert subprocess.call([sys.executable, "-c", script, tmp_path / "a"]) == 9
    assert (tmp_path / "a").read_text() == "earlier"
