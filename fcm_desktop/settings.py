"""Every setting, declared once. The panel, fcm-batch and the project file derive from this."""

import math
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal, Self, get_type_hints

import msgspec

from fcm_desktop.errors import UserError

MAX_CLUSTERS = 500
DEFAULT_MAX_CLUSTERS = 10


@dataclass(frozen=True, eq=False)
class Option:
    """How a setting is named, explained and bounded."""

    label: str
    help: str
    kind: type = str
    choices: dict[str, str] = field(default_factory=dict)
    low: float = 0
    high: float = math.inf
    excludes_low: bool = False
    automatic: bool = False

    def parse(self, text: str) -> Any:
        if self.automatic and text.lower() == "auto":
            return None
        try:
            value = self.kind(text)
        except ValueError:
            value = text
        self.check(value)
        return value

    def check(self, value: Any) -> None:
        if self.kind is bool or (value is None and self.automatic):
            return
        if self.choices:
            valid, allowed = value in self.choices, "one of " + ", ".join(self.choices)
        else:
            valid = (
                not isinstance(value, str | None)
                and math.isfinite(value)
                and self.low <= value <= self.high
            )
            valid = valid and self.kind(value) == value
            valid = valid and not (self.excludes_low and value == self.low)
            allowed = "a whole number " if self.kind is int else "a number "
            allowed += f"above {self.low:g}" if self.excludes_low else f"from {self.low:g}"
            allowed += f" up to {self.high:,.10g}" if self.high < math.inf else ""
        if not valid:
            raise UserError(f"{self.label} cannot be {value}.", f"Use {allowed}.")


CLUSTERS = Option(
    "Clusters",
    "How many groups to find. Auto tries several counts and keeps the clearest.",
    int,
    low=2,
    high=MAX_CLUSTERS,
    automatic=True,
)
FUZZINESS = Option(
    "Fuzziness",
    "Near 1, each row belongs to one group; larger is softer. Auto keeps groups distinct.",
    float,
    low=1,
    high=100,
    excludes_low=True,
    automatic=True,
)
MOST_CLUSTERS = Option(
    "Most clusters",
    "The largest count that Auto tries. Left on Auto it is 10, and grows while the best count "
    "is the largest tried.",
    int,
    low=2,
    high=MAX_CLUSTERS,
    automatic=True,
)
SCALE = Option(
    "Scaling",
    "Puts columns on one footing, so that those with large numbers do not dominate.",
    choices={
        "zscore": "Equal spread (z-scores)",
        "none": "None: same units already",
        "minmax": "0 to 1 (min-max)",
        "robust": "Resist outliers (robust)",
        "rows": "Compare shapes (per row)",
    },
)
TRANSFORM = Option(
    "Transform",
    "Applied before scaling. The log tames amounts with a few huge values; the log-ratio is "
    "for parts of a whole.",
    choices={"none": "None", "log1p": "Log, for skewed amounts", "clr": "Log-ratio, for shares"},
)
MISSING = Option(
    "Gaps",
    "What to do with a row that has empty cells. Methods that use correlations estimate each "
    "gap from the cells present.",
    choices={
        "partial": "Use the cells present",
        "drop": "Leave the row out",
        "mean": "Fill with the mean",
    },
)
METHOD = Option(
    "Method",
    "The kind of groups to look for.",
    choices={
        "fcm": "Round groups (fuzzy c-means)",
        "gustafson-kessel": "Long groups (Gustafson-Kessel)",
        "gath-geva": "Unequal groups (Gath-Geva)",
        "noise": "Set outliers aside (noise cluster)",
        "possibilistic": "Rate typicality (possibilistic)",
    },
)
DISTANCE = Option(
    "Distance",
    "How the difference between two rows is measured.",
    choices={
        "euclidean": "Straight line (Euclidean)",
        "mahalanobis": "Correlated columns (Mahalanobis)",
        "manhattan": "Resist extremes (Manhattan)",
    },
)
NOISE_DISTANCE = Option(
    "Noise distance",
    "Rows farther than this from every center, in scaled units, count as noise.",
    float,
    high=1e100,
    excludes_low=True,
    automatic=True,
)
INIT = Option(
    "Start",
    "Where the centers are placed before the first iteration.",
    choices={
        "kmeans++": "Spread out (k-means++)",
        "rows": "Random rows",
        "memberships": "Random memberships",
    },
)
TEXTBOOK = Option(
    "Textbook mode",
    "One start and plain iterations on all rows, as taught: no search and no acceleration.",
    bool,
)
STOP_ON = Option(
    "Stop on",
    "What must settle: the largest move of a center, or the sum of squared membership changes.",
    choices={"centers": "Center movement", "memberships": "Membership change"},
)
TOLERANCE = Option(
    "Tolerance",
    "Stop once the change is this small, in scaled units. Auto follows the data's spread; "
    "0 runs every iteration.",
    float,
    automatic=True,
)
MAX_ITERATIONS = Option(
    "Iteration limit", "Stop after this many iterations, settled or not.", int, low=1, high=100_000
)
SEED = Option(
    "Seed", "Fixes the random choices: the same seed gives the same result.", int, high=2**31 - 1
)
COLUMN_WEIGHT = Option(
    "Column weight",
    "How much this column counts. A weight of 2 is like having the column twice.",
    float,
    high=1000,
    excludes_low=True,
)

Role = Literal["feature", "label", "description", "weight", "ignored"]
Matrix = tuple[tuple[float, ...], ...]


@cache
def options_of(kind: type) -> dict[str, Option]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: h.__metadata__[0] for name, h in hints.items() if hasattr(h, "__metadata__")}


class Validated(msgspec.Struct, frozen=True, kw_only=True):
    def __post_init__(self) -> None:
        for name, option in options_of(self.__class__).items():
            option.check(getattr(self, name))

    def replace(self, **changes: Any) -> Self:
        return type(self)(**msgspec.structs.asdict(self) | changes)


def inapplicable(values: dict[str, Any]) -> dict[str, str]:
    """The settings that have no meaning beside the others, each with the reason."""
    reasons = {}
    if values["method"] != "fcm":
        reasons["distance"] = "Only plain fuzzy c-means has a choice of distance."
    if values["method"] != "noise":
        reasons["noise_distance"] = "Only the noise cluster method has a noise distance."
    if values.get("initial_centers") or values.get("initial_memberships"):
        reasons["init"] = "The start is already given."
    return reasons


class Algorithm(Validated, frozen=True, kw_only=True):
    method: Annotated[str, METHOD] = "fcm"
    distance: Annotated[str, DISTANCE] = "euclidean"
    noise_distance: Annotated[float | None, NOISE_DISTANCE] = None
    init: Annotated[str, INIT] = "kmeans++"
    textbook: Annotated[bool, TEXTBOOK] = False
    stop_on: Annotated[str, STOP_ON] = "centers"
    tolerance: Annotated[float | None, TOLERANCE] = None
    max_iterations: Annotated[int, MAX_ITERATIONS] = 1000
    seed: Annotated[int, SEED] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        values = msgspec.structs.asdict(self)
        for name, reason in inapplicable(values).items():
            if values[name] != default_of(name):
                label = options_of(Algorithm)[name].label
                raise UserError(f"{label} cannot be {values[name]} here.", reason)


class FitSettings(Algorithm, frozen=True, kw_only=True):
    """What the engine needs for one fit."""

    clusters: Annotated[int, CLUSTERS] = 3
    fuzziness: Annotated[float, FUZZINESS] = 2.0


class ColumnUse(Validated, frozen=True, kw_only=True):
    """What a column is for. A text feature is categories, or a scale if `levels` orders it."""

    role: Role
    weight: Annotated[float, COLUMN_WEIGHT] = 1.0
    levels: tuple[str, ...] = ()


class Settings(Algorithm, frozen=True, kw_only=True):
    """Everything that turns a table into a result. None means automatic."""

    clusters: Annotated[int | None, CLUSTERS] = None
    fuzziness: Annotated[float | None, FUZZINESS] = None
    max_clusters: Annotated[int | None, MOST_CLUSTERS] = None
    scale: Annotated[str, SCALE] = "zscore"
    transform: Annotated[str, TRANSFORM] = "none"
    missing: Annotated[str, MISSING] = "partial"
    uses: dict[str, ColumnUse] = {}  # The user's choices; other columns keep their suggested role.
    excluded: bytes = b""  # One bit a row, so that a million exclusions compare quickly.
    initial_centers: Matrix = ()
    initial_memberships: Matrix = ()

    def for_fit(self, clusters: int, fuzziness: float) -> FitSettings:
        shared = {name: getattr(self, name) for name in Algorithm.__struct_fields__}
        return FitSettings(clusters=clusters, fuzziness=fuzziness, **shared)

    def edited(self, **changes: Any) -> "Settings":
        """Apply an edit, and reset whatever it leaves without meaning."""
        if changes.keys() & {"clusters", "uses"}:
            changes = {"initial_centers": (), "initial_memberships": ()} | changes
        values = msgspec.structs.asdict(self) | changes
        return Settings(**values | {name: default_of(name) for name in inapplicable(values)})


@cache
def default_of(name: str) -> Any:
    return next(each.default for each in msgspec.structs.fields(Settings) if each.name == name)
