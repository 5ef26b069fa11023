"""Take a table out of a gzip or zip file."""

import gzip
import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from fcm_desktop.base import progress
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import listed
from fcm_desktop.data.read import limits
from fcm_desktop.data.read.grid import NoTable

SUFFIXES = (".gz", ".zip")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_CHUNK_BYTES = 2**24


class Unpacked(NamedTuple):
    content: bytes
    description: str
    members: tuple[str, ...] = ()  # The tables to choose from, and then the one chosen.
    chosen: str | None = None


def unpack(name: str, content: bytes, wanted: str | None, suffixes: set[str]) -> Unpacked | None:
    """None unless it is an archive. Of several tables, the `wanted` or else the largest."""
    try:
        if content.startswith(b"\x1f\x8b"):
            return Unpacked(
                _read_within_limits(name, gzip.GzipFile(fileobj=io.BytesIO(content))), "gzip"
            )
        if content.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if _OFFICE_PARTS.isdisjoint(archive.namelist()):
                    return _from_zip(name, archive, wanted, suffixes)
    except RuntimeError as error:
        raise NoTable("is a zip archive with a password or an unusual compression") from error
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise NoTable("is damaged or incomplete") from error
    return None


def _from_zip(
    name: str, archive: zipfile.ZipFile, wanted: str | None, suffixes: set[str]
) -> Unpacked:
    paths = {each: PurePosixPath(each.filename) for each in archive.infolist() if not each.is_dir()}
    files = [each for each, path in paths.items() if not path.name.startswith(".")]
    tables = [each for each in files if paths[each].suffix.lower() in suffixes or len(files) == 1]
    members = tuple(each.filename for each in tables)
    if not members:
        raise NoTable("is a zip archive with no table in it")
    if len(members) > 1 and wanted is not None and wanted not in members:
        raise UserError(f"{name} has no file named “{wanted}”.", f"It has {listed(members, 12)}.")
    chosen = max(tables, key=lambda each: (each.filename == wanted, each.file_size))
    with archive.open(chosen) as file:
        content = _read_within_limits(name, file)
    if len(members) == 1:
        return Unpacked(content, f"“{chosen.filename}” from the zip")
    description = f"“{chosen.filename}” (1 of {len(members)}) from the zip"
    return Unpacked(content, description, members, chosen.filename)


def _read_within_limits(name: str, file: IO[bytes] | gzip.GzipFile) -> bytes:
    """An archive can lie about its size, so it is counted as it comes."""
    content = io.BytesIO()
    while chunk := file.read(_CHUNK_BYTES):
        progress.current().check()
        content.write(chunk)
        if content.tell() > limits.MAX_UNPACKED_BYTES:
            raise UserError(
                f"{name} unpacks to more than the limit of {limits.MAX_UNPACKED_BYTES / 1e9:g} GB.",
                "Unpack it yourself, and open the table.",
            )
        limits.check_memory(2 * content.tell())
    return content.getvalue()
