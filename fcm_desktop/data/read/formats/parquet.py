"""Read a Parquet file into a grid."""

import pyarrow as pa
import pyarrow.parquet

from fcm_desktop.data.read import limits
from fcm_desktop.data.read.grid import FileFormat, Grid, NoTable, grid_of_table
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import About


def parquet_grid(name: str, content: bytes, options: ReadOptions) -> Grid:
    try:
        with pyarrow.parquet.ParquetFile(pa.BufferReader(content)) as file:
            limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
        table.validate(full=True)
        indexes = (table.schema.pandas_metadata or {}).get("index_columns", [])
        table = table.rename_columns(table.column_names)  # Damaged names fail here.
    except (pa.ArrowException, OSError, ValueError) as error:
        raise NoTable("is a damaged Parquet file") from error

    index = About(role="label", reason="the table's index")
    about = {each: index for each in indexes if isinstance(each, str)}
    return grid_of_table(table, options, "Parquet", about)


PARQUET = FileFormat(
    "Parquet",
    (".parquet",),
    b"PAR1",
    parquet_grid,
    lambda path, columns: pyarrow.parquet.write_table(pa.table(columns), path),
)
