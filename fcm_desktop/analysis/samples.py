"""The tables offered on the start screen."""

import io
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv

from fcm_desktop.analysis.settings import Settings
from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.files import resource
from fcm_desktop.data.read.reader import read_table
from fcm_desktop.data.source import Source
from fcm_desktop.data.table import Table


class Sample(NamedTuple):
    key: str
    title: str
    summary: str
    credit: str = "Generated"
    settings: Settings = Settings()


_WORKED_EXAMPLE = Settings(
    clusters=2,
    fuzziness=2.0,
    scale="none",
    textbook=True,
    tolerance=0.5,
    initial_memberships=((1.0, 0.0), *[(0.5, 0.5)] * 4, (0.0, 1.0)),
)
SAMPLES = {
    sample.key: sample
    for sample in (
        Sample("penguins", "Penguins", "344 birds, 4 measurements", "Gorman, Horst and Hill; CC0"),
        Sample("iris", "Iris", "150 flowers, 4 measurements", "Anderson 1935, Fisher 1936"),
        Sample("wine", "Wine", "178 wines, 13 measurements", "Aeberhard and Forina; CC BY 4.0"),
        Sample(
            "worked", "Worked example", "6 points, step by step", "Textbook mode", _WORKED_EXAMPLE
        ),
        Sample("blobs-2d", "Blobs in 2-D", "1,200 points, 4 groups"),
        Sample("blobs-3d", "Blobs in 3-D", "2,000 points, 5 groups"),
        Sample("million", "A million rows", "5 groups in 3-D"),
        Sample("bands", "Long bands", "Two long, thin groups"),
        Sample(
            "outliers",
            "Outliers",
            "3 groups, far rows set aside",
            settings=Settings(method="noise"),
        ),
    )
}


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
