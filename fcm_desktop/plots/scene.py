"""Everything that a plot may show."""

from dataclasses import dataclass

from fcm_desktop.analysis.result import Prepared, Result
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.arrays import Mask
from fcm_desktop.plots.chart import Key
from fcm_desktop.plots.theme import LIGHT, Theme


@dataclass(frozen=True, eq=False)
class Scene:
    data: Prepared  # A Result, once the rows have clusters.
    styles: Styles
    theme: Theme = LIGHT
    selection: Mask | None = None  # Over the table's rows.
    shapes: bool = False

    @property
    def fitted(self) -> bool:
        return isinstance(self.data, Result)

    @property
    def result(self) -> Result:
        assert isinstance(self.data, Result)
        return self.data

    @property
    def selected(self) -> Mask | None:
        """The selection over the clustered rows."""
        return None if self.selection is None else self.data.features.used(self.selection)

    def legend(self) -> list[Key]:
        pairs = zip(self.styles.names, self.styles.colors, strict=True)
        return [Key(name, color, index * self.shapes) for index, (name, color) in enumerate(pairs)]
