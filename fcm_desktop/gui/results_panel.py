"""The summary of the result, its warnings, and a card for each cluster."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from fcm_desktop.analysis.result import Result
from fcm_desktop.engine.validity import INDICES
from fcm_desktop.errors import Notice
from fcm_desktop.formatting import number
from fcm_desktop.gui.cluster_card import ClusterCard
from fcm_desktop.gui.document import Document
from fcm_desktop.gui.widgets import breakable, button, clear, column, frame, label, row
from fcm_desktop.plots.chart_view import plain_tip

_CARDS_AT_ONCE = 8
_MILD = ("rows_left_out", "outliers", "constant_column", "few_rows", "header_rows")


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
