"""The clusters down a depth or time axis: a strip, the memberships, and the main columns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from fcm_desktop.analysis.result import Prepared
from fcm_desktop.base.arrays import Floats, Ints, Mask, spread_indices
from fcm_desktop.base.errors import UserError
from fcm_desktop.base.wording import number
from fcm_desktop.data.dates import days_in, is_date, iso_texts
from fcm_desktop.data.shape.tables import numbers_in
from fcm_desktop.data.table import Column
from fcm_desktop.figures.figure import Figure, Panel, Pick, SelectRows
from fcm_desktop.figures.marks import Area, Bar, Lines, Mark
from fcm_desktop.figures.scales import Scale
from fcm_desktop.figures.scene import Scene

_BANDS = 700
_TRACKS = 3
_FEW_DAYS = 3  # Up to here, ticks show the time too.


def axis_column(data: Prepared) -> Column | None:
    """The axis, or else dates that the rows follow one by one."""
    columns = [data.table.columns[name] for name in data.with_role("axis")]
    dated = (
        each for each in data.table.columns.values() if is_date(each) and each.profile.all_different
    )
    return next(
        (each for each in [*columns, *dated] if each.values is not None or is_date(each)), None
    )


def tracks_chart(scene: Scene) -> Figure | None:
    result, column = scene.result, axis_column(scene.data)
    if column is None:
        return None
    try:
        places = result.features.used(
            days_in(column) if is_date(column) else numbers_in(result.table, column.name)
        )
    except UserError:
        return None
    rows = np.flatnonzero(~np.isnan(places))
    if not len(rows) or not np.ptp(places[rows]):
        return None
    low, high = float(places[rows].min()), float(places[rows].max())
    gaps = np.diff(np.unique(places[rows[spread_indices(len(rows), 5000)]]))
    count = min(round((high - low) / np.median(gaps if len(gaps) else [high - low])) + 1, _BANDS)
    step = (high - low) / (count - 1)
    bands, middles = (
        np.rint((places[rows] - low) / step).astype(np.intp),
        np.linspace(low, high, count),
    )

    def band_means(values: Floats) -> Floats:
        present = ~np.isnan(values[rows])
        sizes = np.bincount(bands[present], minlength=count)
        return np.bincount(bands[present], values[rows][present], count) / np.where(
            sizes > 0, sizes, np.nan
        )

    def pick(_: float, at: float) -> Pick:
        return SelectRows(result.table_mask(np.abs(places - at) <= 2 * step))

    y = Scale(column.title, high + step / 2, low - step / 2)
    if is_date(column):
        per_day = 1 if high - low > _FEW_DAYS else 24 * 60
        days = np.unique((np.linspace(low, high, 7) * per_day).round() / per_day)
        y = replace(y, landmarks=list(zip(days.tolist(), iso_texts(days).to_pylist(), strict=True)))
    shares = np.array([band_means(each) for each in result.placed.memberships.T])
    panels = [
        Panel(
            Scale("Cluster", 0, 1, landmarks=[(0.5, "")]),
            y,
            _strip(scene, shares, middles, step),
            grid=False,
            pick=pick,
        ),
        Panel(
            Scale("Membership", 0, 1),
            replace(y, bare=True, landmarks=()),
            _stack(scene, shares, middles, step),
            grid=False,
            pick=pick,
        ),
    ]
    for index in result.profiles.ranking[:_TRACKS]:
        source = result.features.preparation.inputs[index]
        values = band_means(result.features.used(source.values(result.table)))
        log = source.log
        values, filled = log.of(values) if log else values, ~np.isnan(values)
        marks = [
            Lines(values[first:last], middles[first:last], scene.theme.text)
            for first, last in _runs(filled)
            if filled[first]
        ]
        panels.append(
            Panel(
                Scale.around(source.title, values[filled].tolist() or [0], log=log),
                panels[1].y,
                marks,
                pick=pick,
            )
        )
    size = number(step, 2)
    span = (
        f"{size} {'day' if size == '1' else 'days'}"
        if is_date(column)
        else f"{size} of {column.title}"
    )
    note = (
        f"Each band is the mean of the rows within {span}." if np.bincount(bands).max() > 1 else ""
    )
    return Figure(
        f"Clusters along {column.title}",
        panels,
        note,
        "",
        scene.legend(),
        (20, 320),
        "Click to select the rows there.",
    )


def _runs(values: Ints | Mask) -> Iterator[tuple[int, int]]:
    """Where each stretch of equal values starts and ends."""
    return pairwise([0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist(), len(values)])


def _strip(scene: Scene, shares: Floats, middles: Floats, step: float) -> list[Mark]:
    labels = np.where(np.isnan(shares[0]), -1, np.nan_to_num(shares).argmax(axis=0))
    return [
        Bar(
            (0, 1),
            (middles[first] - step / 2, middles[last - 1] + step / 2),
            scene.styles.colors[labels[first]],
        )
        for first, last in _runs(labels)
        if labels[first] >= 0
    ]


def _stack(scene: Scene, shares: Floats, middles: Floats, step: float) -> list[Mark]:
    """From the widest to the narrowest, each over the one before."""
    ends = np.nan_to_num(shares).cumsum(axis=0)
    edges = np.append(middles - step / 2, middles[-1] + step / 2).repeat(2)
    return [
        Area([0, *end.repeat(2), 0], edges, color)
        for end, color in zip(ends[::-1], scene.styles.colors[::-1], strict=True)
    ]
