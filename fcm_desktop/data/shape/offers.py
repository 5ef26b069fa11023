"""Notice tables that do not have one row per thing, and offer the steps that would."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import listed
from fcm_desktop.data.dates import days_in, is_date
from fcm_desktop.data.read.layout.names import distinct_names
from fcm_desktop.data.shape.computing import Compute
from fcm_desktop.data.shape.formulas.syntax import reference
from fcm_desktop.data.shape.grouping import Pivot, Summarize
from fcm_desktop.data.shape.replicates import AverageReplicates, replicates_in
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.shape.summary import Summary
from fcm_desktop.data.table import Column, Table
from fcm_desktop.data.words import has_listed_word, name_words, words

_FEWEST_GROUPS = 14
_FEWEST_TIMES_OF_DAY = 6
_FILLED_SHARE = 0.75
_SEEN_ROWS = 1_000_000
_MOST_REPLICATES = 6  # More numbered columns are a series, or patients.


class Offer(NamedTuple):
    text: str
    action: str
    steps: tuple[ShapingStep, ...]
    compare_shapes: bool = False


def offer_for(table: Table) -> Offer | None:
    merged = table.lineage is not None and table.lineage.merged
    return (None if merged else _customers(table) or _curves(table)) or _replicates(table)


def _named(table: Table, kind: str, names: Iterable[str] | None = None) -> list[Column]:
    return [
        table.columns[name]
        for name in (table.columns if names is None else names)
        if has_listed_word(name, "shaping", kind)
    ]


def _is_key(table: Table, column: Column) -> bool:
    """Its values are many, and each stands for several rows."""
    if table.suggestions[column.name].use.role == "feature" or is_date(column):
        return False
    seen = column.cells[:_SEEN_ROWS]
    return _FEWEST_GROUPS <= len(pc.unique(seen)) < 0.9 * len(seen)


def customer_summaries(table: Table, key: str) -> tuple[Summary, ...]:
    """Recency, frequency and spend, as far as the table has columns for them."""
    features = table.numeric_features({})
    dates = [each for each in table.columns.values() if is_date(each)]
    orders = [
        each
        for each in _named(table, "order")
        if each.name not in (key, *features) and not is_date(each)
    ]
    orders = [
        each for each in orders if each.profile.distinct >= table.columns[key].profile.distinct
    ]
    amounts, prices, quantities = (
        _named(table, kind, features) for kind in ("amount", "price", "quantity")
    )
    summaries = [Summary("Recency", "days_since_last", reference(each.name)) for each in dates[:1]]
    summaries.append(
        Summary("Frequency", "distinct", reference(orders[0].name))
        if orders
        else Summary("Frequency", "count")
    )
    factors = amounts[:1] or (prices[:1] and [*quantities[:1], prices[0]])
    if factors:
        summaries.append(
            Summary("Spend", "sum", " * ".join(reference(each.name) for each in factors))
        )
    return tuple(summaries)


def likely_key(table: Table) -> str | None:
    """Of the keys that repeat, one that names people first."""
    keys = dict.fromkeys(
        [
            *_named(table, "party"),
            *(
                each
                for each in table.columns.values()
                if name_words(each.name)[-1] in words("names", "key")
            ),
        ]
    )
    orders = set(_named(table, "order")) - set(_named(table, "party"))
    return next((each.name for each in keys if each not in orders and _is_key(table, each)), None)


def _customers(table: Table) -> Offer | None:
    key = likely_key(table) if any(map(is_date, table.columns.values())) else None
    summaries = customer_summaries(table, key) if key else ()
    if key is None or len(summaries) < 3:
        return None
    text = f"Each {key} has several rows, with dates and amounts."
    return Offer(text, f"Make one row per {key}", (Summarize((key,), summaries),))


def _curves(table: Table) -> Offer | None:
    features = table.numeric_features({})
    times = _readable_dates(table) if features else {}
    dated = next(
        (name for name, days in times.items() if len(np.unique(np.floor(days))) >= _FEWEST_GROUPS),
        None,
    )
    if dated is None:
        return None
    day, hour = distinct_names(["Day", "Hour"], taken=list(table.columns))
    steps: list[ShapingStep] = [Compute(day, f"date({reference(dated)})")]
    clocks = {name: np.floor(days % 1 * 24 + 1e-6) for name, days in times.items()}
    clocks |= {
        name: each.values
        for name, each in table.columns.items()
        if each.values is not None and _is_hour(each)
    }
    clock = next(
        (name for name, hours in clocks.items() if _fills_the_days(times[dated], hours)), None
    )
    if clock is None:
        return None
    if clock in times:
        steps.append(Compute(hour, f"hour({reference(clock)})"))
    value = next((each.name for each in _named(table, "reading", features)), features[-1])
    steps.append(Pivot(day, hour if clock in times else clock, value))
    return Offer(
        f"{value} is recorded through each day.",
        "Make one curve per day",
        tuple(steps),
        compare_shapes=True,
    )


def _readable_dates(table: Table) -> dict[str, Floats]:
    found = {}
    for column in [*filter(is_date, table.columns.values())][:2]:
        with suppress(UserError):
            found[column.name] = days_in(column)
    return found


def _fills_the_days(days: Floats, hours: Floats) -> bool:
    """A log has most hours of most days, where the times of a survey's answers are scattered."""
    present = ~np.isnan(days + hours)
    slots = np.unique(np.floor(days[present]) * 25 + hours[present])
    day_count, hour_count = len(np.unique(slots // 25)), len(np.unique(slots % 25))
    return (
        hour_count >= _FEWEST_TIMES_OF_DAY and len(slots) >= _FILLED_SHARE * day_count * hour_count
    )


def _is_hour(column: Column) -> bool:
    return (
        has_listed_word(column.name, "date_parts", "hour")
        and column.profile.whole_numbers
        and column.profile.high <= 24
        and column.profile.distinct >= _FEWEST_TIMES_OF_DAY
    )


def _replicates(table: Table) -> Offer | None:
    features = table.numeric_features({})
    # Beside genes, "WT_1" is a replicate. In a survey, "Q5_1" is not.
    of_molecules = any(has_listed_word(name, "names", "molecule") for name in table.columns)
    groups = replicates_in(features, named_only=not of_molecules)
    sizes = [len(own) for _, own in groups]
    if sum(sizes) <= len(features) / 2 or (
        max(sizes) > _MOST_REPLICATES and not replicates_in(features, named_only=True)
    ):
        return None
    text = f"The columns look like replicates of {listed([name for name, _ in groups], 4)}."
    return Offer(text, "Average the replicates", (AverageReplicates(groups),))
