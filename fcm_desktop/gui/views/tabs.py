"""The tabs, in their order."""

from collections.abc import Callable
from functools import partial

from fcm_desktop.figures.catalog import CHOOSE, COMPARE, PROFILES, QUALITY, TRACKS
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.chart_tabs import ChartTab, ChooseTab, CompareTab, TracksTab
from fcm_desktop.gui.views.new_rows_tab import NEW_ROWS, NewRowsTab
from fcm_desktop.gui.views.profile_tab import ProfileTab
from fcm_desktop.gui.views.rows_tab import RowsTab
from fcm_desktop.gui.views.scatter_tab import ScatterTab
from fcm_desktop.gui.views.tab import Tab

TABS: dict[str, Callable[[Desk], Tab]] = {
    "2-D": partial(ScatterTab, dimensions=2),
    "3-D": partial(ScatterTab, dimensions=3),
    PROFILES.name: ProfileTab,
    CHOOSE.name: ChooseTab,
    QUALITY.name: partial(ChartTab, topic=QUALITY),
    COMPARE.name: CompareTab,
    "Rows": RowsTab,
    TRACKS.name: TracksTab,
    NEW_ROWS.name: NewRowsTab,
}
