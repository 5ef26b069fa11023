"""Put the answers to a question in order."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from fcm_desktop.data.words import plain_text, word_file, words

_NUMBERED = re.compile(r"\(?(-?\d{1,2})(?:[-–=.:)(\s]+[^\W\d]{2}.*)?|\D+\((\d{1,2})\)")
_BRACKET = re.compile(r"(\D{0,12}?)(\d[\d,]*)(?:\s*k?\s*(?:-|–|to)\s*\D?\d[\d,]*)?\D{0,16}")
_BELOW = re.compile(r"<|less|under|up to")

Ranks = dict[str, float]


def is_off_scale(answer: str) -> bool:
    """Such as "Don't know"."""
    text = re.sub(r"^-?\d+\W+", "", plain_text(answer)).rstrip(".")
    return text.endswith("(n/a)") or any(
        part.strip() in words("answers", "off_scale") for part in [text, *text.split("/")]
    )


def scale_order(answers: Iterable[str]) -> tuple[str, ...]:
    """Those on the scale, from low to high; nothing if they are no scale."""
    texts = {plain_text(each): each for each in answers if not is_off_scale(each)}
    ways: tuple[Callable[[list[str]], Ranks], ...] = (_by_list, _by_number, _by_strength, _by_ends)
    for way in ways if len(texts) > 2 else ():
        ranks = way(list(texts))
        if len(set(ranks.values())) == len(texts):
            return tuple(texts[each] for each in sorted(ranks, key=ranks.__getitem__))
    return ()


def bracket_order(answers: Iterable[str]) -> tuple[str, ...]:
    """Ranges such as "18-29" and "over 60", from low to high; nothing if they are not."""
    found = {
        each: _BRACKET.fullmatch(plain_text(each)) for each in answers if not is_off_scale(each)
    }
    starts = {
        answer: int(match[2].replace(",", "")) - bool(_BELOW.search(match[1]))
        for answer, match in found.items()
        if match
    }
    return tuple(sorted(starts, key=starts.__getitem__)) if len(starts) == len(found) > 2 else ()


@cache
def _steps(scale: str) -> list[str]:
    return [each.strip() for each in scale.split("|")]


def _by_list(texts: list[str]) -> Ranks:
    for steps in map(_steps, word_file()["answers"]["scales"]):
        if set(texts) <= set(steps):
            return {text: steps.index(text) for text in texts}
    return {}


def _by_number(texts: list[str]) -> Ranks:
    """As in "1 - Not at all", "2" and "Very good (5)". The numbers run without a break."""
    found = {text: _NUMBERED.fullmatch(text) for text in texts}
    ranks = {text: float(match[1] or match[2]) for text, match in found.items() if match}
    return ranks if ranks and max(ranks.values()) - min(ranks.values()) <= len(ranks) else {}


def _by_strength(texts: list[str]) -> Ranks:
    """One word and its opposite, each with words that weaken or strengthen it."""
    strengths = _steps(word_file()["answers"]["strengths"])
    middles = [each for each in texts if any(word in each for word in words("answers", "middle"))]
    parts = {text: _split_strength(text, strengths) for text in texts if text not in middles}
    stems = {stem for _, stem in parts.values()}
    negatives = {stem for stem in stems if _is_negative(stem, stems)}
    if len(stems - negatives) != 1 or len(negatives) > 1:
        return {}
    ranks: Ranks = dict.fromkeys(middles, 0)
    for text, (strength, stem) in parts.items():
        rank = strengths.index(strength) + 1
        if strength.startswith("not"):  # Below any middle answer.
            rank -= len(strengths)
        ranks[text] = -rank if stem in negatives else rank
    return ranks


def _split_strength(text: str, strengths: list[str]) -> tuple[str, str]:
    for strength in sorted(filter(None, strengths), key=len, reverse=True):
        if match := re.fullmatch(rf"{strength} (.+)|(.+) {strength}", text):
            return strength, match[1] or match[2]
    if match := re.fullmatch("not (.+) at all", text):
        return "not at all", match[1]
    return "", text


def _is_negative(stem: str, stems: set[str]) -> bool:
    opposites = {re.sub("^(un|dis|in|im)", "", stem)} - {stem}
    return stem in words("answers", "negative") or bool(opposites & stems)


def _by_ends(texts: list[str]) -> Ranks:
    """Words at the two ends, and 2, 3, 4 between them."""
    numbers = {text: float(text) for text in texts if text.isascii() and text.isdigit()}
    ends = [text for text in texts if text not in numbers]
    if len(ends) != 2 or not numbers or min(numbers.values()) > 2:
        return {}
    ranks = _by_list(ends) or _by_strength(ends)
    if len(ranks) != 2:
        return {}
    low, high = sorted(ranks, key=ranks.__getitem__)
    return numbers | {low: -1, high: max(numbers.values()) + 1}
