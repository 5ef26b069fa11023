"""A table's cells inside a project file, as an Arrow stream."""

from typing import Any

import pyarrow as pa

from fcm_desktop.base import progress
from fcm_desktop.data.table import Column, Profile, Table

_BATCH_CELLS = 1_000_000


def write_cells(file: Any, table: Table, file_name: str) -> None:
    """The numbers are kept beside the cells, so that no later reader can change them."""
    fields = {}
    for index, column in enumerate(table.columns.values()):
        fields[f"cells_{index}"] = column.cells
        if column.values is not None:
            fields[f"values_{index}"] = pa.array(column.values)
        if column.stored is not None:
            fields[f"stored_{index}"] = pa.array(column.stored)
    whole, step = pa.table(fields), max(_BATCH_CELLS // len(fields), 2000)
    options = pa.ipc.IpcWriteOptions(compression="lz4")
    with pa.ipc.new_stream(file, whole.schema, options=options) as writer:
        for first in range(0, len(whole), step):
            progress.report(f"Saving {file_name}", first / len(whole))
            writer.write_table(whole.slice(first, step))


def read_cells(content: bytes, profiles: dict[str, Profile]) -> dict[str, Column]:
    stored = pa.ipc.open_stream(content).read_all()
    stored.validate(full=True)
    fields = dict(zip(stored.column_names, stored.columns, strict=True))
    columns = {}
    for index, (name, profile) in enumerate(profiles.items()):
        values = fields[f"values_{index}"].to_numpy() if profile.kind == "number" else None
        types = fields[f"stored_{index}"].to_numpy() if f"stored_{index}" in fields else None
        columns[name] = Column(name, fields[f"cells_{index}"], values, profile, types)
    return columns
