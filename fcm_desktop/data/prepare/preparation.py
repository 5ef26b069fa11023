"""The saved recipe that turns a table's columns into the clustered matrix, and back."""

from collections import Counter
from functools import cached_property

import msgspec
import numpy as np

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.parallel import map_blocks
from fcm_desktop.data.answers import is_off_scale
from fcm_desktop.data.dates import days_in
from fcm_desktop.data.prepare.logs import Log
from fcm_desktop.data.read.values.numbers import looks_numeric, rough_value
from fcm_desktop.data.table import Column, Table, list_items

ORIGINAL_UNITS = "original units"
LARGEST_VALUE = 1e100
# By transform: what values must exceed, and how to say so.
VALUE_RANGES = {
    "none": (-LARGEST_VALUE, "Values must lie within ±1e100"),
    "log1p": (-1, "The log needs values above -1"),
    "clr": (0, "Log-ratios need values above 0"),
}


class Input(msgspec.Struct, frozen=True):
    """One column of the matrix: numbers, ranks on a scale, or a 0 or 1 for one category."""

    column: str
    levels: tuple[str, ...] = ()
    category: str | None = None  # Without `levels`, an answer that is ticked or not.
    label: str = ""
    log: Log | None = None
    latest: float | None = None  # If given, these are dates, counted back from this day or a later.

    @property
    def title(self) -> str:
        """Its name as it is shown."""
        if self.latest is not None:
            return f"{self.label or self.column} (days before the latest)"
        if self.category is None:
            return self.label or self.column
        column = self.label or self.column
        return column if column.endswith(self.category) else f"{column} = {self.category}"

    @property
    def name(self) -> str:
        if self.latest is not None:
            return f"{self.column} (days before the latest)"
        return self.column if self.category is None else f"{self.column} = {self.category}"

    def values(self, table: Table) -> Floats:
        """In original units, for every row of the table."""
        column = table.column(self.column)
        if self.latest is not None:
            days = days_in(column)
            return float(np.fmax.reduce(days, initial=self.latest)) - days
        if self.category is not None and not self.levels:
            names, codes = column.spellings
            wanted = loose_key(self.category)
            ticked = [wanted in map(loose_key, [name, *list_items(name)]) for name in names]
            return np.array([*ticked, False], float)[codes]
        if not self.levels:
            if column.is_text:
                raise UserError(
                    f"{self.column} holds text in {table.source.name}, where numbers are needed.",
                    "Correct the column, or check the import options.",
                )
            return np.full(len(table), np.nan) if column.values is None else column.values
        names, codes = column.spellings
        if self.category is None:
            meanings = np.arange(1.0, len(self.levels) + 1)
        else:
            meanings = np.array([level == self.category for level in self.levels], float)
        return np.append(meanings, np.nan)[np.append(self.places_of(names), -1)][codes]

    def unknown_in(self, column: Column) -> list[str]:
        """The column's answers that are none of the levels."""
        texts = [text for text in column.categories[0] if not is_off_scale(text)]
        return [text for text, place in zip(texts, self.places_of(texts), strict=True) if place < 0]

    def places_of(self, texts: list[str]) -> Ints:
        """Each text's index among the levels, or -1. Only an exact match beats a loose one."""
        places = {loose_key(level): place for place, level in enumerate(self.levels)}
        exact = {level: place for place, level in enumerate(self.levels)}
        return np.array(
            [exact.get(text, places.get(loose_key(text), -1)) for text in texts], np.intp
        )


def loose_key(text: str) -> str | float:
    """Without the differences that saving a table in another form can make."""
    text = " ".join(text.removeprefix("'").split()).casefold()
    return rough_value(text) if looks_numeric(text) else text


class Preparation(msgspec.Struct, frozen=True, dict=True):
    """Gaps are filled, then come the transform, per-row scaling, and (value - offset) / divisor."""

    inputs: tuple[Input, ...]
    transform: str
    scale: str
    missing: str
    fills: tuple[float, ...] = ()
    offsets: tuple[float, ...] = ()
    divisors: tuple[float, ...] = ()

    @cached_property
    def names(self) -> list[str]:
        return [each.name for each in self.inputs]

    @cached_property
    def titles(self) -> list[str]:
        return [each.title for each in self.inputs]

    @cached_property
    def logs(self) -> dict[int, Log]:
        """By input, where it has one of its own."""
        return {index: each.log for index, each in enumerate(self.inputs) if each.log}

    def log_of(self, index: int) -> Log | None:
        """Its own, or the one that all columns share."""
        shared = self.transform == "log1p" and self.inputs[index].category is None
        return Log(1.0, 1e-300) if shared else self.inputs[index].log

    @property
    def logged(self) -> list[str]:
        return [name for index, name in enumerate(self.names) if self.log_of(index)]

    @cached_property
    def measured(self) -> Ints | slice:
        """The inputs that transforms apply to: all but categories."""
        found = [index for index, each in enumerate(self.inputs) if each.category is None]
        return slice(None) if len(found) == len(self.inputs) else np.array(found, np.intp)

    @property
    def compares_shapes(self) -> bool:
        """Then the columns are a series, and keep their order wherever they are shown."""
        return self.scale == "rows"

    @property
    def mean_units(self) -> str:
        return self.units if self.compares_shapes else ORIGINAL_UNITS

    @cached_property
    def column_shares(self) -> tuple[float, ...]:
        """How much of a source column each input is. Empty if each is a whole one."""
        counts = Counter(each.column for each in self.inputs)
        shares = tuple(1 / counts[each.column] for each in self.inputs)
        return shares if len(counts) < len(self.inputs) else ()

    @property
    def reversible(self) -> bool:
        return self.scale != "rows" and self.transform != "clr"

    @property
    def units(self) -> str:
        """What `restore` gives."""
        if self.scale == "rows":
            return "standard deviations from the row's mean"
        return "shares of the row's total" if self.transform == "clr" else ORIGINAL_UNITS

    def transform_in_place(self, matrix: Floats) -> None:
        """Fill, transform and scale per row."""

        def transform_block(part: slice) -> None:
            if self.fills:
                np.copyto(matrix[part], self.fills, where=np.isnan(matrix[part]))
            for index, log in self.logs.items():
                matrix[part, index] = log.of(matrix[part, index])
            block = matrix[part, self.measured]
            if self.transform != "none":
                block = np.log1p(block) if self.transform == "log1p" else np.log(block)
            if not self.reversible:
                block = block - np.nanmean(block, axis=1, keepdims=True)
            if self.scale == "rows":
                spreads = np.nanstd(block, axis=1, ddof=1, keepdims=True)
                block /= np.where(spreads > 0, spreads, 1)
            matrix[part, self.measured] = block

        if self.fills or self.logs or self.transform != "none" or self.scale == "rows":
            map_blocks(transform_block, *matrix.shape)

    def rescale(self, matrix: Floats) -> None:
        """Apply the offsets and divisors, in place."""
        offsets, divisors = np.array(self.offsets), np.array(self.divisors)

        def rescale_block(part: slice) -> None:
            matrix[part] -= offsets
            matrix[part] /= divisors

        map_blocks(rescale_block, *matrix.shape)

    def encode(self, points: Floats) -> Floats:
        """Points in original units, as they would be clustered."""
        encoded = np.array(points, float)
        bound, need = VALUE_RANGES[self.transform]
        if (least := encoded[:, self.measured].min(initial=np.inf)) <= bound:
            raise UserError(
                f"{need}, but a center has {least:g}.", "Give centers in original units."
            )
        self.transform_in_place(encoded)
        self.rescale(encoded)
        return encoded

    def decode(self, points: Floats) -> Floats:
        """Points that `encode` takes back to these, as nearly as any do."""
        decoded = self.restore(points)
        if self.scale == "rows" and self.transform != "none":
            undo = np.expm1 if self.transform == "log1p" else np.exp
            decoded[:, self.measured] = undo(decoded[:, self.measured])
        for index, log in self.logs.items() if self.scale == "rows" else ():
            decoded[:, index] = log.undone(decoded[:, index])
        return decoded

    def restore(self, points: Floats) -> Floats:
        """Clustered points in `units`."""
        restored: Floats = points * np.array(self.divisors) + np.array(self.offsets)
        measured = restored[:, self.measured]
        if self.scale != "rows" and self.transform == "log1p":
            restored[:, self.measured] = np.expm1(measured)
        elif self.scale != "rows" and self.transform == "clr":
            restored[:, self.measured] = np.exp(measured) / np.nansum(np.exp(measured), 1)[:, None]
        for index, log in self.logs.items() if self.scale != "rows" else ():
            restored[:, index] = log.undone(restored[:, index])
        return restored
