"""The content of project.json. These structs are the format; the program's own may change freely.

A field that is added needs a default, and is written only when it differs. An older release then
opens every file that does not use it, and refuses the others.
"""

import msgspec

FORMAT_VERSION = 2


class Stamp(msgspec.Struct):
    """What every format begins with."""

    format: int
    saved_by: str


class _Saved(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass


class SavedNotice(_Saved):
    code: str
    message: str
    column: str = ""


class SavedReadOptions(_Saved):
    sheet: str | None
    encoding: str | None
    separator: str | None
    decimal: str | None
    skip_rows: int | None
    header_rows: int | None
    footer_rows: int | None
    odd_cells: str
    detect_codes: bool
    transpose: bool
    missing_values: list[str]
    dashes: str | None = None
    names_row: int | None = None
    below_limit: str = "half"
    flags: str = "numbers"
    detect_totals: bool = True
    dates: str | None = None


class SavedReading(_Saved):
    asked: SavedReadOptions
    found: SavedReadOptions
    summary: str
    sheets: list[str]
    notices: list[SavedNotice]


class SavedProfile(_Saved):
    kind: str
    gaps: int
    low: float
    high: float
    distinct: int
    all_different: bool
    whole_numbers: bool
    skew: float
    histogram: list[int]
    gap_texts: list[str]
    day_first: bool | None = None


class SavedUse(_Saved):
    role: str
    weight: float
    levels: list[str]
    log: bool | None = None
    ticks: list[str] = []


class SavedSuggestion(_Saved):
    use: SavedUse
    reason: str


class SavedColumn(_Saved):
    name: str
    profile: SavedProfile
    suggestion: SavedSuggestion
    label: str = ""


class SavedSource(_Saved):
    name: str
    reading: SavedReading
    columns: list[SavedColumn]


class _SavedStep(_Saved, kw_only=True):
    on: bool = True


class SavedRename(_SavedStep, tag="rename"):
    old: str
    new: str


class SavedCompute(_SavedStep, tag="compute"):
    name: str
    formula: str


class SavedKeepValues(_SavedStep, tag="keep_values"):
    column: str
    values: list[str]


class SavedKeepRange(_SavedStep, tag="keep_range"):
    column: str
    low: float | str | None
    high: float | str | None


class SavedKeepWhere(_SavedStep, tag="keep_where"):
    formula: str


class SavedKeepVarying(_SavedStep, tag="keep_varying"):
    count: int
    columns: list[str]


class SavedSummary(_Saved):
    name: str
    function: str
    of: str


class SavedSummarize(_SavedStep, tag="summarize"):
    keys: list[str]
    summaries: list[SavedSummary]


class SavedPivot(_SavedStep, tag="pivot"):
    rows: str
    columns: str
    values: str
    function: str


class SavedReplicates(_SavedStep, tag="average_replicates"):
    groups: list[tuple[str, list[str]]]


class SavedSmooth(_SavedStep, tag="smooth"):
    columns: list[str]
    along: list[str]
    weight: float
    neighbors: int


SavedStep = (
    SavedRename
    | SavedCompute
    | SavedKeepValues
    | SavedKeepRange
    | SavedKeepWhere
    | SavedKeepVarying
    | SavedSummarize
    | SavedPivot
    | SavedReplicates
    | SavedSmooth
)


class _SavedAlgorithm(_Saved, kw_only=True):
    shared_covariance: bool = False
    method: str
    distance: str
    noise_distance: float | None
    init: str
    textbook: bool
    stop_on: str
    tolerance: float | None
    max_iterations: int
    seed: int
    clusters: int | None
    fuzziness: float | None


class SavedFit(_SavedAlgorithm, kw_only=True):
    column_shares: list[float] = []


class SavedSettings(_SavedAlgorithm, kw_only=True):
    count_rule: str
    fuzziness_rule: str
    max_clusters: int | None
    scale: str
    transform: str
    missing: str
    uses: dict[str, SavedUse]
    excluded: bytes
    initial_centers: list[list[float]]
    initial_memberships: list[list[float]]


class SavedLog(_Saved):
    shift: float
    floor: float


class SavedInput(_Saved):
    column: str
    levels: list[str]
    category: str | None
    label: str = ""
    log: SavedLog | None = None
    latest: float | None = None


class SavedPreparation(_Saved):
    inputs: list[SavedInput]
    transform: str
    scale: str
    missing: str
    fills: list[float]
    offsets: list[float]
    divisors: list[float]


class SavedTrial(_Saved):
    clusters: int
    fuzziness: float
    objective: float
    indices: dict[str, float | None]
    bridge: float
    noise_share: float
    collapsed: bool
    smallest_share: float = 0.0
    largest_share: float = 0.0
    blurred_silhouette: float | None = None


class SavedStructure(_Saved):
    silhouette: float
    by_chance: float
    found: bool


class SavedChoice(_Saved):
    clusters: int
    reason: str
    alternatives: list[int]


class SavedCountSweep(_Saved):
    trials: list[SavedTrial]
    count_index: str
    single_cluster_objective: float | None
    rows: int
    sampled: bool
    structure: SavedStructure | None
    choice: SavedChoice | None = None


class SavedAlternative(_Saved):
    clusters: int
    method: str
    stability: float


class SavedSnapshot(_Saved):
    fuzziness: float
    rows: list[int]
    memberships: list[list[float]]


class SavedFuzzinessSweep(_Saved):
    trials: list[SavedTrial]
    snapshots: list[SavedSnapshot]
    grid: list[SavedTrial]


class SavedStability(_Saved):
    jaccard: list[float]
    resamples: int
    rows: int


class SavedFindings(_Saved):
    iterations: int
    converged: bool
    indices: dict[str, float | None]
    count_reason: str
    fuzziness_reason: str
    notices: list[SavedNotice]
    count_sweep: SavedCountSweep | None
    fuzziness_sweep: SavedFuzzinessSweep | None
    stability: SavedStability | None
    method_reason: str
    verdict: str
    alternatives: list[SavedAlternative] = []


class SavedRows(_Saved):
    size: int
    rows: list[int]


class SavedTag(_Saved):
    value: str
    inside: SavedRows
    outside: SavedRows
    cluster: int


class SavedNaming(_Saved):
    names: list[SavedTag]
    colors: list[SavedTag]
    comments: list[SavedTag] = []


class SavedSolution(_Saved):
    name: str
    settings: SavedSettings
    naming: SavedNaming
    colors: list[str]
    preparation: SavedPreparation
    preparation_notices: list[SavedNotice]
    fitted: SavedFit
    findings: SavedFindings


class SavedScatter(_Saved):
    axes: list[tuple[str, str]] | None = None
    color: tuple[str, str] = ("blend", "")
    equal_aspect: bool | None = None
    trails: bool = True
    contours: bool = False
    camera: tuple[float, float] = (-32.0, 22.0)


class SavedReport(_Saved):
    title: str
    notes: str
    sections: list[str]
    charts: list[str]


class SavedFigure(_Saved):
    width: float
    height: float | None
    in_inches: bool
    dpi: int
    font: str
    points: float
    title: str | None
    x_label: str | None
    y_label: str | None
    x_limits: tuple[float | None, float | None]
    y_limits: tuple[float | None, float | None]
    legend: bool
    captions: bool
    centers: bool
    trails: bool
    made_for: list[str] = []


class SavedView(_Saved):
    flat: SavedScatter
    solid: SavedScatter
    compared: str | None = None
    compared_solution: str | None = None
    statistic: str = "mean"
    core_membership: float = 0.5
    original_units: bool | None = None
    report: SavedReport | None = None
    figures: dict[str, SavedFigure] = {}


class Manifest(_Saved):
    format: int
    saved_by: str
    source: SavedSource
    steps: list[SavedStep]
    solutions: list[SavedSolution]
    active: int
    names: list[str]  # Of the active solution's clusters, as they were shown; "" for none.
    view: SavedView
