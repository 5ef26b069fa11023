"""What goes into the report, beside a preview of its pages."""

from collections.abc import Callable
from dataclasses import replace

import msgspec
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from fcm_desktop.base.wording import counted
from fcm_desktop.export.headline import default_title
from fcm_desktop.export.report.content import build_report
from fcm_desktop.export.report.pages import page_pictures
from fcm_desktop.figures.catalog import CHARTS
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.view_options import REPORT_SECTIONS, ReportOptions
from fcm_desktop.gui.dialogs.dialog import Dialog
from fcm_desktop.gui.dialogs.preview import Drawn, Preview
from fcm_desktop.gui.document.jobs import Jobs
from fcm_desktop.gui.widgets.builders import having
from fcm_desktop.gui.widgets.controls import Chooser, TickList

_PREVIEWED_PAGES = 8


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, scene: Scene, jobs: Jobs) -> None:
        super().__init__(parent, title, "Choose where…")
        self._scene, self.comments, options = scene, list(scene.styles.comments), scene.view.report
        self.preview = Preview(jobs, self._drawer)
        self.title = QLineEdit(options.title, placeholderText=default_title(scene), maxLength=200)
        self.notes, self.comment = (
            having(QPlainTextEdit(), tabChangesFocus=True, maximumHeight=64) for _ in range(2)
        )
        self.notes.setPlainText(options.notes)
        self.notes.setPlaceholderText("Why this was done, and what follows from it")
        self.comment.setAccessibleName("Comment on the cluster")
        self.cluster = Chooser(
            "Cluster to comment on",
            self._show_comment,
            dict(enumerate(scene.styles.names[: len(self.comments)])),
        )
        self.parts = TickList("Sections and charts", self.preview.refresh)
        self.parts.setMaximumHeight(400)
        charts = {
            f"chart {key}": f"Chart: {each.name}"
            for key, each in CHARTS.items()
            if key in options.charts
            or not each.study
            or getattr(scene.result.findings, each.study.finding)
        }
        self.parts.offer(
            REPORT_SECTIONS | charts,
            [*options.sections, *(f"chart {key}" for key in options.charts)],
        )
        self._show_comment(0)
        self.comment.textChanged.connect(self._keep_comment)
        for field in (self.title, self.notes, self.comment):
            field.textChanged.connect(lambda: self.preview.refresh())
        self.form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.addRow("&Title", self.title)
        self.form.addRow("&Notes", self.notes)
        self.form.addRow("&Comment on", self.cluster)
        self.form.addRow(self.comment)
        self.form.addRow("&Include", self.parts)
        self.lay_out_beside(self.preview)

    def _show_comment(self, cluster: int) -> None:
        self.comment.setPlainText(self.comments[cluster])

    def _keep_comment(self) -> None:
        self.comments[self.cluster.key] = self.comment.toPlainText().strip()

    @property
    def options(self) -> ReportOptions:
        ticked = self.parts.ticked()
        return ReportOptions(
            title=self.title.text().strip(),
            notes=self.notes.toPlainText().strip(),
            sections=tuple(key for key in ticked if key in REPORT_SECTIONS),
            charts=tuple(
                key.removeprefix("chart ") for key in ticked if key not in REPORT_SECTIONS
            ),
        )

    def _drawer(self, width: int) -> Callable[[], Drawn]:
        styles = msgspec.structs.replace(self._scene.styles, comments=tuple(self.comments))
        scene = replace(
            self._scene, styles=styles, view=self._scene.view.replace(report=self.options)
        )

        def draw() -> Drawn:
            images, count = page_pictures(build_report(scene), width, _PREVIEWED_PAGES)
            first = f" The first {len(images)} are shown." if count > len(images) else ""
            return images, f"{counted(count, 'page')} as a PDF.{first}"

        return draw
