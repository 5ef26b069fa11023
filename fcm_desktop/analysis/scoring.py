"""Place the rows of a new table among a result's clusters, leaving the model as it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fcm_desktop.analysis.result import Placement, Result
from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Floats, spread_indices
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.notices import EMPTY_COLUMN, SHIFTED_COLUMN, UNSEEN_CATEGORY, Notice
from fcm_desktop.base.wording import listed, number
from fcm_desktop.data.prepare.features import prepare_like
from fcm_desktop.data.prepare.preparation import Input
from fcm_desktop.data.read.rereading import read_like
from fcm_desktop.data.read.values.precedent import clues_in
from fcm_desktop.data.shape.steps import ShapingStep, shaped
from fcm_desktop.data.source import ReadOptions, Source
from fcm_desktop.data.table import Table

_COMPARED_ROWS = 50_000
_ROWS_TO_SEE_A_SHIFT = 5
_USUAL_RANGE = (0.01, 0.99)


def score(
    result: Result,
    trained_on: Table,
    steps: Sequence[ShapingStep],
    source: Source,
    options: ReadOptions | None = None,
) -> Placement:
    """`trained_on` is the result's table before its steps."""
    preparation = result.features.preparation
    inputs = {each.column: each for each in preparation.inputs}

    def suits(table: Table) -> bool:
        try:
            return inputs.keys() <= shaped(table, steps).columns.keys()
        except UserError:
            return False

    table = shaped(read_like(source, trained_on, options or ReadOptions(), suits), steps)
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
