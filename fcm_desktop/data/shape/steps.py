"""The kinds of shaping step. Each is a small value that a project saves and replays."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from fcm_desktop.base.errors import UserError
from fcm_desktop.data.table import Table


class Rename(msgspec.Struct, frozen=True, tag="rename"):
    old: str
    new: str

    def sentence(self) -> str:
        return f"Rename {self.old} to {self.new}"

    def apply(self, table: Table) -> Table:
        renamed = replace(table.column(self.old), name=self.new, label="")
        if not self.new.strip() or (self.new in table.columns and self.new != self.old):
            raise UserError(
                f"{self.old} cannot be renamed to “{self.new}”.",
                "Use a name that no other column has.",
            )
        names = {name: self.new if name == self.old else name for name in table.columns}
        return replace(
            table,
            columns={
                new: renamed if old == self.old else table.columns[old]
                for old, new in names.items()
            },
            suggestions={new: table.suggestions[old] for old, new in names.items()},
        )


ShapingStep = Rename


def shaped(table: Table, steps: Sequence[ShapingStep]) -> Table:
    for step in steps:
        table = step.apply(table)
    return table
