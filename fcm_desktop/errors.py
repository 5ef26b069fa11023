"""What the user is told: errors that stop a job, and notices that accompany a result."""

from collections.abc import Sequence

import msgspec


class UserError(ValueError):
    """A problem that the user can fix, with its cause and its remedy."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy


OUT_OF_MEMORY = UserError(
    "There is not enough memory for this.", "Close other programs, or use fewer rows or clusters."
)


class Notice(msgspec.Struct, frozen=True):
    code: str
    message: str


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 5) -> str:
    """The first few items as a phrase: "a, b and c"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
