"""The .fcm project file: a zip of JSON, Arrow and NumPy data, with no pickle and no code."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa

from fcm_desktop import __version__, progress
from fcm_desktop.analysis.result import Findings, Prepared, Result
from fcm_desktop.analysis.run import assemble
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.data import limits
from fcm_desktop.data.components import Components
from fcm_desktop.data.features import prepare_like
from fcm_desktop.data.preparation import Preparation
from fcm_desktop.data.table import Column, Profile, Reading, Suggestion, Table
from fcm_desktop.engine.frame import Frame
from fcm_desktop.engine.loop import Step
from fcm_desktop.engine.model import Model
from fcm_desktop.errors import Notice, UserError
from fcm_desktop.files import atomic_write
from fcm_desktop.read_options import Source
from fcm_desktop.settings import FitSettings, Settings

FORMAT_VERSION = 1
_BATCH_CELLS = 1_000_000


# By number of axes, what the user chose for that scatter plot.
PlotOptions = dict[int, dict[str, Any]]


class Project(NamedTuple):
    result: Result
    styles: Styles
    plot_options: PlotOptions


class _Stamp(msgspec.Struct):
    format: int
    saved_by: str


class _SavedColumn(msgspec.Struct):
    name: str
    profile: Profile
    suggestion: Suggestion


class _Manifest(_Stamp):
    source_name: str
    reading: Reading
    columns: list[_SavedColumn]
    settings: Settings
    preparation: Preparation
    preparation_notices: tuple[Notice, ...]
    fitted: FitSettings
    findings: Findings
    styles: Styles
    plot_options: PlotOptions


def save_project(path: Path, project: Project) -> None:
    result = project.result
    table, frame = result.table, result.model.frame
    columns = [
        _SavedColumn(name, each.profile, table.suggestions[name])
        for name, each in table.columns.items()
    ]
    manifest = _Manifest(
        FORMAT_VERSION,
        __version__,
        table.source.name,
        table.reading,
        columns,
        result.settings,
        result.features.preparation,
        result.features.notices,
        result.model.settings,
        result.findings,
        project.styles,
        project.plot_options,
    )
    arrays = {
        "origin": frame.origin,
        "basis": frame.basis,
        "prototypes": np.array([step.prototypes for step in result.history]),
        "steps": np.array([step[1:] for step in result.history], float),
    }
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr("project.json", msgspec.json.encode(manifest), zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            if array is not None:
                with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                    np.save(entry, array, allow_pickle=False)
        with archive.open("table.arrow", "w", force_zip64=True) as entry:
            _write_table(entry, table, path.name)


def _write_table(file: Any, table: Table, name: str) -> None:
    """The numbers are kept beside the cells, so that no later reader can change them."""
    fields = {}
    for index, column in enumerate(table.columns.values()):
        fields[f"cells_{index}"] = column.cells
        if column.values is not None:
            fields[f"values_{index}"] = pa.array(column.values)
    whole, step = pa.table(fields), max(_BATCH_CELLS // len(fields), 2000)
    options = pa.ipc.IpcWriteOptions(compression="lz4")
    with pa.ipc.new_stream(file, whole.schema, options=options) as writer:
        for first in range(0, len(whole), step):
            progress.report(f"Saving {name}", first / len(whole))
            writer.write_table(whole.slice(first, step))


def open_project(path: Path) -> Project:
    progress.report(f"Opening {path.name}")
    if not path.is_file():
        raise UserError(f"Could not find {path}.", "Check that the project file is there.")
    try:
        with zipfile.ZipFile(path) as archive:
            limits.check_memory(4 * sum(entry.file_size for entry in archive.infolist()))
            content = archive.read("project.json")
            stamp = msgspec.json.decode(content, type=_Stamp)
            if stamp.format > FORMAT_VERSION:
                raise UserError(
                    f"{path.name} was saved by a newer FCM Desktop ({stamp.saved_by}).",
                    "Update the app to open it.",
                )
            return _load(archive, msgspec.json.decode(content, type=_Manifest))
    except (UserError, progress.Cancelled, MemoryError):
        raise
    except Exception as error:  # Damage can surface in the zip, JSON, Arrow or NumPy reader.
        raise UserError(
            f"{path.name} is damaged, unreadable or not an FCM Desktop project.",
            "Restore it from a backup, or open the original table again.",
        ) from error


def _load(archive: zipfile.ZipFile, saved: _Manifest) -> Project:
    def array(name: str) -> Any:
        return np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)

    # Reading the entry whole checks its CRC before Arrow trusts any offset in it.
    stored = pa.ipc.open_stream(archive.read("table.arrow")).read_all()
    stored.validate(full=True)
    columns = {}
    for index, each in enumerate(saved.columns):
        values = stored[f"values_{index}"].to_numpy() if each.profile.kind == "number" else None
        columns[each.name] = Column(each.name, stored[f"cells_{index}"], values, each.profile)
    suggestions = {each.name: each.suggestion for each in saved.columns}
    table = Table(Source(saved.source_name), columns, suggestions, saved.reading)
    features = prepare_like(table, saved.preparation, saved.settings)
    features = replace(features, notices=saved.preparation_notices)
    history = tuple(
        Step(prototypes, objective, change, bool(sampled))
        for prototypes, (objective, change, sampled) in zip(
            array("prototypes"), array("steps").tolist(), strict=True
        )
    )
    frame = Frame(array("origin"), array("basis") if "basis.npy" in archive.namelist() else None)
    model = Model(saved.fitted, frame, history[-1].prototypes)
    prepared = Prepared(table, saved.settings, features, Components.of(features.matrix))
    result = assemble(prepared, model, history, saved.findings)
    return Project(result, saved.styles.following(result), saved.plot_options)
