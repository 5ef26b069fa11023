"""What has to be read from the XML inside an .xlsx file, because calamine does not tell it."""

import io
import re
import zipfile

_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
_CELL_WITH_CONTENT = re.compile(rb'<c r="([A-Z]+)\d+"[^>]*(?<!/)>(?!</c>)')
_CELL_ADDRESS = re.compile(rb'(?<=<c r=")[A-Z]+')


def unpacked_size(content: bytes) -> int:
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return len(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(entry.file_size for entry in archive.infolist())


def without_empty_columns(content: bytes) -> bytes:
    """The workbook, with each sheet's columns of values moved together."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    copied = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(copied, "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            copy.writestr(name, _compacted(part) if _SHEET_PART.fullmatch(name) else part)
    return copied.getvalue()


def _column_number(letters: bytes) -> int:
    """A is 1."""
    return sum(26**place * (code - 64) for place, code in enumerate(reversed(letters)))


def _compacted(sheet: bytes) -> bytes:
    from xlsxwriter.utility import xl_col_to_name

    used = sorted(set(_CELL_WITH_CONTENT.findall(sheet)), key=_column_number)
    moved = {letters: xl_col_to_name(place).encode() for place, letters in enumerate(used)}
    sheet = re.sub(rb"<dimension [^>]*>", b"", sheet, count=1)
    return _CELL_ADDRESS.sub(lambda letters: moved.get(letters[0], letters[0]), sheet)
