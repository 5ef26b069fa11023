"""Write CSV that Excel opens correctly and that runs no formula."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.files import atomic_write
from fcm_desktop.export.tables.arrow_text import bytes_of, in_batches
from fcm_desktop.export.tables.number_cells import number_texts, respelled
from fcm_desktop.export.tables.rows import BatchColumn, RowSheet
from fcm_desktop.export.tables.small_tables import SheetValue

_BYTE_ORDER_MARK = "\ufeff".encode()
_DECIMALS = 8
_FORMULA = r"^\s*[-=+@]|^[\t\r]"
_NEGATIVE_NUMBER = r"^-[0-9.,]*[0-9]$"
# A signed number with its unit, or a dash. It takes milliseconds to compile, at each use.
_HARMLESS = (
    r"^\s*[-+]?[\pL\p{Sc} ]{0,4}[0-9.,]*[0-9]([eE][-+]?[0-9]+)?"
    r"\pZ?[\pL\p{Sc}%°/²³]{0,8}\s*$|^\s*-+\s*$"
)


class Dialect(NamedTuple):
    separator: str = ","
    decimal: str = "."


DIALECTS = {"comma": Dialect(), "semicolon": Dialect(";", ",")}


def write_table(path: Path, rows: Iterable[list[SheetValue]], dialect: Dialect) -> None:
    with atomic_write(path) as file:
        file.write(_BYTE_ORDER_MARK + _table_lines(list(rows), dialect))


def write_rows(path: Path, sheet: RowSheet, dialect: Dialect) -> None:
    with atomic_write(path) as file:
        file.write(_BYTE_ORDER_MARK + _table_lines([sheet.header], dialect))
        file.writelines(in_batches(sheet, lambda rows: _lines(sheet, rows, dialect), path.name))


def rows_as_text(sheet: RowSheet, decimal: str) -> str:
    """For the clipboard."""
    dialect = Dialect("\t", decimal)
    return (_table_lines([sheet.header], dialect) + _lines(sheet, sheet.rows, dialect)).decode()


def _table_lines(rows: Sequence[Sequence[SheetValue]], dialect: Dialect) -> bytes:
    def shown(cell: SheetValue) -> str:
        text = "" if cell is None else str(cell)
        return text.replace(".", dialect.decimal) if isinstance(cell, float) else text

    texts = pa.array([shown(cell) for row in rows for cell in row], pa.string())
    cells = iter(_escaped(texts, dialect).to_pylist())
    return "".join(
        dialect.separator.join(islice(cells, len(row))) + "\r\n" for row in rows
    ).encode()


def _lines(sheet: RowSheet, rows: Ints, dialect: Dialect) -> bytes:
    columns = [_text(field, dialect).fill_null("") for field in sheet.fields(rows)]
    columns[-1] = pc.binary_join_element_wise(columns[-1], "", "\r\n")
    return bytes_of(pc.binary_join_element_wise(*columns, dialect.separator))


def _text(field: BatchColumn, dialect: Dialect) -> pa.Array:
    if field.cells is None:
        assert field.numbers is not None
        if field.is_share:
            return _shares(field.numbers, dialect)
        return number_texts(field.numbers, dialect.decimal)
    if field.numbers is None:
        return _escaped(field.cells, dialect)
    cells = respelled(field.cells, field.numbers, dialect.decimal).cells
    has_more = bytes_of(cells).translate(None, b"0123456789-" + dialect.decimal.encode())
    return _escaped(cells, dialect) if has_more or np.isnan(field.numbers).any() else cells


def _escaped(cells: pa.Array, dialect: Dialect) -> pa.Array:
    risky = pc.match_substring_regex(cells, _FORMULA)
    for innocent in (_NEGATIVE_NUMBER, _HARMLESS):
        if risky.true_count:
            risky = pc.and_not(risky, pc.match_substring_regex(cells, innocent))
    if risky.true_count:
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
