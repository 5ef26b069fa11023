"""The one owner of a window's table, settings, result, names and selection.

Views listen to it, never to each other. Every edit goes through `_push`, so it can be undone.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from fcm_desktop.analysis import studies
from fcm_desktop.analysis.result import Prepared, Result
from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.arrays import Floats, Mask
from fcm_desktop.data.features import excluded_rows
from fcm_desktop.data.table import Table
from fcm_desktop.engine.count import CountSweep
from fcm_desktop.errors import UserError
from fcm_desktop.gui.appearance import appearance
from fcm_desktop.gui.jobs import Jobs
from fcm_desktop.gui.state import State, Swap
from fcm_desktop.plots.scene import Scene
from fcm_desktop.project import PlotOptions, Project
from fcm_desktop.settings import ColumnUse, Settings

Study = Callable[[Result], dict[str, Any]]


class Document(QObject):
    opened = Signal()
    state_changed = Signal()
    scene_changed = Signal()  # The result, names, colors, selection or theme.
    fitted = Signal()
    sweep_grew = Signal()
    position_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs, self.undo_stack = Jobs(self), QUndoStack(self)
        self.state: State | None = None
        self.scene: Scene | None = None
        self.growing_sweep: CountSweep | None = None
        self.position = 0.0
        self.project_path: Path | None = None
        self.plot_options: PlotOptions = {}
        self._styles_by_count: dict[int, Styles] = {}
        self._studied: list[tuple[State, dict[str, Any]]] = []
        appearance().changed.connect(self._restyle)

    @property
    def result(self) -> Result | None:
        return self.scene.result if self.scene and self.scene.fitted else None

    @property
    def settled(self) -> bool:
        """The result on screen belongs to the settings on screen."""
        return self.state is not None and self.state.gave(self.result)

    @property
    def unsaved(self) -> bool:
        return self.result is not None and not self.undo_stack.isClean()

    def as_project(self) -> Project:
        assert self.scene
        return Project(self.scene.result, self.scene.styles, deepcopy(self.plot_options))

    def open_table(self, table: Table, settings: Settings) -> None:
        self._reset(State(table, settings), None, {})
        self.fit()

    def open_project(self, project: Project, path: Path | None) -> None:
        self._reset(
            State(project.result.table, project.result.settings, project.styles),
            path,
            project.plot_options,
        )
        self._show_result(project.result, animate=False)

    def _reset(self, state: State, path: Path | None, plot_options: PlotOptions) -> None:
        self.plot_options, self._styles_by_count, self._studied = plot_options, {}, []
        self.jobs.drop("fit")
        self._stop_studies()
        self.state, self.scene, self.growing_sweep, self.project_path = state, None, None, path
        self.undo_stack.clear()
        self.opened.emit()
        self.state_changed.emit()
        self.scene_changed.emit()

    def edit(self, text: str, continues: bool = False, **changes: Any) -> None:
        """Change settings. `continues` joins this to the last edit, as in one drag of a slider."""
        assert self.state
        try:
            settings = self.state.settings.edited(**changes)
        except UserError as error:
            self.state_changed.emit()
            self.jobs.failed.emit(error)
            return
        self._push(text, self.state._replace(settings=settings), continues)

    def set_uses(self, uses: dict[str, ColumnUse]) -> None:
        assert self.state
        table, settings = self.state.table, self.state.settings
        if any(use.role == "weight" for use in uses.values()):
            others = table.with_role("weight", settings)
            uses = dict.fromkeys(others, ColumnUse(role="description")) | uses
        merged = settings.uses | uses
        ordered = (
            merged
            if settings.uses.keys() == table.columns.keys()
            else {name: merged[name] for name in table.columns if name in merged}
        )
        self.edit("Change columns", uses=ordered)

    def replace_table(self, table: Table) -> None:
        """The same source, read another way. Choices that still apply are kept."""
        assert self.state
        old, settings = self.state.table, self.state.settings
        kinds = {name: column.profile.kind for name, column in table.columns.items()}
        uses = {
            name: use
            for name, use in settings.uses.items()
            if kinds.get(name) == old.columns[name].profile.kind
        }
        same_rows = table.has_rows_of(old)
        settings = settings.edited(uses=uses, excluded=settings.excluded if same_rows else b"")
        styles = self.state.styles if same_rows else Styles()
        self._styles_by_count.clear()
        self._push("Change import options", State(table, settings, styles))

    def restyle_cluster(
        self, cluster: int, name: str | None = None, color: str | None = None
    ) -> None:
        assert self.state and self.scene
        styles = self.scene.styles.edited(cluster, name, color)
        if styles != self.scene.styles:
            self._push(
                "Recolor cluster" if color else "Rename cluster", self.state._replace(styles=styles)
            )

    def start_from(self, centers: Floats) -> None:
        """Refit from centers in clustered units."""
        assert self.result
        start = tuple(map(tuple, self.result.features.preparation.restore(centers).tolist()))
        self.edit("Move a center", clusters=len(start), initial_centers=start)

    def exclude_selection(self) -> None:
        if (
            self.state
            and self.scene
            and self.scene.selection is not None
            and self.scene.data.table is self.state.table
        ):
            rows = excluded_rows(self.state.settings, len(self.state.table)) | self.scene.selection
            self.edit(
                "Leave out rows", excluded=np.packbits(rows).tobytes(), initial_memberships=()
            )
            self.select(None)

    def _push(self, text: str, after: State, continues: bool = False) -> None:
        assert self.state
        if after != self.state:
            self.undo_stack.push(Swap(text, self._apply, self.state, after, continues))

    def _apply(self, state: State) -> None:
        before, self.state = self.state, state
        assert before
        if self.settled:
            self.jobs.drop("fit")
            self.growing_sweep = None
        elif (before.table, before.settings) != (state.table, state.settings):
            self.fit()
        self.state_changed.emit()
        if (
            self.scene
            and self.result
            and self.result.table is state.table
            and (self.settled or before.settings == state.settings)
        ):
            self._set_scene(replace(self.scene, styles=state.styles.following(self.result)))

    def fit(self) -> None:
        assert self.state
        table, settings, earlier = self.state.table, self.state.settings, self.result
        self._stop_studies()
        self.growing_sweep = None

        def work() -> Result:
            try:
                return analyze(table, settings, earlier)
            except UserError as error:
                raise UserError(
                    "That change was undone. " * bool(earlier) + error.cause, error.remedy
                ) from error

        self.jobs.start(
            "fit", work, self._show_result, stopped=self._revert, partial=self._show_partial
        )

    def _revert(self) -> None:
        """After a failed or cancelled fit, go back to the settings of the result on screen."""
        self.growing_sweep = None
        stack, result = self.undo_stack, self.result
        if self.state and result:
            swaps = [
                each
                for index in range(stack.count())
                if isinstance(each := stack.command(index), Swap)
            ]
            states = [swap.before for swap in swaps] + [swap.after for swap in swaps[-1:]]
            matches = [index for index, state in enumerate(states) if state.gave(result)]
            if matches and self.scene:
                styles = self.scene.styles  # Names given while the fit ran are kept.
                stack.setIndex(min(matches, key=lambda index: abs(index - stack.index())))
                if styles != self.scene.styles:
                    self._push("Rename cluster", self.state._replace(styles=styles))
            else:
                self._push(
                    "Return to the last result",
                    State(result.table, result.settings, self.state.styles),
                )
        self.scene_changed.emit()

    def _show_partial(self, partial: object) -> None:
        if isinstance(partial, CountSweep):
            self.growing_sweep = partial
            self.sweep_grew.emit()
        elif isinstance(partial, Prepared) and self.result is None:
            self._set_scene(Scene(partial, Styles(), appearance().theme))

    def _show_result(self, result: Result, animate: bool = True) -> None:
        assert self.state
        self._stop_studies()
        for state, findings in self._studied:  # The same settings give the same fit again.
            result = result.with_findings(**findings) if state.gave(result) else result
        before, styles = self.state.styles, self.state.styles.following(result)
        if len(before.given_names) != result.clusters:
            self._styles_by_count[len(before.given_names)] = before
            styles = styles.recalling(
                self._styles_by_count.get(result.clusters, styles).following(result)
            )
        self.state = self.state._replace(styles=styles)
        selection = (
            self.scene.selection if self.scene and self.scene.data.table is result.table else None
        )
        self.growing_sweep, self.position = None, len(result.history) - 1
        self._set_scene(
            Scene(result, self.state.styles, appearance().theme, selection, appearance().shapes)
        )
        if animate:
            self.fitted.emit()

    def study(self, study: Study) -> None:
        """Run a further check on the result, and add what it finds."""
        result = self.result
        if result is None or not self.settled:
            return

        def add(findings: dict[str, Any]) -> None:
            if self.scene and self.result and self.result.model is result.model:
                self._studied.append((State(result.table, result.settings), findings))
                self.growing_sweep = None
                self._set_scene(replace(self.scene, data=self.result.with_findings(**findings)))
                if study is studies.study_stability:  # The others run merely by looking.
                    self.undo_stack.resetClean()

        if not self.jobs.is_running(study):
            self.jobs.start(study, lambda: study(result), add, partial=self._show_partial)

    def _stop_studies(self) -> None:
        for study in (studies.study_counts, studies.study_fuzziness, studies.study_stability):
            self.jobs.drop(study)

    def select(self, rows: Mask | None) -> None:
        if self.scene:
            self._set_scene(
                replace(self.scene, selection=rows if rows is not None and rows.any() else None)
            )

    def seek(self, position: float) -> None:
        if self.result:
            self.position = min(max(position, 0), len(self.result.history) - 1)
            self.position_changed.emit()

    def _restyle(self) -> None:
        if self.scene:
            self._set_scene(
                replace(self.scene, theme=appearance().theme, shapes=appearance().shapes)
            )

    def _set_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.scene_changed.emit()
