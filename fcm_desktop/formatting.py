"""Numbers as people read them."""

import math


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def number(value: float | None, digits: int = 4) -> str:
    if value is None or math.isnan(value):
        return "–"
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:,.0f}"
    return f"{value + 0.0:.{digits}g}"
