"""Take the pictures in docs/images from the real window."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication

from fcm_desktop.analysis.samples import SAMPLES
from fcm_desktop.gui.app.driving import isolate, settle, wait_until
from fcm_desktop.gui.app.window import MainWindow
from fcm_desktop.gui.views.scatter_tab import ScatterTab
from fcm_desktop.gui.widgets.appearance import appearance

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
_FRAMES = 36


def _show(window: MainWindow, sample: str, tab: str) -> None:
    window.files.open_sample(SAMPLES[sample])
    settle(window)
    window.workspace.show_tab(tab)
    settle(window)


def _picture(window: MainWindow) -> Image.Image:
    QApplication.processEvents()
    if isinstance(shown := window.workspace.tab, ScatterTab):
        wait_until(lambda: shown.view.points.complete)
    return ImageQt.fromqimage(window.grab().toImage()).convert("RGB")


def _animate(window: MainWindow, path: Path) -> None:
    playback, frames = window.desk.playback, []
    window.desk.watch_random_start()
    wait_until(lambda: playback.playing)
    # The first iterations move the most, so they get the most frames.
    for position in np.linspace(0, 1, _FRAMES) ** 2 * playback.last:
        playback.go_to(position)
        frames.append(_picture(window))
    palette = frames[_FRAMES // 3].quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    durations = [700, *[110] * (_FRAMES - 2), 2500]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def take_all(window: MainWindow) -> None:
    window.resize(1100, 620)
    _show(window, "blobs-2d", "2-D")
    _animate(window, IMAGES / "fit.gif")
    window.resize(1280, 760)
    for name, sample, tab in (("profile", "penguins", "Profile"), ("choose", "wine", "Choose")):
        _show(window, sample, tab)
        _picture(window).save(IMAGES / f"{name}.png", optimize=True)
    appearance().set_mode("dark")
    _show(window, "million", "3-D")
    _picture(window).save(IMAGES / "million.png", optimize=True)


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as preferences:
        app = QApplication(sys.argv[:1])
        isolate(app, preferences)
        main_window = MainWindow()
        main_window.showNormal()
        take_all(main_window)
        main_window.close()
