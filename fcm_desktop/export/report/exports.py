"""The report's three files. Qt and python-pptx are loaded only once they are written."""

from pathlib import Path

from fcm_desktop.base import progress
from fcm_desktop.base.files import write_bytes
from fcm_desktop.export.export import Export, Handover
from fcm_desktop.export.report.content import build_report


def _write_pdf(path: Path, handover: Handover) -> None:
    from fcm_desktop.export.report.pages import pdf_of

    progress.report(f"Writing {path.name}")
    write_bytes(path, pdf_of(build_report(handover.scene)))


def _write_web_page(path: Path, handover: Handover) -> None:
    from fcm_desktop.export.report.web_page import web_page

    progress.report(f"Writing {path.name}")
    write_bytes(path, web_page(build_report(handover.scene)))


def _write_slides(path: Path, handover: Handover) -> None:
    from fcm_desktop.export.report.slides import slides_of

    progress.report(f"Writing {path.name}")
    write_bytes(path, slides_of(build_report(handover.scene)))


PDF_REPORT = Export(
    key="report_pdf",
    write=_write_pdf,
    file_name="report.pdf",
    signature=b"%PDF",
    flag="report",
    help="Write report.html and report.pdf.",
    menu_text="Report as &PDF…",
    shortcut="Ctrl+P",
    icon="report",
    is_report=True,
)
WEB_REPORT = Export(
    key="report_html",
    write=_write_web_page,
    file_name="report.html",
    signature=b"image/png",
    flag="report",
    menu_text="Report as a &web page…",
    is_report=True,
)
SLIDES = Export(
    key="slides",
    write=_write_slides,
    file_name="slides.pptx",
    signature=b"ppt/charts/chart",
    flag="slides",
    help="Write slides.pptx.",
    menu_text="Sl&ides…",
    is_report=True,
)
