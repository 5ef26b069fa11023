"""The verdict, the sizes, a card for each cluster, and the details."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from fcm_desktop.analysis.explain.portraits import Portraits, known_portraits, portraits_of
from fcm_desktop.analysis.result import GIVEN_START, Result
from fcm_desktop.analysis.selection.verdict import VERDICT_HELP, VERDICTS
from fcm_desktop.base.wording import number, sentences
from fcm_desktop.engine.validity.indices import INDICES
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.panels.choices import Choices
from fcm_desktop.gui.panels.cluster_card import ClusterCard
from fcm_desktop.gui.panels.notices import Notices, ReadAgain
from fcm_desktop.gui.panels.solutions import SolutionsBar
from fcm_desktop.gui.panels.trait_bars import SizeBar
from fcm_desktop.gui.widgets.builders import breakable, button, column, frame, label, plain_tip, row
from fcm_desktop.gui.widgets.controls import Disclosure

_CARDS_AT_ONCE = 4
_MOST_ROWS = 0.8
_FIGURES = {
    "Silhouette": INDICES["silhouette"].help,
    "Objective": "What the fit minimizes: squared distances, weighted by membership.",
    "SSE": INDICES["sse"].help,
}


class ResultsPanel(QWidget):
    def __init__(self, desk: Desk, read_again: ReadAgain) -> None:
        super().__init__()
        self._desk = desk
        self._shown: tuple[object, ...] = ()
        self.headline, self.verdict = label(kind="title"), label(kind="heading", wrap=True)
        self.solutions, self.choices, self.sizes = SolutionsBar(desk), Choices(desk), SizeBar()
        self.finding, self.reasons = label(wrap=True), label(kind="muted", wrap=True)
        self.notices = Notices(desk, read_again)
        self.fit_again = button("Find clusters", desk.fitter.fit, "primary")
        self.figures = {name: label(kind="heading") for name in _FIGURES}
        self._captions = [label(name, "muted") for name in _FIGURES]
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for place, (name, caption) in enumerate(zip(_FIGURES, self._captions, strict=True)):
            for line, widget in enumerate((caption, self.figures[name])):
                widget.setToolTip(plain_tip(_FIGURES[name]))
                grid.addWidget(widget, line, place)
        details = frame(column(grid, self.reasons))
        self.details, self._cards = Disclosure("Details", details), column()
        self.cards: list[ClusterCard] = []
        self._filled = 0
        self._filler = QTimer(self, singleShot=True)
        self._filler.timeout.connect(self._fill_cards)
        self._body = frame(
            column(
                self.verdict,
                self.sizes,
                self.finding,
                self.choices,
                self.notices,
                self._cards,
                self.details,
                details,
                spacing=7,
            )
        )
        heading = row(self.headline, None, self.solutions.keep)
        self.setLayout(
            column(self.solutions, heading, self.fit_again, self._body, None, spacing=4, margin=10)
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
        scene, result, moment = self._desk.scene, self._desk.result, self._desk.moment
        self._show_headline()
        shown = (moment, scene and scene.styles, scene and scene.shapes)
        if shown == self._shown:
            return
        self._shown = shown
        self._body.setVisible(result is not None)
        self.choices.show_for(result)
        self.notices.show_for(result)
        self._desk.jobs.drop(self)
        if scene and result and moment:
            self.verdict.setText(VERDICTS[result.findings.verdict].capitalize())
            self.verdict.setToolTip(plain_tip(VERDICT_HELP[result.findings.verdict]))
            self.sizes.show_sizes(moment[0].sizes, scene.styles)
            self.reasons.setText(_reasons(result))
            self._show_figures(*moment)
            self._show_portraits(known_portraits(moment[0]))
            if known_portraits(moment[0]) is None:
                self._desk.jobs.start(
                    self, partial(portraits_of, moment[0]), self._show_portraits, quiet=True
                )
        for card in self.cards[result.model.groups if result else 0 :]:
            card.release()  # Last, since a name still being typed there comes back as an edit.

    def _show_portraits(self, portraits: Portraits | None) -> None:
        assert self._desk.scene
        finding = portraits.main_finding(self._desk.scene.styles.names) if portraits else ""
        used, rows = len(self._desk.scene.data.features.rows), len(self._desk.scene.data.table)
        if used < _MOST_ROWS * rows:
            finding = sentences(f"Only {used:,} of {rows:,} rows were clustered.", finding)
        self.finding.setText(breakable(finding))
        self.finding.setVisible(bool(finding))
        self._filled = 0
        self._fill_cards()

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


def _reasons(result: Result) -> str:
    return sentences(
        VERDICT_HELP[result.findings.verdict],
        result.why_auto_chose(),
        result.model.method.caveat,
        result.stop_reason(),
    )
