"""Shorter names to show for columns that begin or end alike."""

import re
from collections import Counter
from itertools import groupby

from fcm_desktop.base.wording import shared_start

_LONG_PREFIX = 20  # Characters.
_FEWEST_SHARING = 3
_EDGE_MARKS = " :;,.-–?[]"


def short_titles(titles: list[str], names: list[str]) -> list[str]:
    """Of "Please rate the cuisine of France" and its neighbors, "France" is left."""
    short: list[str] = []
    for _, run in groupby(titles, key=lambda title: title[:_LONG_PREFIX]):
        alike = list(run)
        short += _without_prefix(alike) if len(alike) >= _FEWEST_SHARING else alike
    # Two questions may list the same items.
    counts = Counter(short)
    short = [
        f"{' '.join(title.split()[:2])}… {own}" if counts[own] > 1 and own != title else own
        for title, own in zip(titles, short, strict=True)
    ]
    counts = Counter(short)
    return [name if counts[own] > 1 else own for name, own in zip(names, short, strict=True)]


def _without_prefix(titles: list[str]) -> list[str]:
    # A few may have a typing slip in the prefix.
    ordered, slips = sorted(titles), len(titles) // 8
    first, last = ordered[slips], ordered[-1 - slips]
    shared = re.sub(r"[^\W_]*$", "", shared_start([first, last])).rstrip()
    rests = [title.removeprefix(shared).strip(_EDGE_MARKS) for title in titles]
    says_enough = all(re.search(r"[^\W\d_]{2}", rest) for rest in rests)
    return rests if says_enough and len(shared) >= _LONG_PREFIX else titles
