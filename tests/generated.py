"""Generated tables in the shape of real jobs. Each comes with its planted groups."""

import numpy as np
import pandas as pd


def customers(seed=0):
    """Skewed yearly spending of cafés and shops, beside a coded sales channel."""
    rng, shop = np.random.default_rng(seed), np.arange(400) % 3 == 0
    levels = np.where(shop[:, None], [8.2, 9.2, 9.8, 6.6, 8.8], [9.3, 7.5, 7.7, 7.9, 5.9])
    amounts = np.exp(levels + rng.normal(0, 0.85, levels.shape)).round()
    frame = pd.DataFrame(amounts, columns=["Fresh", "Milk", "Grocery", "Frozen", "Paper"])
    frame.insert(0, "Channel", np.where(shop ^ (rng.random(400) < 0.1), 2, 1))
    return frame, shop


def soil_samples(seed=0):
    """Metals on a map, high along a river in the west."""
    rng = np.random.default_rng(seed)
    x, y = rng.uniform(178_600, 181_400, 155).round(), rng.uniform(329_700, 333_600, 155).round()
    flooded = x < 179_600
    frame = pd.DataFrame({"x": x, "y": y})
    for metal, level in {"cadmium": 2, "copper": 30, "lead": 110, "zinc": 330}.items():
        frame[metal] = (level * rng.normal(np.where(flooded, 2.6, 1), 0.25)).round(2)
    return frame.assign(elev=rng.normal(8, 1, 155).round(2)), flooded


def expression(seed=0):
    """Genes that peak at one of six times, each at a level of its own, with a few gaps."""
    rng, peak = np.random.default_rng(seed), np.arange(900) % 6
    waves = np.cos(2 * np.pi * (np.arange(12) / 12 - peak[:, None] / 6))
    values = rng.normal(8, 3, (900, 1)) + waves * rng.uniform(1, 3, (900, 1))
    values = (values + rng.normal(0, 0.4, values.shape)).round(3)
    values[rng.random(values.shape) < 0.02] = np.nan
    frame = pd.DataFrame(values, columns=[f"t{10 * n}" for n in range(12)])
    frame.insert(0, "gene", [f"G{n:04d}" for n in range(900)])
    return frame, peak
