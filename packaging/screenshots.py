"""Take the screenshots in docs/images from the real window."""

import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from fcm_desktop.analysis.samples import SAMPLES
from fcm_desktop.gui.app.driving import discard_edits, isolate, settle, wait_until
from fcm_desktop.gui.app.window import MainWindow
from fcm_desktop.gui.views.scatter_tab import ScatterTab
from fcm_desktop.gui.widgets.appearance import appearance

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def take_all(window: MainWindow) -> None:
    def take(name: str, tab: int) -> None:
        window.workspace.tabs.setCurrentIndex(tab)
        settle(window)
        window.repaint()
        if isinstance(shown := window.workspace.tab, ScatterTab):
            wait_until(lambda: shown.view.points.complete)
        window.grab().save(str(IMAGES / f"{name}.png"))

    window.files.open_sample(SAMPLES["penguins"])
    settle(window)
    window.workspace.parameters.clusters.spin.setValue(3)
    settle(window)
    discard_edits(window)
    take("window", 0)
    take("choose", 2)
    appearance().set_mode("dark")
    window.files.open_sample(SAMPLES["million"])
    settle(window)
    take("million", 1)


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as preferences:
        app = QApplication(sys.argv[:1])
        isolate(app, preferences)
        main_window = MainWindow()
        main_window.resize(1280, 760)
        main_window.show()
        take_all(main_window)
        main_window.close()
