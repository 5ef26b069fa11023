"""Keeps a result that matches the document, fitting and studying on workers."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from fcm_desktop.analysis.cache import Cache
from fcm_desktop.analysis.explain.rivals import Rival
from fcm_desktop.analysis.plan import known_count_sweep
from fcm_desktop.analysis.result import Prepared, Result
from fcm_desktop.analysis.run import analyze, restore
from fcm_desktop.analysis.selection.count import CountSweep
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.studies.catalog import COUNT_STUDY, STUDIES, Study
from fcm_desktop.analysis.styles import ColorMemory, Styles
from fcm_desktop.base.errors import UserError
from fcm_desktop.data.table import Table
from fcm_desktop.gui.document.document import Document
from fcm_desktop.gui.document.jobs import Jobs
from fcm_desktop.project.fitted import FittedProject, SolutionFit, solved
from fcm_desktop.project.project import Project, Solution

_FIT = "fit"


class _Known(NamedTuple):
    table: Table
    settings: Settings
    fit: SolutionFit


class Fitter(QObject):
    changed = Signal()
    fitted = Signal()  # A result has arrived after an edit.
    sweep_grew = Signal()

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document)
        self._document, self._jobs = document, jobs
        self.growing_sweep: CountSweep | None = None
        self.reset()

    def reset(self, saved: FittedProject | None = None) -> None:
        """For a document that is about to be opened."""
        self._stop()
        self.data: Prepared | None = None  # A Result, once the rows have clusters.
        self.colors: tuple[str, ...] = ()
        self._cache, self._color_memory = Cache(), ColorMemory()
        self._asked: Project | None = None
        self._rivals: list[tuple[tuple[Table, Solution], Rival]] = []
        # Every fit that Undo or Redo can reach, so that each returns exactly as it was.
        self._known: list[_Known] = []
        if saved:
            pairs = zip(saved.project.solutions, saved.fits, strict=True)
            self._known = [
                _Known(saved.project.table, each.settings, fit) for each, fit in pairs if fit
            ]
            self.data, self.colors = saved.result, saved.fit_of(saved.project.active).colors
            self._color_memory.colors_for(saved.result, self.colors)

    @property
    def result(self) -> Result | None:
        return self.data if isinstance(self.data, Result) else None

    @property
    def settled(self) -> bool:
        """The result on screen belongs to the settings on screen."""
        result = self.result
        return result is not None and self._document.project.asks_for(result.table, result.settings)

    @property
    def fitting(self) -> bool:
        return self._jobs.is_running(_FIT)

    def fitted_project(self) -> FittedProject:
        """Once it is settled."""
        project = self._document.project
        fits = [self._known_fit(project.table, each.settings) for each in project.solutions]
        assert self.result
        return FittedProject(project, tuple(fits), self.result)

    def rivals(self) -> tuple[Rival, ...]:
        """The other solutions. Each stays the same object, so that it is worked out once."""
        project, earlier = self._document.project, self._rivals
        others = [
            (project.table, each)
            for index, each in enumerate(project.solutions)
            if index != project.active
        ]
        self._rivals = [
            (key, next((rival for old, rival in earlier if old == key), None) or self._rival(*key))
            for key in others
        ]
        return tuple(rival for _, rival in self._rivals)

    def _rival(self, table: Table, solution: Solution) -> Rival:
        known = self._known_fit(table, solution.settings)

        def load() -> tuple[Result, Styles]:
            result, fit = solved(table, solution, known)
            return result, solution.naming.styles(result, fit.colors)

        return Rival(solution.title, load)

    def follow(self) -> None:
        """Start whatever the document's latest state needs."""
        project = self._document.project
        if self.settled:
            if self.fitting:
                self._stop()
            self._asked = None
        elif not (self._asked and self._asked.asks_for(project.table, project.settings)):
            self.fit()

    def fit(self) -> None:
        self._stop()
        self._asked = project = self._document.project
        table, settings, earlier, cache = project.table, project.settings, self.result, self._cache
        known = self._known_fit(table, settings)

        def work() -> Result:
            if known:
                return restore(table, settings, known.outcome, earlier)
            try:
                result = analyze(table, settings, cache)
            except UserError as error:
                cause = f"That change was undone. {error.cause}" if earlier else error.cause
                raise UserError(cause, error.remedy) from error
            # The Choose view then keeps its curves while their points are clicked.
            return COUNT_STUDY.run(result, cache) if known_count_sweep(result, cache) else result

        def done(result: Result) -> None:
            self._stop()
            self.colors = self._color_memory.colors_for(result, known.colors if known else ())
            self._show(result)
            self.fitted.emit()

        self._jobs.start(_FIT, work, done, stopped=self._give_up, partial=self._show_partial)

    def study(self, study: Study) -> None:
        """Run a further check on the result, and add what it finds."""
        result = self.result
        if result is None or not self.settled or self._jobs.is_running(study):
            return

        def add(studied: Result) -> None:
            assert self.result  # Any other result would have stopped this study.
            finding = {study.finding: getattr(studied.findings, study.finding)}
            self.growing_sweep = None
            self._show(self.result.with_findings(**finding))
            if study.invitation:
                self._document.mark_saved(None)

        work = partial(study.run, result, self._cache)
        self._jobs.start(study, work, add, partial=self._show_partial)

    def _known_fit(self, table: Table, settings: Settings) -> SolutionFit | None:
        matches = (each for each in self._known if (each.table, each.settings) == (table, settings))
        return next((each.fit for each in matches), None)

    def _show(self, result: Result) -> None:
        assert self._document.history
        reachable = [
            (project.table, solution.settings)
            for project in self._document.history.projects
            for solution in project.solutions
        ]
        newest = _Known(result.table, result.settings, SolutionFit(result.outcome, self.colors))
        older = [each for each in self._known if each[:2] in reachable and each[:2] != newest[:2]]
        self.data, self._known = result, [newest, *older]
        self.changed.emit()

    def _show_partial(self, unfinished: object) -> None:
        if isinstance(unfinished, CountSweep):
            self.growing_sweep = unfinished
            self.sweep_grew.emit()
        elif isinstance(unfinished, Prepared) and self.result is None:
            self.data = unfinished
            self.changed.emit()

    def _give_up(self) -> None:
        """After a failed or cancelled fit, go back to the settings of the result on screen."""
        self.growing_sweep = None
        if self.result:
            self._document.return_to(self.result.table, self.result.settings)
        self.sweep_grew.emit()

    def _stop(self) -> None:
        self.growing_sweep = None
        for lane in (_FIT, *STUDIES):
            self._jobs.drop(lane)
