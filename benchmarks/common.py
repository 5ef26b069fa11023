"""Test tables, timing and table printing."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from fcm_desktop.base.arrays import Floats


def blobs(rows: int, columns: int, clusters: int, seed: int, gap: float = 8.0) -> Floats:
    """Unit-variance blobs whose centers lie a median `gap` from their nearest neighbor."""
    rng = np.random.default_rng(seed)
    centers = rng.normal(size=(clusters, columns))
    apart = np.linalg.norm(centers[:, None] - centers, axis=2) + np.diag([np.inf] * clusters)
    centers *= gap / np.median(apart.min(axis=1))
    return centers[rng.integers(clusters, size=rows)] + rng.normal(size=(rows, columns))


def write_csv(path: Path, matrix: Floats) -> Path:
    columns = {f"x{index + 1}": values.round(4) for index, values in enumerate(matrix.T)}
    pyarrow.csv.write_csv(pa.table(columns), path)
    return path


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The best of up to `repeats` runs; slow work is repeated less."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < 1.5:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    line(*columns)
    line(*["---"] * len(columns))


def line(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ms(duration: float) -> str:
    return f"{duration * 1000:,.{2 if duration < 0.001 else 1 if duration < 0.1 else 0}f} ms"


def shape(matrix: Floats) -> str:
    return f"{matrix.shape[0]:,} x {matrix.shape[1]:,}"
