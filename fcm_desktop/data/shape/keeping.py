"""Steps that keep some of the rows."""

import numpy as np

from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import listed
from fcm_desktop.data.dates import as_days, days_in, doubts_about
from fcm_desktop.data.prepare.preparation import loose_key
from fcm_desktop.data.shape import tables
from fcm_desktop.data.shape.step import Step
from fcm_desktop.data.table import Table

_MOST_TOLD = 6


class KeepValues(Step, frozen=True, tag="keep_values"):
    column: str
    values: tuple[str, ...]  # An empty one stands for a gap.

    def sentence(self) -> str:
        shown = listed([value or "empty" for value in self.values], _MOST_TOLD, "or")
        return f"Keep rows where {self.column} is {shown}"

    def apply(self, table: Table) -> Table:
        names, codes = table.column(self.column).spellings
        wanted = set(map(loose_key, self.values))
        return tables.kept_rows(
            table, np.array([loose_key(name) in wanted for name in [*names, ""]])[codes]
        )


class KeepRange(Step, frozen=True, tag="keep_range"):
    """Its ends are numbers, or dates in ISO form. The last day counts whole."""

    column: str
    low: float | str | None
    high: float | str | None

    def sentence(self) -> str:
        low, high = (
            f"{end:.12g}" if isinstance(end, float) else end for end in (self.low, self.high)
        )
        if low is None or high is None:
            return (
                f"Keep rows where {self.column} is {f'{low} or more' if low else f'at most {high}'}"
            )
        return f"Keep rows where {self.column} is from {low} to {high}"

    def apply(self, table: Table) -> Table:
        column = table.column(self.column)
        by_date = isinstance(self.low, str) or isinstance(self.high, str)
        values = np.floor(days_in(column)) if by_date else tables.numbers_in(table, self.column)
        low, high = (
            float(as_days(np.array(end, "datetime64[D]"))) if isinstance(end, str) else end
            for end in (self.low, self.high)
        )
        kept = (values >= (-np.inf if low is None else low)) & (
            values <= (np.inf if high is None else high)
        )
        return tables.with_notices(tables.kept_rows(table, kept), doubts_about(column))


class KeepWhere(Step, frozen=True, tag="keep_where"):
    formula: str

    def sentence(self) -> str:
        return f"Keep rows where {self.formula}"

    def apply(self, table: Table) -> Table:
        from fcm_desktop.data.shape.formulas.evaluation import evaluate

        values, notices = evaluate(self.formula, table, condition=True)
        return tables.with_notices(
            tables.kept_rows(table, values.fillna(False).to_numpy(bool)), notices
        )


class KeepVarying(Step, frozen=True, tag="keep_varying"):
    count: int
    columns: tuple[str, ...]

    def sentence(self) -> str:
        return f"Keep the {self.count:,} rows that vary most across {listed(self.columns, 3)}"

    def apply(self, table: Table) -> Table:
        import pandas as pd

        if len(self.columns) < 2:
            raise UserError("A row can vary only across 2 columns or more.", "Choose more columns.")
        frame = pd.DataFrame({name: tables.numbers_in(table, name) for name in self.columns})
        ranks = frame.var(axis=1).rank(method="first", ascending=False)
        return tables.kept_rows(table, (ranks <= self.count).to_numpy())
