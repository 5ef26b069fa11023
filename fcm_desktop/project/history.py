"""The states that a project has been in, for undo and redo."""

from collections.abc import Callable
from typing import NamedTuple

from fcm_desktop.project.project import Project


class _Entry(NamedTuple):
    edit: str  # What led here.
    project: Project


class History:
    def __init__(self, project: Project) -> None:
        self._entries, self._index = [_Entry("", project)], 0

    @property
    def current(self) -> Project:
        return self._entries[self._index].project

    @property
    def projects(self) -> list[Project]:
        return [entry.project for entry in self._entries]

    @property
    def undo_text(self) -> str:
        """Empty if there is nothing to undo."""
        return self._entries[self._index].edit

    @property
    def redo_text(self) -> str:
        """Empty if there is nothing to redo."""
        return next((entry.edit for entry in self._entries[self._index + 1 :]), "")

    def push(self, edit: str, project: Project, continues: bool = False) -> None:
        """`continues` joins this to the same edit just before, as in one drag of a slider."""
        if not (continues and edit == self.undo_text):
            self._index += 1
        self._entries[self._index :] = [_Entry(edit, project)]

    def step(self, steps: int) -> None:
        """-1 undoes an edit, and 1 redoes one."""
        self._index = min(max(self._index + steps, 0), len(self._entries) - 1)

    def go_to_nearest(self, wanted: Callable[[Project], bool]) -> bool:
        """Undo or redo as little as it takes to reach such a state, if there is one."""
        found = [index for index, project in enumerate(self.projects) if wanted(project)]
        self._index = min(found, key=lambda index: abs(index - self._index), default=self._index)
        return bool(found)
