# One PyInstaller spec for Linux, Windows and macOS. Run it through `dev.py bundle`.
import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

from fcm_desktop import __version__

root = Path(SPECPATH).parent
icon = str(root / "build" / "icon.png")

UNUSED_MODULES = """
    IPython PIL.AvifImagePlugin PIL.ImageCms PIL.ImageQt PIL.ImageTk
    PIL._avif PIL._imagingcms PIL._imagingft PIL._webp PySide6.QtNetwork PySide6.QtQml
    PySide6.QtQuick hypothesis matplotlib mypy numba odf openpyxl pandas.io.formats.style
    pyarrow._dataset pyarrow._flight pyarrow._substrait pyarrow.dataset pyarrow.flight
    pyarrow.substrait pyarrow.tests pydantic pygments pyqtgraph.examples pyqtgraph.opengl pytest
    readline rich scipy setuptools sklearn sqlite3 tkinter yaml
""".split()
UNUSED_FILES = re.compile(
    r"arrow_(python_)?flight|pyarrow/(include|includes|src|tests)/|\.(pyx|pxd|pxi|lib)$"
    r"|Qt/translations/|PySide6/translations/|Qt6?(Qml|Quick|Network|Pdf|VirtualKeyboard|Egl)"
    r"|plugins/(egldeviceintegrations|generic|networkinformation|tls)/|opengl32sw"
    r"|libq(eglfs|gtk3|linuxfb|minimal|vkkhrdisplay|vnc|pdf|tiff|webp)"
    r"|pyqtgraph/(colors/maps|icons/peegee)/"
)

analysis = Analysis(
    [str(root / "packaging" / "entry.py")],
    pathex=[str(root)],
    datas=[(str(root / "resources"), "fcm_desktop/resources")],
    hiddenimports=["pandas"],
    excludes=UNUSED_MODULES,
    # It reaches its templates through the folders of its source files.
    module_collection_mode={"pptx": "pyz+py"},
)


def used(entries):
    return [each for each in entries if not UNUSED_FILES.search(Path(each[0]).as_posix())]


def without_orphans(binaries):
    """Drop the system libraries, such as GTK, that only the unused files needed."""
    if sys.platform != "linux":
        return binaries
    system = {each[0]: each for each in binaries if each[1].startswith(("/lib/", "/usr/lib/"))}
    system = {name: each for name, each in system.items() if "/" not in name and "python" not in name}
    kept = [each for each in binaries if each[0] not in system]
    needed = {name for each in kept if each[2] != "SYMLINK" for name, _ in get_imports(each[1])}
    return kept + [each for name, each in system.items() if name in needed]


modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("fcm-batch", True), ("fcm-desktop", False))
]
binaries = without_orphans(used(analysis.binaries))
folder = COLLECT(*programs, binaries, used(analysis.datas), name="fcm-desktop")

if sys.platform == "darwin":
    project = "app.fcm-desktop.project"
    tables = ["public.delimited-values-text", "public.plain-text", "public.spreadsheet"]
    BUNDLE(
        folder,
        name="FCM Desktop.app",
        icon=icon,
        bundle_identifier="app.fcm-desktop",
        version=__version__,
        info_plist={
            "CFBundleExecutable": "fcm-desktop",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.4",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "FCM Desktop project", "CFBundleTypeRole": "Editor",
                 "LSHandlerRank": "Owner", "LSItemContentTypes": [project]},
                {"CFBundleTypeName": "Table", "CFBundleTypeRole": "Viewer",
                 "LSHandlerRank": "Alternate", "LSItemContentTypes": [*tables, "public.data"]},
            ],
            "UTExportedTypeDeclarations": [
                {"UTTypeIdentifier": project, "UTTypeConformsTo": ["public.data"],
                 "UTTypeDescription": "FCM Desktop project",
                 "UTTypeTagSpecification": {"public.filename-extension": ["fcm"]}},
            ],
        },
    )
