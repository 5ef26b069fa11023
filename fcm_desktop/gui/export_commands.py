"""Everything that leaves the window: tables, plots, reports and scores."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QApplication, QWidget

from fcm_desktop.analysis.result import Placement
from fcm_desktop.analysis.scoring import score
from fcm_desktop.errors import UserError, counted, listed
from fcm_desktop.export import csv_files, folder, workbook
from fcm_desktop.export.rows import RowSheet
from fcm_desktop.files import protecting, write_bytes
from fcm_desktop.gui import file_dialogs
from fcm_desktop.gui.banner import Banner
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.export_dialogs import PlotDialog, TablesDialog
from fcm_desktop.gui.file_commands import stem
from fcm_desktop.gui.workspace import Workspace
from fcm_desktop.plots import outputs
from fcm_desktop.plots.catalog import CHARTS, Builder
from fcm_desktop.plots.chart import Chart
from fcm_desktop.plots.figure_files import FigureSize, figure_bytes, picture
from fcm_desktop.plots.scatter import Scatter
from fcm_desktop.plots.scene import Scene
from fcm_desktop.plots.theme import LIGHT
from fcm_desktop.read_options import Source

_MOST_COPIED_CELLS = 2_000_000


class ExportCommands(QObject):
    """Each command takes the result on screen. Paths are asked for unless they are given."""

    def __init__(
        self,
        window: QWidget,
        document: Document,
        banner: Banner,
        workspace: Callable[[], Workspace],
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._banner, self._workspace = (
            window,
            document,
            banner,
            workspace,
        )

    @property
    def _scene(self) -> Scene:
        assert self._document.scene
        return replace(self._document.scene, theme=LIGHT)

    def _ask(self, title: str, ending: str, kind: str) -> Path | None:
        return file_dialogs.ask_to_save(
            self._window, title, f"{stem(self._document)} {ending}", kind
        )

    def _ask_folder(self, ending: str) -> Path | None:
        return file_dialogs.ask_for_new_folder(
            self._window, "Where should the new folder go?", f"{stem(self._document)} {ending}"
        )

    def _write(self, path: Path, work: Callable[[], str | None], *inputs: Path) -> None:
        """`work` may return more to say."""
        protected = self._scene.data.table.source.path, self._document.project_path, *inputs

        def write() -> str | None:
            with protecting(*protected):
                return work()

        def written(more: str | None) -> None:
            url = QUrl.fromLocalFile(path if path.is_dir() else path.parent)
            self._banner.tell(
                f"Saved {path}. {more or ''}".strip(),
                {"Show folder": lambda: QDesktopServices.openUrl(url)},
            )

        self._document.jobs.start(path, write, written, must_finish=True)

    def tables(self) -> None:
        dialog = TablesDialog(self._window)
        dialog.accepted.connect(
            lambda: self.write_tables(
                self._ask_folder("tables"), dialog.dialect.key, dialog.core_rows.isChecked()
            )
        )
        dialog.open()

    def write_tables(self, path: Path | None, dialect: csv_files.Dialect, core_rows: bool) -> None:
        scene = self._scene

        def write(into: Path) -> None:
            folder.write_results(into, scene.result, scene.styles, dialect)
            if core_rows:
                folder.write_core_rows(into, scene.result, scene.styles, dialect)

        if path:
            self._write(path, partial(write, path))

    def workbook(self, path: Path | None = None) -> None:
        try:
            workbook.check_fits_excel(self._scene.result, self._scene.styles)
        except UserError as error:
            self._banner.tell(str(error), {"Export as CSV…": self.tables}, "caution")
            return
        if path := path or self._ask("Export workbook", "clusters.xlsx", "Excel workbook"):
            self._write(
                path, partial(workbook.write_workbook, path, self._scene.result, self._scene.styles)
            )

    def _charts_as_shown(self) -> dict[str, Builder]:
        workspace = self._workspace()
        shown = (
            tab.current_chart(final=True)
            for tab in (workspace.flat, workspace.solid, workspace.compare)
        )
        return CHARTS | dict(filter(None, shown))

    def report(self, suffix: str, path: Path | None = None) -> None:
        if path := path or self._ask("Export report", f"report.{suffix}", suffix.upper()):
            self._write(
                path,
                partial(
                    outputs.write_reports,
                    [path],
                    replace(self._scene, selection=None),
                    self._charts_as_shown(),
                ),
            )

    def all_plots(self) -> None:
        dialog = PlotDialog(self._window, every_plot=True)
        dialog.accepted.connect(
            lambda: self.write_all_plots(self._ask_folder("plots"), dialog.kind.key)
        )
        dialog.open()

    def write_all_plots(self, path: Path | None, kind: str) -> None:
        if path:
            self._write(
                path,
                partial(
                    outputs.write_all_plots,
                    path,
                    replace(self._scene, selection=None),
                    kind,
                    self._charts_as_shown(),
                ),
            )

    def _chart_on_screen(self) -> tuple[str, Callable[[], Chart]] | None:
        shown, scene = self._workspace().tab.current_chart(), self._scene
        nothing = UserError("No plot is showing.", "Go to a tab with a plot first.")

        def build() -> Chart:
            chart = shown and shown[1](scene)
            if not chart:
                raise nothing
            return chart

        if shown is None:
            self._document.jobs.failed.emit(nothing)
        return shown and (shown[0], build)

    def plot(self) -> None:
        if shown := self._chart_on_screen():
            dialog = PlotDialog(self._window, every_plot=False)

            def export() -> None:
                kind, size = dialog.kind.key, dialog.figure_size()
                if path := self._ask("Export plot", f"{shown[0]}.{kind}", kind.upper()):
                    self._write(
                        path, lambda: write_bytes(path, figure_bytes(shown[1](), kind, size))
                    )

            dialog.accepted.connect(export)
            dialog.open()

    def copy_plot(self) -> None:
        def copy(image: Image.Image) -> None:
            pixels = image.tobytes()
            QApplication.clipboard().setImage(
                QImage(pixels, *image.size, 3 * image.width, QImage.Format.Format_RGB888).copy()
            )
            self._banner.tell("Copied the plot.")

        if shown := self._chart_on_screen():
            self._document.jobs.start("copy", lambda: picture(shown[1](), FigureSize()), copy)

    def animation(self, path: Path | None = None) -> None:
        workspace, scene = self._workspace(), self._scene
        options = (workspace.solid if workspace.tab is workspace.solid else workspace.flat).options(
            scene
        )
        if target := path or self._ask("Export animation", "animation.gif", "GIF"):
            self._write(
                target, lambda: outputs.write_animation(target, scene, Scatter.of(scene, options))
            )

    def _selected_sheet(self) -> RowSheet:
        scene = self._scene
        assert scene.selection is not None
        return RowSheet(scene.result, scene.styles, scene.selection.nonzero()[0])

    def selection(self) -> None:
        sheet = self._selected_sheet()
        if path := self._ask("Export selected rows", "selection.csv", "CSV"):
            self._write(path, partial(csv_files.write_rows, path, sheet, csv_files.COMMAS))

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
            self._document.jobs.start("copy", partial(csv_files.rows_as_text, sheet), copy)

    def score_file(self) -> None:
        scene = self._scene
        source = file_dialogs.ask_to_open(
            self._window, "Score a new file", f"Tables ({file_dialogs.TABLES})"
        )
        target = source and file_dialogs.ask_to_save(
            self._window, "Save the scored rows", f"{source.stem} scored.csv", "CSV"
        )
        if source and target:

            def write() -> str:
                placement = score(scene.result, Source.file(source))
                csv_files.write_rows(target, RowSheet(placement, scene.styles), csv_files.COMMAS)
                return _outcome(placement, scene.styles.names)

            self._write(target, write, source)


def _outcome(placement: Placement, names: list[str]) -> str:
    sizes = np.bincount(placement.placed.labels, minlength=len(names))
    shares = listed([f"{size:,} in {name}" for size, name in zip(sizes, names, strict=True)], 6)
    return " ".join(
        [
            f"Of {counted(len(placement.table), 'row')}: {shares}.",
            *(each.message for each in placement.warnings[:4]),
        ]
    )
