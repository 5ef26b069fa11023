"""What an export is, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.options import Option, Validated
from fcm_desktop.figures.scene import Scene

CSV_STYLE = Option(
    "Numbers",
    "How CSV files separate cells and mark decimals.",
    choices={
        "comma": "Commas and decimal points: 1.5,2.5",
        "semicolon": "Semicolons and decimal commas: 1,5;2,5",
    },
)
CORE_ROWS = Option(
    "Also a file of each cluster's core rows, as in Profile > Lines",
    "Write each cluster's core rows, from the highest membership down.",
    bool,
)
PREPARED = Option("Also the prepared values, as they were clustered", "Write prepared.csv.", bool)
ITERATIONS = Option("Also the centers at each iteration", "Write iterations.csv.", bool)
PLOT_FORMAT = Option(
    "Format",
    "Write every plot, in this format.",
    choices={
        "png": "PNG picture",
        "tiff": "TIFF, for journals",
        "svg": "SVG, for editing",
        "pdf": "PDF, for print",
    },
)


class ExportOptions(Validated, frozen=True, kw_only=True):
    csv_style: Annotated[str, CSV_STYLE] = "comma"
    core_rows: Annotated[bool, CORE_ROWS] = False
    prepared: Annotated[bool, PREPARED] = False
    iterations: Annotated[bool, ITERATIONS] = False
    plots: Annotated[str, PLOT_FORMAT] = "png"


@dataclass(frozen=True)
class Handover:
    scene: Scene
    options: ExportOptions = field(default_factory=ExportOptions)
    dimensions: int = 2  # Of the scatter plot that is animated.

    @property
    def result(self) -> Result:
        return self.scene.result

    @property
    def styles(self) -> Styles:
        return self.scene.styles


@dataclass(frozen=True, kw_only=True)
class Export:
    key: str
    write: Callable[[Path, Handover], None]  # Into a file or, if there is no `file_name`, a folder.
    file_name: str = ""
    outputs: tuple[str, ...] = ()  # Patterns of all that it may put in a folder.
    signature: bytes = b""  # Some output holds these bytes; the self-check looks for them.
    check: Callable[[Handover], None] = lambda _: None  # Refuses before a path is asked for.

    # In fcm-batch.
    flag: str = ""  # Without one, it is always written.
    help: str = ""

    # In the window.
    menu_text: str
    shortcut: str = ""
    icon: str = ""
    asks: tuple[str, ...] = ()  # Which `ExportOptions` a dialog asks for first.
    introduction: str = ""
    is_report: bool = False  # Then a dialog first asks what goes into it.

    @property
    def title(self) -> str:
        return self.menu_text.replace("&", "").removesuffix("…")

    def files_in(self, folder: Path) -> list[Path]:
        return sorted(
            path for pattern in self.outputs or [self.file_name] for path in folder.glob(pattern)
        )
