"""The summary of the result, its warnings, and a card for each cluster."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from fcm_desktop.analysis.result import GIVEN_START, Result
from fcm_desktop.analysis.selection.verdict import VERDICT_HELP, VERDICTS
from fcm_desktop.base.notices import Notice, Remedy
from fcm_desktop.base.wording import number, sentences
from fcm_desktop.engine.validity.indices import INDICES
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.panels.choices import Choices
from fcm_desktop.gui.panels.cluster_card import ClusterCard
from fcm_desktop.gui.widgets.builders import (
    breakable,
    button,
    clear,
    column,
    frame,
    label,
    plain_tip,
    row,
)

_CARDS_AT_ONCE = 8

ReadAgain = Callable[[dict[str, Any]], object]  # Takes changes to the import options.


class ResultsPanel(QWidget):
    def __init__(self, desk: Desk, read_again: ReadAgain) -> None:
        super().__init__()
        self._desk, self._read_again = desk, read_again
        self._shown: tuple[object, ...] = ()
        self.headline, self.reasons = label(kind="title"), label(kind="muted", wrap=True)
        self.verdict, self.choices = label(kind="heading", wrap=True), Choices(desk)
        self.fit_again = button("Find clusters", desk.fitter.fit, "primary")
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
                self.verdict,
                self.fit_again,
                self.choices,
                self._figures,
                self.reasons,
                self.notices,
                self._cards,
                None,
                spacing=7,
                margin=10,
            )
        )
        desk.scene_changed.connect(self._refresh)
        desk.moment_changed.connect(self._refresh)
        desk.jobs.changed.connect(self._show_headline)

    def _show_headline(self) -> None:
        result, fitting = self._desk.result, self._desk.fitter.fitting
        idle_text = f"{result.clusters} clusters" if result else "No clusters yet"
        if result and self._desk.moment and (step := self._desk.moment[1]) is not None:
            idle_text += f", iteration {result.iteration_at(step)}"
        self.headline.setText("Finding clusters…" if fitting else idle_text)
        self.fit_again.setVisible(not result and not fitting)

    def _refresh(self) -> None:
        scene, result = self._desk.scene, self._desk.result
        self._show_headline()
        moment = self._desk.moment
        shown = (moment, scene and scene.styles, scene and scene.shapes)
        if shown == self._shown:
            return
        self._shown, self._filled = shown, 0
        self._figures.setVisible(result is not None)
        self.reasons.setText(_reasons(result) if result else "")
        self.verdict.setText(VERDICTS[result.findings.verdict].capitalize() if result else "")
        self.verdict.setToolTip(VERDICT_HELP[result.findings.verdict] if result else "")
        self.choices.show_for(result)
        clear(self.notices)
        if result and moment:
            self._show_figures(*moment)
            for notice in result.warnings:
                self.notices.addWidget(self._notice(notice, result))
            self._fill_cards()
        for card in self.cards[result.model.groups if result else 0 :]:
            card.release()  # Last, since a name still being typed there comes back as an edit.

    def _show_figures(self, result: Result, step: int | None) -> None:
        indices, sampled = result.findings.indices, result.silhouettes.sampled
        sums = (None, None) if step == GIVEN_START else (result.objective, indices["sse"])
        values = round(indices["silhouette"] or 0, 3), *sums
        for figure, value in zip(self.figures.values(), values, strict=True):
            figure.setText(number(value, 5))
        self._captions[0].setText("Silhouette (sampled)" if sampled else "Silhouette")

    def _fill_cards(self) -> None:
        """A few at a time, so that a hundred clusters never stall the window."""
        scene = self._desk.scene
        if scene is None or not scene.fitted:
            return
        end = min(self._filled + _CARDS_AT_ONCE, scene.result.model.groups)
        for cluster in range(self._filled, end):
            if cluster == len(self.cards):
                self.cards.append(ClusterCard(self._desk, cluster))
                self._cards.addWidget(self.cards[-1])
            self.cards[cluster].show_cluster(scene)
            self.cards[cluster].show()
        self._filled = end
        if end < scene.result.model.groups:
            self._filler.start(1)

    def _notice(self, notice: Notice, result: Result) -> QWidget:
        mild, remedy = notice.kind.severity == "note", notice.kind.remedy
        text = label(breakable(notice.message), "muted" if mild else "caution", wrap=True)
        layout = column(text, spacing=2, margin=0 if mild else 7)
        if remedy and (action := self._action(remedy, result)):
            layout.addLayout(row(button(remedy.label, action, "link"), None))
        return frame(layout, "" if mild else "caution")

    def _action(self, remedy: Remedy, result: Result) -> Callable[[], object] | None:
        """None if it would change nothing."""
        if remedy.target == "outliers":
            return lambda: self._desk.select(result.table_mask(result.outliers))
        if remedy.target == "reading":
            return partial(self._read_again, remedy.changes(result.table.reading.asked))
        changes = remedy.changes(result.settings)
        if result.settings.edited(**changes) == result.settings:
            return None
        return partial(self._desk.change_settings, remedy.label, **changes)


def _reasons(result: Result) -> str:
    findings, settings = result.findings, result.settings
    return sentences(
        "" if settings.clusters or result.left_round else findings.count_reason,
        "" if settings.fuzziness else findings.fuzziness_reason,
        result.model.method.caveat,
        result.stop_reason(),
    )
