"""The file formats that can be opened. To add one, describe it in a new file and list it here."""

import re
from pathlib import Path

from fcm_desktop.data.read.formats.parquet import PARQUET
from fcm_desktop.data.read.formats.text_files import TEXT
from fcm_desktop.data.read.formats.workbooks import WORKBOOK
from fcm_desktop.data.read.grid import FileFormat

# Text has no signature, so it stands last.
FORMATS: tuple[FileFormat, ...] = (WORKBOOK, PARQUET, TEXT)
_SIGNATURE_BYTES = 512


def format_of(path: Path) -> FileFormat:
    """Told from the content, not the name."""
    with path.open("rb") as file:
        start = file.read(_SIGNATURE_BYTES)
    return next(each for each in FORMATS if re.match(each.signature, start, re.S))


def format_names() -> str:
    return ", ".join(each.name for each in reversed(FORMATS))


def file_patterns() -> str:
    """For a file dialog's filter."""
    return " ".join(f"*{suffix}" for each in reversed(FORMATS) for suffix in each.suffixes)
