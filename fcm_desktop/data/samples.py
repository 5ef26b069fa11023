"""The tables offered on the start screen."""

import io
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.csv

from fcm_desktop.arrays import Floats
from fcm_desktop.data.reader import read_table
from fcm_desktop.data.table import Table
from fcm_desktop.files import resource
from fcm_desktop.read_options import Source
from fcm_desktop.sample_list import Sample


def _blobs(rng: np.random.Generator, centers: list[list[float]], rows: int) -> Floats:
    which = rng.integers(len(centers), size=rows)
    spreads = np.linspace(0.8, 1.15, len(centers))[which, None]
    return np.array(centers)[which] + rng.normal(size=(rows, len(centers[0]))) * spreads


def _bands(rng: np.random.Generator) -> Floats:
    along, across = rng.uniform(-10, 10, 600), rng.normal(0, 0.22, 600) + np.repeat([-1, 1], 300)
    return np.column_stack([along - across, along + across])


def _with_outliers(rng: np.random.Generator) -> Floats:
    angles, radii = rng.uniform(0, np.pi / 2, 30), rng.uniform(20, 45, 30)
    far = np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]
    return np.vstack([_blobs(rng, [[0, 0], [7, 1], [2, 7]], 570), far])


_CORNERS: list[list[float]] = [[0, 0, 0], [6, 1, 1], [1, 6, 2], [3, 2, 7], [7, 7, 6]]
_GENERATORS: dict[str, Callable[[np.random.Generator], Floats]] = {
    "blobs-2d": lambda rng: _blobs(rng, [[0, 0], [5, 1], [1, 5], [6, 6]], 1200),
    "blobs-3d": lambda rng: _blobs(rng, _CORNERS, 2000),
    "million": lambda rng: _blobs(rng, _CORNERS, 1_000_000),
    "bands": _bands,
    "outliers": _with_outliers,
}


def load_sample(sample: Sample) -> Table:
    if sample.key in _GENERATORS:
        points, buffer = _GENERATORS[sample.key](np.random.default_rng(1)).round(3), io.BytesIO()
        pyarrow.csv.write_csv(pa.table(dict(zip("xyz", points.T, strict=False))), buffer)
        content = buffer.getvalue()
    else:
        content = resource("samples", f"{sample.key}.csv").read_bytes()
    return read_table(Source(sample.title, pasted=content))
