"""Find the rows of one reading of a table in another, which may be sorted differently."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Ints
from fcm_desktop.data.table import Column, Table

_SAME_CELLS = 0.9  # The share of a column's cells that must recur for it to identify rows.


def matching_rows(old: Table, new: Table) -> Ints:
    """For each old row, the new row with the same cells, or -1."""
    unmatched = np.full(len(old), -1)
    pairs = [(old.columns[name], new.columns[name]) for name in old.columns if name in new.columns]
    sheets = {table.reading.found.sheet for table in (old, new)} - {None}
    if not pairs or len(sheets) > 1:
        return unmatched
    if all(first.cells.equals(second.cells) for first, second in pairs):
        return np.arange(len(old))
    recurring = [codes for pair in pairs if (codes := _shared_codes(*pair)) is not None]
    if len(recurring) < len(old.columns) / 2:
        return unmatched
    import pandas as pd

    rows = pd.DataFrame(np.array(recurring).T)
    content = rows.groupby(list(rows.columns), sort=False).ngroup()
    # Equal rows are paired in their order.
    old_keys, new_keys = (
        pd.MultiIndex.from_arrays([part, part.groupby(part).cumcount()])
        for part in (content.iloc[: len(old)], content.iloc[len(old) :])
    )
    return new_keys.get_indexer(old_keys)


def _shared_codes(old: Column, new: Column) -> Ints | None:
    """A number for each old and then each new cell, by its text or else by its value."""
    forms = [(old.cells, new.cells)]
    if old.values is not None and new.values is not None:
        forms.append((pa.chunked_array([old.values]), pa.chunked_array([new.values])))
    for first, second in forms:
        if pc.is_in(first, second.combine_chunks()).to_numpy().mean() >= _SAME_CELLS:
            both = pa.chunked_array([*first.chunks, *second.chunks]).combine_chunks()
            return both.dictionary_encode().indices.to_numpy()
    return None


def reshaped_rows(old: Table, new: Table) -> Ints:
    """For two shapings of one table: each old row's new row, or -1 if it is gone or regrouped."""
    before, after = (
        each.lineage.places if each.lineage else np.arange(len(each)) for each in (old, new)
    )
    both = (before >= 0) & (after >= 0)
    forward, backward = np.full(len(old), -1), np.full(len(new), -1)
    forward[before[both]], backward[after[both]] = after[both], before[both]
    same = (forward[before[both]] == after[both]).all() and (
        backward[after[both]] == before[both]
    ).all()
    return forward if same else np.full(len(old), -1)
