"""Fonts and the size of text, as both back ends need them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF


def font(size: int = 11, bold: bool = False) -> QFont:
    result = QFont()
    result.setPixelSize(size)
    result.setBold(bold)
    return result


def text_width(text: str, size: int = 11) -> float:
    return QFontMetricsF(font(size)).horizontalAdvance(text)


def elided(text: str, room: float, size: int = 11, bold: bool = False) -> str:
    """On one line, shortened to fit."""
    metrics = QFontMetricsF(font(size, bold))
    return metrics.elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, room + 0.5)
