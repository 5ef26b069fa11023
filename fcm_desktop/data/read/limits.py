"""The largest tables that are opened. Anything larger is refused before it is read."""

import psutil

from fcm_desktop.base.errors import UserError

MAX_ROWS = 50_000_000
MAX_COLUMNS = 20_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_WORKBOOK_BYTES = 1_000_000_000
BYTES_PER_CELL = 40


def check_memory(needed: float) -> None:
    available = psutil.virtual_memory().available
    if needed > available:
        raise UserError(
            f"The table needs about {needed / 1e9:,.1f} GB of memory, and "
            f"{available / 1e9:,.1f} GB is free.",
            "Close other programs, or open a file with fewer rows or columns.",
        )


def check_shape(rows: int, columns: int) -> None:
    for count, most, noun in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if count > most:
            raise UserError(
                f"The table has {count:,} {noun}; the limit is {most:,}.", f"Keep fewer {noun}."
            )
    check_memory(rows * columns * BYTES_PER_CELL)
