"""Forms for the steps that change columns."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from fcm_desktop.data.dates import is_date
from fcm_desktop.data.read.layout.names import distinct_names
from fcm_desktop.data.shape.computing import Compute, Rename
from fcm_desktop.data.shape.replicates import (
    AverageReplicates,
    ReplicateGroups,
    every,
    replicates_in,
)
from fcm_desktop.data.shape.smoothing import Smooth, places_to_smooth_on
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.gui.dialogs.steps.form import FormulaField, StepForm
from fcm_desktop.gui.widgets.builders import label, row
from fcm_desktop.gui.widgets.controls import Chooser, TickList
from fcm_desktop.gui.widgets.option_editors import Spin


class ComputeForm(StepForm):
    title = "Compute a column"
    help = (
        "Type [ to pick a column. There are + - * / ^, comparisons, if(condition, then, else), "
        "log, sum and mean across columns, and date parts such as month, weekday and hour."
    )
    kinds = (Compute,)

    def build(self, earlier: Compute | None) -> None:
        (name,) = distinct_names(["New column"], taken=list(self.table.columns))
        self.name = self.entry("Name", earlier.name if earlier else name)
        self.name.selectAll()
        self.formula = FormulaField(
            self.table, earlier.formula if earlier else "", "[Profit] / [Sales]"
        )
        self.formula.textChanged.connect(lambda: self.changed.emit())
        self.rows.addRow("&Name", self.name)
        self.rows.addRow("&Formula", self.formula)

    def step(self) -> ShapingStep | None:
        text = self.formula.text().strip()
        return Compute(self.name.text().strip(), text) if text else None


class RenameForm(StepForm):
    title = "Rename a column"
    help = "Later steps and exports use the new name."
    kinds = (Rename,)

    def build(self, earlier: Rename | None) -> None:
        self.old = self.chooser("Column", self.column_choices(), earlier and earlier.old)
        self.new = self.entry("New name", earlier.new if earlier else "")
        self.rows.addRow("&Column", self.old)
        self.rows.addRow("&New name", self.new)

    def step(self) -> ShapingStep | None:
        return Rename(self.old.key, new) if (new := self.new.text().strip()) else None


class ReplicatesForm(StepForm):
    title = "Average replicates"
    help = "Columns with the same group become their mean. Type to correct a group, or clear it."
    kinds = (AverageReplicates,)

    def build(self, earlier: AverageReplicates | None) -> None:
        groups = earlier.groups if earlier else replicates_in(self.features)
        self._names = list(
            dict.fromkeys([*self.features, *(name for _, own in groups for name in own)])
        )
        self.groups = QTableWidget(len(self._names), 1)
        self.groups.setAccessibleName("Each column's group")
        self.groups.setVerticalHeaderLabels(self._names)
        self.groups.setHorizontalHeaderLabels(["Group"])
        self.groups.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.groups.setTabKeyNavigation(False)
        self.groups.setMaximumHeight(190)
        self._show(groups)
        self.groups.itemChanged.connect(lambda: self.changed.emit())
        sizes = [
            size for size in range(2, min(len(self._names), 25)) if len(self._names) % size == 0
        ]
        choices = {0: "By their names"} | {size: f"Every {size} neighbors" for size in sizes}
        self.rule = Chooser("Find groups", self._regroup, choices)
        self.rows.addRow("&Find groups", self.rule)
        self.rows.addRow(self.groups)

    def _regroup(self, size: int) -> None:
        self._show(every(size, self._names) if size else replicates_in(self._names))
        self.changed.emit()

    def _show(self, groups: ReplicateGroups) -> None:
        group_of = {name: group for group, own in groups for name in own}
        with QSignalBlocker(self.groups):
            for place, name in enumerate(self._names):
                self.groups.setItem(place, 0, QTableWidgetItem(group_of.get(name, "")))

    def step(self) -> ShapingStep:
        groups: dict[str, list[str]] = {}
        for place, name in enumerate(self._names):
            if (item := self.groups.item(place, 0)) and item.text().strip():
                groups.setdefault(item.text().strip(), []).append(name)
        return AverageReplicates(tuple((group, tuple(own)) for group, own in groups.items()))


class SmoothForm(StepForm):
    title = "Smooth over neighbors"
    help = "Each value is blended with its neighbors' mean, so that zones hold together."
    kinds = (Smooth,)

    def build(self, earlier: Smooth | None) -> None:
        step = earlier or Smooth(
            self.features, places_to_smooth_on(self.table, self.uses), weight=3.0, neighbors=24
        )
        places = self.column_choices(lambda each: each.values is not None or is_date(each))
        first, second = (*step.along, None, None)[:2]
        self.along = [
            self.chooser("Along", places, first),
            self.chooser(
                "Second coordinate", {None: "None, for a depth or time", **places}, second
            ),
        ]
        self.weight = Spin(minimum=0.1, maximum=1000, singleStep=0.5, decimals=1)
        self.neighbors = Spin(minimum=1, maximum=100, decimals=0)
        for spin, value in ((self.weight, step.weight), (self.neighbors, step.neighbors)):
            spin.setValue(value)
            spin.valueChanged.connect(lambda: self.changed.emit())
        self.columns = TickList("Columns to smooth", self.changed.emit)
        self.columns.offer(self.column_choices(lambda each: each.values is not None), step.columns)
        self.rows.addRow("Place", row(self.along[0], label("and"), self.along[1]))
        self.rows.addRow("&Neighbors", self.neighbors)
        self.rows.addRow("Their &weight", self.weight)
        self.rows.addRow("&Smooth", self.columns)

    def step(self) -> ShapingStep:
        along = tuple(dict.fromkeys(each.key for each in self.along if each.key))
        return Smooth(
            self.columns.ticked(), along, self.weight.value(), round(self.neighbors.value())
        )
