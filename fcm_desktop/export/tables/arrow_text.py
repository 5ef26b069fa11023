"""Building large text files from whole columns at a time."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa

from fcm_desktop.base import progress
from fcm_desktop.base.arrays import Ints
from fcm_desktop.base.parallel import THREADS, map_items
from fcm_desktop.export.tables.rows import RowSheet

_BATCH_CELLS = 300_000
# Each column of a batch costs a few calls, so a wide table's batches hold more cells.
_WIDE_BATCH_ROWS, _WIDE_BATCH_CELLS = 1500, 4_000_000


def bytes_of(strings: pa.StringArray) -> bytes:
    """All the strings, end to end."""
    _, offsets, data = strings.buffers()
    ends = np.frombuffer(offsets, np.int32)[[strings.offset, strings.offset + len(strings)]]
    return bytes(data[ends[0] : ends[1]]) if data else b""


def in_batches(sheet: RowSheet, encode: Callable[[Ints], bytes], name: str) -> Iterator[bytes]:
    """Encode a sheet's rows on all cores, and yield them in order."""
    width = len(sheet.header)
    step = max(_BATCH_CELLS // width, min(_WIDE_BATCH_ROWS, _WIDE_BATCH_CELLS // width))
    batches = [sheet.rows[first : first + step] for first in range(0, len(sheet.rows), step)]
    for first in range(0, len(batches), 2 * THREADS):
        progress.report(f"Writing {name}", first / len(batches))
        yield from map_items(encode, batches[first : first + 2 * THREADS])
