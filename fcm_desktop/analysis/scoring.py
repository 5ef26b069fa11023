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
from fcm_desktop.data.prepare.preparation import Input
from fcm_desktop.data.read.reader import Renames
from fcm_desktop.data.read.rereading import read_like
from fcm_desktop.data.read.values.precedent import clues_in
from fcm_desktop.data.shape import tables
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
    pivots = any(isinstance(step, Pivot) and step.on for step in steps)

    @cache
    def after_steps(table: Table) -> Table:
        table = shaped(table, steps)
        # A value that the new file never has gives no column.
        absent = (
            sorted(needed - table.columns.keys())
            if pivots and needed & table.columns.keys()
            else []
        )
        empty = [
            (tables.numbers(name, _no_values(steps, len(table))), result.table.suggestions[name])
            for name in absent
        ]
        return tables.with_columns(table, [*tables.columns_of(table), *empty])

    def suits(table: Table) -> bool:
        try:
            return needed <= after_steps(table).columns.keys()
        except UserError:
            return False

    table = read_like(source, trained_on, options, suits, renames)
    return table, after_steps(table)


def _no_values(steps: Sequence[ShapingStep], rows: int) -> Floats:
    pivot = next(step for step in reversed(steps) if isinstance(step, Pivot) and step.on)
    return np.full(rows, 0.0 if pivot.function in ZERO_IF_EMPTY else np.nan)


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
