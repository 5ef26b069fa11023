"""The settings: three in front, the rest under Advanced."""

from functools import partial
from typing import Any

import msgspec
from PySide6.QtWidgets import QMenu, QWidget

from fcm_desktop.analysis.settings import Settings
from fcm_desktop.base.options import options_of
from fcm_desktop.data.read.reader import read_numbers
from fcm_desktop.engine.settings import CLUSTERS, FUZZINESS
from fcm_desktop.gui.dialogs.file_dialogs import ask_to_open
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.builders import button, column, frame, label, row
from fcm_desktop.gui.widgets.controls import Disclosure
from fcm_desktop.gui.widgets.option_editors import DialEditor, OptionEditor

_ADVANCED = (
    *("method", "shared_covariance", "distance", "noise_distance", "transform", "missing"),
    *("count_rule", "max_clusters", "fuzziness_rule"),
    *("init", "textbook", "stop_on", "tolerance", "max_iterations", "seed"),
)


class ParameterPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, options = desk, options_of(Settings)
        self.clusters = DialEditor(
            CLUSTERS, ("fewer", "more"), (2, 15), 1, partial(self._edit, "clusters")
        )
        self.fuzziness = DialEditor(
            FUZZINESS, ("sharp", "soft"), (1.05, 4), 0.05, partial(self._edit, "fuzziness")
        )
        self.editors = {name: OptionEditor(options[name]) for name in ("scale", *_ADVANCED)}
        self._helps = {name: label(options[name].help, "muted", wrap=True) for name in self.editors}
        blocks = {}
        for name, editor in self.editors.items():
            editor.edited.connect(partial(self._edit, name))
            editor.refused.connect(desk.jobs.failed)
            blocks[name] = column(editor, self._helps[name], spacing=3)
            if editor.option.kind is not bool:
                blocks[name].insertWidget(0, label(editor.option.label, "heading"))
        self.start_button = button(
            "Start from a file…",
            lambda: None,
            tip="A CSV of centers or memberships, with no header",
        )
        menu = QMenu(self.start_button)
        for name, text in (
            ("initial_centers", "Centers, in original units…"),
            ("initial_memberships", "Memberships…"),
        ):
            menu.addAction(text, partial(self._load_start, name))
        self.start_button.setMenu(menu)
        self.reset_button = button("Reset all settings", self._reset)
        self._advanced = frame(
            column(
                *(blocks[name] for name in _ADVANCED),
                self.start_button,
                self.reset_button,
                spacing=10,
            )
        )
        self.advanced_toggle = Disclosure("Advanced", self._advanced)
        self._helps["scale"].hide()  # Its choices explain themselves, and the tooltip has more.
        self.forget_start = button(
            "Search instead",
            lambda: desk.change_settings(
                "Forget the start", initial_centers=(), initial_memberships=()
            ),
            "link",
        )
        self._given_start = frame(
            row(label("Using your start.", "muted"), None, self.forget_start, margin=4), "info"
        )
        self.setLayout(
            column(
                self.clusters,
                self.fuzziness,
                blocks["scale"],
                self._given_start,
                self.advanced_toggle,
                self._advanced,
                None,
                spacing=9,
                margin=10,
            )
        )
        desk.document.changed.connect(self._refresh)
        desk.scene_changed.connect(self._refresh)

    def _edit(self, name: str, value: Any, continues: bool = False) -> None:
        self._desk.change_settings(
            f"Change {options_of(Settings)[name].label.lower()}", continues, **{name: value}
        )

    def _reset(self) -> None:
        defaults = Settings()
        self._desk.change_settings(
            "Reset settings", **{name: getattr(defaults, name) for name in options_of(Settings)}
        )

    def _load_start(self, name: str) -> None:
        if path := ask_to_open(self, "Open a start", "CSV (*.csv *.txt)"):
            desk = self._desk
            desk.jobs.start(
                "start",
                partial(read_numbers, path),
                lambda rows: desk.change_settings(
                    "Give the start", False, clusters=None, **{name: rows}
                ),
            )

    def _refresh(self) -> None:
        settings, result = self._desk.project.settings, self._desk.result
        self.clusters.show_value(settings.clusters, result.clusters if result else None)
        self.fuzziness.show_value(settings.fuzziness, result.fuzziness if result else None)
        reasons = Settings.inapplicable(msgspec.structs.asdict(settings))
        for name, editor in self.editors.items():
            found = (
                result.model.settings.noise_distance
                if result and name == "noise_distance"
                else None
            )
            editor.show_value(getattr(settings, name), found)
            editor.set_reason(reasons.get(name, ""))
            self._helps[name].setText(reasons.get(name, editor.option.help))
        defaults = Settings()
        changed = sum(getattr(settings, name) != getattr(defaults, name) for name in _ADVANCED)
        self.advanced_toggle.setText(f"Advanced ({changed} changed)" if changed else "Advanced")
        self._given_start.setVisible(settings.has_start)
