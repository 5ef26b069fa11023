"""The light and dark look of the widgets, and their icons."""

import json
from functools import cache
from string import Template

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from fcm_desktop.base.files import resource
from fcm_desktop.figures.theme import DARK, LIGHT, Theme, mix


class Appearance(QObject):
    """Shared by all windows."""

    changed = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app, self.theme = app, LIGHT
        self.mode = str(QSettings().value("theme", "system"))
        self.shapes = bool(QSettings().value("shapes", False, bool))
        app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        QSettings().setValue("theme", mode)
        self._apply()

    def toggle_shapes(self) -> None:
        self.shapes = not self.shapes
        QSettings().setValue("shapes", self.shapes)
        self.changed.emit()

    def _apply(self) -> None:
        system_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.theme = theme = (
            DARK if self.mode == "dark" or (self.mode == "system" and system_dark) else LIGHT
        )
        disabled, role = mix(theme.window, theme.muted, 0.55), QPalette.ColorRole
        palette = QPalette(QColor(theme.window), QColor(theme.window))
        for color, roles in (
            (
                theme.text,
                (
                    role.WindowText,
                    role.Text,
                    role.ButtonText,
                    role.ToolTipText,
                    role.HighlightedText,
                ),
            ),
            (theme.paper, (role.Base, role.ToolTipBase)),
            (theme.accent, (role.Accent, role.Link)),
            (mix(theme.tint, theme.accent, 0.12), (role.Highlight,)),
            (theme.muted, (role.PlaceholderText,)),
        ):
            for each in roles:
                palette.setColor(each, QColor(color))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(disabled))
        self._app.setPalette(palette)
        sheet = Template(resource("style.qss").read_text(encoding="utf-8"))
        self._app.setStyleSheet(
            sheet.substitute(theme._asdict(), disabled=disabled, icons=resource("icons").as_posix())
        )
        self.changed.emit()


@cache
def appearance() -> Appearance:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return Appearance(app)


def theme() -> Theme:
    return appearance().theme


@cache
def icon(name: str) -> QIcon:
    """An outline in a gray that reads on both themes."""
    outline = json.loads(resource("icons", "outlines.json").read_bytes())[name]
    result = QIcon()
    for mode, opacity in ((QIcon.Mode.Normal, 1), (QIcon.Mode.Disabled, 0.35)):
        drawing = (
            f'<svg viewBox="0 0 24 24"><path d="{outline}" fill="none" stroke="#758295" '
            f'stroke-opacity="{opacity}" stroke-width="2" stroke-linecap="round" '
            'stroke-linejoin="round"/></svg>'
        )
        for size in (18, 36, 72):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                QSvgRenderer(drawing.encode()).render(painter)
            result.addPixmap(pixmap, mode)
    return result
