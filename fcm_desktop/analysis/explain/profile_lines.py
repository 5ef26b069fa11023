"""The profile as people read it: a line for each number or category, rounded and shaded."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fcm_desktop.analysis.explain.profile_table import ColumnProfile
from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.wording import number, percent

SHOWN_STATISTICS = {"mean": "Means", "median": "Medians", "total": "Shares of the total"}
SECTIONS = (
    "Findings: not clustered, yet different",
    "Clustered columns",
    "Differences too small to trust",
)
_MOST_VALUES = 6


class ProfileLine(NamedTuple):
    """`values` has each group's and last that of all rows; `lifts` each group's, in spreads."""

    column: ColumnProfile
    category: str | None
    values: Floats
    lifts: Floats
    is_share: bool

    @property
    def title(self) -> str:
        title = self.column.title
        return (
            title
            if self.category is None or title.endswith(self.category)
            else f"{title}: {self.category}"
        )

    @property
    def section(self) -> str:
        return SECTIONS[self.column.section]

    @property
    def decimals(self) -> int:
        """Three digits, or as many as tell the clusters apart."""
        present = self.values[np.isfinite(self.values)]
        largest, span = np.abs(present).max(initial=0), np.ptp(present) if len(present) else 0
        if not largest:
            return 0
        needed = 2 - math.floor(math.log10(largest))
        return max(needed, min(1 - math.floor(math.log10(span or largest)), needed + 2), 0)

    @property
    def texts(self) -> list[str]:
        if self.is_share:
            return ["–" if math.isnan(each) else percent(each) for each in self.values]
        decimals = self.decimals
        plain = decimals < 7 and not np.abs(np.nan_to_num(self.values)).max() > 1e12
        like_years = self.values.min() >= 1800 and self.values.max() <= 2100
        return [
            f"{each:z{'' if like_years else ','}.{decimals}f}"
            if plain and math.isfinite(each)
            else number(each, 3)
            for each in self.values
        ]


def trust_in(column: ColumnProfile) -> str:
    if column.p_value is None:
        return "It was clustered, so it differs by design." if column.clustered else ""
    chance = "p < 0.001" if column.p_value < 0.001 else f"p = {column.p_value:.2g}"
    size = "more than chance gives" if column.is_finding else "too small to trust"
    return (
        f"The difference between clusters is {size} ({chance}; {percent(column.strength)} of its "
        "variance)."
    )


def lines_of(column: ColumnProfile, statistic: str = "mean") -> Iterator[ProfileLine]:
    if column.as_categories:
        yield from _category_lines(column)
        return
    if statistic != "total":
        values = column.numbers["mean" if column.yes_or_no else statistic]
        yield ProfileLine(
            column, None, values, column.lifts(values, column.numbers["sd"][-1]), column.yes_or_no
        )
    elif column.additive and (total := column.numbers["total"][-1]) > 0:
        shares = column.numbers["total"] / total
        ratios = shares[:-1] / np.maximum(column.counts[:-1] / column.counts[-1], 1e-12)
        yield ProfileLine(column, None, shares, np.log2(np.clip(ratios, 0.25, 4)), True)


def _category_lines(column: ColumnProfile) -> list[ProfileLine]:
    """Of two values, the rarer says it all; of many, those that differ most."""
    lines = [
        ProfileLine(
            column,
            value,
            shares,
            column.lifts(shares, math.sqrt(shares[-1] * (1 - shares[-1]))),
            True,
        )
        for value, shares in column.shares.items()
        if shares[-1] > 0
    ]
    if len(lines) == 2 and math.isclose(lines[0].values[-1] + lines[1].values[-1], 1):
        return [min(reversed(lines), key=lambda line: line.values[-1])]
    lines.sort(key=lambda line: -column.counts[:-1] @ np.square(line.lifts))
    return lines[:_MOST_VALUES]
