"""Read Weka's ARFF."""

import re
from pathlib import Path

import pyarrow as pa

from fcm_desktop.data.read.formats.decoding import as_utf8
from fcm_desktop.data.read.grid import FileFormat, Grid, NoTable, grid_of_table
from fcm_desktop.data.source import ReadOptions
from fcm_desktop.data.table import About

_MOST_CODES = 30
_DATE_TYPE = re.compile(r"""^(\s*@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)date\b.*""", re.I | re.M)


def _grid(name: str, content: bytes, options: ReadOptions) -> Grid:
    import arff

    text = _DATE_TYPE.sub(r"\1string", as_utf8(name, content, options).content.decode())
    try:
        # liac-arff has no date type, and wants a space after each keyword.
        loaded = arff.loads(re.sub(r"(?im)^(@\w+)\t", r"\1 ", text))
    except (arff.ArffException, ValueError) as error:
        raise NoTable(f"is an ARFF file with a fault ({str(error).rstrip('.')})") from error
    names = [name for name, _ in loaded["attributes"]]
    columns = list(zip(*loaded["data"], strict=True)) or [()] * len(names)
    # Some files list every value of a column of numbers.
    about = {
        name: About(is_text=isinstance(kind, list) and len(kind) <= _MOST_CODES)
        for name, kind in loaded["attributes"]
    }
    return grid_of_table(pa.table(list(map(pa.array, columns)), names), options, "ARFF", about)


def _write_example(path: Path, columns: dict[str, list[float]]) -> None:
    import arff

    attributes, rows = (
        [(name, "REAL") for name in columns],
        list(zip(*columns.values(), strict=True)),
    )
    path.write_text(arff.dumps({"relation": "example", "attributes": attributes, "data": rows}))


ARFF = FileFormat(
    "ARFF", (".arff",), rb"(?i)(\xef\xbb\xbf)?\s*(%[^\n]*\n\s*)*@relation\s", _grid, _write_example
)
