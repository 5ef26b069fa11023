"""Read a new file's columns as those of an earlier table were read."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, spread_indices
from fcm_desktop.data.read.values.clues import Clues, find_clues, sample_size
from fcm_desktop.data.read.values.gap_codes import GapCodes
from fcm_desktop.data.read.values.numbers import BELOW_THE_LIMIT, OTHER_MARK, quantity_in, value_of
from fcm_desktop.data.read.values.parsing import SHARE_OF_LIMIT, Notation, parse_numbers
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import Column, RawColumn, Table, sample_cells

_COMPARED_ROWS = 5000
_ROWS_FOR_A_MEDIAN = 5


def clues_in(table: Table, name: str) -> Clues:
    """What its reader saw."""
    codes, size = table.reading.asked.missing_values, sample_size(len(table.columns))
    return find_clues(table.columns[name].raw, codes, size)


class Precedent:
    """What an earlier table settles about the new columns that have its names."""

    def __init__(self, earlier: Table, new: dict[str, RawColumn], options: ReadOptions) -> None:
        self._reading, self._new, self._options = earlier.reading, new, options
        self._columns = {name: earlier.columns[name] for name in new if name in earlier.columns}
        self._clues = {
            name: clues_in(earlier, name)
            for name, column in self._columns.items()
            if column.values is not None
        }

    def gap_texts(self, name: str) -> tuple[str, ...] | None:
        """None unless the column held text."""
        column = self._columns.get(name)
        return column.profile.gap_texts if column and column.is_text else None

    def settle(self, clues: dict[str, Clues]) -> dict[str, Clues]:
        """The new clues, with each column's kind as it was and its decimal mark where known."""
        same_style = self._options.separator == self._reading.found.separator and all(
            clues[name].decimal in (None, old.decimal) or old.both_marks
            for name, old in self._clues.items()
        )
        settled = {name: Clues(False) for name, each in self._columns.items() if each.is_text}
        for name, old in self._clues.items():
            new = clues[name]
            if new.decimal and not same_style:
                mark: str | None = new.decimal
            else:
                mark = self._likelier_mark(name, self._old_mark(name) if same_style else None)
            unit = old.unit if not new.numeric else new.unit
            settled[name] = new._replace(
                numeric=True, decimal=mark, both_marks=False, unit=unit, mixed_units=()
            )
        return clues | settled

    def _old_mark(self, name: str) -> str:
        reading = self._reading
        return (
            reading.asked.decimal or self._clues[name].decimal or reading.found.decimal or "point"
        )

    def limit(self, name: str) -> float | None:
        """What a cell such as <LOQ was below, or would have been."""
        column = self._columns.get(name)
        if column is None or column.values is None:
            return None
        worded = pc.match_substring_regex(self._new[name].typed_cells, BELOW_THE_LIMIT)
        if not pc.any(worded).as_py():
            return None
        used = column.values[pc.match_substring_regex(column.cells, BELOW_THE_LIMIT).to_numpy()]
        if len(used):
            return float(used[0] / SHARE_OF_LIMIT[self._reading.asked.below_limit])
        return float(column.values[column.values > 0].min(initial=column.profile.high))

    def _likelier_mark(self, name: str, usual: str | None) -> str | None:
        """1,234 is whichever of its two readings lies among the earlier values."""
        found = filter(None, map(quantity_in, sample_cells(self._new[name].typed_cells)))
        either = [each.number for each in found if len(each.marks) == 2]
        marks = [usual or "point", OTHER_MARK[usual or "point"]]
        readings = [np.array(list(map(partial(value_of, mark=each), either))) for each in marks]
        first, second = (_share_within(self._columns[name], each) for each in readings)
        return usual if first == second else marks[second > first]

    def align_percentages(self, values: dict[str, Floats], clues: dict[str, Clues]) -> None:
        """A workbook stores 21% as 0.21, and so may a file made from one. In place."""
        for name, old in self._clues.items():
            if {old.unit, clues[name].unit} != {"%", ""} or name not in values:
                continue
            column, own = self._columns[name], values[name]
            scaled = own * 100 if old.unit else own / 100
            unmarked = self._new[name] if old.unit else column.raw
            choices = [scaled, own] if unmarked.stored is not None else [own, scaled]
            values[name] = max(choices, key=partial(_likeness, column))

    def gap_codes(self, values: dict[str, Floats], detected: GapCodes) -> GapCodes:
        """Each column's own codes, and any other that lies far from all its earlier values."""
        own = {name: self._old_codes(name) for name in self._clues if name in values}
        known = {code for each in own.values() for code in each}
        codes = {name: each for name, each in detected.items() if name not in own}
        for name, each in own.items():
            low, high = self._columns[name].profile.low, self._columns[name].profile.high
            others = known.union(detected.get(name, ()))
            codes[name] = [*each, *(c for c in others if not 2 * low - high <= c <= 2 * high - low)]
        return codes

    def _old_codes(self, name: str) -> list[float]:
        """The numbers in cells that became gaps."""
        column = self._columns[name]
        assert column.values is not None
        cells = pa.chunked_array([pc.unique(column.cells.filter(np.isnan(column.values)))])
        notation = Notation(self._old_mark(name), self._clues[name].unit)
        found = parse_numbers(RawColumn(cells), notation, self._reading.asked).values
        return found[~np.isnan(found)].tolist()


def _share_within(column: Column, values: Floats) -> float:
    slack = 1e-9 * max(abs(column.profile.low), abs(column.profile.high))
    within = (values >= column.profile.low - slack) & (values <= column.profile.high + slack)
    return float(within.sum() / max(len(values), 1))


def _likeness(column: Column, values: Floats) -> tuple[float, float]:
    assert column.values is not None
    old, new = (each[~np.isnan(each)] for each in (column.values, values))
    old, new = (each[spread_indices(len(each), _COMPARED_ROWS)] for each in (old, new))
    if len(new) < _ROWS_FOR_A_MEDIAN or not (old.any() and new.any()):
        return _share_within(column, new), 0
    old_size, new_size = (np.median(np.abs(each[each != 0])) for each in (old, new))
    return _share_within(column, new), -abs(np.log(new_size / old_size))
