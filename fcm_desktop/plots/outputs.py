"""Exports that need drawing: all plots, the report and the animation."""

import io
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtGui import QGuiApplication

from fcm_desktop import progress
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.arrays import spread_indices
from fcm_desktop.files import write_bytes
from fcm_desktop.plots.canvas import Canvas
from fcm_desktop.plots.catalog import CHARTS, Builder
from fcm_desktop.plots.chart import Chart
from fcm_desktop.plots.figure_files import FigureSize, figure_bytes, picture
from fcm_desktop.plots.points import Points
from fcm_desktop.plots.raster import draw_dots
from fcm_desktop.plots.report_files import pdf_report, web_report
from fcm_desktop.plots.scatter import Scatter, Viewport
from fcm_desktop.plots.scene import Scene

_GIF_FRAMES = 60
_GIF_ROWS = 300_000


def headless_scene(result: Result, styles: Styles) -> Scene:
    """Start the least of Qt that can draw text."""
    if QGuiApplication.instance() is None:
        QGuiApplication(
            ["fcm-batch", "-platform", "offscreen"] if sys.platform == "linux" else ["fcm-batch"]
        )
    return Scene(result, styles)


def _charts(scene: Scene, builders: Mapping[str, Builder]) -> Iterator[tuple[str, Chart]]:
    for done, (name, build) in enumerate(builders.items()):
        progress.report("Drawing the plots", done / len(builders))
        if chart := build(scene):
            yield name, chart


def write_all_plots(
    folder: Path, scene: Scene, kind: str, builders: Mapping[str, Builder] = CHARTS
) -> None:
    for name, chart in _charts(scene, builders):
        write_bytes(folder / f"{name}.{kind}", figure_bytes(chart, kind, FigureSize()))


def write_reports(
    paths: list[Path], scene: Scene, builders: Mapping[str, Builder] = CHARTS
) -> None:
    """HTML or PDF, by each path's suffix."""
    charts = [chart for _, chart in _charts(scene, builders)]
    for path in paths:
        progress.report(f"Writing {path.name}")
        report = pdf_report if path.suffix.lower() == ".pdf" else web_report
        write_bytes(path, report(scene, charts))


def write_animation(path: Path, scene: Scene, scatter: Scatter | None = None) -> None:
    scatter, result = scatter or Scatter.of(scene, 2), scene.result
    points = Points(result, scatter.axes, spread_indices(len(result.features.rows), _GIF_ROWS))
    last = len(result.history) - 1
    positions = np.linspace(0, last, min(3 * last + 1, _GIF_FRAMES))
    frames = []
    for done, position in enumerate(positions):
        progress.report("Drawing the animation", done / len(positions))
        moment = replace(scatter, position=position)

        def draw(canvas: Canvas, moment: Scatter = moment) -> None:
            draw_dots(canvas, moment.dots(points, Viewport.of(canvas)))

        chart = replace(
            moment.chart(draw), title=f"Iteration {result.iteration_at(int(position + 1e-9))}"
        )
        frames.append(
            picture(chart, FigureSize(800, 560, 1)).quantize(method=Image.Quantize.FASTOCTREE)
        )
    content, durations = io.BytesIO(), [120] * (len(frames) - 1) + [2000]
    frames[0].save(
        content, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    write_bytes(path, content.getvalue())
