"""Cluster names and colors, which follow their clusters from one fit to the next."""

from itertools import count

import msgspec
import numpy as np

from fcm_desktop.analysis.result import Result
from fcm_desktop.arrays import Ints, spread_indices
from fcm_desktop.engine.validity import cross_table, jaccard
from fcm_desktop.palette import NOISE_COLOR, cluster_color

_LANDMARK_ROWS = 4000


class Styles(msgspec.Struct, frozen=True):
    """One name and color per cluster; an empty name stands for "Cluster 1" and so on."""

    given_names: tuple[str, ...] = ()
    given_colors: tuple[str, ...] = ()
    noise: bool = False
    landmarks: tuple[int, ...] = ()  # The clusters of some fixed rows, to recognize them again.

    @property
    def names(self) -> list[str]:
        names = [name or f"Cluster {number}" for number, name in enumerate(self.given_names, 1)]
        return names + ["Noise"] * self.noise

    @property
    def colors(self) -> list[str]:
        return [*self.given_colors, *[NOISE_COLOR] * self.noise]

    def edited(self, cluster: int, name: str | None = None, color: str | None = None) -> "Styles":
        names, colors = list(self.given_names), list(self.given_colors)
        if name is not None:
            names[cluster] = "" if name.strip() == f"Cluster {cluster + 1}" else name.strip()
        colors[cluster] = color or colors[cluster]
        return Styles(tuple(names), tuple(colors), self.noise, self.landmarks)

    def following(self, result: Result) -> "Styles":
        """Styles for another fit: each goes to the cluster that shares most of its rows."""
        places = result.features.positions(spread_indices(len(result.table), _LANDMARK_ROWS))
        labels = np.where(places >= 0, result.placed.labels[places], -1)
        labels[labels == result.clusters] = -1
        if self.landmarks == tuple(labels.tolist()) and len(self.given_names) == result.clusters:
            return msgspec.structs.replace(self, noise=result.model.groups > result.clusters)
        matched = {}
        if len(self.landmarks) == len(labels):
            matched = match_clusters(
                np.array(self.landmarks), labels, len(self.given_names), result.clusters
            )
        kept = {self.given_colors[old] for old, _ in matched.values()}
        spare = (color for color in map(cluster_color, count()) if color not in kept)
        names, colors = [], []
        for cluster in range(result.clusters):
            old, agreement = matched.get(cluster, (None, 0))
            names.append(self.given_names[old] if old is not None and agreement >= 0.5 else "")
            colors.append(next(spare) if old is None else self.given_colors[old])
        noise = result.model.groups > result.clusters
        return Styles(tuple(names), tuple(colors), noise, tuple(labels.tolist()))

    def recalling(self, earlier: "Styles") -> "Styles":
        """Give unnamed clusters the names that they had in `earlier`."""
        pairs = zip(self.given_names, earlier.given_names, strict=True)
        names = tuple(own or (old if old not in self.given_names else "") for own, old in pairs)
        return msgspec.structs.replace(self, given_names=names)


def match_clusters(old: Ints, new: Ints, olds: int, news: int) -> dict[int, tuple[int, float]]:
    """For each new cluster that has a partner: the old cluster, and their Jaccard agreement."""
    both = (old >= 0) & (new >= 0)
    agreement = jaccard(cross_table(old[both], new[both], olds, news))
    matched = {}
    for _ in range(min(olds, news)):
        before, after = divmod(int(agreement.argmax()), news)
        matched[after] = before, float(agreement[before, after])
        agreement[before], agreement[:, after] = -1, -1
    return matched
