"""Atomic file writing, and where the bundled resources are."""

import os
import platform
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

import psutil

from fcm_desktop.base import progress
from fcm_desktop.base.errors import UserError

# With the computer's name in it, since a shared folder may hold the drafts of another.
_DRAFT_PREFIX = f".fcm-{zlib.crc32(os.fsencode(platform.node())):08x}-"

_inputs: ContextVar[tuple[Path, ...]] = ContextVar("inputs", default=())


def resource(*parts: str) -> Path:
    """Wheels and bundles hold the resources inside the package; a checkout holds them beside it."""
    inside = Path(__file__).parent.parent / "resources"
    return (inside if inside.is_dir() else inside.parent.parent / "resources").joinpath(*parts)


@contextmanager
def protecting(*inputs: Path | None) -> Iterator[None]:
    """Within this, `atomic_write` refuses to replace any of these files."""
    token = _inputs.set(tuple(filter(None, inputs)))
    try:
        yield
    finally:
        _inputs.reset(token)


def refuse_overwriting(target: Path) -> None:
    if target.exists() and any(each.exists() and target.samefile(each) for each in _inputs.get()):
        raise UserError(
            f"Writing {target} would overwrite the input.", "Choose another name or folder."
        )


def stamp_of(path: Path | None) -> tuple[int, int] | None:
    """Changes whenever the file does. None if there is none."""
    status = path.stat() if path and path.is_file() else None
    return (status.st_mtime_ns, status.st_size) if status else None


def remove_dead_drafts(folder: Path) -> None:
    """What a program left that was killed while it wrote."""
    with suppress(OSError, ValueError):
        for draft in folder.glob(f"{_DRAFT_PREFIX}*.part"):
            if not psutil.pid_exists(int(draft.name.split("-")[2])):
                draft.unlink()


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` only once it is complete and on disk."""
    target = path.resolve()
    draft = target.with_name(f"{_DRAFT_PREFIX}{os.getpid()}-{secrets.token_hex(4)}.part")
    try:
        refuse_overwriting(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        remove_dead_drafts(target.parent)
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        progress.current().check()
        draft.replace(target)
    except OSError as error:
        raise UserError(
            f"Could not write {path}: {error.strerror or error}.",
            "Choose a folder that you can write to and that has space, and close the file if "
            "another program has it open.",
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with atomic_write(path) as file:
        file.write(content)
