"""Read a Parquet file into a grid."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from fcm_desktop.data.read import limits
from fcm_desktop.data.read.grid import FileFormat, Grid, NoTable, grid_of_table
from fcm_desktop.data.source import ReadOptions


def parquet_grid(path: Path, options: ReadOptions) -> Grid:
    try:
        with path.open("rb") as opened, pyarrow.parquet.ParquetFile(opened) as file:
            limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
        table.validate(full=True)
        table = table.rename_columns(table.column_names)  # Damaged names fail here.
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise NoTable("is a damaged Parquet file") from error

    return grid_of_table(table, options, "Parquet")


PARQUET = FileFormat(
    "Parquet",
    (".parquet",),
    b"PAR1",
    parquet_grid,
    lambda path, columns: pyarrow.parquet.write_table(pa.table(columns), path),
)
