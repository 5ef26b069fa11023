"""How one figure is printed, beside a preview."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from fcm_desktop.export.export import PLOT_FORMAT
from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.style import DPI, MM_PER_INCH, PRESETS, TEXT_SIZE, WIDTH, FigureStyle
from fcm_desktop.gui.dialogs.dialog import Dialog
from fcm_desktop.gui.dialogs.preview import Drawn, Preview
from fcm_desktop.gui.document.jobs import Jobs
from fcm_desktop.gui.widgets.builders import button, having, label, row
from fcm_desktop.gui.widgets.controls import Chooser, typed_number
from fcm_desktop.gui.widgets.option_editors import Spin
from fcm_desktop.render.figure_files import picture_of, printed_layout, qt_image

_SWITCHES = {"legend": "Legend", "captions": "Caption", "centers": "Centers", "trails": "Trails"}


class FigureDialog(Dialog):
    def __init__(
        self, parent: QWidget, figure: Figure, style: FigureStyle, kind: str, jobs: Jobs
    ) -> None:
        super().__init__(parent, "Export this plot", "Choose where…")
        self._figure, self.figure_style, panel = figure, style, figure.panels[0]
        self.preview = Preview(jobs, self._drawer)
        self.kind = Chooser("Format", lambda _: None, PLOT_FORMAT.choices)
        self.kind.show_key(kind)
        self.presets = {
            name: button(name, partial(self._change, True, **changes), "small")
            for name, changes in PRESETS.items()
        }
        self.units = Chooser(
            "Units",
            lambda inches: self._change(True, in_inches=inches),
            {False: "mm", True: "inches"},
            least=5,
        )
        self.spins = {name: self._spin(name) for name in ("width", "height", "dpi", "points")}
        self.spins["height"].setSpecialValueText("Auto")
        self.family = Chooser(
            "Font",
            lambda name: self._change(font=name),
            {"": "Default font", **{name: name for name in QFontDatabase.families()}},
        )
        self._own = {"title": figure.title, "x_label": panel.x.label, "y_label": panel.y.label}
        self.texts = {
            name: self._entry(name.replace("_", " "), partial(self._set_text, name))
            for name in self._own
        }
        self.limits = {
            name: [
                self._entry(f"{name[0]} {end}", partial(self._set_limits, name), end)
                for end in ("from", "to")
            ]
            for name in ("x_limits", "y_limits")
        }
        self.switches = {name: QCheckBox(text) for name, text in _SWITCHES.items()}
        parts = {getattr(mark, "part", "") for each in figure.panels for mark in each.marks}
        present = {
            "legend": figure.legend,
            "captions": figure.note,
            "centers": "center" in parts,
            "trails": "trail" in parts,
        }
        for name, switch in self.switches.items():
            switch.setEnabled(bool(present[name]))
            switch.clicked.connect(partial(self._switch, name))
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.addRow("For a", row(*self.presets.values(), None))
        self.form.addRow("&Format", self.kind)
        self.form.addRow(
            "Size", row(self.spins["width"], label("×"), self.spins["height"], self.units)
        )
        self.form.addRow("&Resolution", self.spins["dpi"])
        self.form.addRow("Text", row(self.family, self.spins["points"]))
        self.form.addRow("&Title", self.texts["title"])
        for letter, scale in (("x", panel.x), ("y", panel.y)):
            self.form.addRow(f"&{letter.upper()} axis", self.texts[f"{letter}_label"])
            self.form.addRow("", row(*self.limits[f"{letter}_limits"]))
            self.texts[f"{letter}_label"].setEnabled(not scale.bare)
            for field in self.limits[f"{letter}_limits"]:
                field.setEnabled(scale.has_numbers)
        self.form.addRow(row(*self.switches.values()))
        self._show_style()
        self.lay_out_beside(self.preview)

    def _spin(self, name: str) -> Spin:
        spin = having(
            Spin(),
            keyboardTracking=False,
            decimals=0 if name == "dpi" else 2,
            suffix={"dpi": " dpi", "points": " pt"}.get(name, ""),
        )
        spin.setAccessibleName("Text size" if name == "points" else name.capitalize())
        spin.valueChanged.connect(partial(self._set_number, name))
        return spin

    def _entry(self, name: str, edited: Callable[[], object], hint: str = "") -> QLineEdit:
        field = QLineEdit(placeholderText=hint)
        field.setAccessibleName(name.capitalize())
        field.textEdited.connect(lambda: edited())
        return field

    @property
    def _unit(self) -> float:
        return MM_PER_INCH if self.figure_style.in_inches else 1

    def _change(self, show: bool = False, /, **changes: Any) -> None:
        self.figure_style = self.figure_style.replace(**changes)
        if show:
            self._show_style()
        self.preview.refresh()

    def _switch(self, name: str) -> None:
        self._change(**{name: self.switches[name].isChecked()})

    def _set_number(self, name: str, value: float) -> None:
        if name in ("width", "height"):
            self._change(
                **{name: min(max(value * self._unit, WIDTH.low), WIDTH.high) if value else None}
            )
        else:
            self._change(**{name: round(value) if name == "dpi" else value})

    def _set_text(self, name: str) -> None:
        text = self.texts[name].text()
        self._change(**{name: None if text == self._own[name] else text})

    def _set_limits(self, name: str) -> None:
        texts = (field.text().strip() for field in self.limits[name])
        self._change(**{name: tuple(map(typed_number, texts))})

    def _show_style(self) -> None:
        style, unit = self.figure_style, self._unit
        ranges = {
            "width": (WIDTH.low / unit, WIDTH.high / unit),
            "height": (0, WIDTH.high / unit),
            "dpi": (DPI.low, DPI.high),
            "points": (TEXT_SIZE.low, TEXT_SIZE.high),
        }
        for name, spin in self.spins.items():
            with QSignalBlocker(spin):
                spin.setRange(*ranges[name])
                spin.setValue(
                    (getattr(style, name) or 0) / (unit if name in ("width", "height") else 1)
                )
        self.units.show_key(style.in_inches)
        self.family.show_key(style.font)
        for name, field in self.texts.items():
            field.setText(self._own[name] if getattr(style, name) is None else getattr(style, name))
        for name, fields in self.limits.items():
            for field, limit in zip(fields, getattr(style, name), strict=True):
                field.setText("" if limit is None else f"{limit:.12g}")
        for name, switch in self.switches.items():
            switch.setChecked(getattr(style, name))

    def _drawer(self, width: int) -> Callable[[], Drawn]:
        figure, style, unit = self._figure, self.figure_style, self._unit

        def draw() -> Drawn:
            layout = printed_layout(figure, style)
            image = qt_image(picture_of(layout, width / layout.width, style.font))
            size = np.array([1, layout.height / layout.width]) * style.width
            pixels = (size / MM_PER_INCH * style.dpi).round()
            printed = (
                f"{size[0] / unit:.3g} by {size[1] / unit:.3g} "
                f"{'inches' if style.in_inches else 'mm'}"
            )
            return [image], f"{printed}, or {pixels[0]:,.0f} by {pixels[1]:,.0f} pixels."

        return draw
