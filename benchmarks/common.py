"""Test tables, timing and table printing."""

import io
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.data.read.reader import read_table
from fcm_desktop.data.source import Source
from fcm_desktop.data.table import Table


def blobs(rows: int, columns: int, clusters: int, seed: int, gap: float = 8.0) -> Floats:
    """Unit-variance blobs whose centers lie a median `gap` from their nearest neighbor."""
    rng = np.random.default_rng(seed)
    centers = rng.normal(size=(clusters, columns))
    apart = np.linalg.norm(centers[:, None] - centers, axis=2) + np.diag([np.inf] * clusters)
    centers *= gap / np.median(apart.min(axis=1))
    return centers[rng.integers(clusters, size=rows)] + rng.normal(size=(rows, columns))


def ellipses(rows: int, columns: int, clusters: int, seed: int) -> Floats:
    """Gaussian groups, each stretched up to five times along its own directions."""
    rng = np.random.default_rng(seed)

    def group() -> Floats:
        turn = np.linalg.qr(rng.normal(size=(columns, columns)))[0]
        spreads, center = rng.uniform(0.4, 2, columns), rng.normal(0, 2, columns)
        return center + rng.normal(size=(rows // clusters, columns)) * spreads @ turn

    return rng.permutation(np.vstack([group() for _ in range(clusters)]))


def orders(rows: int, seed: int) -> Table:
    """Order lines of one customer in 25 rows, with day-first dates."""
    rng = np.random.default_rng(seed)
    order = rng.integers(rows // 2, size=rows)
    days = pa.array(np.datetime64("2022-01-01", "s") + np.arange(1000) * 86_400)

    def keys(prefix: str, numbers: Ints) -> pa.Array:
        return pc.binary_join_element_wise(prefix, pa.array(numbers).cast(pa.string()), "-")

    columns = {
        "Order ID": keys("O", order),
        "Order Date": pc.strftime(days, "%d/%m/%Y").take(rng.integers(1000, size=rows // 2)[order]),
        "Customer ID": keys("C", rng.integers(rows // 25, size=rows // 2)[order]),
        "Sales": rng.lognormal(3, 1, rows).round(2),
    }
    content = io.BytesIO()
    pyarrow.csv.write_csv(pa.table(columns), content)
    return read_table(Source("orders.csv", pasted=content.getvalue()))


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
