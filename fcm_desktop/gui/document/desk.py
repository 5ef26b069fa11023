"""All that one window has open. Views listen to it, never to each other."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.run import result_at
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.studies.random_start import RandomStart, from_a_random_start
from fcm_desktop.analysis.styles import Naming, Styles
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats, Mask
from fcm_desktop.base.errors import UserError
from fcm_desktop.data.settings import Uses
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.source import Source
from fcm_desktop.data.table import Table
from fcm_desktop.figures.scene import Scene
from fcm_desktop.figures.view_options import ViewOptions
from fcm_desktop.gui.document.document import Document
from fcm_desktop.gui.document.fitter import Fitter
from fcm_desktop.gui.document.jobs import Jobs
from fcm_desktop.gui.document.playback import Playback
from fcm_desktop.gui.widgets.appearance import appearance
from fcm_desktop.project.fitted import FittedProject
from fcm_desktop.project.project import Project

_REST_SECONDS = 0.06


def _result_once_at_rest(result: Result, step: int) -> Result:
    """While the timeline is being dragged, the next step cancels this before it takes a core."""
    time.sleep(_REST_SECONDS)
    progress.current().check()
    return result_at(result, step)


class Desk(QObject):
    """Joins the document, its fit and the selection into the scene that the views show."""

    scene_changed = Signal()
    moment_changed = Signal()
    new_file_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs, self.document, self.playback = Jobs(self), Document(self), Playback(self)
        self.fitter = Fitter(self.document, self.jobs)
        self.scene: Scene | None = None
        self._selection: Mask | None = None
        self._paused: tuple[Result, int, Result] | None = None  # A result, a step, and it then.
        self.new_file: Source | None = None  # The one that is being scored.
        self._watched: RandomStart | None = None
        self._starts_watched, self.watch_outcome = 0, ""
        self.playback.moved.connect(self._follow_playback)
        self.scene_changed.connect(self._follow_playback)
        self.document.changed.connect(self._follow_document)
        self.fitter.changed.connect(self._compose)
        appearance().changed.connect(self._compose)

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def result(self) -> Result | None:
        return self.fitter.result

    @property
    def moment(self) -> tuple[Result, int | None] | None:
        """The result as it stood at the step where playback rests; the step is None at the end."""
        if self._paused and self._paused[0] is self.result:
            return self._paused[2], self._paused[1]
        return (self.result, None) if self.result else None

    def _follow_playback(self) -> None:
        result, playback, step = self.result, self.playback, self.playback.step

        def show(paused: tuple[Result, int, Result] | None) -> None:
            self._paused = paused
            self.moment_changed.emit()

        if self._watched and playback.position == playback.last:
            self.watch_outcome, self._watched = self._watched.outcome, None
            self._compose()
        elif result is None or playback.playing or step == playback.last or self._watched:
            self.jobs.drop(playback)
            if self._paused:
                show(None)
        elif self._paused is None or self._paused[:2] != (result, step):
            work = partial(_result_once_at_rest, result, step)
            self.jobs.start(playback, work, lambda then: show((result, step, then)), quiet=True)
        else:
            self.jobs.drop(playback)

    @property
    def step(self) -> int:
        """Of the result's own history."""
        return len(self.result.history) - 1 if self._watched and self.result else self.playback.step

    def watch_random_start(self) -> None:
        """The plots play another fit, and then show the result again."""
        result, self._starts_watched = self.result, self._starts_watched + 1

        def play(watched: RandomStart) -> None:
            if result and self.result and self.result.history is result.history:
                self._watched = watched
                self.playback.load(watched.path)
                self.playback.position = self.playback.first
                self._compose()
                self.playback.replay()

        if result:
            self.jobs.start(
                "watch", partial(from_a_random_start, result, self._starts_watched), play
            )

    def score(self, source: Source | None) -> None:
        self.new_file = source
        self.new_file_changed.emit()

    def split(self, cluster: int) -> None:
        if self.fitter.settled and self.scene:
            result, name = self.scene.result, self.scene.styles.names[cluster]
            project = self.project.split(
                result.cluster_rows(cluster), f"Inside {name}", f"{result.clusters} clusters"
            )
            self.document.edit("Split a cluster", project)

    def open_table(self, table: Table, settings: Settings) -> None:
        self._open(Project.of(table, settings), None, None)

    def open_recipe(self, project: Project) -> None:
        """One that has yet to be fitted, and that no file holds."""
        self._open(project, None, None)

    def open_project(self, saved: FittedProject, path: Path | None) -> None:
        self._open(saved.project, saved, path)

    def _open(self, project: Project, saved: FittedProject | None, path: Path | None) -> None:
        self.jobs.drop("shape")
        self.score(None)
        self.fitter.reset(saved)
        self.scene = self._selection = self._watched = None
        self.playback.load(None)
        self.document.open(project, path)
        if self.scene is None:
            self.scene_changed.emit()

    def change_settings(self, text: str, continues: bool = False, **changes: Any) -> None:
        result = self.result
        moved = any(changes.get(name) for name in ("clusters", "fuzziness"))
        if moved and result and result.auto_changed_method and self.project.settings.chooses_method:
            # A given count or fuzziness ends Auto's choice, so the method on screen is kept.
            kept = ("method", "shared_covariance", "clusters")
            changes = {name: getattr(result.model.settings, name) for name in kept} | changes
        try:
            project = self.project.with_settings(**changes)
        except UserError as error:
            self.document.changed.emit()  # The controls return to what is still set.
            self.jobs.failed.emit(error)
        else:
            self.document.edit(text, project, continues)

    def set_uses(self, uses: Uses, renamed: tuple[str, str] | None = None) -> None:
        project = self.project.with_uses(uses)
        try:
            project = project.with_renamed(*renamed) if renamed else project
        except UserError as error:
            self.jobs.failed.emit(error)
        else:
            self.document.edit("Change columns", project)

    def change_steps(self, text: str, steps: Sequence[ShapingStep], **settings: Any) -> None:
        """On a worker. If a step fails, the project stays as it is."""
        before = self.project

        def done(project: Project) -> None:
            if self.project is before:
                self.document.edit(text, project.with_settings(**settings))
            elif (self.project.source, self.project.steps) == (before.source, before.steps):
                self.change_steps(text, steps, **settings)  # Keep what was edited meanwhile.

        self.jobs.start(
            "shape", partial(before.with_steps, steps), done, stopped=self.document.changed.emit
        )

    def change_view(self, text: str, view: ViewOptions, continues: bool = False) -> None:
        self.document.edit(text, self.project.with_view(view), continues)

    def rename(self, result: Result, cluster: int, name: str) -> None:
        """`result` is the one that was showing when the user began, since another may be by now."""
        self._set_naming("Rename cluster", result, self.project.naming.named(result, cluster, name))

    def recolor(self, result: Result, cluster: int, color: str) -> None:
        naming = self.project.naming.colored(result, cluster, color)
        self._set_naming("Recolor cluster", result, naming)

    def _set_naming(self, text: str, result: Result, naming: Naming) -> None:
        if result.table is self.project.table:
            self.document.edit(text, self.project.with_solution(naming=naming))

    def start_from(self, centers: Floats) -> None:
        """Refit from centers in clustered units."""
        assert self.result
        start = tuple(map(tuple, self.result.features.preparation.decode(centers).tolist()))
        # A start switches Auto's choices off, so those on screen become the user's own.
        table, uses = self.project.table, self.project.settings.uses
        logged = (each.column for each in self.result.features.preparation.inputs if each.log)
        uses = uses | {name: table.use(name, uses).replace(log=True) for name in logged}
        self.change_settings("Move a center", clusters=len(start), initial_centers=start, uses=uses)

    def select(self, rows: Mask | None) -> None:
        self._selection = rows if rows is not None and rows.any() else None
        self._compose()

    def exclude_selection(self) -> None:
        scene = self.scene
        if scene and scene.selection is not None and scene.data.table is self.project.table:
            self.document.edit("Leave out rows", self.project.without_rows(scene.selection))
            self.select(None)

    def _follow_document(self) -> None:
        self.fitter.follow()
        self._compose()

    def _compose(self) -> None:
        data, result, old = self.fitter.data, self.fitter.result, self.scene
        if data is None:
            return
        if old and old.data.table is not data.table:
            self._selection = None
        if result and not (old and old.fitted and old.result.history is result.history):
            self._watched, self.watch_outcome = None, ""
            self.playback.load(result)
        elif old and old.watched and not self._watched:
            self.playback.load(result)
        styles = old.styles if old else Styles()
        if result and result.table is self.project.table:
            styles = self.project.naming.styles(result, self.fitter.colors)
        look = appearance()
        rivals = self.fitter.rivals() if data.table is self.project.table else ()
        watched = self._watched.path if self._watched else None
        scene = Scene(
            data,
            styles,
            self.project.view,
            look.theme,
            self._selection,
            look.shapes,
            rivals,
            watched,
        )
        if not (old and scene.same_as(old)):
            self.scene = scene
            self.scene_changed.emit()
