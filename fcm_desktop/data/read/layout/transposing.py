"""Swap a table's rows and columns."""

import numpy as np
import pyarrow as pa

from fcm_desktop.data.read import limits
from fcm_desktop.data.read.values.numbers import looks_numeric
from fcm_desktop.data.table import RawColumn, sample_cells


def transposed(names: list[str], columns: list[RawColumn]) -> tuple[list[str], list[RawColumn]]:
    first = columns[0].cells
    rows = len(first)
    limits.check_shape(len(columns), rows)
    new_names, labels, corner = [""] * rows, [], ""
    if len(columns) > 1 and not all(map(looks_numeric, filter(None, sample_cells(first)))):
        new_names = [cell.strip() for cell in first.to_pylist()]
        corner, names, columns = names[0], names[1:], columns[1:]
    if any(names):
        labels = [RawColumn(pa.chunked_array([names], pa.string()))]
        new_names.insert(0, corner or "Name")
    flat = pa.concat_arrays([chunk for each in columns for chunk in each.cells.chunks])
    stored = None if columns[0].stored is None else np.array([each.stored for each in columns]).T
    starts = np.arange(len(columns)) * rows
    return new_names, labels + [
        RawColumn(
            pa.chunked_array([flat.take(starts + row)]), None if stored is None else stored[row]
        )
        for row in range(rows)
    ]
