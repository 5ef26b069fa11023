"""Steps that merge rows: summarize by a key, and pivot from long to wide."""

from dataclasses import replace
from functools import partial

import numpy as np

from fcm_desktop.base.errors import UserError
from fcm_desktop.base.parallel import map_items
from fcm_desktop.base.wording import listed
from fcm_desktop.data.read import limits
from fcm_desktop.data.read.layout.names import distinct_names
from fcm_desktop.data.read.values.numbers import looks_numeric
from fcm_desktop.data.roles.evidence import suggest
from fcm_desktop.data.shape import tables
from fcm_desktop.data.shape.formulas.syntax import reference, referenced
from fcm_desktop.data.shape.step import Step
from fcm_desktop.data.shape.summary import Summary
from fcm_desktop.data.table import Column, Suggestion, Table


def _role(table: Table, summary: Summary, column: Column) -> Suggestion:
    """The first or the commonest of some codes is still a code."""
    source = table.suggestions.get(referenced(summary.of) or "")
    if summary.function in ("first", "most_common") and source and source.use.role != "feature":
        return suggest("description", source.reason)
    return suggest("description" if column.is_text else "feature", "a summary")


class Summarize(Step, frozen=True, tag="summarize"):
    keys: tuple[str, ...]
    summaries: tuple[Summary, ...]

    def sentence(self) -> str:
        made = listed([f"{each.name} ({each.phrase()})" for each in self.summaries], 30)
        return f"Make one row per {listed(self.keys)}, with {made}"

    def apply(self, table: Table) -> Table:
        from fcm_desktop.data.shape.groups import RowGroups, summarized

        if not self.keys or not self.summaries:
            raise UserError("It needs a column to group by, and a summary.", "Give both.")
        groups = RowGroups(table, self.keys)
        made = map_items(partial(summarized, table, groups.places, groups.count), self.summaries)
        notices = [notice for _, own in made for notice in own]
        pairs = zip(self.summaries, made, strict=True)
        return groups.table_of(
            [(each, _role(table, summary, each)) for summary, (each, _) in pairs], notices
        )


class Pivot(Step, frozen=True, tag="pivot"):
    rows: str
    columns: str
    values: str
    function: str = "mean"

    @property
    def _summary(self) -> Summary:
        return Summary(self.values, self.function, reference(self.values))

    def sentence(self) -> str:
        layout = f"one row per {self.rows} and one column per {self.columns}"
        return f"Make {layout}, with the {self._summary.phrase()}"

    def apply(self, table: Table) -> Table:
        from fcm_desktop.data.shape.groups import RowGroups, summarized

        if self.rows == self.columns:
            raise UserError(
                f"{self.rows} cannot give both the rows and the columns.", "Choose two columns."
            )
        down, across = RowGroups(table, [self.rows]), RowGroups(table, [self.columns])
        if across.count >= limits.MAX_COLUMNS:
            raise UserError(
                f"{self.columns} has {across.count:,} values, and a table can have "
                f"{limits.MAX_COLUMNS:,} columns.",
                "Choose a column with fewer values, or keep fewer rows first.",
            )
        limits.check_shape(down.count, across.count)
        cells = across.places.astype(np.int64) * down.count + down.places
        cells[(down.places < 0) | (across.places < 0)] = -1
        whole, notices = summarized(table, cells, down.count * across.count, self._summary)
        names = distinct_names(across.labels(), taken=[self.rows])

        def column(index: int) -> Column:
            made, name = (
                tables.rows_of(whole, np.arange(down.count) + index * down.count),
                names[index],
            )
            return replace(
                made, name=name, label=f"{self.columns} {name}" if looks_numeric(name) else ""
            )

        made = [
            (each, _role(table, self._summary, each))
            for each in map_items(column, range(across.count))
        ]
        return down.table_of(made, [*notices, *across.notices()])
