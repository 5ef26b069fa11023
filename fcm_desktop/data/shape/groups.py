"""Gather rows by their keys, and sum up each group."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints, spread_indices
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import NO_KEY, Notice
from fcm_desktop.base.parallel import map_items
from fcm_desktop.base.wording import counted, listed
from fcm_desktop.data.dates import days_in, doubts_about, is_date
from fcm_desktop.data.profiling import number_column, with_date_order
from fcm_desktop.data.roles.evidence import suggest
from fcm_desktop.data.settings import MAX_CATEGORIES
from fcm_desktop.data.shape import tables
from fcm_desktop.data.shape.formulas.evaluation import evaluate
from fcm_desktop.data.shape.formulas.syntax import referenced
from fcm_desktop.data.shape.summary import Summary
from fcm_desktop.data.table import Column, RawColumn, Suggestion, Table, category_key

_EXACT_NUMBERS = 2.0**53
_LETTERED_CODE = r"^\s*\w*([A-Za-z][-_]?[0-9]|[0-9][-_]?[A-Za-z])\w*\s*$"
_MOST_SPELLINGS = 2 * MAX_CATEGORIES
_TRIED_ROWS = 20_000
_MOST_CARRIED_COLUMNS = 100
_CALENDAR_NAMES = (
    "mon tue wed thu fri sat sun".split(),
    "jan feb mar apr may jun jul aug sep oct nov dec".split(),
)


def codes_of(column: Column, ordered: bool) -> tuple[Ints, int]:
    """A number from 0 for each value, and -1 for a gap; and how many values there are."""
    if (lettered := _with_lettered_codes(column)) is not None:
        column = lettered
    if column.profile.kind == "date" or (
        column.values is not None and column.profile.high < _EXACT_NUMBERS
    ):
        codes, found = pd.factorize(
            days_in(column) if column.values is None else column.values, sort=ordered
        )
        return codes, len(found)
    encoded = column.cells.dictionary_encode().combine_chunks()
    names = pc.utf8_trim_whitespace(encoded.dictionary)
    gaps = pc.is_in(names, pa.array(column.profile.gap_texts))
    if len(names) <= _MOST_SPELLINGS:  # Categories are the same in any case. IDs need not be.
        names = pa.array(list(map(category_key, names.to_pylist())), pa.string())
    if ordered or not names.equals(encoded.dictionary) or gaps.true_count:
        distinct = pc.unique(names.filter(pc.invert(gaps)))
        distinct = distinct.take(_natural_order(distinct)) if ordered else distinct
        places = pc.index_in(names, distinct).fill_null(-1).to_numpy()
        return places[encoded.indices.to_numpy()], len(distinct)
    return encoded.indices.to_numpy(), len(names)


def _with_lettered_codes(column: Column) -> Column | None:
    """As text, if numbers such as 536000 have codes such as C536379 among them."""
    if column.values is None or not column.profile.gaps:
        return None
    gaps = np.isnan(column.values)
    lettered = gaps & pc.match_substring_regex(column.cells, _LETTERED_CODE).to_numpy()
    if not lettered.any():
        return None
    return tables.texts(column.name, pc.if_else(lettered | ~gaps, column.cells, ""))


def _natural_order(names: pa.Array) -> Ints:
    """Monday before Friday, and t2 before t10."""
    starts = pc.utf8_slice_codeunits(pc.utf8_lower(names[:13]), 0, 3).to_pylist()
    for known in _CALENDAR_NAMES:
        if 2 < len(starts) == len(set(starts) & set(known)):
            return np.argsort([known.index(start) for start in starts])
    padded = pc.replace_substring_regex(pc.utf8_lower(names), r"(\d+)", r"0000000000\1")
    order: Ints = pc.sort_indices(
        pc.replace_substring_regex(padded, r"0*(\d{11})", r"\1")
    ).to_numpy()
    return order


class RowGroups:
    """In the natural order of their keys. A row with a gap in a key is in no group."""

    def __init__(self, table: Table, keys: Sequence[str]) -> None:
        self.table, self.keys = table, [table.column(name) for name in keys]
        self.places, self.count = codes_of(self.keys[0], ordered=True)
        for key in self.keys[1:]:
            codes, count = codes_of(key, ordered=True)
            both = np.where(
                (self.places < 0) | (codes < 0), np.nan, self.places * float(count) + codes
            )
            self.places, found = pd.factorize(both, sort=True)
            self.count = len(found)
        if not self.count:
            raise UserError(f"No row has a value in {listed(keys)}.", "Choose another column.")
        first = np.full(self.count + 1, len(table))
        np.minimum.at(first, self.places, np.arange(len(table)))
        self.first_rows = first[:-1]
        self._grouped_rows = np.flatnonzero(self.places >= 0)

    def labels(self) -> list[str]:
        return [cell.strip() for cell in self.keys[0].cells.take(self.first_rows).to_pylist()]

    def table_of(self, made: list[tuple[Column, Suggestion]], notices: list[Notice]) -> Table:
        """A row for each group: its keys, these columns, and whatever its rows all share."""
        role = suggest(
            "label" if len(self.keys) == 1 else "description", "what the rows were grouped by"
        )
        keys = [(tables.rows_of(key, self.first_rows), role) for key in self.keys]
        taken = [column.name for column, _ in keys + made]
        tables.check_names(taken)
        others = [name for name in self.table.columns if name not in taken][:_MOST_CARRIED_COLUMNS]
        carried = filter(None, map_items(self._carried, others)) if others else ()
        notices = [*notices, *self.notices()]
        table = tables.with_notices(
            tables.with_rows_moved(self.table, self.places, merged=True), notices
        )
        return tables.with_columns(table, [*keys, *made, *carried])

    def notices(self) -> list[Notice]:
        notices = [doubt for key in self.keys for doubt in doubts_about(key)]
        if keyless := int(np.count_nonzero(self.places < 0)):
            names = listed([key.name for key in self.keys], conjunction="or")
            notices.append(NO_KEY(f"Left out {counted(keyless, 'row')} with no {names}."))
        return notices

    def _carried(self, name: str) -> tuple[Column, Suggestion] | None:
        column, use = self.table.columns[name], self.table.suggestions[name].use
        grouped = self._grouped_rows
        for rows in (grouped[spread_indices(len(grouped), _TRIED_ROWS)], grouped):
            if not column.cells.take(rows).equals(
                column.cells.take(self.first_rows[self.places[rows]])
            ):
                return None
        role = "description" if use.role in ("feature", "weight", "label") else use.role
        return tables.rows_of(column, self.first_rows), Suggestion(
            use.replace(role=role), "the same throughout each group"
        )


def summarized(
    table: Table, places: Ints, count: int, summary: Summary
) -> tuple[Column, list[Notice]]:
    """For each of `count` groups. `places` has each row's group, or -1."""
    name, function = summary.name, summary.function
    if function == "count" and not summary.of:
        return tables.numbers(name, np.bincount(places + 1, minlength=count + 1)[1:]), []
    column, notices = _argument(table, summary)

    def per_group(values: np.ndarray, how: str) -> Floats:
        groups = pd.Series(pd.Categorical.from_codes(places, pd.RangeIndex(count), validate=False))
        found: Floats = (
            pd.Series(values, copy=False).groupby(groups, observed=False).agg(how).to_numpy(float)
        )
        return found

    if function == "days_since_last":
        days = np.floor(days_in(column))
        return tables.numbers(name, np.fmax.reduce(days) - per_group(days, "max")), notices
    if function in ("min", "max") and is_date(column):
        return tables.dates(name, per_group(days_in(column), function)), notices
    if function in ("count", "distinct", "first", "most_common"):
        return _of_any_kind(column, places, count, summary), notices
    if column.is_text:
        raise tables.not_numbers(table, column)
    values = np.full(len(table), np.nan) if column.values is None else column.values
    return tables.numbers(name, per_group(values, "std" if function == "sd" else function)), notices


def _argument(table: Table, summary: Summary) -> tuple[Column, list[Notice]]:
    if name := referenced(summary.of):
        return table.column(name), doubts_about(table.column(name))
    evaluated = evaluate(summary.of, table)
    return evaluated.column(summary.of), evaluated.notices


def _of_any_kind(column: Column, places: Ints, count: int, summary: Summary) -> Column:
    codes, values = codes_of(column, ordered=summary.function == "most_common")
    rows = np.flatnonzero((codes >= 0) & (places >= 0))
    pairs = places[rows].astype(np.int64) * values + codes[rows]
    if summary.function == "count":
        return tables.numbers(summary.name, np.bincount(places[rows], minlength=count))
    if summary.function == "distinct":
        pairs.sort()
        return tables.numbers(
            summary.name,
            np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] // values, minlength=count),
        )
    if summary.function == "most_common":  # Of equally common values, the first in their order.
        _, first, sizes = np.unique(pairs, return_index=True, return_counts=True)
        rows = rows[first[np.argsort(-sizes, kind="stable")]]
    chosen = pd.Series(rows).groupby(places[rows]).first().reindex(range(count))
    cells = column.cells.take(pa.array(chosen.astype("Int64"))).fill_null("")
    if column.values is None:
        return with_date_order(tables.texts(summary.name, cells), column.profile.day_first)
    chosen_values = np.append(column.values, np.nan)[chosen.fillna(-1).to_numpy(int)]
    return number_column(summary.name, RawColumn(cells), chosen_values)
