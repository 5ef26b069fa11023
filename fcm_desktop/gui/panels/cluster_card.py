"""One cluster's name, color, size and description."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QFrame, QToolButton

from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.studies.stability import verdict
from fcm_desktop.base.wording import counted, listed, number, percent
from fcm_desktop.figures.scene import Scene
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.builders import breakable, button, column, having, label, row
from fcm_desktop.gui.widgets.controls import Entry
from fcm_desktop.render.markers import marker_path

_CARD_COLUMNS = 4


class ClusterCard(QFrame):
    def __init__(self, desk: Desk, cluster: int) -> None:
        super().__init__()
        self._desk, self._cluster = desk, cluster
        self._result: Result | None = None  # The one showing.
        self._typed_for: Result | None = None  # The one that was showing when typing began.
        self.setProperty("kind", "card")
        self.swatch = having(QToolButton(), iconSize=QSize(16, 16), toolTip="Change the color")
        self.swatch.setAccessibleName(f"Color of cluster {cluster + 1}")
        self.swatch.clicked.connect(self._choose_color)
        self.name = having(Entry(), maxLength=80, toolTip="Click to rename")
        self.name.setProperty("kind", "name")
        self.name.setAccessibleName(f"Name of cluster {cluster + 1}")
        self.name.editingFinished.connect(self._rename)
        self.select = button("", self._select, "link", "Select these rows")
        self.sentence, self.details = label(wrap=True), label(kind="muted", wrap=True)
        self.columns, self.means = label(kind="muted"), label(kind="muted")
        self.means.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(
            column(
                row(self.swatch, self.name, self.select, spacing=1),
                self.sentence,
                self.details,
                row(8, self.columns, None, self.means),
                spacing=3,
                margin=7,
            )
        )

    def show_cluster(self, scene: Scene) -> None:
        assert self._desk.moment
        result, cluster, key = self._desk.moment[0], self._cluster, scene.legend()[self._cluster]
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(
                marker_path(key.shape, 48 if key.shape else 60).translated(32, 32),
                QColor(key.color),
            )
        self.swatch.setIcon(QIcon(pixmap))
        self._color = key.color
        self._result = scene.result
        if not self.name.isModified():
            self._typed_for = scene.result
            self.name.setText(key.name)
            self.name.setCursorPosition(0)
        self.select.setText(counted(result.sizes[cluster], "row"))
        self._is_noise = cluster == result.clusters
        self.name.setReadOnly(self._is_noise)
        self.sentence.setText(
            "Far from every cluster"
            if self._is_noise
            else breakable(result.profiles.sentences[cluster])
        )
        self.details.setText(breakable("\n".join(self._details(result))))
        self._show_means(result)

    def _show_means(self, result: Result) -> None:
        preparation, profiles = result.features.preparation, result.profiles
        shown = [] if self._is_noise else profiles.most_telling(_CARD_COLUMNS, True).tolist()
        metrics = self.columns.fontMetrics()
        names = (
            metrics.elidedText(preparation.titles[i], Qt.TextElideMode.ElideRight, 150)
            for i in shown
        )
        self.columns.setText("\n".join(names))
        self.means.setText(
            "\n".join(number(profiles.means.clusters[self._cluster, i]) for i in shown)
        )
        for part in (self.columns, self.means):
            part.setVisible(bool(shown))

    def _details(self, result: Result) -> list[str]:
        preparation, cluster = result.features.preparation, self._cluster
        lines = [f"{percent(result.sizes[cluster] / result.sizes.sum())} of the rows"]
        if self._is_noise:
            return lines
        if typical := result.profiles.typical_rows[cluster]:
            lines.append("Typical: " + listed([result.row_name(each)[:40] for each in typical]))
        if stability := result.findings.stability:
            lines.append(
                f"Resampling: {verdict(stability.jaccard[cluster])} "
                f"({stability.jaccard[cluster]:.2f})"
            )
        return [
            *lines,
            f"Mean, in {preparation.units}:" if preparation.compares_shapes else "Mean:",
        ]

    def release(self) -> None:
        """Hide, and let go of the result."""
        self.hide()
        self._rename()
        self._result = self._typed_for = None

    def _rename(self) -> None:
        if self.name.isModified() and self._typed_for:
            self.name.setModified(False)
            self._desk.rename(self._typed_for, self._cluster, self.name.text())
            scene = self._desk.scene
            if scene and scene.fitted and self._cluster < scene.result.model.groups:
                self.show_cluster(scene)

    def _select(self) -> None:
        if self._desk.moment and self._result is self._desk.result:
            self._desk.select(self._desk.moment[0].cluster_rows(self._cluster))

    def _choose_color(self) -> None:
        result = self._result
        if result and not self._is_noise:
            dialog = QColorDialog(QColor(self._color), self.window())
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.colorSelected.connect(
                lambda color: self._desk.recolor(result, self._cluster, color.name())
            )
            dialog.open()
