"""Of the counts that were tried, the finest split that is reproducible and worth having."""

import msgspec

from fcm_desktop.analysis.selection.halves import REPRODUCIBLE
from fcm_desktop.analysis.selection.structure import Structure, compare_with_chance
from fcm_desktop.analysis.selection.trials import (
    CLEAN_BRIDGE,
    FEW_COLUMNS,
    FEWEST_JUDGED_ROWS,
    Trial,
    Trials,
)
from fcm_desktop.base import progress

MOST_WITHOUT_GAPS = 12
_DIP = 0.8  # The bridge below which all neighbors are parted by some dip.
_CLEAR_DIP, _EMPTY = 0.6, 0.15
_MOST_REFINED = 8
_MOST_SLICES = 4
_ROWS_PER_CLUSTER = 10
_WORTHWHILE = 0.75  # Of the best silhouette.
_SMALLEST_SHARE = 0.02
_LOPSIDED = 0.9  # One cluster with more of the rows says little.
_ALTERNATIVES = 2


class Choice(msgspec.Struct, frozen=True):
    clusters: int
    reason: str  # Empty if it is simply the best score.
    alternatives: list[int]


def finest_worthwhile(
    trials: Trials, tried: list[Trial], by_score: list[int], structure: Structure
) -> tuple[Choice, Structure]:
    """`structure` is that of the best score."""
    progress.report("Checking which counts are reproducible")
    of, fuzziness = {each.clusters: each for each in tried}, tried[0].fuzziness
    ranked = [
        count for count in by_score if _is_eligible(of[count], len(trials.matrix))
    ] or by_score
    best, reason = ranked[0], ""
    if best != by_score[0]:
        structure = compare_with_chance(trials, best, fuzziness)
        reason = (
            f"{best} clusters score best among the counts that are neither lopsided nor too fine."
        )
    parted = [count for count in ranked if of[count].bridge < CLEAN_BRIDGE and count != best]
    if (
        not structure.found
        and parted
        and (other := compare_with_chance(trials, parted[0], fuzziness)).found
    ):
        best, structure = parted[0], other
        reason = f"{best} clusters are parted by clear gaps, though other columns blur them."
    if not structure.found:
        ranked = [count for count in ranked if count <= _MOST_SLICES] or [2]
        best = ranked[0]
        reason = f"No count stands out, and {best} slices score best among few."

    finer = _worth_having(trials, of[best], [of[count] for count in sorted(ranked, reverse=True)])
    chosen = next(
        (count for count in finer if trials.reproducibility(count, fuzziness) >= REPRODUCIBLE), best
    )
    if chosen != best:
        reason = (
            f"{chosen} is the finest split whose clusters all come back in halves of the rows, and "
            f"it is nearly as clear as {best} (silhouette {_silhouette(of[chosen]):.2f}, against "
            f"{_silhouette(of[best]):.2f})."
        )
    others = [count for count in dict.fromkeys([best, *ranked]) if count != chosen][:_ALTERNATIVES]
    return Choice(chosen, reason, others), structure


def _worth_having(trials: Trials, best: Trial, rivals: list[Trial]) -> list[int]:
    """The counts of the finer splits that are nearly as clear."""
    rows, columns = trials.matrix.shape
    # Several groups with empty space between them are an answer as they stand.
    if rows < FEWEST_JUDGED_ROWS or (best.clusters > 2 and best.bridge < _EMPTY):
        return []
    # Where several groups show dips between them, cutting one of them in two gains nothing.
    needs_dips = best.clusters > 2 and best.bridge < (
        _DIP if columns <= FEW_COLUMNS else _CLEAR_DIP
    )
    return [
        each.clusters
        for each in rivals
        if best.clusters < each.clusters <= _MOST_REFINED
        and _silhouette(each) >= _WORTHWHILE * _silhouette(best)
        and each.smallest_share >= _SMALLEST_SHARE
        and (each.bridge < _DIP or not needs_dips)
    ]


def _silhouette(trial: Trial) -> float:
    return trial.blurred_silhouette or trial.indices["silhouette"] or 0


def _is_eligible(trial: Trial, rows: int) -> bool:
    if trial.clusters > max(_MOST_REFINED, rows / _ROWS_PER_CLUSTER):
        return False
    apart = trial.bridge < CLEAN_BRIDGE and trial.smallest_share >= _SMALLEST_SHARE
    fine_enough = trial.clusters <= MOST_WITHOUT_GAPS or trial.bridge < _DIP
    return fine_enough and (trial.largest_share <= _LOPSIDED or apart)
