"""What every tab shares: it does no work while hidden."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from fcm_desktop.gui.document import Document
from fcm_desktop.plots.catalog import Builder


class Tab(QFrame):
    follows_timeline = False

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self._stale = document, True
        self.setProperty("kind", "paper")
        document.scene_changed.connect(self.invalidate)
        document.opened.connect(self.forget)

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

    def current_chart(self, final: bool = False) -> tuple[str, Builder] | None:
        """A file name for the chart on screen, and how to build it for export.

        `final` shows the whole finished fit, whatever the zoom and the timeline.
        """
        return None
