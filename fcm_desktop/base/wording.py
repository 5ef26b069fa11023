"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence
from itertools import takewhile


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def number(value: float | None, digits: int = 4) -> str:
    if value is None or math.isnan(value):
        return "–"
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:,.0f}"
    return f"{value + 0.0:.{digits}g}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 5, conjunction: str = "and") -> str:
    """The first few items as a phrase: "a, b and c"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def sentences(*parts: str) -> str:
    """The parts that are not empty, as one paragraph."""
    return " ".join(filter(None, parts))


def printable(text: object) -> str:
    """Without the stand-ins that Python uses for the bytes of a file name that is not UTF-8."""
    return str(text).encode(errors="replace").decode()


def shared_start(texts: Sequence[str]) -> str:
    letters = zip(*texts, strict=False)
    return "".join(each[0] for each in takewhile(lambda each: len(set(each)) == 1, letters))
