"""Parts of a small sample that are parted by nearly empty space, whatever their shape."""

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, Mask, centered
from fcm_desktop.base.parallel import map_blocks

LINKS = 10
CLEAR_GAP = 2.0  # A gap this many times as wide as the spacing on both sides parts two islands.
_NARROWER_GAPS = (1.6, 1.3, 1.15)
_SPACING_NEIGHBORS = 8
_DENSITY_NEIGHBORS = 15
_SMALLEST_SHARE, _SMALLEST_ROWS = 0.015, 10


def joined(labels: Ints, pairs: list[tuple[int, int]]) -> Ints:
    """With each pair of labels made one, and numbered from 0."""
    becomes = np.arange(labels.max() + 1)
    for first, second in pairs:
        becomes[becomes == becomes[first]] = becomes[second]
    return np.unique(becomes[labels], return_inverse=True)[1]


class Neighborhood:
    """Each row's nearest rows."""

    def __init__(self, matrix: Floats) -> None:
        self.points = centered(matrix)
        self.points /= np.abs(self.points).max() or 1
        count = min(_DENSITY_NEIGHBORS, len(matrix) - 1)

        def nearest(part: slice) -> tuple[Ints, Floats]:
            squares = self._squares(self.points[part], self.points)
            np.fill_diagonal(squares[:, part], np.inf)
            found = np.argpartition(squares, count - 1, axis=1)[:, :count]
            found = np.take_along_axis(
                found, np.take_along_axis(squares, found, 1).argsort(axis=1), 1
            )
            return found, np.sqrt(np.abs(np.take_along_axis(squares, found, 1)))

        found, distances = map(
            np.vstack, zip(*map_blocks(nearest, len(matrix), len(matrix)), strict=True)
        )
        self.density = 1 / (np.square(distances.mean(axis=1)) + 1e-30)
        self.links = np.arange(len(matrix)).repeat(min(LINKS, count)), found[:, :LINKS].ravel()
        spacing = 1.4 * distances[:, :_SPACING_NEIGHBORS].mean(axis=1)
        # A link through thin country is long, even if its ends are close.
        self._lengths = np.max(
            [*(spacing[end] for end in self.links), distances[:, :LINKS].ravel()], axis=0
        )

    @staticmethod
    def _squares(first: Floats, second: Floats) -> Floats:
        return (
            np.square(first).sum(axis=1)[:, None]
            + np.square(second).sum(axis=1)
            - 2 * first @ second.T
        )

    def islands(self, gap: float = CLEAR_GAP) -> Ints:
        """Join rows along the shortest links first, but never two sizable parts across a gap."""
        rows, order = len(self.points), self._lengths.argsort(kind="stable")
        smallest = min(max(_SMALLEST_ROWS, _SMALLEST_SHARE * rows), rows / 6)
        parents, sizes, spacings = list(range(rows)), [1] * rows, [np.inf] * rows

        def root(row: int) -> int:
            while parents[row] != row:
                parents[row] = parents[parents[row]]
                row = parents[row]
            return row

        ends = (end[order].tolist() for end in self.links)
        for first, second, length in zip(*ends, self._lengths[order].tolist(), strict=True):
            first, second = root(first), root(second)
            if first != second and length <= gap * max(spacings[first], spacings[second]):
                parents[second] = first
                sizes[first] += sizes[second]
                own = length if sizes[first] >= smallest else np.inf
                spacings[first] = min(spacings[first], spacings[second], own)
        return self.without_specks(np.array(list(map(root, range(rows)))), smallest)

    def joined_where_touching(self, labels: Ints, saddle: float) -> Ints:
        """A thin line or a dense core breaks into islands by chance, but those still touch."""
        first, second = self.links
        mutual = np.isin(first * len(labels) + second, second * len(labels) + first)
        return joined(
            labels,
            [pair for pair, height in self.saddles(labels, mutual).items() if height > saddle],
        )

    def without_specks(self, labels: Ints, smallest: float) -> Ints:
        """Numbered from 0, with the rows of each tiny part given to the nearest other."""
        speck = np.bincount(labels)[labels] < smallest
        if speck.any() and not speck.all():
            labels = labels.copy()
            labels[speck] = labels[~speck][
                self._squares(self.points[speck], self.points[~speck]).argmin(axis=1)
            ]
        return np.unique(labels, return_inverse=True)[1]

    def exactly(self, count: int) -> Ints:
        """So many parts: the clearest islands, then joined or halved as needed."""
        labels = self.islands()
        for gap in _NARROWER_GAPS:
            labels = self.islands(gap) if labels.max() + 1 < count else labels
        while labels.max() + 1 > count:
            labels = self._joined(labels)
        while labels.max() + 1 < count:
            labels = self._halved(labels)
        return labels

    def _joined(self, labels: Ints) -> Ints:
        squares = self._squares(self.points, self.points)
        squares[labels[:, None] == labels] = np.inf
        kept, dropped = sorted(labels[list(np.unravel_index(squares.argmin(), squares.shape))])
        return joined(labels, [(dropped, kept)])

    def _halved(self, labels: Ints) -> Ints:
        parts = [np.flatnonzero(labels == each) for each in range(labels.max() + 1)]
        own = max(parts, key=lambda rows: (np.square(centered(self.points[rows])).sum(), len(rows)))
        offsets = centered(self.points[own])
        along = offsets @ offsets[np.square(offsets).sum(axis=1).argmax()]
        labels = labels.copy()
        labels[own[along.argsort(kind="stable")[len(own) // 2 :]]] = len(parts)
        return labels

    def saddles(
        self, labels: Ints, links: Mask | slice = slice(None)
    ) -> dict[tuple[int, int], float]:
        """For parts that touch: the density where they do, over that within the thinner one."""
        first, second = (labels[end[links]] for end in self.links)
        at_link = np.minimum(*(self.density[end[links]] for end in self.links))
        keys = np.minimum(first, second) * (labels.max() + 1) + np.maximum(first, second)
        found = {}
        for key in np.unique(keys[first != second]).tolist():
            pair, along = divmod(key, int(labels.max()) + 1), np.sort(at_link[keys == key])[::-1]
            if len(along) >= 3:
                within = min(np.median(self.density[labels == each]) for each in pair)
                found[pair] = float(along[: max(3, len(along) // 4)].mean() / within)
        return found
