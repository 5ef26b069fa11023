"""One line on what marks a cluster out."""

import numpy as np

from fcm_desktop.base.arrays import Floats
from fcm_desktop.data.prepare.preparation import Input

_SLIGHT_LIFT, _NOTABLE_LIFT, _STRONG_LIFT = 0.05, 0.4, 1.5
_FLAT_RANGE = 0.5  # In standard deviations of a row.
_STEADY = 1.15  # The whole way up and down, over the net change.


def describe_levels(lifts: Floats, inputs: tuple[Input, ...]) -> str:
    phrases, notable = [], np.abs(lifts).max() >= _NOTABLE_LIFT
    for index in np.argsort(-np.abs(lifts), kind="stable")[:3]:
        if abs(lifts[index]) >= (_NOTABLE_LIFT if notable else _SLIGHT_LIFT):
            words = ("low", "high") if inputs[index].category is None else ("seldom", "often")
            strength = "very " if abs(lifts[index]) > _STRONG_LIFT else ""
            strength = strength if notable else "slightly "
            phrases.append(f"{strength}{words[bool(lifts[index] > 0)]} {inputs[index].title}")
    text = ", ".join(phrases) or "near the average in every column"
    return text[0].upper() + text[1:]


def describe_shape(shape: Floats, names: list[str]) -> str:
    """`shape` is a mean of rows that were each standardized."""
    names = [name for name, value in zip(names, shape, strict=True) if not np.isnan(value)]
    shape = shape[~np.isnan(shape)]
    if not names or np.ptp(shape) < _FLAT_RANGE:
        return "No shape in common"
    net = shape[-1] - shape[0]
    if np.abs(np.diff(shape)).sum() <= _STEADY * abs(net):
        steepest = int((np.diff(shape) * np.sign(net)).argmax())
        trend = "Rises" if net > 0 else "Falls"
        return f"{trend}, most from {names[steepest]} to {names[steepest + 1]}"
    return f"Peaks at {names[shape.argmax()]}, lowest at {names[shape.argmin()]}"
