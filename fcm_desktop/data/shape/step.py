"""What all shaping steps share. Each is a small value that a project saves and replays."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from fcm_desktop.base import progress
from fcm_desktop.base.errors import UserError
from fcm_desktop.data.table import Table


class Step(msgspec.Struct, frozen=True, kw_only=True):
    on: bool = True

    def sentence(self) -> str:
        raise NotImplementedError

    def apply(self, table: Table) -> Table:
        raise NotImplementedError


def shaped(table: Table, steps: Sequence[Step], done: int = 0) -> Table:
    """`done` of the steps have made this table already."""
    for number, step in enumerate(steps[done:], done + 1):
        if not step.on:
            continue
        progress.report("Shaping the table", (number - 1) / len(steps))
        try:
            made = step.apply(table)
        except UserError as error:
            raise UserError(
                f"Step {number} ({step.sentence()}) failed. {error.cause}", error.remedy
            ) from error
        table = replace(made, steps_told=(*table.steps_told, step.sentence()))
    return table
