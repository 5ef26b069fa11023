"""Fonts and the size of text, as both back ends need them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

TEXT_PIXELS = 11
SMALLEST_TEXT_PIXELS = 10

_printing: ContextVar[str | None] = ContextVar("printing", default=None)


@contextmanager
def printing(family: str = "") -> Iterator[None]:
    """Text in this family, and without hinting, so that it is laid out alike at any resolution."""
    token = _printing.set(family)
    try:
        yield
    finally:
        _printing.reset(token)


def font(size: int = TEXT_PIXELS, bold: bool = False) -> QFont:
    family = _printing.get()
    result = QFont(family) if family else QFont()
    if family is not None:
        result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        result.setFeature(QFont.Tag("liga"), 0)  # So that a search of a PDF finds "first".
        size = max(size, SMALLEST_TEXT_PIXELS)
    result.setPixelSize(size)
    result.setBold(bold)
    return result


def text_width(text: str, size: int = 11) -> float:
    return QFontMetricsF(font(size)).horizontalAdvance(text)


def elided(text: str, room: float, size: int = 11, bold: bool = False) -> str:
    """On one line, shortened to fit."""
    metrics = QFontMetricsF(font(size, bold))
    return metrics.elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, room + 0.5)


def wrapped(text: str, room: float, size: int = TEXT_PIXELS, bold: bool = False) -> list[str]:
    """Its lines. A word is broken only if it is longer than a whole line."""
    option, lines = QTextOption(), []
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    for paragraph in text.splitlines():
        layout, units = (
            QTextLayout(paragraph, font(size, bold)),
            paragraph.encode("utf-16-le", "surrogatepass"),
        )
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            own = units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())]
            lines.append(own.decode("utf-16-le", "replace").rstrip())
        layout.endLayout()
    return lines
