"""Test data, and answers worked out without the product's code."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.styles import Naming
from fcm_desktop.base.files import resource
from fcm_desktop.data.read.reader import read_table
from fcm_desktop.data.source import ReadOptions, Source
from fcm_desktop.engine.methods import METHODS
from fcm_desktop.engine.settings import FitSettings
from fcm_desktop.export.export import ExportOptions, Handover
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.view_options import ViewOptions

FIXTURES = Path(__file__).parent / "fixtures"
FAULTS = FIXTURES / "faults"
SHARED = Path(__file__).parent.parent.parent / "shared"
PENGUINS, IRIS, WINE = (resource("samples", f"{name}.csv") for name in ("penguins", "iris", "wine"))
VARIANTS = {
    "fcm": {},
    "gk": {"method": "gustafson-kessel"},
    "gg": {"method": "gath-geva"},
    "noise": {"method": "noise"},
    "pfcm": {"method": "possibilistic"},
    "mahalanobis": {"distance": "mahalanobis"},
    "manhattan": {"distance": "manhattan"},
}
# A method that has no reference answers yet still gets the contract tests.
VARIANTS |= {
    kind.key: {"method": kind.key}
    for kind in METHODS
    if kind not in [FitSettings(**each).method_class for each in VARIANTS.values()]
}
WORKED_CENTERS = [
    [[0.5, 2.5], [3.5, 1.5]],
    [[0.08758664, 3.75288345], [3.91241336, 0.24711655]],
    [[0.01868851, 4.00085372], [3.98131149, -0.00085372]],
]
WORKED_MEMBERSHIPS = [0.9, 0.9477081285, 0.9431247363]


def shared(*parts):
    if not SHARED.joinpath(*parts).exists():
        pytest.skip("the shared folder of public test tables is not beside this checkout")
    return SHARED.joinpath(*parts)


def iris():
    return pd.read_csv(IRIS).iloc[:, :4].to_numpy()


def blobs(centers, each=60, seed=0, spread=1.0):
    labels = np.repeat(np.arange(len(centers)), each)
    points = np.asarray(centers, float)[labels]
    return points + np.random.default_rng(seed).normal(0, spread, points.shape), labels


def zscores(matrix):
    return (matrix - np.nanmean(matrix, axis=0)) / np.nanstd(matrix, axis=0, ddof=1)


def centroid_index(found, true):
    """How many true clusters lack a center of their own."""
    gaps = np.linalg.norm(np.asarray(found)[:, None] - true, axis=2)
    return max(len(true) - len(set(gaps.argmin(1))), len(found) - len(set(gaps.argmin(0))))


def plain_fcm(matrix, centers, m, iterations, weights=None):
    """The textbook formulas, with Hathaway and Bezdek's partial distances."""
    present = ~np.isnan(matrix)
    weights = np.ones(len(matrix)) if weights is None else weights
    for done in range(iterations + 1):
        squares = (
            np.nansum((matrix[:, None] - centers) ** 2, axis=2) / present.mean(axis=1)[:, None]
        )
        memberships = 1 / ((squares[:, :, None] / squares[:, None]) ** (1 / (m - 1))).sum(axis=2)
        pulls = weights[:, None] * memberships**m
        if done < iterations:
            centers = pulls.T @ np.nan_to_num(matrix) / (pulls.T @ present)
    return centers, memberships, (pulls * squares).sum()


def read(content, **options):
    if isinstance(content, Path):
        return read_table(Source.file(content), ReadOptions(**options))
    content = content.encode() if isinstance(content, str) else content
    return read_table(Source("test.csv", pasted=content), ReadOptions(**options))


def table_of(data):
    frame = data if isinstance(data, pd.DataFrame) else pd.DataFrame(data).add_prefix("v")
    return read(frame.to_csv(index=False))


def frame_of(table):
    return pd.DataFrame(
        {
            name: each.cells.to_pylist()
            if each.is_text
            else np.nan
            if each.values is None
            else each.values
            for name, each in table.columns.items()
        }
    )


def analyzed(data, **settings):
    return analyze(
        read(data) if isinstance(data, Path | str) else table_of(data), Settings(**settings)
    )


def codes(result):
    return [notice.code for notice in result.warnings]


def features_of(table):
    return table.with_role({}, "feature")


def scene_of(data, selection=None, view=None, **settings):
    result = analyzed(data, **settings)
    return Scene(result, Naming().styles(result), view or ViewOptions(), selection=selection)


def export(kind, path, result, styles=None, **options):
    scene = Scene(result, styles or Naming().styles(result))
    kind.write(path, Handover(scene, ExportOptions(**options)))


TWO_COLUMNS = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["a", "b"])
FOUR = blobs([[0, 0], [10, 0], [1, 11], [12, 12]])[0]
