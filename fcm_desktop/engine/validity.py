"""Indices that say how good a partition is."""

from typing import NamedTuple

import numpy as np

from fcm_desktop.arrays import Floats, Ints, spread_indices
from fcm_desktop.engine.model import Assignment, Model
from fcm_desktop.engine.rows import Rows
from fcm_desktop.engine.silhouette import Silhouettes
from fcm_desktop.parallel import map_blocks

Indices = dict[str, float | None]


class Index(NamedTuple):
    label: str
    higher_is_better: bool
    help: str

    def best_of(self, values: dict[int, float]) -> int:
        return (max if self.higher_is_better else min)(values, key=values.__getitem__)


INDICES = {
    "silhouette": Index(
        "Silhouette",
        True,
        "How much nearer rows are to their own cluster than to the next. Above 0.5 is clear; "
        "below 0.25 is weak.",
    ),
    "fuzzy_silhouette": Index(
        "Fuzzy silhouette", True, "The silhouette, with borderline rows counting less."
    ),
    "modified_partition_coefficient": Index(
        "Modified PC", True, "How decided the memberships are, from 0 (all equal) to 1 (crisp)."
    ),
    "xie_beni": Index(
        "Xie-Beni", False, "Spread within clusters over the gap between the two nearest centers."
    ),
    "partition_coefficient": Index(
        "Partition coeff. (PC)", True, "The mean sum of squared memberships. Favors few clusters."
    ),
    "partition_entropy": Index(
        "Partition entropy", False, "How uncertain the memberships are. Favors few clusters."
    ),
    "fpi": Index("FPI", False, "Fuzziness performance index: 1 minus the modified PC."),
    "nce": Index("NCE", False, "Normalized classification entropy: the entropy on a 0 to 1 scale."),
    "fukuyama_sugeno": Index(
        "Fukuyama-Sugeno", False, "Spread within clusters minus spread between them."
    ),
    "sse": Index(
        "SSE", False, "The sum of squared distances from each row to the center of its cluster."
    ),
    "icl": Index(
        "Ellipse fit (ICL)",
        True,
        "How well one ellipse per cluster explains the rows, less a charge for each cluster.",
    ),
}
NOT_WITH_NOISE = "Memberships do not sum to 1 beside a noise cluster, so this has no meaning."


def indices_of(matrix: Floats, model: Model, placed: Assignment, widths: Silhouettes) -> Indices:
    """Every index, counting each row once. None marks one that has no meaning here."""
    count, clusters = len(matrix), model.settings.clusters
    centers = model.centers - model.frame.origin

    def totals(part: slice) -> Floats:
        rows = Rows.pack(matrix[part], model.frame.origin)
        distances = np.empty((clusters, len(rows)))
        rows.distances(centers, rows.coefficients(centers), distances)
        shares, labels = placed.memberships[part, :clusters].T, placed.labels[part]
        labels = np.where(labels < clusters, labels, placed.runner_up[part])
        pulls = shares**model.settings.fuzziness
        sums = [
            distances[labels, np.arange(len(rows))].sum(),
            np.einsum("ij,ij->", pulls, distances),
            np.einsum("ij,ij->", shares, shares),
            -np.einsum("ij,ij->", shares, np.log(shares + 1e-300)),
        ]
        present = np.broadcast_to(rows.present.sum(axis=1), rows.width)
        return np.concatenate([sums, pulls.sum(axis=1), rows.values.sum(axis=1), present])

    sums = np.sum(map_blocks(totals, count, clusters + matrix.shape[1]), axis=0)
    (sse, spread, squares, entropy), masses = sums[:4], sums[4 : 4 + clusters]
    value_sums, cells = np.split(sums[4 + clusters :], 2)
    indices: Indices = dict.fromkeys(name for name in INDICES if name != "icl")
    indices |= {"sse": float(sse), "silhouette": widths.mean}
    if model.groups == clusters:
        margins = placed.margin[widths.rows]
        modified = modified_coefficient(squares / count, clusters)
        closest = center_gaps(centers).min()
        between = masses @ np.square(centers - value_sums / np.maximum(cells, 1)).sum(axis=1)
        indices |= {
            "fuzzy_silhouette": float(margins @ widths.values / (margins.sum() or 1)),
            "partition_coefficient": squares / count,
            "modified_partition_coefficient": modified,
            "partition_entropy": entropy / count,
            "fpi": 1 - modified,
            "nce": entropy / count / np.log(clusters),
            "xie_beni": spread / (count * closest) if closest > 1e-30 * spread / count else None,
            "fukuyama_sugeno": spread - between,
        }
    if model.frame.basis is not None:
        sample = spread_indices(count, 20_000)
        indices["icl"] = ellipse_fit(model.frame.inward(matrix[sample]), placed.labels[sample])
    return {name: None if value is None else float(value) for name, value in indices.items()}


def modified_coefficient(coefficient: float, clusters: int) -> float:
    """The partition coefficient, stretched to run from 0 to 1 for any count."""
    return 1 - clusters * (1 - coefficient) / (clusters - 1)


def center_gaps(centers: Floats) -> Floats:
    """Squared distances between centers, with infinity on the diagonal."""
    gaps = np.array([np.square(centers - center).sum(axis=1) for center in centers])
    np.fill_diagonal(gaps, np.inf)
    return gaps


def ellipse_fit(points: Floats, labels: Ints) -> float:
    """Integrated classification likelihood per row, of decorrelated points.

    It is measured against a single ellipse, so 0 or less means no clusters.
    """
    count, width = points.shape
    overall = np.atleast_2d(np.cov(points, rowvar=False, bias=True))
    groups, total = np.unique(labels), np.linalg.slogdet(overall)[1] / 2
    for group in groups:
        members = points[labels == group]
        offsets = members - members.mean(axis=0)
        # One row's worth of the overall spread keeps a tiny or flat cluster from scoring infinity.
        covariance = (offsets.T @ offsets + overall) / (len(members) + 1)
        share = len(members) / count
        total += share * (np.log(share) - np.linalg.slogdet(covariance)[1] / 2)
    parameters = (len(groups) - 1) * (width + 1) * (width + 2) / 2
    return float(total - parameters * np.log(count) / (2 * count))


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
