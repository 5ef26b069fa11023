"""Everything that leaves the window: tables, plots, reports and scores."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QApplication, QWidget

from fcm_desktop.analysis.scored_file import ScoredFile
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.files import protecting, write_bytes
from fcm_desktop.base.wording import counted, printable, sentences
from fcm_desktop.data.read.layout.names import distinct_names
from fcm_desktop.export.export import Export, ExportOptions, Handover
from fcm_desktop.export.tables.csv_files import DIALECTS, rows_as_text, write_rows
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from fcm_desktop.export.tables.rows import RowSheet, SourceRowSheet
from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.theme import LIGHT
from fcm_desktop.gui.dialogs import file_dialogs
from fcm_desktop.gui.dialogs.export_dialog import ExportDialog
from fcm_desktop.gui.dialogs.figure_dialog import FigureDialog
from fcm_desktop.gui.dialogs.report_dialog import ReportDialog
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.tab import Tab
from fcm_desktop.gui.widgets.banner import Banner
from fcm_desktop.gui.widgets.controls import system_decimal
from fcm_desktop.render.figure_files import figure_bytes, picture, qt_image

_MOST_COPIED_CELLS = 2_000_000
_NO_PLOT = UserError("No plot is showing.", "Go to a tab with a plot first.")


class ExportCommands(QObject):
    """Each command takes the result on screen."""

    def __init__(self, window: QWidget, desk: Desk, banner: Banner, tab: Callable[[], Tab]) -> None:
        super().__init__(window)
        self._window, self._desk, self._banner, self._tab = window, desk, banner, tab
        self._system_style = "semicolon" if system_decimal() == "comma" else "comma"
        self.options = ExportOptions(csv_style=self._system_style)  # The last ones chosen.

    @property
    def _scene(self) -> Scene:
        assert self._desk.scene
        return replace(self._desk.scene, theme=LIGHT, watched=None)

    def _handover(self) -> Handover:
        return Handover(replace(self._scene, selection=None), self.options, self._tab().dimensions)

    def _ask(self, title: str, ending: str) -> Path | None:
        name, kind = f"{self._desk.document.stem} {ending}", Path(ending).suffix[1:].upper()
        return self._unless_the_source(file_dialogs.ask_to_save(self._window, title, name, kind))

    def _unless_the_source(self, path: Path | None) -> Path | None:
        """A reopened project knows only the name of its table, so it has to ask."""
        source = self._desk.project.source.source
        if path and source.path is None and printable(path.name) == source.name and path.exists():
            question = f"{source.name} has the name of this project's source table. Replace it?"
            return path if file_dialogs.confirm(self._window, question, "Replace") else None
        return path

    def _start(self, path: Path, work: Callable[[], str | None], *inputs: Path) -> None:
        """`work` may return more to say."""
        protected = self._scene.data.table.source.path, self._desk.document.path, *inputs

        def write() -> str | None:
            with protecting(*protected):
                return work()

        def written(more: str | None) -> None:
            url = QUrl.fromLocalFile(path if path.is_dir() else path.parent)
            actions = {"Show folder": partial(QDesktopServices.openUrl, url)}
            self._banner.tell(sentences(f"Saved {path}.", more or ""), actions)

        self._desk.jobs.start(path, write, written, must_finish=True)

    def _after(self, dialog: ExportDialog, action: Callable[[], object]) -> None:
        def accepted() -> None:
            self.options = dialog.options
            action()

        dialog.accepted.connect(accepted)
        dialog.open()

    def export(self, export: Export) -> None:
        """Ask for its options and its place, then write it."""
        try:
            export.check(self._handover())
        except UserError as error:
            instead = {"Export as CSV…": partial(self.export, TABLES_EXPORT)}
            self._banner.tell(str(error), instead, "caution")
            return

        def choose_place() -> None:
            if export.file_name:
                path = self._ask(export.title, export.file_name)
            else:
                name = f"{self._desk.document.stem} {export.key}"
                title = "Where should the new folder go?"
                path = file_dialogs.ask_for_new_folder(self._window, title, name)
            if path:
                self.write(export, path)

        if export.is_report:
            self._ask_about_the_report(export.title, choose_place)
        elif export.asks:
            dialog = ExportDialog(
                self._window, export.title, export.introduction, export.asks, self.options
            )
            self._after(dialog, choose_place)
        else:
            choose_place()

    def _ask_about_the_report(self, title: str, then: Callable[[], object]) -> None:
        scene, desk = self._handover().scene, self._desk
        dialog = ReportDialog(self._window, title, scene, desk.jobs)

        def keep() -> None:
            """Even on Cancel, since typed notes are work. It can be undone."""
            naming = desk.project.naming
            for cluster, comment in enumerate(dialog.comments):
                if comment != scene.styles.comments[cluster]:
                    naming = naming.commented(scene.result, cluster, comment)
            view = desk.project.view.replace(report=dialog.options)
            if scene.result.table is desk.project.table:
                desk.document.edit(
                    "Change the report", desk.project.with_solution(naming=naming).with_view(view)
                )

        dialog.rejected.connect(keep)
        dialog.accepted.connect(keep)
        dialog.accepted.connect(then)
        dialog.open()

    def write(self, export: Export, path: Path) -> None:
        self._start(path, partial(export.write, path, self._handover()))

    def _figure_on_screen(self) -> tuple[str, Callable[[], Figure]] | None:
        """A file name for it, and what builds it on a worker."""
        assert self._desk.scene
        shown, scene = self._tab().chart_on_screen(), replace(self._desk.scene, theme=LIGHT)
        if shown is None:
            self._desk.jobs.failed.emit(_NO_PLOT)
            return None

        def build() -> Figure:
            if figure := shown.build(scene):
                return figure
            raise _NO_PLOT

        return shown.key, build

    def plot(self) -> None:
        if shown := self._figure_on_screen():
            self._desk.jobs.start("plot", shown[1], partial(self._ask_about_the_figure, shown[0]))

    def _ask_about_the_figure(self, name: str, figure: Figure) -> None:
        desk = self._desk
        earlier = desk.project.view.figure_style(name).suited_to(figure)
        dialog = FigureDialog(self._window, figure, earlier, self.options.plots, desk.jobs)

        def export() -> None:
            style, kind, view = dialog.figure_style, dialog.kind.key, desk.project.view
            self.options = self.options.replace(plots=kind)
            if style != earlier:
                desk.change_view(
                    "Change a figure", view.replace(figures=view.figures | {name: style})
                )
            if path := self._ask("Export plot", f"{name}.{kind}"):
                self._start(path, lambda: write_bytes(path, figure_bytes(figure, kind, style)))

        dialog.accepted.connect(export)
        dialog.open()

    def copy_plot(self) -> None:
        def copy(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._banner.tell("Copied the plot.")

        if shown := self._figure_on_screen():
            style = self._desk.project.view.figure_style(shown[0])
            self._desk.jobs.start("copy", lambda: qt_image(picture(shown[1](), style)), copy)

    def _selected_sheet(self) -> RowSheet:
        scene = self._scene
        assert scene.selection is not None
        return RowSheet(scene.result, scene.styles, scene.selection.nonzero()[0])

    def selection(self) -> None:
        sheet = self._selected_sheet()
        if path := self._ask("Export selected rows", "selection.csv"):
            self._start(path, partial(write_rows, path, sheet, DIALECTS[self.options.csv_style]))

    def copy_rows(self) -> None:
        def copy(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._banner.tell(f"Copied {counted(len(sheet.rows), 'row')}.")

        sheet = self._selected_sheet()
        if len(sheet.rows) * len(sheet.header) > _MOST_COPIED_CELLS:
            self._banner.tell(
                f"{len(sheet.rows):,} rows are too many for the clipboard.",
                {"Export them…": self.selection},
                "caution",
            )
        else:
            decimal = DIALECTS[self._system_style].decimal
            self._desk.jobs.start("copy", partial(rows_as_text, sheet, decimal), copy)

    def scored_rows(self, scored: ScoredFile) -> None:
        """Beside them go the source rows, if steps merged those."""
        placement, styles, source = (
            scored.placement,
            self._scene.styles,
            scored.placement.table.source.path,
        )
        assert source
        dialect = DIALECTS[self.options.csv_style]
        target = self._unless_the_source(
            file_dialogs.ask_to_save(
                self._window, "Save the scored rows", f"{source.stem} scored.csv", "CSV"
            )
        )

        def write(path: Path) -> str | None:
            write_rows(path, RowSheet(placement, styles), dialect)
            if sheet := SourceRowSheet.of(placement, styles):
                stems = distinct_names(
                    [f"{path.stem} source rows"],
                    taken=[each.stem for each in path.parent.iterdir()],
                )
                write_rows(beside := path.with_stem(stems[0]), sheet, dialect)
                return f"The source rows are in {beside.name}."
            return None

        if target:
            self._start(target, partial(write, target), source)
