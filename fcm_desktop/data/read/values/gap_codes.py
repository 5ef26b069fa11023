"""Find numbers, such as -999, that can only be codes for "missing"."""

import re

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.notices import GAP_CODE, Notice
from fcm_desktop.base.wording import counted, listed

GapCodes = dict[str, list[float]]  # By column.


def find_gap_codes(columns: dict[str, Floats]) -> GapCodes:
    found: GapCodes = {}
    while suspects := _certain_codes(columns):
        columns = columns | {
            name: np.where(columns[name] == code, np.nan, columns[name])
            for name, code in suspects.items()
        }
        for name, code in suspects.items():
            found.setdefault(name, []).append(code)
    return found


def blank_gap_codes(columns: dict[str, Floats], codes: GapCodes) -> list[Notice]:
    """Turn them into gaps, in place."""
    notices = []
    for code in sorted({code for each in codes.values() for code in each}):
        coded = {name: columns[name] == code for name in codes if code in codes[name]}
        counts = {name: int(rows.sum()) for name, rows in coded.items() if rows.any()}
        for name in counts:
            columns[name][coded[name]] = np.nan
        if counts:
            message = (
                f"{code:.10g} looks like a code for missing, and counts as a gap in "
                f"{counted(sum(counts.values()), 'cell')} of {listed(list(counts), 3)}."
            )
            notices.append(GAP_CODE(message))
    return notices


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
