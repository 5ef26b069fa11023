"""Which rows the row table lists, and in what order."""

import re
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.analysis.result import BORDERLINE_MARGIN, Result
from fcm_desktop.base.arrays import Floats, Ints, Mask
from fcm_desktop.base.parallel import map_blocks, map_items
from fcm_desktop.data.table import Table


class RowField(NamedTuple):
    """A column of the row table."""

    kind: Literal["cluster", "membership", "input", "distance", "note"]
    cluster: int = 0
    name: str = ""


class Filter(NamedTuple):
    kind: Literal["all", "selected", "borderline", "outliers", "left out", "cluster", "core"] = (
        "all"
    )
    cluster: int = 0
    threshold: float = 0.5  # Of core rows.


def filter_rows(result: Result, kept: Filter, selection: Mask | None) -> Ints:
    """Core rows come from the highest membership down, and others in their order."""
    if kept.kind == "core":
        return result.core_rows(kept.cluster, kept.threshold)
    return np.flatnonzero(_filter_mask(result, kept, selection))


def _filter_mask(result: Result, kept: Filter, selection: Mask | None) -> Mask:
    placed, count = result.placed, len(result.table)
    match kept.kind:
        case "selected":
            return np.zeros(count, bool) if selection is None else selection
        case "borderline":
            return result.table_mask(placed.margin < BORDERLINE_MARGIN)
        case "outliers":
            return result.table_mask(result.outliers)
        case "left out":
            return np.asarray(result.features.left_out != 0)
        case "cluster":
            return result.cluster_rows(kept.cluster)
    return np.ones(count, bool)


def find_rows(table: Table, text: str) -> tuple[Mask, list[str]]:
    """Rows that contain the text, or one of the names that it lists; and the names not found."""
    found = _rows_containing(table, text.strip())
    separators = (
        r"[\r\n\t]"
        if re.search(r"[\r\n\t]", text.strip())
        else "[,;]"
        if re.search("[,;]", text)
        else " "
    )
    names = {
        name.strip().lower(): name.strip() for name in re.split(separators, text) if name.strip()
    }
    if found.any() or len(names) < 2:
        return found, []
    hits = np.zeros(len(names) + 1, bool)
    for column in table.columns.values():
        if column.is_text or column.profile.whole_numbers:
            cells = pc.utf8_lower(pc.utf8_trim_whitespace(column.cells))
            places = pc.index_in(cells, pa.array(list(names))).fill_null(-1).to_numpy()
            found, hits[places] = found | (places >= 0), True
    return found, [name for name, hit in zip(names.values(), hits, strict=False) if not hit]


def _rows_containing(table: Table, text: str) -> Mask:
    def matches(name: str) -> Mask:
        cells = table.columns[name].cells
        return np.asarray(
            pc.match_substring(cells, text, ignore_case=text.lower() != text.upper()).to_numpy()
        )

    return np.asarray(np.logical_or.reduce(map_items(matches, list(table.columns))))


def sort_rows(
    rows: Ints, table: Table, result: Result | None, step: int, field: RowField, descending: bool
) -> Ints:
    """Gaps and rows left out come last, whichever the direction."""
    if field.kind == "input":
        column = table.columns[field.name]
        keys = (
            column.values
            if column.values is not None
            else np.where(column.categories[1] < 0, np.nan, column.categories[1])
        )
    else:
        assert result
        keys = np.full(len(table), -1.0 if field.kind == "note" else np.nan)
        keys[result.features.rows] = _keys(result, step, field)
    return rows[np.argsort(-keys[rows] if descending else keys[rows], kind="stable")]


def _keys(result: Result, step: int, field: RowField) -> np.ndarray:
    model, matrix = result.model, result.features.matrix
    if field.kind == "note":
        return ~result.outliers

    def keys_of(part: slice) -> Floats | Ints:
        if field.kind == "distance":
            return result.distances_at(step, part)[:, field.cluster]
        shares = result.memberships_at(step, part)
        return shares.argmax(axis=1) if field.kind == "cluster" else shares[:, field.cluster]

    return np.concatenate(map_blocks(keys_of, len(matrix), model.method.cells_per_row))
