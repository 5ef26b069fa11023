"""Qt's colors, pens and brushes for a mark's."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPen


def color_of(color: str) -> QColor:
    """Qt itself would read the opacity of "#rrggbbaa" first."""
    return QColor(*bytes.fromhex(color[1:]))


def pen_of(color: str | None, width: float = 1, dashed: bool = False) -> QPen:
    if color is None:
        return QPen(Qt.PenStyle.NoPen)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(color_of(color), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def brush_of(color: str | None) -> QBrush:
    return QBrush() if color is None else QBrush(color_of(color))
