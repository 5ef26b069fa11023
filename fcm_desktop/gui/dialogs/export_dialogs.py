"""The choices that come before an export."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from fcm_desktop.base.options import options_of
from fcm_desktop.export.export import ExportOptions
from fcm_desktop.export.pictures import ALL_PLOTS
from fcm_desktop.gui.dialogs.dialog import Dialog
from fcm_desktop.gui.widgets.builders import label
from fcm_desktop.gui.widgets.option_editors import OptionEditor
from fcm_desktop.render.figure_files import FigureSize


class ExportDialog(Dialog):
    """Asks for some of the `ExportOptions`."""

    def __init__(
        self, parent: QWidget, title: str, text: str, names: Sequence[str], options: ExportOptions
    ) -> None:
        super().__init__(parent, title, "Choose where…")
        self.options = options
        self.editors = {name: OptionEditor(options_of(ExportOptions)[name]) for name in names}
        for name, editor in self.editors.items():
            editor.show_value(getattr(options, name))
            editor.edited.connect(partial(self._change, name))
            if editor.option.kind is bool:
                self.form.addRow(editor)
            else:
                self.form.addRow(editor.option.label, editor)
        self.lay_out(label(text, wrap=True), self.form)

    def _change(self, name: str, value: object) -> None:
        self.options = self.options.replace(**{name: value})


class PlotDialog(ExportDialog):
    def __init__(self, parent: QWidget, options: ExportOptions) -> None:
        super().__init__(parent, "Export this plot", ALL_PLOTS.introduction, ["plots"], options)
        self.pixels = [
            QSpinBox(minimum=300, maximum=8000, singleStep=100, suffix=" pixels") for _ in range(2)
        ]
        for spin, name, value in zip(self.pixels, ("&Width", "&Height"), (1800, 1200), strict=True):
            spin.setValue(value)
            self.form.addRow(name, spin)

    def figure_size(self) -> FigureSize:
        """Text and markers grow with the picture, so that it looks the same at any size."""
        width, height = (spin.value() for spin in self.pixels)
        scale = min(width / 900, height / 600)
        return FigureSize(width / scale, height / scale, scale, exact=True)
