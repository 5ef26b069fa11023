"""Reasons to distrust a fit, in plain words."""

import numpy as np

from fcm_desktop.analysis.result import Result
from fcm_desktop.arrays import Floats
from fcm_desktop.engine.count import FEWEST_JUDGED_ROWS, CountSweep
from fcm_desktop.engine.separation import COINCIDENT
from fcm_desktop.errors import Notice, listed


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
        notices.append(Notice("collapsed", collapse))
        notices.append(Notice("duplicate_cluster", f"These clusters are duplicates: {named}."))
    if (sizes == 0).any():
        empty = listed(((sizes == 0).nonzero()[0] + 1).tolist())
        notices.append(
            Notice("empty_cluster", f"No row belongs most to cluster {empty}. Use fewer clusters.")
        )
    tiny = (sizes > 0) & (sizes < min(4, sizes.sum() / result.clusters / 10))
    if tiny.any():
        message = (
            "Very few rows, which may be outliers, make up cluster "
            f"{listed((tiny.nonzero()[0] + 1).tolist())}. "
            "The noise cluster method sets such rows aside."
        )
        notices.append(Notice("tiny_cluster", message))
    if sizes.sum() < FEWEST_JUDGED_ROWS:
        notices.append(
            Notice("few_rows", "There are too few rows to tell real groups from chance.")
        )
    if not result.findings.converged:
        notices.append(
            Notice("not_converged", f"{result.stop_reason()} Raise the iteration limit.")
        )
    return tuple(notices)


def structure_notices(sweep: CountSweep | None) -> tuple[Notice, ...]:
    if sweep is None or sweep.structure is None or sweep.structure.found:
        return ()
    evidence = (
        "one ellipse fits the rows as well as several"
        if sweep.by_ellipses
        else f"even the best count, {sweep.ranked()[0]}, has a silhouette of only "
        f"{sweep.structure.silhouette:.2f}, and data without groups reaches "
        f"{sweep.structure.by_chance:.2f}"
    )
    message = f"No natural groups stand out: {evidence}. The clusters are slices of one cloud."
    return (Notice("no_structure", message),)
