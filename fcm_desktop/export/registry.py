"""Every export. To add one, describe it in a new file and list it here.

The Export menu, the options of fcm-batch and the self-check derive from this list.
"""

from fcm_desktop.export.export import Export
from fcm_desktop.export.pictures import ALL_PLOTS, ANIMATION
from fcm_desktop.export.report.exports import PDF_REPORT, SLIDES, WEB_REPORT
from fcm_desktop.export.tables.folder import TABLES_EXPORT
from fcm_desktop.export.tables.workbook import WORKBOOK_EXPORT

EXPORTS: tuple[Export, ...] = (
    PDF_REPORT,
    WEB_REPORT,
    SLIDES,
    WORKBOOK_EXPORT,
    TABLES_EXPORT,
    ALL_PLOTS,
    ANIMATION,
)
