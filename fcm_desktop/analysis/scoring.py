"""Place the rows of a new table among a result's clusters, leaving the model as it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from fcm_desktop.analysis.result import Placement, Result
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats, spread_indices
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import EMPTY_COLUMN, SHIFTED_COLUMN, UNSEEN_CATEGORY, Notice
from fcm_desktop.base.wording import listed, number
from fcm_desktop.data.prepare.features import prepare_like
from fcm_desktop.data.prepare.preparation import Input, loose_key
from fcm_desktop.data.read.reader import Renames
from fcm_desktop.data.read.rereading import read_like
from fcm_desktop.data.read.values.precedent import clues_in
from fcm_desktop.data.shape import tables
from fcm_desktop.data.shape.computing import Rename
from fcm_desktop.data.shape.grouping import Pivot
from fcm_desktop.data.shape.step import shaped
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.shape.summary import ZERO_IF_EMPTY
from fcm_desktop.data.source import ReadOptions, Source
from fcm_desktop.data.table import Table

_COMPARED_ROWS = 50_000
_ROWS_TO_SEE_A_SHIFT = 5
_USUAL_RANGE = (0.01, 0.99)


def replayed(
    result: Result,
    trained_on: Table,
    steps: Sequence[ShapingStep],
    source: Source,
    options: ReadOptions,
    renames: Renames,
) -> tuple[Table, Table]:
    """A new file, read as `trained_on` was, before and after the steps."""
    needed = {each.column for each in result.features.preparation.inputs}
    pivots = [step for step in steps if isinstance(step, Pivot) and step.on]

    @cache
    def after_steps(table: Table) -> Table:
        table = shaped(table, steps)
        return _with_columns_of(result.table, needed, table, pivots[-1]) if pivots else table

    def suits(table: Table) -> bool:
        try:
            return needed <= after_steps(table).columns.keys()
        except UserError:
            return False

    table = read_like(source, trained_on, options, suits, renames)
    if any(step.on for step in steps):  # What a step makes no longer shows its unit.
        for name in sorted(trained_on.columns.keys() & table.columns.keys()):
            _check_unit(trained_on, table, name)
    return table, after_steps(table)


def _with_columns_of(old: Table, needed: set[str], new: Table, pivot: Pivot) -> Table:
    """A pivot's columns are named by values, which a new file may spell otherwise or lack."""
    spellings = {loose_key(name): name for name in old.columns if name not in new.columns}
    for name in [each for each in new.columns if each not in old.columns]:
        if known := spellings.pop(loose_key(name), None):
            new = Rename(name, known).apply(new)
    if not needed & new.columns.keys():
        return new
    if unseen := [f"“{name}”" for name in new.with_role({}, "feature") if name not in old.columns]:
        message = f"{pivot.columns} has {listed(unseen)}, which the earlier clusters never saw."
        new = tables.with_notices(new, [UNSEEN_CATEGORY(message)])
    nothing = np.full(len(new), 0.0 if pivot.function in ZERO_IF_EMPTY else np.nan)
    absent = sorted(needed - new.columns.keys())
    empty = [(tables.numbers(name, nothing), old.suggestions[name]) for name in absent]
    return tables.with_columns(new, [*tables.columns_of(new), *empty])


def place(result: Result, table: Table) -> Placement:
    preparation = result.features.preparation
    inputs = {each.column: each for each in preparation.inputs}
    progress.report("Scoring the rows")
    for name in inputs.keys() & table.columns.keys():
        _check_unit(result.table, table, name)
    features = prepare_like(table, preparation, {}, b"")
    doubts = [doubt for each in inputs.values() for doubt in _doubts(result.table, table, each)]
    features = replace(features, notices=(*doubts, *features.notices))
    placed = result.model.assign(features.matrix)
    outliers = placed.distance > result.profiles.outlier_limits[placed.labels]
    return Placement(table, features, result.model, placed, outliers)


def _check_unit(old: Table, new: Table, name: str) -> None:
    if old.columns[name].values is None:
        return
    before, now = clues_in(old, name).unit, clues_in(new, name).unit
    if before and now and before != now:
        raise UserError(
            f"{name} is in {now} in {new.source.name}, but the clusters were found in {before}.",
            f"Convert the column to {before}.",
        )


def _doubts(old: Table, new: Table, scored: Input) -> Iterator[Notice]:
    name = scored.column
    column = new.columns[name]
    if scored.category is not None and not scored.levels:
        return  # Nobody need have ticked it.
    if column.profile.kind == "empty":
        yield EMPTY_COLUMN(f"{name} is empty, so rows were placed without it.", name)
    elif scored.levels:
        if unseen := [f"“{text[:40]}”" for text in scored.unknown_in(column)]:
            message = f"{name} has {listed(unseen)}, which the clusters never saw; counted as gaps."
            yield UNSEEN_CATEGORY(message, name)
    else:
        before, now = (_amounts(scored.values(table)) for table in (old, new))
        if len(now) >= _ROWS_TO_SEE_A_SHIFT and len(before):
            (low, high), middle = np.quantile(before, _USUAL_RANGE), np.median(now)
            if not low <= middle <= high:
                yield SHIFTED_COLUMN(
                    f"{name} is typically {number(middle)} here, where the clusters were found on "
                    f"{number(low)} to {number(high)}. Check that its unit is the same.",
                    name,
                )


def _amounts(values: Floats) -> Floats:
    """A sample without gaps, and without zeros, which are the same in any unit."""
    sample = values[spread_indices(len(values), _COMPARED_ROWS)]
    return sample[~np.isnan(sample) & (sample != 0)]
