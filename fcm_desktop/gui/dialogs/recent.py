"""What is remembered between runs: recent files, the last folder, and where the app keeps data."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_KEPT = 8


def recent_files() -> list[Path]:
    stored = QSettings().value("recent", [], list)
    return [Path(each) for each in stored] if isinstance(stored, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:_KEPT])
    remember_folder(path)


def forget_all() -> None:
    QSettings().remove("recent")


def remember_folder(path: Path) -> None:
    QSettings().setValue("folder", str(path.absolute().parent))


def last_folder() -> Path:
    return Path(str(QSettings().value("folder", str(Path.home()))))


def data_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )
