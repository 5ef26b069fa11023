"""Exports that are pictures: all plots, and the animation. Qt is loaded only once they run."""

import io
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from fcm_desktop.base import progress
from fcm_desktop.base.arrays import spread_indices
from fcm_desktop.base.files import write_bytes
from fcm_desktop.export.export import PLOT_FORMAT, Export, Handover
from fcm_desktop.figures.catalog import CHARTS, all_figures
from fcm_desktop.figures.scatter.plotted_rows import PlottedRows
from fcm_desktop.figures.scatter.scatter import Scatter
from fcm_desktop.figures.style import FigureStyle

_GIF_STYLE = FigureStyle(width=203.2, height=142.24, dpi=100)  # 800 by 560 pixels.
_GIF_FRAMES = 60
_GIF_ROWS = 300_000


def _write_plots(folder: Path, handover: Handover) -> None:
    from fcm_desktop.render.figure_files import figure_bytes

    kind, view = handover.options.plots, handover.scene.view
    for name, figure in all_figures(handover.scene):
        write_bytes(folder / f"{name}.{kind}", figure_bytes(figure, kind, view.figure_style(name)))


def _write_animation(path: Path, handover: Handover) -> None:
    from PIL import Image

    from fcm_desktop.render.figure_files import picture

    scatter, result = Scatter.of(handover.scene, handover.dimensions), handover.result
    rows = PlottedRows(result, scatter.axes, spread_indices(len(result.features.rows), _GIF_ROWS))
    first, last = result.first_step, len(result.history) - 1
    positions = np.linspace(first, last, min(3 * (last - first) + 1, _GIF_FRAMES))
    frames = []
    for done, position in enumerate(positions):
        progress.report("Drawing the animation", done / len(positions))
        title = f"Iteration {result.iteration_at(math.floor(position + 1e-9))}"
        figure = replace(replace(scatter, position=position).figure(rows), title=title)
        frame = picture(figure, _GIF_STYLE)
        frames.append(frame.quantize(method=Image.Quantize.FASTOCTREE))
    content, durations = io.BytesIO(), [120] * (len(frames) - 1) + [2000]
    frames[0].save(
        content, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    write_bytes(path, content.getvalue())


ALL_PLOTS = Export(
    key="plots",
    write=_write_plots,
    outputs=tuple(f"{chart}.{kind}" for chart in CHARTS for kind in PLOT_FORMAT.choices),
    signature=b"\x89PNG",
    flag="plots",
    menu_text="&All plots…",
    asks=("plots",),
    introduction="Each is 180 mm wide, or as you last set it in Export > This plot.",
)
ANIMATION = Export(
    key="animation",
    write=_write_animation,
    file_name="animation.gif",
    signature=b"NETSCAPE2.0",
    flag="gif",
    help="Write the fit as animation.gif.",
    menu_text="Animation as &GIF…",
)
