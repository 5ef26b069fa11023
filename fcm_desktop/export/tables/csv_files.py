"""Write CSV that Excel opens correctly and that runs no formula."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.files import atomic_write
from fcm_desktop.export.tables.arrow_text import bytes_of, in_batches
from fcm_desktop.export.tables.rows import BatchColumn, RowSheet
from fcm_desktop.export.tables.small_tables import SheetValue

_BYTE_ORDER_MARK = "\ufeff".encode()
_DECIMALS = 8
_FORMULA = r"^\s*[-=+@]|^[\t\r]"
_HARMLESS = r"^\s*[-+]?[$€£]? ?[0-9.,]*[0-9]([eE][-+]?[0-9]+)? ?[%€]?\s*$|^-+$"


class Dialect(NamedTuple):
    separator: str = ","
    decimal: str = "."


DIALECTS = {"comma": Dialect(), "semicolon": Dialect(";", ",")}
CLIPBOARD = Dialect("\t")


def write_table(path: Path, rows: Iterable[list[SheetValue]], dialect: Dialect) -> None:
    with atomic_write(path) as file:
        file.write(_BYTE_ORDER_MARK + b"".join(_line(row, dialect) for row in rows))


def write_rows(path: Path, sheet: RowSheet, dialect: Dialect) -> None:
    with atomic_write(path) as file:
        file.write(_BYTE_ORDER_MARK + _line(list(sheet.header), dialect))
        file.writelines(in_batches(sheet, lambda rows: _lines(sheet, rows, dialect), path.name))


def rows_as_text(sheet: RowSheet) -> str:
    """For the clipboard."""
    return (_line(list(sheet.header), CLIPBOARD) + _lines(sheet, sheet.rows, CLIPBOARD)).decode()


def _line(row: list[SheetValue], dialect: Dialect) -> bytes:
    def shown(cell: SheetValue) -> str:
        text = "" if cell is None else str(cell)
        return text.replace(".", dialect.decimal) if isinstance(cell, float) else text

    cells = _escaped(pa.array([shown(cell) for cell in row], pa.string()), dialect)
    return (dialect.separator.join(cells.to_pylist()) + "\r\n").encode()


def _lines(sheet: RowSheet, rows: Ints, dialect: Dialect) -> bytes:
    columns = [_text(field, dialect).fill_null("") for field in sheet.fields(rows)]
    columns[-1] = pc.binary_join_element_wise(columns[-1], "", "\r\n")
    return bytes_of(pc.binary_join_element_wise(*columns, dialect.separator))


def _text(field: BatchColumn, dialect: Dialect) -> pa.Array:
    if field.cells is None:
        assert field.numbers is not None
        if field.is_share:
            return _shares(field.numbers, dialect)
        text = pa.array(field.numbers, from_pandas=True).cast(pa.string())
        return text if dialect.decimal == "." else pc.replace_substring(text, ".", dialect.decimal)
    cells = field.cells
    if field.numbers is not None and dialect.decimal == ",":
        plain = pc.match_substring_regex(cells, r"^-?[0-9]*\.[0-9]+([eE][-+]?[0-9]+)?$")
        same = pc.equal(pc.if_else(plain, cells, None).cast(pa.float64()), pa.array(field.numbers))
        cells = pc.if_else(same.fill_null(False), pc.replace_substring(cells, ".", ","), cells)
    elif field.numbers is not None and _all_plain(cells, field.numbers):
        return cells
    return _escaped(cells, dialect)


def _all_plain(cells: pa.Array, numbers: Floats) -> bool:
    return not np.isnan(numbers).any() and not bytes_of(cells).translate(None, b"0123456789.-+eE")


def _escaped(cells: pa.Array, dialect: Dialect) -> pa.Array:
    risky = pc.match_substring_regex(cells, _FORMULA)
    if risky.true_count:
        risky = pc.and_not(risky, pc.match_substring_regex(cells, _HARMLESS))
        cells = pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)
    special = pc.match_substring_regex(cells, f'["\r\n{dialect.separator}]')
    if special.true_count:
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        cells = pc.if_else(special, quoted, cells)
    return cells


def _shares(values: Floats, dialect: Dialect) -> pa.Array:
    """Numbers from 0 to 1 with fixed decimals; Arrow alone would write 1e-7."""
    gaps = np.isnan(values)
    # The leading 1 keeps the zeros after it.
    digits = np.rint(np.where(gaps, 0, values) * 10**_DECIMALS).astype(np.int32) + 10 ** (
        _DECIMALS + 1
    )
    text = pa.array(digits, mask=gaps).cast(pa.string())
    return pc.binary_replace_slice(pc.binary_replace_slice(text, 2, 2, dialect.decimal), 0, 1, "")
