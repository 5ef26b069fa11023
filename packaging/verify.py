"""Run the self-check of the bundle, the wheel and a git install, all away from the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_KEPT = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE")


def call(*command: object, folder: Path, env: dict[str, str] | None = None) -> None:
    subprocess.run([str(part) for part in command], cwd=folder, env=env, check=True, timeout=1800)


def check_programs(programs: Path, folder: Path) -> None:
    """With a clean home folder, and no Python or anything else on the path."""
    home = folder / "home"
    home.mkdir(exist_ok=True)
    env = {name: os.environ[name] for name in _KEPT if name in os.environ}
    env |= {"HOME": str(home), "PATH": str(home), "LANG": "C.UTF-8"}
    call(programs / "fcm-desktop", "--self-check", "checked", folder=folder, env=env)
    table, scoring = "checked/results.xlsx", ["batch/project.fcm", "checked/rows.csv"]
    options = [
        "--columns",
        "bill_length_mm",
        "body_mass_g",
        "--report",
        "--slides",
        "--xlsx",
        "--plots",
        "svg",
    ]
    call(programs / "fcm-batch", "run", table, "--out", "batch", *options, folder=folder, env=env)
    call(programs / "fcm-batch", "assign", *scoring, "--out", "scored", folder=folder, env=env)


def check_bundle(folder: Path) -> None:
    if sys.platform == "linux":
        newest = max(ROOT.glob("dist/*.tar.xz"), key=lambda each: each.stat().st_mtime)
        with tarfile.open(newest) as archive:
            archive.extractall(folder, filter="tar")
        home = folder / "home"
        call(
            folder / "fcm-desktop" / "install.sh",
            folder=folder,
            env={"HOME": str(home), "PATH": os.defpath},
        )
        shutil.rmtree(folder / "fcm-desktop")
        for installed in ("applications/fcm-desktop.desktop", "mime/packages/fcm-desktop.xml"):
            if not (home / ".local" / "share" / installed).is_file():
                sys.exit(f"install.sh did not write {installed}.")
        check_programs(home / ".local" / "bin", folder)
    else:
        name, inner = (
            ("FCM Desktop.app", "Contents/MacOS")
            if sys.platform == "darwin"
            else ("fcm-desktop", "")
        )
        check_programs(
            shutil.copytree(ROOT / "dist" / name, folder / name, symlinks=True) / inner, folder
        )


def check_installs(folder: Path) -> None:
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, folder=ROOT)
    call(sys.executable, "-m", "venv", "venv", folder=folder)
    call(
        *pip,
        "install",
        "-c",
        ROOT / "packaging" / "constraints.txt",
        *folder.glob("*.whl"),
        folder=folder,
    )
    check_programs(programs, folder)
    call(*pip, "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}", folder=folder)
    check_programs(programs, folder)


if __name__ == "__main__":
    for check in (check_bundle, check_installs):
        print(f"== {check.__name__}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch))
