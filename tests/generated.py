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


def orders(seed=0, customers=120):
    """Order lines of loyal and of lapsed customers, with day-first dates."""
    rng, lines = np.random.default_rng(seed), []
    for customer in range(customers):
        loyal = customer % 2
        for order in range(rng.integers(6, 12) if loyal else rng.integers(1, 3)):
            day = pd.Timestamp("2024-12-31") - pd.Timedelta(
                days=int(rng.integers(90) + (0 if loyal else 300))
            )
            lines += [
                (
                    f"O-{customer}-{order}",
                    f"{day:%d/%m/%Y}",
                    f"C{customer}",
                    ("Home", "Office")[customer % 3 == 0],
                    round(rng.uniform(20, 90), 2),
                )
                for _ in range(rng.integers(1, 4))
            ]
    frame = pd.DataFrame(
        lines, columns=["Order ID", "Order Date", "Customer ID", "Segment", "Sales"]
    )
    return frame.sample(frac=1, random_state=seed).reset_index(drop=True)


def hourly_load(seed=0, days=140):
    """Two peaks on working days and one at weekends, on a level that drifts."""
    rng, times = (
        np.random.default_rng(seed),
        pd.date_range("2024-01-01", periods=24 * days, freq="h"),
    )
    hours = times.hour.to_numpy()
    peaks = np.exp(-((hours - 8) ** 2) / 3) + np.exp(-((hours - 17) ** 2) / 3)
    shape = np.where(times.day_of_week < 5, peaks, np.exp(-((hours - 13) ** 2) / 18))
    load = np.linspace(50, 400, len(times)) * (shape + rng.uniform(0, 0.1, len(times)))
    return pd.DataFrame({"Time": times, "Load": load.round(1)})


def diets(seed=0):
    """Proteins under four diets, each measured three times."""
    rng = np.random.default_rng(seed)
    levels = rng.normal(0, 1, (3, 4))[np.arange(240) % 3]
    return pd.DataFrame(
        {"Protein": [f"P{n}" for n in range(240)]}
        | {
            f"{diet} Rep {replicate}": (levels[:, index] + rng.normal(0, 0.3, 240)).round(3)
            for replicate in (1, 2, 3)
            for index, diet in enumerate(["HF", "TTA", "FO", "TTA+FO"])
        }
    )


def field(seed=0):
    """A grid on a map, whose western half is better, under much noise."""
    rng = np.random.default_rng(seed)
    x, y = (
        each.ravel()
        for each in np.meshgrid(312_000 + 10.0 * np.arange(40), 5_800_000 + 10.0 * np.arange(30))
    )
    west = x < 312_200
    measures = {
        name: (level + 0.7 * west + rng.normal(0, 0.6, len(x))).round(3)
        for name, level in (("soil", 25), ("slope", 4), ("yield", 7))
    }
    return pd.DataFrame({"x": x, "y": y, **measures}), west


def subscribers(seed=0, rows=900):
    """New, settled and rich subscribers. The new ones churn; region and age are noise."""
    rng, kind = np.random.default_rng(seed), np.arange(rows) % 3
    return pd.DataFrame(
        {
            "ID": [f"S{n:04d}" for n in range(rows)],
            "Tenure": rng.normal(np.array([8, 50, 52])[kind], 3).round(1),
            "Revenue": rng.normal(np.array([40, 45, 160])[kind], 8).round(2),
            "Age": rng.normal(45, 9, rows).round(1),
            "Plan": np.where(
                rng.random(rows) < np.array([0.9, 0.5, 0.05])[kind],
                "Basic",
                rng.choice(["Plus", "Max"], rows),
            ),
            "Region": rng.choice(["North", "South", "East"], rows),
            "Churn": np.where(rng.random(rows) < np.array([0.47, 0.15, 0.15])[kind], "Yes", "No"),
        }
    )
