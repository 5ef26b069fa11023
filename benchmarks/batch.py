"""fcm-batch from start to exit."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import blobs, heading, line, shape, write_csv

_BATCH = ("-m", "fcm_desktop.cli")
_PANDAS = """
import sys, numpy, pandas
frame = pandas.read_csv(sys.argv[1])
frame[list("abcde")] = numpy.random.default_rng(0).random((len(frame), 5)).round(6)
frame.to_csv(sys.argv[2], index=False)
"""


def _run(*arguments: object) -> tuple[str, str]:
    """Python's time and peak memory."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return f"{time.perf_counter() - start:.1f} s", f"{peak / 1e6:,.0f} MB"


def against_pandas(seed: int) -> None:
    heading("fcm-batch on a 1,000,000 x 8 CSV", "Program", "Time", "Peak memory")
    with tempfile.TemporaryDirectory() as folder:
        path = write_csv(Path(folder, "in.csv"), blobs(1_000_000, 8, 5, seed, gap=5))
        line(
            "`fcm-batch run --clusters 5`",
            *_run(*_BATCH, "run", path, "--clusters", 5, "--out", folder),
        )
        line(
            "pandas: read, add five columns, write",
            *_run("-c", _PANDAS, path, Path(folder, "p.csv")),
        )


def features(seed: int) -> None:
    matrices = [
        blobs(rows, columns, 4, seed, gap=6)
        for rows, columns in ((800, 7), (600, 900), (250_000, 9))
    ]
    heading("fcm-batch by feature", "Options", *map(shape, matrices))
    with tempfile.TemporaryDirectory() as folder:
        paths = [
            write_csv(Path(folder, f"{index}.csv"), each) for index, each in enumerate(matrices)
        ]
        for options in ("--sweep", "--stability", "--xlsx", "--report", "--plots svg", "--gif", ""):
            times = (
                _run(*_BATCH, "run", path, "--out", path.with_suffix(""), *options.split())[0]
                for path in paths
            )
            line(f"`run {options}`".replace(" `", "`"), *times)
        projects = [path.with_suffix("") / "project.fcm" for path in paths]
        line(
            "`assign`",
            *(
                _run(*_BATCH, "assign", *pair, "--out", folder)[0]
                for pair in zip(projects, paths, strict=True)
            ),
        )
