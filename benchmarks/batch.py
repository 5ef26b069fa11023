"""fcm-batch from start to exit."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.common import blobs, heading, line, shape, write_csv

_BATCH = ("-m", "fcm_desktop.cli")
_SCRIPT = """
import sys, pandas
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler
frame = pandas.read_csv(sys.argv[1])
scaled = StandardScaler().fit_transform(frame)
tried = [KMeans(count, n_init=3, random_state=0).fit_predict(scaled) for count in range(2, 11)]
score = lambda labels: silhouette_score(scaled, labels, sample_size=4000, random_state=0)
frame.assign(cluster=max(tried, key=score)).to_csv(sys.argv[2], index=False)
"""
_SCRIPT_SHAPES = ((4000, 3), (20_000, 12), (60_000, 30), (300_000, 8), (1200, 2500))


class _Cost(NamedTuple):
    seconds: float
    peak_bytes: int

    @property
    def time(self) -> str:
        return f"{self.seconds:.1f} s"

    @property
    def memory(self) -> str:
        return f"{self.peak_bytes / 1e6:,.0f} MB"


def _run(*arguments: object) -> _Cost:
    """Of a Python process."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return _Cost(time.perf_counter() - start, peak)


def against_script(seed: int) -> None:
    heading(
        "The automatic answer, from start to exit",
        *("Table", "scikit-learn script", "`fcm-batch run`", "Lead", "Peak memory: script, ours"),
    )
    rng, leads = np.random.default_rng(seed), []
    with tempfile.TemporaryDirectory() as folder:
        for rows, columns in _SCRIPT_SHAPES:
            clusters, gap = (
                int(rng.integers(3, 8)),
                rng.uniform(4, 8) * max(columns / 100, 1) ** 0.5,
            )
            matrix = blobs(rows, columns, clusters, seed, gap)
            path = write_csv(Path(folder, "in.csv"), matrix)
            theirs = min(_run("-c", _SCRIPT, path, Path(folder, "out.csv")) for _ in range(2))
            ours = min(_run(*_BATCH, "run", path, "--out", Path(folder, "out")) for _ in range(2))
            leads.append(theirs.seconds / ours.seconds)
            memory = f"{theirs.memory}, {ours.memory}"
            line(shape(matrix), theirs.time, ours.time, f"{leads[-1]:.1f}x", memory)
    print(f"\nGeometric mean {np.exp(np.log(leads).mean()):.1f}x, lowest {min(leads):.1f}x.")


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
        for options in (
            "--sweep",
            "--stability",
            "--xlsx",
            "--report",
            "--slides",
            "--plots svg",
            "--gif",
            "",
        ):
            times = (
                _run(*_BATCH, "run", path, "--out", path.with_suffix(""), *options.split()).time
                for path in paths
            )
            line(f"`run {options}`".replace(" `", "`"), *times)
        projects = [path.with_suffix("") / "project.fcm" for path in paths]
        line(
            "`assign`",
            *(
                _run(*_BATCH, "assign", *pair, "--out", folder).time
                for pair in zip(projects, paths, strict=True)
            ),
        )
