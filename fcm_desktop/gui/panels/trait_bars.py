"""Small drawn summaries for the results panel."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fcm_desktop.analysis.explain.portraits import Trait
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.arrays import Ints
from fcm_desktop.base.wording import counted, percent
from fcm_desktop.figures.theme import diverging, ink_on
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import plain_tip
from fcm_desktop.render.painter.canvas import Canvas
from fcm_desktop.render.text import text_width

_LINE = 17
_BAR_ROOM = 56
_FULL_LIFT = 2


class TraitBars(QWidget):
    """A cluster's most distinctive columns, with bars for how far each is from all rows."""

    def __init__(self) -> None:
        super().__init__()
        self.traits: list[Trait] = []

    def show_traits(self, traits: list[Trait]) -> None:
        self.traits = traits
        lines = [f"{each.title}: {each.value}, against {each.overall} overall" for each in traits]
        self.setToolTip(plain_tip("\n".join(["Means of the cluster's rows", *lines])))
        self.setAccessibleName(". ".join(lines))
        self.setFixedHeight(_LINE * len(traits))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, (below, _, above) = theme(), diverging(theme())
        values = max((text_width(each.value) for each in self.traits), default=0)
        middle = self.width() - values - 6 - _BAR_ROOM / 2
        with QPainter(self) as painter:
            canvas = Canvas.of_size(painter, colors, self.width(), self.height())
            for line, trait in enumerate(self.traits):
                y, reach = (
                    _LINE * (line + 0.5),
                    min(max(trait.lift / _FULL_LIFT, -1), 1) * _BAR_ROOM / 2,
                )
                canvas.text(0, y, trait.title, anchor=(0, 0.5), room=middle - _BAR_ROOM / 2 - 2)
                canvas.box(middle, y - 4, middle + reach, y + 4, above if reach > 0 else below)
                canvas.text(self.width(), y, trait.value, anchor=(1, 0.5))
            canvas.line([middle, middle], [1, self.height() - 1], colors.muted)


class SizeBar(QWidget):
    """The clusters' shares of the rows, side by side."""

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[tuple[float, str]] = []
        self.setFixedHeight(18)

    def show_sizes(self, sizes: Ints, styles: Styles) -> None:
        self._parts = list(zip((sizes / sizes.sum()).tolist(), styles.colors, strict=False))
        told = [
            f"{name}: {counted(size, 'row')}"
            for name, size in zip(styles.names[:30], sizes, strict=False)
        ]
        self.setToolTip(plain_tip("\n".join(told)))
        self.setAccessibleName(", ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas, left = Canvas.of_size(painter, theme(), self.width(), self.height()), 0.0
            for share, color in self._parts:
                width = share * self.width()
                canvas.box(left, 0, left + max(width - 1, 1), self.height(), color)
                if width > 30:
                    canvas.text(left + width / 2, self.height() / 2, percent(share), ink_on(color))
                left += width
