"""What the values and the name of one column say."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.data.settings import ColumnUse, Role
from fcm_desktop.data.table import About, Column, Profile, Suggestion
from fcm_desktop.data.words import name_words, words

_FOLLOWED_ROWS = 5000
_SMALL_NUMBERS = 11


def suggest(role: Role, reason: str) -> Suggestion:
    return Suggestion(ColumnUse(role=role), reason)


@dataclass(frozen=True, eq=False)
class Evidence:
    column: Column
    about: About
    place: int
    width: int  # Of the table.

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def profile(self) -> Profile:
        return self.column.profile

    @property
    def rows(self) -> int:
        return len(self.column.cells)

    @cached_property
    def words(self) -> list[str]:
        return name_words(self.name)

    @property
    def is_unnamed(self) -> bool:
        return self.name == f"Column {self.place + 1}"

    def has_word(self, kind: str) -> bool:
        return not words("names", kind).isdisjoint(self.words)

    def ends_in(self, kind: str) -> bool:
        return self.words[-1] in words("names", kind)

    @cached_property
    def says_quantity(self) -> bool:
        counts = len(self.words) > 1 and self.words[0] in words("names", "counting")
        return counts or self.has_word("quantity") or "%" in self.name

    @cached_property
    def run(self) -> Floats:
        """The first values, in their order."""
        assert self.column.values is not None
        values = self.column.values[:_FOLLOWED_ROWS]
        return values[~np.isnan(values)] if self.profile.gaps else values

    @property
    def steps(self) -> Floats:
        return np.diff(self.run / 2) * 2 if self.profile.high < 1e300 else np.zeros(1)

    @cached_property
    def changes(self) -> Floats:
        return self.steps[self.steps != 0]

    @property
    def span(self) -> float:
        return self.profile.high - self.profile.low

    @property
    def is_dense(self) -> bool:
        """Nearly every whole number of its range occurs."""
        return self.profile.whole_numbers and self.span < 1.2 * self.profile.distinct + 1

    @property
    def is_small(self) -> bool:
        """As answers on a scale are."""
        profile = self.profile
        in_range = -_SMALL_NUMBERS / 2 <= profile.low <= 3 and profile.high <= _SMALL_NUMBERS
        return profile.whole_numbers and in_range and self.span < profile.distinct + 2

    @property
    def is_two_valued(self) -> bool:
        return self.profile.whole_numbers and self.profile.distinct == 2 and self.span <= 2

    def lies_within(self, low: float, high: float) -> bool:
        return low <= self.profile.low and self.profile.high <= high
