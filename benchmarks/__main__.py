"""Print every table of docs/performance.md, or only the named ones."""

import argparse
import compileall
import platform
import subprocess
import sys
from pathlib import Path

import fcm_desktop
from benchmarks import batch, engine, window
from fcm_desktop.base.parallel import CORES

SECTIONS = {
    each.__name__: each
    for each in (
        *(engine.passes, engine.default_fits, engine.small_fits, engine.methods),
        *(batch.against_script, batch.features, window.start, window.opening, window.frames),
        *(window.freezes, window.shaping, window.extremes, window.memory),
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=1618)
    arguments = parser.parse_args()
    # The peers were compiled when they were installed, and so is a user's copy of this.
    compileall.compile_dir(Path(fcm_desktop.__file__).parent, quiet=1)
    if len(arguments.sections) == 1:
        SECTIONS[arguments.sections[0]](arguments.seed)
    else:
        print(
            f"{CORES} cores, {platform.platform()}, Python {platform.python_version()}", flush=True
        )
        for name in arguments.sections or SECTIONS:
            # A process each, so that no section inherits another's memory or thread limits.
            subprocess.run(
                [sys.executable, "-m", "benchmarks", name, f"--seed={arguments.seed}"], check=True
            )
