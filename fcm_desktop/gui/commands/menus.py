"""The menus and the toolbar, built from the commands."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from fcm_desktop.analysis.samples import SAMPLES
from fcm_desktop.base.wording import sentences
from fcm_desktop.gui.commands.commands import Command, Need, Shell, all_commands
from fcm_desktop.gui.dialogs import recent
from fcm_desktop.gui.widgets.appearance import appearance, icon
from fcm_desktop.gui.widgets.builders import having, menu_text
from fcm_desktop.gui.widgets.controls import commit_typing


class Menus:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._window, window = shell, shell.window, shell.window
        self.actions: dict[str, QAction] = {}
        self._needs: dict[str, Need] = {}
        self._after_the_fit: Command | None = None
        menus = {}
        for title, sections in all_commands(shell).items():
            menus[title] = menu = window.menuBar().addMenu(title)
            for section in sections:
                menu.addSeparator()
                menu.addActions([self._action(command) for command in section])
        self.recent, samples = QMenu("Open recen&t", window), QMenu("Open a sam&ple", window)
        self.recent.aboutToShow.connect(self._list_recent)
        for sample in SAMPLES.values():
            samples.addAction(sample.title, partial(shell.files.open_sample, sample))
        for submenu in (self.recent, samples):
            menus["&File"].insertMenu(self.actions["new_window"], submenu)
        themes, group = QMenu("&Theme", window), QActionGroup(window)
        for mode, text in {
            "system": "Follow the &system",
            "light": "&Light",
            "dark": "&Dark",
        }.items():
            self.actions[mode] = action = themes.addAction(
                text, partial(appearance().set_mode, mode)
            )
            group.addAction(action).setCheckable(True)
        menus["&View"].insertMenu(self.actions["shapes"], themes)
        self.actions["shapes"].setCheckable(True)
        self._add_toolbar(menus["E&xport"])

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.key] = QAction(command.text, self._window)
        action.setShortcuts(QKeySequence.listFromString(command.shortcut))
        if command.icon:
            action.setIcon(icon(command.icon))

        def run() -> None:
            if command.key in ("save", "save_as") or command.needs == "settled":
                commit_typing()
            if command.needs == "settled" and not self._shell.desk.fitter.settled:
                self._after_the_fit = command  # What was being typed has begun another one.
            else:
                command.run()

        action.triggered.connect(run)
        self._needs[command.key] = command.needs
        return action

    def _add_toolbar(self, export_menu: QMenu) -> None:
        bar = QToolBar(
            "Commands",
            movable=False,
            iconSize=QSize(18, 18),
            toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon,
        )
        bar.toggleViewAction().setVisible(False)
        export_menu.menuAction().setIconVisibleInMenu(False)
        self.export_button = having(
            QToolButton(),
            text="Export",
            icon=icon("export"),
            popupMode=QToolButton.ToolButtonPopupMode.InstantPopup,
            toolButtonStyle=bar.toolButtonStyle(),
        )
        self.export_button.setMenu(export_menu)
        for key in ("open", "save", "", "undo", "redo", "", "score", "guide"):
            if key:
                bar.addAction(self.actions[key])
            else:
                bar.addSeparator()
        bar.insertWidget(self.actions["score"], self.export_button)
        for key in ("undo", "redo"):
            self.actions[key].setIconText(key.capitalize())
        self._window.addToolBar(bar)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent.recent_files():
            self.recent.addAction(menu_text(str(path)), partial(self._shell.files.open_path, path))
        self.recent.addSeparator()
        self.recent.addAction("Clear this list", recent.forget_all).setEnabled(
            bool(recent.recent_files())
        )

    def refresh(self) -> None:
        desk, history = self._shell.desk, self._shell.desk.document.history
        undo, redo = (history.undo_text, history.redo_text) if history else ("", "")
        met = {
            "nothing": True,
            "table": history,
            "result": desk.result,
            "settled": desk.fitter.settled,
            "selection": desk.result and desk.scene and desk.scene.selection is not None,
            "exclusions": history and desk.project.settings.excluded,
            "undo": undo,
            "redo": redo,
            "job": desk.jobs.foremost,
        }
        for key, need in self._needs.items():
            action = self.actions[key]
            action.setEnabled(
                bool(history and self._shell.has_tab(action.text()) if need == "tab" else met[need])
            )
        self.export_button.setEnabled(desk.fitter.settled)
        self.actions["undo"].setText(sentences("&Undo", undo.lower()))
        self.actions["redo"].setText(sentences("&Redo", redo.lower()))
        self.actions["shapes"].setChecked(appearance().shapes)
        self.actions[appearance().mode].setChecked(True)
        if self._after_the_fit and not desk.fitter.fitting:
            waiting, self._after_the_fit = self.actions[self._after_the_fit.key], None
            QTimer.singleShot(0, waiting, waiting.trigger)
