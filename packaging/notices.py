"""Collect the license texts of everything in a bundle."""

import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_HERE = Path(__file__).parent
_QT = (
    "Copyright (C) The Qt Company Ltd. and other contributors. "
    "Qt and PySide6 are used unmodified under the GNU LGPL version 3. They are separate shared "
    "libraries in this folder, which you may replace. Their source is at https://code.qt.io, and "
    "the licenses of Qt's own components at https://doc.qt.io/qt-6/licenses-used-in-qt.html."
)


def third_party_notices(bundle: Path) -> str:
    sections = {
        "Qt": "\n\n".join(
            [_QT, *(each.read_text("utf-8") for each in sorted(_HERE.glob("licenses/*")))]
        )
    }
    sections["Sample tables"] = (_HERE.parent / "resources" / "samples" / "CREDITS.md").read_text(
        encoding="utf-8"
    )
    homes = Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("installed_base"))
    sections["Python"] = next(each.read_text() for home in homes for each in home.glob("LICENSE*"))
    for name in sorted({*_requirements("fcm-desktop"), "pyinstaller"}):
        package = metadata.distribution(name)
        files = [
            each
            for each in package.files or []
            if re.search(r"dist-info/.*(LICEN|COPYING|NOTICE)", str(each), re.I)
        ]
        declared = (
            package.metadata.get_all("License-Expression")
            or package.metadata.get_all("License")
            or []
        )
        texts = [
            Path(each.locate()).read_text(encoding="utf-8", errors="replace") for each in files
        ]
        sections[f"{package.name} {package.version}"] = "\n\n".join([*declared, *texts])
    sections |= _system_libraries(bundle)
    return "".join(
        f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text}\n\n" for title, text in sections.items()
    )


def _requirements(name: str) -> Iterator[str]:
    for requirement in metadata.requires(name) or []:
        needed = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
        if "extra ==" not in requirement and any(metadata.distributions(name=needed)):
            yield needed
            yield from _requirements(needed)


def _system_libraries(bundle: Path) -> dict[str, str]:
    """The notices of the Debian packages whose libraries PyInstaller copied."""
    if not shutil.which("dpkg"):
        return {}
    patterns = [
        f"*/{each.name}" for each in bundle.glob("_internal/lib*.so*") if not each.is_symlink()
    ]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    paths = {
        line.split(":")[0]: Path("/usr/share/doc", line.split(":")[0], "copyright")
        for line in owners.splitlines()
    }
    return {
        name: path.read_text(errors="replace")
        for name, path in sorted(paths.items())
        if path.exists()
    }
