"""The choices that come before an export."""

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from fcm_desktop.export.csv_files import COMMAS, SEMICOLONS
from fcm_desktop.gui.dialog import Dialog
from fcm_desktop.gui.widgets import Chooser, label
from fcm_desktop.plots.figure_files import FigureSize

_KINDS = {"png": "PNG picture", "svg": "SVG, for editing", "pdf": "PDF, for print"}


class TablesDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Export tables", "Choose where…")
        self.dialect = Chooser(
            "Numbers",
            lambda _: None,
            {
                COMMAS: "Commas and decimal points: 1.5,2.5",
                SEMICOLONS: "Semicolons and decimal commas: 1,5;2,5",
            },
            least=30,
        )
        self.core_rows = QCheckBox("Also a file of each cluster's core rows (membership above 0.5)")
        self.form.addRow("&Numbers", self.dialect)
        text = (
            "A new folder gets every row with its memberships, the centers, a summary, "
            "and any sweeps."
        )
        self.lay_out(label(text, wrap=True), self.form, self.core_rows)


class PlotDialog(Dialog):
    def __init__(self, parent: QWidget, every_plot: bool) -> None:
        super().__init__(
            parent, "Export all plots" if every_plot else "Export this plot", "Choose where…"
        )
        self.kind = Chooser("Format", lambda _: None, _KINDS)
        self.pixels = [
            QSpinBox(minimum=300, maximum=8000, singleStep=100, suffix=" pixels") for _ in range(2)
        ]
        self.form.addRow("&Format", self.kind)
        for spin, name, value in zip(self.pixels, ("&Width", "&Height"), (1800, 1200), strict=True):
            spin.setValue(value)
            self.form.addRow(name, spin)
            self.form.setRowVisible(spin, not every_plot)
        self.lay_out(label("Plots are exported on a white background.", "muted"), self.form)

    def figure_size(self) -> FigureSize:
        """Text and markers grow with the picture, so that it looks the same at any size."""
        width, height = (spin.value() for spin in self.pixels)
        scale = min(width / 900, height / 600)
        return FigureSize(width / scale, height / scale, scale, exact=True)
