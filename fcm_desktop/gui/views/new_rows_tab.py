"""A new file, scored with the clusters on screen. The tab is there only while there is one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout

from fcm_desktop.analysis.scored_file import ScoredFile, likely_matches
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import counted, sentences, shortened
from fcm_desktop.data.source import Source
from fcm_desktop.figures.catalog import Chart, Topic
from fcm_desktop.figures.charts import scored as charts
from fcm_desktop.figures.figure import Figure
from fcm_desktop.figures.scene import Scene
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.chart_tabs import ChartTab
from fcm_desktop.gui.views.rows_view import RowsView
from fcm_desktop.gui.widgets.builders import (
    breakable,
    button,
    column,
    frame,
    label,
    row,
    scrolling,
    tool_button,
)
from fcm_desktop.gui.widgets.controls import Chooser
from fcm_desktop.project.fitted import FittedProject

NEW_ROWS = Topic("New rows", "")
_MOST_MATCHED = 100


class _Unmatched(NamedTuple):
    cause: str
    missing: list[str]
    spare: list[str]


def _score(
    fitted: FittedProject, source: Source, renames: dict[str, str]
) -> ScoredFile | _Unmatched:
    try:
        return ScoredFile.of(fitted.result, fitted.score(source, renames=renames))
    except UserError as error:
        missing, spare = fitted.unmatched_columns(source)
        if not (missing and spare):
            raise
        return _Unmatched(error.cause, missing[:_MOST_MATCHED], spare)


class NewRowsTab(ChartTab):
    export_asked = Signal(ScoredFile)

    def __init__(self, desk: Desk) -> None:
        builders = {
            "Plot": charts.new_rows_chart,
            "Sizes": charts.sizes_chart,
            "Shifts": charts.shifts_chart,
            "Moves": charts.moves_chart,
            "Rows": None,
        }
        pages = [
            Chart(f"new_{name.lower()}", partial(self._build, builder), NEW_ROWS, name)
            for name, builder in builders.items()
        ]
        super().__init__(desk, NEW_ROWS, pages)
        self.scored: ScoredFile | None = None
        self._renamed_in: Source | None = None
        self._asked_for: tuple[object, ...] = ()
        self._renames: dict[str, str] = {}
        self.title = label(kind="heading", wrap=True)
        self.export = button("Export…", lambda: self.export_asked.emit(self.scored), "primary")
        self.heading.insertWidget(0, self.title, 1)
        self.heading.addWidget(self.export)
        self.heading.addWidget(
            tool_button("close", "Close the new file", partial(desk.score, None))
        )
        self.rows = RowsView(self)
        self.rows.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.matches: dict[str, Chooser] = {}
        self._form = QFormLayout()
        self.match = button("Score with these columns", self._use_matches, "primary")
        self._matching = scrolling(frame(column(self._form, row(self.match, None), None)))
        for page in (self.rows, self._matching):
            self.stack.addWidget(page)

    @property
    def has_content(self) -> bool:
        return self.desk.new_file is not None

    def _build(
        self, builder: Callable[[Scene, ScoredFile], Figure | None] | None, scene: Scene
    ) -> Figure | None:
        scored = self.scored
        return (
            builder(scene, scored)
            if builder and scored and scored.result.history is scene.result.history
            else None
        )

    def refresh(self) -> None:
        scene, source = self.desk.scene, self.desk.new_file
        if scene is None or source is None or not self.desk.fitter.settled:
            self.release()
            return
        if source != self._renamed_in:
            self._renames, self._renamed_in = {}, source
        wanted = source, scene.result.profiles, dict(self._renames)
        if wanted != self._asked_for:
            self.release()
            self._asked_for = wanted
            self.title.setText(source.name)
            work = partial(_score, self.desk.fitter.fitted_project(), source, self._renames)
            self.desk.jobs.start(
                "score", work, self._arrived, stopped=partial(self.desk.score, None)
            )
        elif self.scored and self.chart.button == "Rows":
            self.desk.jobs.drop(self)
            result = self.scored.result
            self.rows.show_rows(result.table, Scene(result, scene.styles), len(result.history) - 1)
            self.stack.setCurrentWidget(self.rows)
        elif self.scored:
            super().refresh()

    def release(self) -> None:
        scene = self.desk.scene
        if (
            self.desk.new_file
            and scene
            and scene.fitted
            and (self.desk.new_file, scene.result.profiles, self._renames) == self._asked_for
        ):
            return
        super().release()
        self.desk.jobs.drop("score")
        self.scored, self._asked_for = None, ()
        if self.desk.new_file is None:
            self._renamed_in = None
        self.rows.show_rows(None, None, 0)
        self._show_outcome("")

    def _show_outcome(self, text: str) -> None:
        self.verdict.setText(breakable(shortened(text, 600)))
        self.verdict.setVisible(bool(text))
        for each in (self.export, *self.buttons.values()):
            each.setEnabled(self.scored is not None)

    def _arrived(self, outcome: ScoredFile | _Unmatched) -> None:
        if isinstance(outcome, _Unmatched):
            self._ask_for_matches(outcome)
            return
        self.scored, placement = outcome, outcome.placement
        counts = f"Scored {counted(len(placement.features.rows), 'row')}."
        self._show_outcome(sentences(counts, *(each.message for each in placement.warnings)))
        self.invalidate()

    def _ask_for_matches(self, unmatched: _Unmatched) -> None:
        self._show_outcome(f"{unmatched.cause} If columns were renamed, match them here.")
        while self._form.rowCount():
            self._form.removeRow(0)
        likely, self.matches = likely_matches(unmatched.missing, unmatched.spare), {}
        for name in unmatched.missing:
            self.matches[name] = Chooser(
                name,
                lambda _: None,
                {None: "Not in the new file", **{each: each for each in unmatched.spare}},
            )
            self.matches[name].show_key(likely.get(name))
            self._form.addRow(label(f"{shortened(name, 50)} is now"), self.matches[name])
        self.stack.setCurrentWidget(self._matching)

    def _use_matches(self) -> None:
        self._renames = {chooser.key: name for name, chooser in self.matches.items() if chooser.key}
        self.refresh()

    def _empty_text(self) -> str:
        return "Moves need a label, such as an ID, that names the same rows once in both files."
