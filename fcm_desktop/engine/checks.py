"""Refuse input that cannot be clustered, saying why."""

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import counted

MAX_MEMBERSHIPS = 500_000_000


def count_distinct(matrix: Floats, enough: int) -> int:
    """How many distinct rows there are, counting no further than `enough`."""
    seen: set[bytes] = set()
    start, size = 0, enough
    while start < len(matrix) and len(seen) < enough:
        block = np.ascontiguousarray(matrix[start : start + size] + 0.0)
        seen.update(block.view(f"V{block.itemsize * block.shape[1]}").ravel().tolist())
        start, size = start + size, min(4 * size, 50_000)
    return min(len(seen), enough)


def check_data(matrix: Floats, clusters: int, weights: Floats | None) -> None:
    if matrix.ndim != 2 or not matrix.size:
        raise UserError(f"The data has shape {matrix.shape}.", "Give rows by columns.")
    rows, columns = matrix.shape
    if weights is not None and not (
        weights.shape == (rows,)
        and np.isfinite(weights).all()
        and weights.min() >= 0
        and weights.max() > 0
    ):
        raise UserError("The weights are not usable.", "Give each row a weight of 0 or more.")
    if rows * clusters > MAX_MEMBERSHIPS:
        raise UserError(
            f"{clusters} clusters of {rows:,} rows need more than {MAX_MEMBERSHIPS:,} memberships.",
            f"Use at most {MAX_MEMBERSHIPS // rows} clusters.",
        )
    distinct = count_distinct(matrix, clusters)
    if distinct < clusters:
        remedy = f"Use 2 to {distinct} clusters." if distinct > 1 else "Use rows that differ."
        if columns > 2 * rows:
            remedy += f" If the {columns:,} columns are the items to group, transpose the table."
        cause = f"Cannot find {clusters} clusters among {counted(distinct, 'distinct row')}."
        raise UserError(cause, remedy)


def check_start(name: str, given: Floats, shape: tuple[int, int]) -> None:
    if given.shape != shape:
        raise UserError(
            f"The initial {name} are {' x '.join(map(str, given.shape))}.",
            f"Give {counted(shape[0], 'row')} of {counted(shape[1], 'number')}.",
        )
    if not np.isfinite(given).all():
        raise UserError(f"The initial {name} have gaps.", "Put a number in every cell.")
    if name == "memberships" and (given.min() < 0 or np.abs(given.sum(axis=1) - 1).max() > 0.05):
        raise UserError(
            "The initial memberships are not shares.", "Make each row non-negative with sum 1."
        )
