"""A document's undoable state, and the one command that changes it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand

from fcm_desktop.analysis.result import Prepared
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.data.table import Table
from fcm_desktop.settings import Settings


class State(NamedTuple):
    table: Table
    settings: Settings
    styles: Styles = Styles()

    def gave(self, result: Prepared | None) -> bool:
        return (
            result is not None and result.table is self.table and result.settings == self.settings
        )


class Swap(QUndoCommand):
    def __init__(
        self,
        text: str,
        apply: Callable[[State], None],
        before: State,
        after: State,
        continues: bool,
    ) -> None:
        super().__init__(text)
        self._apply, self.before, self.after, self._continues = apply, before, after, continues

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, Swap)
        merges = other._continues and other.text() == self.text()
        if merges:
            self.after = other.after
        return merges

    def redo(self) -> None:
        self._apply(self.after)

    def undo(self) -> None:
        self._apply(self.before)
