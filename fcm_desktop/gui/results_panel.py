"""The summary of the result, its warnings, and a card for each cluster."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QFrame, QGridLayout, QToolButton, QWidget

from fcm_desktop.analysis.result import Result
from fcm_desktop.engine.stability import verdict
from fcm_desktop.engine.validity import INDICES
from fcm_desktop.errors import Notice, counted, listed
from fcm_desktop.formatting import number, percent
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.widgets import (
    Entry,
    breakable,
    button,
    clear,
    column,
    frame,
    having,
    label,
    row,
)
from fcm_desktop.plots.chart_view import plain_tip
from fcm_desktop.plots.markers import marker_path
from fcm_desktop.plots.profile_charts import cluster_rows
from fcm_desktop.plots.scene import Scene

_CARD_COLUMNS = 4
_CARDS_AT_ONCE = 8
_MILD = ("rows_left_out", "outliers", "constant_column", "few_rows", "header_rows")


class ClusterCard(QFrame):
    def __init__(self, document: Document, cluster: int) -> None:
        super().__init__()
        self._document, self._cluster = document, cluster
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
        self._columns, self.center = label(kind="muted"), label(kind="muted")
        self.center.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(
            column(
                row(self.swatch, self.name, self.select, spacing=1),
                self.sentence,
                self.details,
                row(8, self._columns, None, self.center),
                spacing=3,
                margin=7,
            )
        )

    def show_cluster(self, scene: Scene) -> None:
        result, cluster, key = scene.result, self._cluster, scene.legend()[self._cluster]
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(
                marker_path(key.shape, 48 if key.shape else 60).translated(32, 32),
                QColor(key.color),
            )
        self.swatch.setIcon(QIcon(pixmap))
        if not self.name.isModified():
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
        self._show_center(result)

    def _show_center(self, result: Result) -> None:
        preparation = result.features.preparation
        shown = [] if self._is_noise else sorted(result.profiles.ranking[:_CARD_COLUMNS])
        metrics = self._columns.fontMetrics()
        names = (
            metrics.elidedText(preparation.names[i], Qt.TextElideMode.ElideRight, 150)
            for i in shown
        )
        self._columns.setText("\n".join(names))
        self.center.setText("\n".join(number(result.centers[self._cluster, i]) for i in shown))
        for part in (self._columns, self.center):
            part.setVisible(bool(shown))

    def _details(self, result: Result) -> list[str]:
        preparation, cluster = result.features.preparation, self._cluster
        lines = [f"{percent(result.sizes[cluster] / result.sizes.sum())} of the rows"]
        if self._is_noise:
            return lines
        if typical := result.profiles.typical_rows[cluster]:
            lines.append(
                "Typical: "
                + listed([result.table.row_name(each, result.settings)[:40] for each in typical])
            )
        if stability := result.findings.stability:
            lines.append(
                f"Resampling: {verdict(stability.jaccard[cluster])} "
                f"({stability.jaccard[cluster]:.2f})"
            )
        return [*lines, "Center:" if preparation.reversible else f"Center, in {preparation.units}:"]

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            result = self._document.result
            if result and self._cluster < result.clusters:
                self._document.restyle_cluster(self._cluster, name=self.name.text())
                self.name.setText(self.name.text().strip() or f"Cluster {self._cluster + 1}")

    def _select(self) -> None:
        assert self._document.scene
        self._document.select(cluster_rows(self._document.scene, self._cluster))

    def _choose_color(self) -> None:
        if self._document.scene and not self._is_noise:
            dialog = QColorDialog(QColor(self._document.scene.styles.colors[self._cluster]), self)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.colorSelected.connect(
                lambda color: self._document.restyle_cluster(self._cluster, color=color.name())
            )
            dialog.open()


class ResultsPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: tuple[object, ...] = ()
        self.headline, self.reasons = label(kind="title"), label(kind="muted", wrap=True)
        self.fit_again = button("Find clusters", document.fit, "primary")
        self.figures = {name: label(kind="heading") for name in ("Silhouette", "Objective", "SSE")}
        helps = (
            INDICES["silhouette"].help,
            "What the fit minimizes: squared distances, weighted by membership.",
            INDICES["sse"].help,
        )
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        self._captions = [label(name, "muted") for name in self.figures]
        for place, widgets in enumerate(zip(self._captions, self.figures.values(), strict=True)):
            for line, widget in enumerate(widgets):
                widget.setToolTip(plain_tip(helps[place]))
                grid.addWidget(widget, line, place)
        self._figures, self.notices, self._cards = frame(grid), column(), column()
        self.cards: list[ClusterCard] = []
        self._filled = 0
        self._filler = QTimer(self, singleShot=True)
        self._filler.timeout.connect(self._fill_cards)
        self.setLayout(
            column(
                self.headline,
                self.fit_again,
                self._figures,
                self.reasons,
                self.notices,
                self._cards,
                None,
                spacing=7,
                margin=10,
            )
        )
        document.scene_changed.connect(self._refresh)
        document.jobs.changed.connect(self._show_headline)

    def _show_headline(self) -> None:
        result, fitting = self._document.result, self._document.jobs.is_running("fit")
        self.headline.setText(
            "Finding clusters…"
            if fitting
            else f"{result.clusters} clusters"
            if result
            else "No clusters yet"
        )
        self.fit_again.setVisible(not result and not fitting)

    def _refresh(self) -> None:
        scene, result = self._document.scene, self._document.result
        self._show_headline()
        shown = (result, scene and scene.styles, scene and scene.shapes)
        if shown == self._shown:
            return
        self._shown, self._filled = shown, 0
        self._figures.setVisible(result is not None)
        self.reasons.setText("")
        clear(self.notices)
        for card in self.cards[result.model.groups if result else 0 :]:
            card.hide()
        if result:
            indices = result.findings.indices
            for figure, value in zip(
                self.figures.values(),
                (round(indices["silhouette"] or 0, 3), result.objective, indices["sse"]),
                strict=True,
            ):
                figure.setText(number(value, 5))
            self._captions[0].setText(
                "Silhouette (sampled)" if result.silhouettes.sampled else "Silhouette"
            )
            findings, settings = result.findings, result.settings
            why = [findings.count_reason] * (not settings.clusters) + [
                findings.fuzziness_reason
            ] * (not settings.fuzziness)
            why += ["The silhouette assumes round clusters, so it understates these."] * (
                result.model.frame.basis is not None
            )
            self.reasons.setText(" ".join([*why, result.stop_reason()]))
            for notice in result.warnings:
                self.notices.addWidget(self._notice(notice, result))
            self._fill_cards()

    def _fill_cards(self) -> None:
        """A few at a time, so that a hundred clusters never stall the window."""
        scene = self._document.scene
        if scene is None or not scene.fitted:
            return
        end = min(self._filled + _CARDS_AT_ONCE, scene.result.model.groups)
        for cluster in range(self._filled, end):
            if cluster == len(self.cards):
                self.cards.append(ClusterCard(self._document, cluster))
                self._cards.addWidget(self.cards[-1])
            self.cards[cluster].show_cluster(scene)
            self.cards[cluster].show()
        self._filled = end
        if end < scene.result.model.groups:
            self._filler.start(1)

    def _notice(self, notice: Notice, result: Result) -> QWidget:
        document, settings, mild = self._document, result.settings, notice.code in _MILD
        layout = column(
            label(breakable(notice.message), "muted" if mild else "caution", wrap=True),
            spacing=2,
            margin=0 if mild else 7,
        )
        edits: dict[str, tuple[str, dict[str, Any]]] = {
            "skewed": ("Use the log", {"transform": "log1p"}),
            "tiny_cluster": ("Use a noise cluster", {"method": "noise"}),
            "not_converged": (
                "Raise the limit",
                {"max_iterations": min(10 * settings.max_iterations, 100_000)},
            ),
        }
        if settings.fuzziness:
            edits["collapsed"] = (
                "Choose the fuzziness for me",
                {"fuzziness": None, "clusters": result.clusters},
            )
        if notice.code in edits:
            text, changes = edits[notice.code]
            layout.addLayout(
                row(button(text, partial(document.edit, text, **changes), "link"), None)
            )
        elif notice.code == "outliers":
            layout.addLayout(
                row(
                    button(
                        "Select them",
                        lambda: document.select(result.table_mask(result.outliers)),
                        "link",
                    ),
                    None,
                )
            )
        return frame(layout, "" if mild else "caution")
