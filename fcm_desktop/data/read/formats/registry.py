"""The file formats that can be opened. To add one, describe it in a new file and list it here."""

import re
from dataclasses import replace

from fcm_desktop.data.read.formats import archives
from fcm_desktop.data.read.formats.attribute_files import ARFF
from fcm_desktop.data.read.formats.parquet import PARQUET
from fcm_desktop.data.read.formats.statistics import STATISTICS
from fcm_desktop.data.read.formats.text_files import TEXT
from fcm_desktop.data.read.formats.unread import refuse_by_name
from fcm_desktop.data.read.formats.well_logs import LAS
from fcm_desktop.data.read.formats.workbooks import WORKBOOK
from fcm_desktop.data.read.grid import FileFormat, Grid
from fcm_desktop.data.source import ReadOptions

FORMATS: tuple[FileFormat, ...] = (TEXT, WORKBOOK, *STATISTICS, PARQUET, LAS, ARFF)
_SUFFIXES = [suffix for each in FORMATS for suffix in each.suffixes]
_SIGNATURE_BYTES = 65_536  # Comments may come first.


def grid_of(name: str, content: bytes, options: ReadOptions) -> Grid:
    unpacked = archives.unpack(name, content, options.sheet, set(_SUFFIXES))
    if unpacked is None:
        return _plain_grid(name, content, options)
    if not unpacked.members:
        grid = _plain_grid(name, unpacked.content, options)
    else:  # The files of a zip take the place of sheets.
        grid = _plain_grid(name, unpacked.content, options.replace(sheet=None))
        grid = replace(
            grid, found=grid.found.replace(sheet=unpacked.chosen), sheets=unpacked.members
        )
    return replace(grid, description=[unpacked.description, *grid.description])


def _plain_grid(name: str, content: bytes, options: ReadOptions) -> Grid:
    """The format is told from the content, not the name."""
    start = content[:_SIGNATURE_BYTES]
    known = (each for each in FORMATS if each.signature and re.match(each.signature, start, re.S))
    kind = next(known, TEXT)
    if kind is TEXT:
        refuse_by_name(start)
    return kind.grid(name, content, options)


def format_names() -> str:
    return ", ".join(dict.fromkeys(each.name for each in FORMATS))


def file_patterns() -> str:
    """For a file dialog's filter."""
    return " ".join(f"*{suffix}" for suffix in (*_SUFFIXES, *archives.SUFFIXES))
