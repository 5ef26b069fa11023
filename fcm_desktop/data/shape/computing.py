"""Steps that add or rename one column."""

from dataclasses import replace

from fcm_desktop.data.roles.suggest import suggest_roles
from fcm_desktop.data.shape import tables
from fcm_desktop.data.shape.step import Step
from fcm_desktop.data.table import Table


class Rename(Step, frozen=True, tag="rename"):
    old: str
    new: str

    def sentence(self) -> str:
        return f"Rename {self.old} to {self.new}"

    def apply(self, table: Table) -> Table:
        old = table.column(self.old)
        tables.check_names([self.new], table.columns.keys() - {self.old})
        new = replace(old, name=self.new, label="")
        return tables.with_columns(
            table, ((new if each is old else each, role) for each, role in tables.columns_of(table))
        )


class Compute(Step, frozen=True, tag="compute"):
    """A column of the same name is replaced."""

    name: str
    formula: str

    def sentence(self) -> str:
        return f"Compute {self.name} = {self.formula}"

    def apply(self, table: Table) -> Table:
        from fcm_desktop.data.shape.formulas.evaluation import evaluate

        tables.check_names([self.name])
        evaluated = evaluate(self.formula, table)
        columns = table.columns | {self.name: evaluated.column(self.name)}
        suggestion = suggest_roles(columns, {})[self.name]
        made = replace(
            table, columns=columns, suggestions=table.suggestions | {self.name: suggestion}
        )
        return tables.with_notices(made, evaluated.notices)
