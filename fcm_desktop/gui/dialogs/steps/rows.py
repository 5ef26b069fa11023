"""Forms for keeping rows."""

from datetime import date
from functools import partial

from shiboken6 import isValid

from fcm_desktop.base.errors import UserError
from fcm_desktop.data.dates import is_date
from fcm_desktop.data.shape.keeping import KeepRange, KeepValues, KeepVarying, KeepWhere
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.table import Column
from fcm_desktop.gui.dialogs.steps.form import FormulaField, StepForm
from fcm_desktop.gui.widgets.builders import button, column, frame, label, row
from fcm_desktop.gui.widgets.controls import Chooser, TickList, typed_number
from fcm_desktop.gui.widgets.option_editors import Spin

_MOST_LISTED = 2000
_FEW_NUMBERS = 12


class PickForm(StepForm):
    title = "Keep rows by value"
    help = "Rows that are not kept stay in your file, but leave the analysis."
    kinds = (KeepValues, KeepRange)

    def build(self, earlier: KeepValues | KeepRange | None) -> None:
        self._earlier = earlier
        self.column = Chooser("Column", self._show_column, self.column_choices(), least=16)
        self.column.show_key(
            earlier.column if earlier else next(iter(self.column_choices(_is_listed)), None)
        )
        self.values = TickList("Values to keep", self.changed.emit)
        ticks = column(
            button("All", partial(self._tick_all, True)),
            button("None", partial(self._tick_all, False)),
            None,
        )
        self._list, self._choices = frame(row(self.values, ticks)), dict[str, str]()
        self.low, self.high = self.entry("From"), self.entry("To")
        self._range = frame(row(self.low, label("to"), self.high))
        self.rows.addRow("&Column", self.column)
        self.rows.addRow("Keep", self._list)
        self.rows.addRow("From", self._range)
        self._show_column(self.column.key)

    def _show_column(self, name: str) -> None:
        shown = self.table.columns[name]
        earlier = self._earlier if self._earlier and self._earlier.column == name else None
        self._by_range = (
            isinstance(earlier, KeepRange)
            if earlier
            else shown.profile.kind != "text" and not _is_listed(shown)
        )
        self.rows.setRowVisible(self._list, not self._by_range)
        self.rows.setRowVisible(self._range, self._by_range)
        self.values.offer({}, ())
        ends = (earlier.low, earlier.high) if isinstance(earlier, KeepRange) else (None, None)
        for field, end, extreme in zip(
            (self.low, self.high), ends, (shown.profile.low, shown.profile.high), strict=True
        ):
            field.setPlaceholderText("2024-01-31" if is_date(shown) else f"{extreme:.12g}")
            field.setText("" if end is None else end if isinstance(end, str) else f"{end:.12g}")

        def offer(names: list[str]) -> None:
            if isValid(self) and self.column.key == name:
                self._choices = {each: each for each in names[:_MOST_LISTED]} | (
                    {"": "(empty)"} if shown.profile.gaps else {}
                )
                self._is_complete = len(names) <= _MOST_LISTED
                self.values.offer(
                    self._choices,
                    earlier.values if isinstance(earlier, KeepValues) else self._choices,
                )

        self._is_complete = True
        if not self._by_range:
            self.jobs.start("step values", lambda: shown.categories[0], offer, quiet=True)

    def _tick_all(self, ticked: bool) -> None:
        self.values.offer(self._choices, self._choices if ticked else ())

    def step(self) -> ShapingStep | None:
        name = self.column.key
        if self._by_range:
            low, high = (self._end(field.text().strip()) for field in (self.low, self.high))
            return None if low is None and high is None else KeepRange(name, low, high)
        if not self._is_complete:
            raise UserError(
                f"{name} has too many values to list.", "Keep rows by a formula instead."
            )
        return KeepValues(name, ticked) if (ticked := self.values.ticked()) else None

    def _end(self, text: str) -> float | str | None:
        if not text:
            return None
        if not is_date(self.table.columns[self.column.key]):
            if (value := typed_number(text)) is None:
                raise UserError(f"{text} is no number.", "Type one, or leave the field empty.")
            return value
        try:
            return date.fromisoformat(text).isoformat()
        except ValueError:
            raise UserError(f"{text} is no date.", "Write it as 2024-01-31.") from None


def _is_listed(shown: Column) -> bool:
    most = _FEW_NUMBERS if shown.values is not None else _MOST_LISTED
    return shown.profile.distinct <= most and not is_date(shown) and not shown.profile.all_different


class ConditionForm(StepForm):
    title = "Keep rows by a formula"
    help = "Type [ to pick a column. Join conditions with and, or and not."
    kinds = (KeepWhere,)

    def build(self, earlier: KeepWhere | None) -> None:
        self.formula = FormulaField(
            self.table, earlier.formula if earlier else "", '[Sales] > 0 and [Region] != "West"'
        )
        self.formula.textChanged.connect(lambda: self.changed.emit())
        self.rows.addRow("&Keep where", self.formula)

    def step(self) -> ShapingStep | None:
        return KeepWhere(text) if (text := self.formula.text().strip()) else None


class VaryingForm(StepForm):
    title = "Keep the most varying rows"
    help = "For expression data: rows that barely change across the columns are mostly noise."
    kinds = (KeepVarying,)

    def build(self, earlier: KeepVarying | None) -> None:
        self.count = Spin(minimum=2, maximum=max(len(self.table), 2), decimals=0, singleStep=100)
        self.count.setValue(earlier.count if earlier else min(2000, len(self.table) // 2))
        self.count.valueChanged.connect(lambda: self.changed.emit())
        self.columns = TickList("Columns", self.changed.emit)
        self.columns.offer(
            self.column_choices(lambda each: each.values is not None),
            earlier.columns if earlier else self.features,
        )
        self.rows.addRow("&Rows to keep", self.count)
        self.rows.addRow("By their &variance across", self.columns)

    def step(self) -> ShapingStep:
        return KeepVarying(round(self.count.value()), self.columns.ticked())
