"""Find numbers, such as -999, that can only be codes for "missing"."""

import re

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.notices import GAP_CODE, Notice
from fcm_desktop.base.wording import counted, listed


def blank_gap_codes(columns: dict[str, Floats]) -> tuple[list[str], list[Notice]]:
    """Turn them into gaps, in place. Returns the negative codes, which hold for any column."""
    codes, notices = [], []
    while suspects := _certain_codes(columns):
        for code in sorted(set(suspects.values())):
            names, count = [name for name in suspects if suspects[name] == code], 0
            for name in names:
                coded = columns[name] == code
                columns[name][coded] = np.nan
                count += int(coded.sum())
            message = (
                f"{code:g} looks like a code for missing, so {counted(count, 'cell')} in "
                f"{listed(names, 3)} count as gaps. The import options can turn this off."
            )
            notices.append(GAP_CODE(message))
            if code < 0:
                codes.append(f"{code:g}")
    return codes, notices


def _certain_codes(columns: dict[str, Floats]) -> dict[str, float]:
    """A code that is unmistakable in one column counts in every column where it stands apart."""
    suspects, certain = {}, set()
    for name, values in columns.items():
        if found := _far_below(values) or _above_a_scale(values):
            suspects[name], sure = found
            certain |= {suspects[name]} if sure else set()
    repeated = {
        code for code in suspects.values() if code > 0 and list(suspects.values()).count(code) > 1
    }
    return {name: code for name, code in suspects.items() if code in certain | repeated}


def _far_below(values: Floats) -> tuple[float, bool] | None:
    code = float(np.fmin.reduce(values))
    nines = bool(re.fullmatch(r"-99+(\.9+)?|-888+", f"{code:.10g}"))
    if not nines and not (code < -100 and code % 100 == 0):
        return None
    rest = values[values > code]
    if len(rest) and rest.min() < code / 2:
        return None
    if np.count_nonzero(values == code) < 2 or len(np.unique(rest[:5000])) < 5:
        return code, False
    low, high = np.quantile(rest[:: len(rest) // 5000 + 1], [0.25, 0.75])
    return code, bool(rest.min() - code > 3 * (high - low) or (nines and rest.min() >= 0))


def _above_a_scale(values: Floats) -> tuple[float, bool] | None:
    """99 or 999 among answers from 0 to 10."""
    code = float(np.fmax.reduce(values))
    if code not in (99, 999):
        return None
    rest = values[values < code]
    if len(rest) < 20 or rest.max() > 10 or rest.min() < 0 or (rest % 1).any():
        return None
    return code, bool(np.count_nonzero(values == code) > 1)
