"""What several charts share."""

from fcm_desktop.base.arrays import Ints, Mask, spread_indices


def top_note(shown: int, total: int) -> str:
    return f"Showing the {shown} most telling of {total:,} columns." if shown < total else ""


def some_of(rows: Mask, count: int) -> Ints:
    found = rows.nonzero()[0]
    return found[spread_indices(len(found), count)]
