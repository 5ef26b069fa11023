"""What an empty window shows: a drop zone, samples and recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from fcm_desktop.analysis.samples import SAMPLES, Sample
from fcm_desktop.base.files import resource
from fcm_desktop.data.read.formats.registry import format_names
from fcm_desktop.gui.dialogs.recent import recent_files
from fcm_desktop.gui.widgets.builders import button, clear, column, frame, label, menu_text, row


class StartScreen(QWidget):
    def __init__(
        self,
        browse: Callable[[], object],
        open_path: Callable[[Path], object],
        open_sample: Callable[[Sample], object],
    ) -> None:
        super().__init__()
        self._open_path = open_path
        logo = label()
        logo.setPixmap(QIcon(str(resource("icons", "app.svg"))).pixmap(52, 52))
        title = column(
            label("FCM Desktop", "display"),
            label("Find the groups in a table, and how much each row belongs to each."),
            spacing=0,
        )
        invitation = label("Drop a table here", "title")
        formats = label(f"{format_names()}, or a saved project. You can also paste cells.", "muted")
        for each in (invitation, formats):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open_button = button("Open a file…", browse, "primary")
        drop = frame(
            column(invitation, formats, row(None, self.open_button, None), spacing=9, margin=26),
            "drop",
        )
        grid, self.samples = QGridLayout(), {}
        grid.setSpacing(8)
        for place, sample in enumerate(SAMPLES.values()):
            card = self.samples[sample.key] = button("", partial(open_sample, sample), "card")
            card.setAutoDefault(True)  # So that Enter opens it too.
            card.setAccessibleName(f"Sample: {sample.title}")
            lines = column(
                label(sample.title, "heading"),
                label(sample.summary),
                label(sample.credit, "muted"),
                spacing=1,
                margin=9,
            )
            card.setLayout(lines)
            card.setMinimumSize(lines.sizeHint())
            grid.addWidget(card, *divmod(place, 3))
            grid.setColumnStretch(place % 3, 1)
        self.recent = column(spacing=2)
        recent = frame(column(label("Recent", "heading"), self.recent, None))
        recent.setFixedWidth(210)
        lower = row(column(label("Or try a sample", "heading"), grid, None), recent, spacing=24)
        page = frame(column(row(logo, title, None, spacing=14), drop, lower, spacing=18))
        page.setMaximumWidth(960)
        middle = row(None, page, None)
        middle.setStretch(1, 100)
        self.setLayout(column(None, middle, None, margin=20))

    def showEvent(self, event: QShowEvent) -> None:
        clear(self.recent)
        for path in recent_files():
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 195)
            self.recent.addWidget(
                button(menu_text(name), partial(self._open_path, path), "link", str(path))
            )
        if not self.recent.count():
            self.recent.addWidget(label("Files that you open appear here.", "muted"))
