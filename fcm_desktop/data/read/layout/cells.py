"""What a single cell or row of text is like."""

import re

from fcm_desktop.data.read.values.gaps import is_gap
from fcm_desktop.data.read.values.numbers import looks_numeric, without_flag
from fcm_desktop.data.words import name_words, plain_text, words

UNIT = re.compile(
    r"[(\[].*[)\]]|[-%‰€$£]|°.?|deg ?[CF]?|[kcmµn](m|g|l|L|s|V|A|W|Pa|Hz)|\w{1,4}/\w{1,3}|[gLVW]|"
    r"Pa|Hz|pp[mb]|USD|EUR|min|sec|years?|days?|hours?|units?|Units?"
)
_ATTEMPT = re.compile(r"[<>≤≥~]=? ?[-0-9.,]+|[-0-9.,]+\+")
_NUMBER_WITH_UNIT = re.compile(r"[0-9.,]+ ?(pp[mbt]|[mµun]?g/\w+)")
_COMMENT = re.compile(r"[#%!^]|//")


def is_word(cell: str) -> bool:
    """Text that is no attempt at a number, unlike 45+ or <0.5."""
    cell = without_flag(cell)
    return not (is_gap(cell) or _ATTEMPT.fullmatch(cell) or looks_numeric(cell))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def _share_in(row: list[str], kind: str) -> float:
    cells = [plain_text(cell) for cell in row if cell.strip()]
    return sum(cell in words("layout", kind) for cell in cells) / max(len(cells), 1)


def is_type_row(row: list[str]) -> bool:
    """As in "continuous, continuous, discrete"; or a survey platform's import codes."""
    widths = len(row) > 2 and all(re.fullmatch(r"\d+[snd]", cell) for cell in row)
    return (
        widths
        or _share_in(row, "types") > 0.55
        or any(re.match(r"\{.ImportId", cell) for cell in row[:3])
    )


def is_flag_row(row: list[str]) -> bool:
    """The row under the types, which marks a class or notes."""
    return _share_in(row, "flags") == 1


def is_filler_row(row: list[str]) -> bool:
    return _share_in(row, "filler") > (0.5 if row[0] else 0)


def is_limit_row(row: list[str]) -> bool:
    """Detection limits: called so, or numbers with their units."""
    cells = [cell for cell in row if cell.strip()]
    if cells and " ".join(name_words(cells[0])) in words("layout", "limits"):
        return True
    return bool(cells) and all(_NUMBER_WITH_UNIT.fullmatch(cell.strip()) for cell in cells)


def is_units(row: list[str]) -> bool:
    cells = list(filter(None, row[1:]))
    return sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells) / 4
