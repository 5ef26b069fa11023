"""How closely two labelings of the same rows agree."""

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints


def cross_table(first: Ints, second: Ints, rows: int, columns: int) -> Ints:
    cells = first.astype(np.intp) * columns + second
    return np.bincount(cells, minlength=rows * columns).reshape(rows, columns)


def jaccard(table: Ints) -> Floats:
    """For each cell of a cross-table, the rows in both groups over the rows in either."""
    return table / np.maximum(table.sum(axis=1, keepdims=True) + table.sum(axis=0) - table, 1)


def adjusted_rand(table: Ints) -> float:
    def pairs(counts: Ints) -> float:
        return float((counts * (counts - 1.0)).sum() / 2)

    first, second = pairs(table.sum(axis=0)), pairs(table.sum(axis=1))
    chance = first * second / (pairs(table.sum(keepdims=True)) or 1)
    best = (first + second) / 2
    return (pairs(table) - chance) / (best - chance) if best != chance else 1.0


def match_clusters(old: Ints, new: Ints, olds: int, news: int) -> dict[int, tuple[int, float]]:
    """For each new cluster that has a partner: the old cluster, and their Jaccard agreement."""
    both = (old >= 0) & (new >= 0)
    return best_pairs(jaccard(cross_table(old[both], new[both], olds, news)))


def best_pairs(agreement: Floats) -> dict[int, tuple[int, float]]:
    """By column, its row and their agreement; the best pair is taken first, and so on."""
    remaining, pairs = agreement.copy(), {}
    for _ in range(min(agreement.shape)):
        row, column = divmod(int(remaining.argmax()), agreement.shape[1])
        pairs[column] = row, float(agreement[row, column])
        remaining[row], remaining[:, column] = -1, -1
    return pairs
