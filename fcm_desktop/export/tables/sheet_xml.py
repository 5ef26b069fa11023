"""The data rows of a worksheet as XML. Cell by cell, XlsxWriter takes ten times as long."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Ints
from fcm_desktop.base.errors import UserError
from fcm_desktop.export.tables.arrow_text import bytes_of
from fcm_desktop.export.tables.rows import BatchColumn, RowSheet

EXCEL_CELL_LENGTH = 32_767
# Excel would drop the leading zeros, or round away the digits past the fifteenth.
_KEEP_AS_TEXT = r"^\s*(0[0-9]+|[0-9]{16,})\s*$"
_FORBIDDEN_IN_XML = [*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF]


def rows_xml(sheet: RowSheet, rows: Ints) -> bytes:
    """For a sheet that lists every row of its table below one header row."""
    numbers = pa.array(rows + 2).cast(pa.string())
    cells = map(_cells, sheet.fields(rows))
    return bytes_of(pc.binary_join_element_wise('<row r="', numbers, '">', *cells, "</row>", ""))


def _cells(field: BatchColumn) -> pa.Array:
    if field.numbers is None:
        return _text_cells(field.cells)
    values = field.numbers.round(10) if field.is_share else field.numbers
    digits = pa.array(values, from_pandas=True).cast(pa.string())
    cells = pc.binary_join_element_wise("<c><v>", digits, "</v></c>", "")
    if field.cells is None:
        return cells.fill_null("<c/>")
    as_text = pc.or_(pc.match_substring_regex(field.cells, _KEEP_AS_TEXT), np.isnan(values))
    return pc.replace_with_mask(cells, as_text, _text_cells(field.cells.filter(as_text)))


def _text_cells(texts: pa.Array) -> pa.Array:
    if (pc.max(pc.utf8_length(texts)).as_py() or 0) > EXCEL_CELL_LENGTH:
        raise UserError(
            f"A cell has more than the {EXCEL_CELL_LENGTH:,} characters that Excel holds.",
            "Export the tables as CSV, which has no such limit.",
        )
    escaped, content = (
        pc.replace_substring_regex(texts, "_x[0-9A-Fa-f]{4}_", r"_x005F\0"),
        bytes_of(texts),
    )
    escapes = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
    for character, escape in (
        escapes | {chr(code): f"_x{code:04X}_" for code in _FORBIDDEN_IN_XML}
    ).items():
        if character.encode() in content:
            escaped = pc.replace_substring(escaped, character, escape)
    start, end = '<c t="inlineStr"><is><t xml:space="preserve">', "</t></is></c>"
    return pc.if_else(
        pc.equal(texts, ""), "<c/>", pc.binary_join_element_wise(start, escaped, end, "")
    )
