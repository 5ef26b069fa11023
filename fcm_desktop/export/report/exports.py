"""The report's two files. Qt is loaded only once they are written."""

from functools import partial
from pathlib import Path

from fcm_desktop.base import progress
from fcm_desktop.base.files import write_bytes
from fcm_desktop.export.export import Export, Handover
from fcm_desktop.figures.catalog import all_figures


def _write(path: Path, handover: Handover, as_pdf: bool) -> None:
    from fcm_desktop.export.report.pages import pdf_report, web_report

    figures = [figure for _, figure in all_figures(handover.scene)]
    progress.report(f"Writing {path.name}")
    write_bytes(path, (pdf_report if as_pdf else web_report)(handover.scene, figures))


PDF_REPORT = Export(
    key="report_pdf",
    write=partial(_write, as_pdf=True),
    file_name="report.pdf",
    signature=b"%PDF",
    flag="report",
    help="Write report.html and report.pdf.",
    menu_text="Report as &PDF…",
    shortcut="Ctrl+P",
    icon="report",
)
WEB_REPORT = Export(
    key="report_html",
    write=partial(_write, as_pdf=False),
    file_name="report.html",
    signature=b"image/png",
    flag="report",
    menu_text="Report as a &web page…",
)
