"""Read delimited and space-aligned text into a grid."""

import csv
import io
import re
from pathlib import Path

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from fcm_desktop.base import progress
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import SHORT_ROWS
from fcm_desktop.base.wording import counted, listed
from fcm_desktop.data.read import limits
from fcm_desktop.data.read.formats import separators
from fcm_desktop.data.read.grid import HEAD_ROWS, Body, FileFormat, Grid, NoTable
from fcm_desktop.data.read.values.numbers import looks_numeric
from fcm_desktop.data.source import ENCODING, SEPARATOR, ReadOptions
from fcm_desktop.data.table import Cells, RawColumn, sample_cells

_LIKELY_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "gb18030", "cp932"]
_HEAD_BYTES = 1_000_000


def text_grid(name: str, content: bytes, options: ReadOptions) -> Grid:
    matches = charset_normalizer.from_bytes(
        content[:4096] if content.isascii() else content,  # Decoding it all would stall the window.
        cp_isolation=[options.encoding] if options.encoding else _LIKELY_ENCODINGS,
        threshold=10,
        preemptive_behaviour=False,
    )
    # Text that is valid UTF-8 is UTF-8, however the library ranks it.
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if match is None:
        raise _not_text(name)
    encoding = match.encoding
    content = content if encoding == "utf_8" else content.decode(encoding, "replace").encode()
    del match, matches
    content = content.removeprefix("\ufeff".encode()).removesuffix(b"\x1a")
    _refuse_other_formats(name, content)
    if options.sheet:
        raise UserError(f"{name} is text, so it has no sheets.", "Do not name a sheet.")
    separator = options.separator
    if declared := re.match(rb'"?sep=(.)"?[,;\t]*(\r\n|\r|\n)', content):
        content = content[declared.end() :]
        names = {mark.encode(): name for name, mark in separators.MARKS.items()}
        separator = separator or names.get(declared[1])
    separator = separator or separators.find_separator(_head_lines(content))
    if separator == "spaces":
        content = separators.spaces_to_tabs(content)
    elif separator == "aligned":
        content = separators.aligned_to_tabs(content, _head_lines(content))
    mark, lines = separators.MARKS.get(separator, "\t"), _head_lines(content)
    rows = csv.reader((line.decode() for line in lines), delimiter=mark)
    head, ends = zip(*((row, rows.line_num) for row in rows), strict=True)
    bytes_per_line = sum(map(len, lines)) / len(lines)
    limits.check_shape(int(len(content) / bytes_per_line), max(map(len, head)))

    def body(first_row: int, header_width: int) -> Body:
        first_line = ends[first_row - 1] if first_row else 0
        rest = pa.py_buffer(content).slice(sum(map(len, lines[:first_line])))
        width = separators.usual_length(list(head[first_row:]))
        columns, uneven = _parse(rest, mark, width)
        first_line += bool(declared)
        if b'"' in content:
            _refuse_open_quote(columns, mark, first_line)
        if not uneven:
            return Body(list(map(RawColumn, columns)))
        return _splice(columns, uneven, header_width, first_line, separator == "spaces")

    found = options.replace(encoding=encoding, separator=separator)
    return Grid(list(head), body, found, [SEPARATOR.choices[separator], ENCODING.choices[encoding]])


def _not_text(name: str) -> UserError:
    return UserError(
        f"{name} is damaged, is no table, or is not text in the expected encoding.",
        (
            "Save it again as a workbook or as CSV in UTF-8, or choose its encoding in the "
            "import options."
        ),
    )


def _head_lines(content: bytes) -> list[bytes]:
    size = _HEAD_BYTES
    while len(lines := content[:size].splitlines(keepends=True)) < 30 and size < len(content):
        size *= 4
    return (lines[:-1] if size < len(content) else lines)[:HEAD_ROWS] or [b"\n"]


def _refuse_other_formats(name: str, content: bytes) -> None:
    start = content[:4096].lstrip()
    if not start:
        raise NoTable("is empty")
    if re.search(rb"[\x00-\x08]", start):
        raise _not_text(name)
    if re.match(rb'%PDF|<\?xml|<!doctype|<html|<table|\{\s*"|\[\s*[{\[]|\{\\rtf', start, re.I):
        raise NoTable("is a document, not a table")


def _parse(content: pa.Buffer, mark: str, width: int) -> tuple[list[Cells], dict[int, list[str]]]:
    """The rows that have `width` cells, as columns; and the others, by their position."""
    names, uneven = [str(index) for index in range(width)], {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number - 1] = next(
            csv.reader(io.StringIO(row.text, newline=None), delimiter=mark)
        )
        return "skip"

    try:
        batches = pyarrow.csv.open_csv(
            pa.BufferReader(content),
            # Rows are numbered only when they are read in order.
            pyarrow.csv.ReadOptions(
                column_names=names, use_threads=False, block_size=max(2**22, width * 4000)
            ),
            pyarrow.csv.ParseOptions(
                delimiter=mark,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
        return list(pa.Table.from_batches(map(_checked, batches), batches.schema).columns), uneven
    except pa.ArrowInvalid as error:
        raise UserError(
            "The rows cannot be told apart, most likely because a quotation mark is never closed.",
            "Close or remove it, or choose another separator in the import options.",
        ) from error


def _checked(batch: pa.RecordBatch) -> pa.RecordBatch:
    progress.current().check()
    return batch


def _refuse_open_quote(columns: list[Cells], mark: str, first_line: int) -> None:
    """An unclosed quote in the last column swallows the rows below without any parse error."""
    if len(columns) > 1:
        swallowed = rf"[\r\n]([^\r\n\{mark}]*\{mark}){{{min(len(columns) - 1, 50)}}}[^\r\n]*[\r\n]"
        suspects = pc.indices_nonzero(pc.match_substring(columns[-1], "\n"))
        for row in suspects[:1000].to_pylist():
            if re.search(swallowed, columns[-1][row].as_py()):
                raise _open_quote(first_line + row + 1)


def _open_quote(line: int) -> UserError:
    return UserError(
        f"A quotation mark near line {line:,} is never closed, so later rows run into one cell.",
        "Close or remove it.",
    )


def _splice(
    columns: list[Cells], uneven: dict[int, list[str]], named: int, first_line: int, spaced: bool
) -> Body:
    """Put rows of another length back in their places, padded with gaps."""
    total, usual = len(columns[0]) + len(uneven), len(columns)
    width, short = max(usual, named), []
    # In a table of words, a row of words is data.
    has_numbers = any(looks_numeric(cell) for cells in columns for cell in sample_cells(cells, 16))
    for position, row in uneven.items():
        line = first_line + position + 1
        if any(cell.count("\n") > 1 or cell.endswith("\n") for cell in row):
            raise _open_quote(line)
        is_prose = has_numbers and not any(map(looks_numeric, row))
        if is_prose or (position >= total - 10 and _is_note(row)):
            uneven[position] = [" ".join(filter(None, row))]
        elif any(cell.strip() for cell in row[width:]) or (spaced and len(row) < usual):
            raise UserError(
                f"Line {line:,} has {counted(len(row), 'cell')} where the table has {width}, so "
                "its values cannot be matched to columns.",
                "Put quotes around any cell that holds the separator, and NA in empty cells; or "
                "choose another separator in the import options.",
            )
        elif len(row) < usual:
            short.append(f"{line:,}")
    is_uneven = np.zeros(total, bool)
    is_uneven[list(uneven)] = True
    order = np.empty(total, np.intp)
    order[np.argsort(is_uneven, kind="stable")] = np.arange(total)
    blank = pa.chunked_array([pa.repeat("", len(columns[0]))])

    def whole(index: int, cells: Cells) -> Cells:
        extra = pa.array([row[index] if index < len(row) else "" for row in uneven.values()])
        return pa.chunked_array([*cells.chunks, extra]).take(order)

    padded = columns + [blank] * (width - usual)
    message = f"Too few cells on line {listed(short)}; the missing ones count as gaps."
    notices = (SHORT_ROWS(message),) if short else ()
    return Body([RawColumn(whole(index, cells)) for index, cells in enumerate(padded)], notices)


def _is_note(row: list[str]) -> bool:
    return bool(re.match(r"\s*([#*]|(source|notes?|generated|exported)\b)", row[0], re.I))


def _file_grid(path: Path, options: ReadOptions) -> Grid:
    limits.check_memory(3 * path.stat().st_size)
    return text_grid(path.name, path.read_bytes(), options)


TEXT = FileFormat(
    "CSV or other text",
    (".csv", ".tsv", ".txt", ".dat", ".data"),
    b"",
    _file_grid,
    lambda path, columns: pyarrow.csv.write_csv(pa.table(columns), path),
)
