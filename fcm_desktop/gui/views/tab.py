"""What every tab shares: it does no work while hidden."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from fcm_desktop.figures.catalog import Chart
from fcm_desktop.gui.document.desk import Desk


class Tab(QFrame):
    follows_timeline = False
    dimensions = 2  # Of the scatter plot that an animation made from here shows.
    step_picked = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self._stale = desk, True
        self.setProperty("kind", "paper")
        desk.scene_changed.connect(self.invalidate)
        desk.document.opened.connect(self.forget)

    @property
    def has_content(self) -> bool:
        """Without it, the tab is not offered."""
        return True

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if self.isVisible():
            self.refresh()
        else:
            self.release()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.invalidate()

    def refresh(self) -> None:
        raise NotImplementedError

    def release(self) -> None:
        """Let go of an outdated result, so that a hidden tab holds no memory."""

    def forget(self) -> None:
        """Drop the choices made for another table."""

    def chart_on_screen(self) -> Chart | None:
        """With the zoom and the moment that are showing."""
        return None
