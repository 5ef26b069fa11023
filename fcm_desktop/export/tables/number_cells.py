"""Cells of numbers, written so that any program reads the numbers that were used."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fcm_desktop.base.arrays import Floats, Mask
from fcm_desktop.data.read.values.numbers import SPACES
from fcm_desktop.data.read.values.parsing import plain_digits

_PARTS = (
    rf"^(?P<before>[^0-9.,<>≤≥]*)(?P<digits>[0-9.,'’{SPACES}]*[0-9](?:[eE][-+]?[0-9]+)?)"
    r"(?P<after>(?:[^0-9.,+].*)?)$"
)
_BARE_NUMBER = r"^\s*[-+−]?[0-9.,]*[0-9]([eE][-+]?[0-9]+)?\s*$"


class Respelled(NamedTuple):
    cells: pa.Array
    as_typed: Mask  # The cell spelled its value, or held no number.


def number_texts(values: Floats, decimal: str = ".") -> pa.Array:
    """Null in the gaps."""
    return _with_mark(pa.array(values, from_pandas=True).cast(pa.string()), decimal)


def respelled(cells: pa.Array, values: Floats, decimal: str) -> Respelled:
    """Signs, units and zeros stay as typed. Grouping goes, and there is one decimal mark.

    A cell that stood for another number, as a dash may for 0, gives that; a gap code gives nothing.
    """
    gaps = np.isnan(values)
    spelled = _plainly(pc.if_else(gaps, None, cells) if gaps.any() else cells, values, decimal)
    if spelled is None:
        spelled = _undressed(cells, values, decimal)
    as_typed = spelled.is_valid().to_numpy(zero_copy_only=False)
    if as_typed.all():
        return Respelled(spelled, as_typed)
    no_number = gaps & ~pc.match_substring_regex(cells, _BARE_NUMBER).to_numpy(zero_copy_only=False)
    others = pc.if_else(no_number, cells, number_texts(values, decimal).fill_null(""))
    return Respelled(pc.coalesce(spelled, others), as_typed | no_number)


def _with_mark(digits: pa.Array, decimal: str) -> pa.Array:
    return digits if decimal == "." else pc.replace_substring(digits, ".", decimal)


def _plainly(cells: pa.Array, values: Floats, decimal: str) -> pa.Array | None:
    with suppress(pa.ArrowInvalid):
        read = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
        if (read == values).all() or np.array_equal(read, values, equal_nan=True):
            return _with_mark(cells, decimal)
    return None


def _undressed(cells: pa.Array, values: Floats, decimal: str) -> pa.Array:
    """Null where the cell does not spell its value under either decimal mark."""
    before, digits, after = pc.extract_regex(pc.utf8_trim_whitespace(cells), _PARTS).flatten()
    spelled = pa.nulls(len(cells), pa.string())
    for mark in ("comma", "point"):
        plain = plain_digits(digits, mark)
        matches = pc.equal(plain.cast(pa.float64()), np.abs(values)).fill_null(False)
        spelled = pc.if_else(matches, plain, spelled)
    return pc.binary_join_element_wise(before, _with_mark(spelled, decimal), after, "")
