"""Level lines of a field on a grid."""

import numpy as np

from fcm_desktop.arrays import Floats


def level_segments(field: Floats, level: float) -> tuple[Floats, Floats]:
    """Column and row positions of the ends of each segment, in consecutive pairs."""
    rows, columns = np.mgrid[: field.shape[0], : field.shape[1]]
    corners = [
        (slice(None, -1), slice(None, -1)),
        (slice(None, -1), slice(1, None)),
        (slice(1, None), slice(1, None)),
        (slice(1, None), slice(None, -1)),
    ]
    values, xs, ys = (
        np.stack([each[corner] for corner in corners], axis=-1).reshape(-1, 4)
        for each in (field - level, columns, rows)
    )
    # A level enters and leaves each cell, so its crossings come in pairs.
    cell, start = ((values > 0) != np.roll(values > 0, -1, axis=1)).nonzero()
    end = (start + 1) % 4
    share = values[cell, start] / (values[cell, start] - values[cell, end])
    x, y = (each[cell, start] + share * (each[cell, end] - each[cell, start]) for each in (xs, ys))
    return x, y
