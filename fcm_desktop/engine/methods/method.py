"""What a method owns besides its arithmetic. The defaults are those of plain fuzzy c-means."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

import numpy as np

from fcm_desktop.base.arrays import Floats, Ints, center_gaps, column_means
from fcm_desktop.engine.frame import Frame
from fcm_desktop.engine.methods.cmeans import CMeans, Tuning
from fcm_desktop.engine.rows import Rows
from fcm_desktop.engine.shapes.dips import bridges


class PlainFit(Protocol):
    @property
    def centers(self) -> Floats: ...

    @property
    def memberships(self) -> Floats: ...


SAMPLE_ROWS = 2000  # For finding ellipses and islands.


class Groups(NamedTuple):
    """Some rows, in the matrix's units, that are already known to belong together."""

    points: Floats
    labels: Ints


@dataclass(frozen=True)
class Problem:
    """What a method may use to find its start."""

    matrix: Floats
    frame: Frame
    rows: Rows
    centers: Floats | None  # The user's start, in the matrix's units.
    memberships: Floats | None  # The user's start, as (rows, clusters).
    textbook: bool
    fit_plain: Callable[..., PlainFit]  # This problem by plain c-means. It takes other settings.
    fit_plain_to: Callable[[Floats, float], PlainFit]  # Any matrix, at a fuzziness.
    groups: Groups | None = None


class Start(NamedTuple):
    prototypes: Floats
    iteration: int  # 0 for centers; 1 for the centers that memberships lead to.


class SearchPlan(NamedTuple):
    """How to look for the best optimum, unless a start is given."""

    moves_centers: bool = True  # Otherwise only more starts are tried.
    more_starts: int = 8  # If it does not. With none, the method's own start is the search.
    sample_rows_per_value: int = 0  # The least rows to search on, per value of all the centers.


class Method(CMeans):
    key: ClassVar[str]  # The value of the `method` setting.
    label: ClassVar[str]
    distance: ClassVar[str] = "euclidean"  # The value of the `distance` setting.
    distance_label: ClassVar[str] = "Straight line (Euclidean)"
    special_settings: ClassVar[tuple[str, ...]] = ()

    search: ClassVar[SearchPlan | None] = SearchPlan()  # None: there is one start only.
    count_index: ClassVar[str] = "silhouette"  # The index by which cluster counts are compared.
    ignores_far_values: ClassVar[bool] = False  # When the columns are scaled.
    rates_typicality: ClassVar[bool] = False
    needs_columns: ClassVar[bool] = True  # False if the distances between rows settle its result.
    natural_fuzziness: ClassVar[float | None] = None  # If there is no need to look for one.
    settled_at: ClassVar[float | None] = None  # Its default tolerance, as a share of the spread.

    # For the report and the results panel.
    description: ClassVar[str]
    citation: ClassVar[str] = "Bezdek 1981"  # One of resources/references.toml.
    gap_wording: ClassVar[str] = (
        "were clustered on the cells present (partial distances; Hathaway and Bezdek 2001)"
    )
    caveat: ClassVar[str] = ""

    @classmethod
    def start_wording(cls, textbook: bool) -> str:
        """Where it starts, if not at random."""
        return ""

    @classmethod
    def automatic_settings(
        cls, tuning: Tuning, matrix: Floats, fit_plain: Callable[[Floats, float], PlainFit]
    ) -> dict[str, float]:
        """Values for its special settings that were left open.

        `fit_plain` takes any matrix and a fuzziness.
        """
        return {}

    @classmethod
    def frame_for(cls, matrix: Floats, weights: Floats | None) -> Frame:
        """The coordinates to work in, which also settle what becomes of gaps."""
        return Frame.centered(matrix)

    @classmethod
    def lone_cluster_costs(cls, matrix: Floats, weights: Floats | None) -> Floats | None:
        """Each cell's cost if all rows were one cluster, where the objective is their sum."""
        return None

    def start(self, problem: Problem) -> Start | None:
        """None asks for a random one."""
        if problem.memberships is not None:
            return self.start_from(problem, problem.memberships)
        if problem.centers is not None:
            return Start(problem.frame.inward(problem.centers), 0)
        return None

    def start_from(self, problem: Problem, memberships: Floats) -> Start:
        return Start(self.from_memberships(problem.rows, memberships.T), 1)

    def numbering_keys(self, centers: Floats, frame: Frame) -> list[Floats]:
        """What orders the clusters, the last key first: a sum of their center's coordinates.

        Earlier columns weigh a little more, so that clusters placed symmetrically do not tie.
        """
        offsets = frame.stretch(centers)
        return [offsets @ np.geomspace(1.618, 1, offsets.shape[1])]

    def separations(self, points: Floats, centers: Floats, memberships: Floats) -> Floats:
        """(clusters, clusters): about 1 for a distinct pair, and 0 for one that coincides.

        It is the gap between two centers over the gap between the means of their rows. Too much
        fuzziness pulls the centers together while the means stay apart, in any units and dimension.
        """
        labels = memberships.argmax(axis=1)
        filled = np.where(np.isnan(points), centers[np.minimum(labels, self.clusters - 1)], points)
        means = np.full_like(centers, np.nan)
        for cluster in np.unique(labels[labels < self.clusters]):
            means[cluster] = filled[labels == cluster].mean(axis=0)
        # A cluster with no rows here is compared by a gap as wide as the data.
        apart = np.nan_to_num(center_gaps(means), nan=filled.var(axis=0).sum(), posinf=1)
        return np.sqrt(center_gaps(centers) / np.maximum(apart, 1e-300))

    def preferences(self, memberships: Floats) -> Floats:
        """For clusters that may share a center: how clearly each pair's rows prefer their own."""
        labels = memberships.argmax(axis=1)
        preference = 2 * (1 - 2 * memberships / (memberships + memberships.max(axis=1)[:, None]))
        means = np.array([column_means(preference[labels == own]) for own in range(self.clusters)])
        return (means + means.T) / 2

    def bridges(self, matrix: Floats, centers: Floats, labels: Ints) -> list[float]:
        """For pairs of neighbors: the density between them, over that within them."""
        return bridges(matrix, centers, labels)

    def parts(self, prototypes: Floats) -> tuple[Floats, Ints] | None:
        """Further centers, each with its cluster, if a cluster has several."""
        return None

    def typicalities(self, dissimilarities: Floats, prototypes: Floats) -> Floats:
        """(clusters, rows), for a method that `rates_typicality`."""
        raise NotImplementedError

    def covariances(self, prototypes: Floats) -> Floats | None:
        """(clusters, width, width), if each cluster has its own."""
        return None
