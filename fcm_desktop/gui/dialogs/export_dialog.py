"""The choices that come before an export."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from fcm_desktop.base.options import options_of
from fcm_desktop.export.export import ExportOptions
from fcm_desktop.gui.dialogs.dialog import Dialog
from fcm_desktop.gui.widgets.builders import label
from fcm_desktop.gui.widgets.option_editors import OptionEditor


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
