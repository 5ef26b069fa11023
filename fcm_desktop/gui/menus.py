"""Every command as a record, and the menus and toolbar built from them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from fcm_desktop.gui import recent
from fcm_desktop.gui.appearance import appearance, icon
from fcm_desktop.gui.help import Guide, show_about
from fcm_desktop.gui.widgets import commit_typing, having, menu_text
from fcm_desktop.gui.workspace import TAB_NAMES
from fcm_desktop.sample_list import SAMPLES

if TYPE_CHECKING:
    from fcm_desktop.gui.window import MainWindow

Need = Literal[
    "nothing", "table", "result", "settled", "selection", "exclusions", "undo", "redo", "job"
]


class Command(NamedTuple):
    key: str
    text: str
    run: Callable[[], object]
    needs: Need = "nothing"
    shortcut: str = ""
    icon: str = ""


def _commands(window: "MainWindow") -> dict[str, list[Command | None]]:
    """By menu; None is a separator."""
    files, export, document = window.files, window.exports, window.document

    def show_tab(index: int) -> None:
        window.workspace.tabs.setCurrentIndex(index)

    return {
        "&File": [
            Command("open", "&Open…", files.browse, "nothing", "Ctrl+O", "open"),
            Command("new_window", "&New window", window.open_another, "nothing", "Ctrl+N"),
            Command(
                "import_options",
                "&Import options…",
                files.import_options,
                "table",
                "Ctrl+I",
                "table",
            ),
            None,
            Command("save", "&Save project", files.save, "result", "Ctrl+S", "save"),
            Command(
                "save_as",
                "Save project &as…",
                partial(files.save, as_new=True),
                "result",
                "Ctrl+Shift+S",
            ),
            Command("score", "Sco&re a new file…", export.score_file, "settled", "", "score"),
            None,
            Command("close", "&Close window", window.close, "nothing", "Ctrl+W"),
            Command("quit", "&Quit", window.close_all, "nothing", "Ctrl+Q"),
        ],
        "&Edit": [
            Command("undo", "&Undo", document.undo_stack.undo, "undo", "Ctrl+Z", "undo"),
            Command(
                "redo", "&Redo", document.undo_stack.redo, "redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"
            ),
            None,
            Command(
                "copy_rows", "&Copy selected rows", export.copy_rows, "selection", "Ctrl+C", "copy"
            ),
            Command("copy_plot", "Copy &plot", export.copy_plot, "settled", "Ctrl+Shift+C"),
            Command("paste", "Paste cells as a &table", files.paste, "nothing", "Ctrl+V"),
            None,
            Command(
                "deselect",
                "Clear the &selection",
                lambda: document.select(None),
                "selection",
                "Ctrl+Shift+A",
            ),
            Command("exclude", "&Leave selected rows out", document.exclude_selection, "selection"),
            Command(
                "include",
                "&Bring those rows back",
                lambda: document.edit("Bring rows back", excluded=b""),
                "exclusions",
            ),
            Command("cancel", "Ca&ncel the running job", document.jobs.cancel, "job", "Esc"),
        ],
        "&View": [
            *(
                Command(
                    f"tab_{index}", name, partial(show_tab, index), "table", f"Ctrl+{index + 1}"
                )
                for index, name in enumerate(TAB_NAMES)
            ),
            None,
            Command(
                "play",
                "&Play or pause",
                lambda: window.workspace.timeline.toggle(),
                "result",
                "F5",
                "play",
            ),
            Command(
                "back",
                "Pre&vious iteration",
                lambda: window.workspace.timeline.step(-1),
                "result",
                "Alt+Left",
            ),
            Command(
                "forward",
                "&Next iteration",
                lambda: window.workspace.timeline.step(1),
                "result",
                "Alt+Right",
            ),
            None,
            Command(
                "shapes",
                "Marker &shapes by cluster",
                lambda: appearance().set_shapes(not appearance().shapes),
            ),
            Command("reset_layout", "&Reset the layout", window.reset_layout),
        ],
        "E&xport": [
            Command(
                "report_pdf",
                "Report as &PDF…",
                partial(export.report, "pdf"),
                "settled",
                "Ctrl+P",
                "report",
            ),
            Command(
                "report_html", "Report as a &web page…", partial(export.report, "html"), "settled"
            ),
            None,
            Command("workbook", "E&xcel workbook…", export.workbook, "settled", "", "table"),
            Command("tables", "&Tables as CSV…", export.tables, "settled", "Ctrl+E"),
            Command("export_selection", "&Selected rows…", export.selection, "selection"),
            None,
            Command("plot", "This p&lot…", export.plot, "settled", "Ctrl+Shift+E"),
            Command("all_plots", "&All plots…", export.all_plots, "settled"),
            Command("animation", "Animation as &GIF…", export.animation, "settled"),
        ],
        "&Help": [
            Command("guide", "&Guide", lambda: Guide(window).show(), "nothing", "F1", "help"),
            Command("about", "&About FCM Desktop", lambda: show_about(window)),
        ],
    }


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._needs: dict[str, Need] = {}
        menus = {}
        for title, commands in _commands(window).items():
            menus[title] = menu = window.menuBar().addMenu(title)
            for command in commands:
                menu.addSeparator() if command is None else menu.addAction(self._action(command))
        self.recent, samples = QMenu("Open rece&nt", window), QMenu("Open a sam&ple", window)
        self.recent.aboutToShow.connect(self._list_recent)
        for sample in SAMPLES.values():
            samples.addAction(sample.title, partial(window.files.open_sample, sample))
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
            bar.addAction(self.actions[key]) if key else bar.addSeparator()
        bar.insertWidget(self.actions["score"], self.export_button)
        for key in ("undo", "redo"):
            self.actions[key].setIconText(key.capitalize())
        self._window.addToolBar(bar)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent.recent_files():
            self.recent.addAction(menu_text(str(path)), partial(self._window.files.open_path, path))
        self.recent.addSeparator()
        self.recent.addAction("Clear this list", recent.forget_all).setEnabled(
            bool(recent.recent_files())
        )

    def refresh(self) -> None:
        document, stack = self._window.document, self._window.document.undo_stack
        met = {
            "nothing": True,
            "table": document.state,
            "result": document.result,
            "settled": document.settled,
            "selection": document.result
            and document.scene
            and document.scene.selection is not None,
            "exclusions": document.state and document.state.settings.excluded,
            "undo": stack.canUndo(),
            "redo": stack.canRedo(),
            "job": document.jobs.foremost,
        }
        for key, need in self._needs.items():
            self.actions[key].setEnabled(bool(met[need]))
        self.export_button.setEnabled(document.settled)
        self.actions["undo"].setText(f"&Undo {stack.undoText().lower()}".strip())
        self.actions["redo"].setText(f"&Redo {stack.redoText().lower()}".strip())
        self.actions["shapes"].setChecked(appearance().shapes)
        self.actions[appearance().mode].setChecked(True)
