"""Place the rows of a new table among a result's clusters, leaving the model as it is."""

from fcm_desktop import progress
from fcm_desktop.analysis.result import Placement, Result
from fcm_desktop.data.features import prepare_like
from fcm_desktop.data.reader import read_table
from fcm_desktop.read_options import ReadOptions, Source
from fcm_desktop.settings import Settings


def score(result: Result, source: Source, options: ReadOptions | None = None) -> Placement:
    """The new file's layout is found afresh, but gap codes mean what they meant in the old one."""
    reading, options = result.table.reading, options or ReadOptions()
    options = options.replace(
        missing_values=(*reading.found.missing_values, *options.missing_values),
        odd_cells=reading.asked.odd_cells,
        detect_codes=False,
        transpose=reading.asked.transpose,
    )
    table = read_table(source, options)
    progress.report("Scoring the rows")
    features = prepare_like(table, result.features.preparation, Settings())
    placed = result.model.assign(features.matrix)
    outliers = placed.distance > result.profiles.outlier_limits[placed.labels]
    return Placement(table, features, result.model, placed, outliers)
