"""Reasons to distrust a fit, in plain words."""

import numpy as np

from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.selection.count import CountSweep
from fcm_desktop.analysis.selection.trials import COINCIDENT, FEWEST_JUDGED_ROWS
from fcm_desktop.base.arrays import Floats
from fcm_desktop.base.notices import (
    COLLAPSED,
    DUPLICATE_CLUSTER,
    EMPTY_CLUSTER,
    FEW_ROWS,
    NO_STRUCTURE,
    NOT_CONVERGED,
    TINY_CLUSTER,
    Notice,
)
from fcm_desktop.base.wording import listed


def diagnose(result: Result, separations: Floats) -> tuple[Notice, ...]:
    notices, sizes = [], result.sizes[: result.clusters]
    pairs = np.argwhere(np.triu(separations < COINCIDENT)) + 1
    if len(pairs):
        named = listed([f"{first}-{second}" for first, second in pairs], 4)
        remedy = "Lower the fuzziness" if result.settings.fuzziness else "Use fewer clusters"
        collapse = (
            f"At fuzziness {result.fuzziness:g} some centers coincide, so their memberships say "
            f"nothing. {remedy}."
        )
        notices.append(COLLAPSED(collapse))
        notices.append(DUPLICATE_CLUSTER(f"These clusters are duplicates: {named}."))
    if (sizes == 0).any():
        empty = listed(((sizes == 0).nonzero()[0] + 1).tolist())
        notices.append(
            EMPTY_CLUSTER(f"No row belongs most to cluster {empty}. Use fewer clusters.")
        )
    tiny = (sizes > 0) & (sizes < min(4, sizes.sum() / result.clusters / 10))
    if tiny.any():
        message = (
            "Very few rows, which may be outliers, make up cluster "
            f"{listed((tiny.nonzero()[0] + 1).tolist())}. "
            "The noise cluster method sets such rows aside."
        )
        notices.append(TINY_CLUSTER(message))
    if sizes.sum() < FEWEST_JUDGED_ROWS:
        notices.append(FEW_ROWS("There are too few rows to tell real groups from chance."))
    if not result.findings.converged:
        notices.append(NOT_CONVERGED(f"{result.stop_reason()} Raise the iteration limit."))
    return tuple(notices)


def structure_notices(sweep: CountSweep | None) -> tuple[Notice, ...]:
    if sweep is None or sweep.structure is None or sweep.structure.found:
        return ()
    evidence = (
        f"no count does well on {sweep.criterion.measure}"
        if sweep.criterion.shows_groups is not None
        else f"even the best count, {sweep.ranked()[0]}, has a silhouette of only "
        f"{sweep.structure.silhouette:.2f}, and data without groups reaches "
        f"{sweep.structure.by_chance:.2f}"
    )
    message = f"No natural groups stand out: {evidence}. The clusters are slices of one cloud."
    return (NO_STRUCTURE(message),)
