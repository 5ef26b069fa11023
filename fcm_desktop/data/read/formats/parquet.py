"""Read a Parquet file into a grid."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from fcm_desktop.base.parallel import map_items
from fcm_desktop.data.read import limits
from fcm_desktop.data.read.grid import FileFormat, Grid, NoTable, grid_of_columns
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import Cells


def parquet_grid(path: Path, options: ReadOptions) -> Grid:
    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
        table.validate(full=True)
        names = table.column_names
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise NoTable("is a damaged Parquet file") from error

    def as_text(index: int) -> Cells:
        try:
            cells = table[index].cast(pa.string())
        except pa.ArrowException:
            shown = [None if cell is None else str(cell) for cell in table[index].to_pylist()]
            cells = pa.chunked_array([shown], pa.string())
        return pa.chunked_array([pa.array([names[index]]), *cells.fill_null("").chunks])

    found = options.replace(skip_rows=options.skip_rows or 0, header_rows=1)
    return grid_of_columns(map_items(as_text, range(len(names))), found, ["Parquet"])


PARQUET = FileFormat(
    "Parquet",
    (".parquet",),
    b"PAR1",
    parquet_grid,
    lambda path, columns: pyarrow.parquet.write_table(pa.table(columns), path),
)
