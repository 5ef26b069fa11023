"""The automatic answer against known labels, beside k-means and Gaussian mixtures.

Each CSV in the folder has feature columns and one or more reference labelings, `label_*`, in which
0 marks noise that is not scored.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.mixture import GaussianMixture

from benchmarks.common import heading, line
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.base.arrays import Floats, Ints
from fcm_desktop.base.errors import UserError
from fcm_desktop.data.read.reader import read_table
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.data.source import Source

_VERSION_1 = Settings(method="fcm", transform="none", count_rule="clearest")
_CHOOSERS = ["Auto", "Version 1's options", "k-means", "Mixtures"]


def _kmeans(matrix: Floats) -> Ints:
    tried = [KMeans(count, n_init=3, random_state=0).fit_predict(matrix) for count in range(2, 11)]
    best: Ints = max(
        tried, key=lambda labels: silhouette_score(matrix, labels, sample_size=4000, random_state=0)
    )
    return best


def _mixtures(matrix: Floats) -> Ints:
    tried = [
        GaussianMixture(count, covariance_type=shape, random_state=0).fit(matrix)
        for count in range(1, 11)
        for shape in ("full", "tied")
    ]
    return np.asarray(min(tried, key=lambda mixture: mixture.bic(matrix)).predict(matrix))


def _score(references: Ints, labels: Ints) -> float:
    """The adjusted Rand index against the labeling that matches best."""
    return float(
        max(adjusted_rand_score(each[each != 0], labels[each != 0]) for each in references)
    )


def _scores(path: Path) -> list[float]:
    frame, table = pd.read_csv(path), read_table(Source.file(path))
    references = frame.filter(like="label_")
    uses = {
        name: ColumnUse(role="ignored" if name in references else "feature")
        for name in table.columns
    }
    started = time.perf_counter()
    auto = analyze(table, Settings(uses=uses))
    seconds = time.perf_counter() - started
    earlier = analyze(table, _VERSION_1.replace(uses=uses))
    values = frame.drop(columns=references.columns).iloc[auto.features.rows]
    zscores = ((values - values.mean()) / values.std()).fillna(0).to_numpy()
    found = [auto.placed.labels, earlier.placed.labels, _kmeans(zscores), _mixtures(zscores)]
    scores = [_score(references.to_numpy().T[:, auto.features.rows], labels) for labels in found]
    answer = f"{auto.clusters}, {auto.model.settings.method}"
    line(path.stem, *(f"{each:.2f}" for each in scores), answer, f"{seconds:.1f} s")
    return scores


def against_labels(folder: Path) -> None:
    heading("Adjusted Rand index", "Set", *_CHOOSERS, "Auto's answer", "Time")
    paths = sorted(folder.glob("*.csv"), key=lambda path: path.name)
    scores = pd.DataFrame(list(map(_scores, paths)), [path.stem for path in paths], _CHOOSERS)
    parts = {
        "All": scores,
        "Every third, held out from the design": scores.iloc[2::3],
        "Real tables": scores.filter(regex="^uci_|iris", axis=0),
    }
    heading("Means", "Sets", *_CHOOSERS)
    for name, part in parts.items():
        line(f"{name} ({len(part)})", *(f"{each:.3f}" for each in part.mean()))
    losses = scores.iloc[:, 1] - scores.iloc[:, 0]
    print(f"\nThe largest loss against version 1's options: {losses.max():.2f}, {losses.idxmax()}")


def without_labels(folder: Path) -> None:
    """How often the answer on real files is a mere 2, too many, or one cluster with nearly all."""
    results: dict[str, Result] = {}
    heading("Real files", "File", "Clusters", "Method", "Verdict", "Largest cluster")
    for path in sorted(folder.iterdir()):
        try:
            result = results[path.name] = analyze(read_table(Source.file(path)), Settings())
        except UserError:
            continue
        share = result.sizes.max() / result.sizes.sum()
        line(
            path.name,
            result.clusters,
            result.model.settings.method,
            result.findings.verdict,
            f"{share:.0%}",
        )
    counts = Counter(result.clusters for result in results.values())
    print(f"\nOf {len(results)} files, by count: {dict(sorted(counts.items()))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labeled", type=Path, metavar="FOLDER")
    parser.add_argument("--unlabeled", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if arguments.labeled:
        against_labels(arguments.labeled)
    if arguments.unlabeled:
        without_labels(arguments.unlabeled)
