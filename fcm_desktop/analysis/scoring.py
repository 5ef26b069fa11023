"""Place the rows of a new table among a result's clusters, leaving the model as it is."""

from collections.abc import Sequence

import msgspec

from fcm_desktop.analysis.result import Placement, Result
from fcm_desktop.base import progress
from fcm_desktop.data.prepare.features import prepare_like
from fcm_desktop.data.read.reader import read_table
from fcm_desktop.data.shape.steps import ShapingStep, shaped
from fcm_desktop.data.source import ReadOptions, Source


def score(
    result: Result, steps: Sequence[ShapingStep], source: Source, options: ReadOptions | None = None
) -> Placement:
    """The new file is read afresh. The old one's reading settles gap codes and any doubt."""
    reading, options = result.table.reading, options or ReadOptions()
    options = options.replace(
        missing_values=(*reading.found.missing_values, *options.missing_values),
        odd_cells=reading.asked.odd_cells,
        detect_codes=reading.asked.detect_codes,
        transpose=reading.asked.transpose,
    )
    table = read_table(source, options)
    if not {each.column for each in result.features.preparation.inputs} <= set(table.columns):
        chosen = {
            name: value
            for name, value in msgspec.structs.asdict(reading.asked).items()
            if getattr(options, name) is None
        }
        table = read_table(source, options := options.replace(**chosen))
    if any(notice.code == "ambiguous_number" for notice in table.reading.notices):
        table = read_table(source, options.replace(decimal=reading.found.decimal))
    progress.report("Scoring the rows")
    table = shaped(table, steps)
    features = prepare_like(table, result.features.preparation, {}, b"")
    placed = result.model.assign(features.matrix)
    outliers = placed.distance > result.profiles.outlier_limits[placed.labels]
    return Placement(table, features, result.model, placed, outliers)
