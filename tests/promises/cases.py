"""Random tables, the forms that they are saved in, and settings to cluster them with."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.project.fitted import FittedProject
from fcm_desktop.project.project import Project
from tests.helpers import VARIANTS, read

NUMBERS = ["income", "density", "rate", "temp"]
# Separator, decimal mark and grouping mark.
TEXT_FORMS = {"us": ",.,", "german": ";,.", "french": ";, ", "tabs": "\t.", "comma tabs": "\t,"}
FORMS = [*TEXT_FORMS, "xlsx", "parquet"]
PREPARATIONS = [
    {},
    {"scale": "minmax", "missing": "mean"},
    {"scale": "robust", "missing": "drop"},
    {"scale": "rows"},
    {"transform": "log1p"},
]


class Case(NamedTuple):
    seed: int
    form: str
    variant: str
    preparation: dict

    @property
    def frame(self):
        rng = np.random.default_rng(self.seed)
        group = rng.integers(3, size=rng.integers(45, 90))

        def around(levels, spread, digits):
            return rng.normal(np.array(levels)[group], spread).round(digits)

        frame = pd.DataFrame(
            {
                "name": [f"Café {n}" for n in range(len(group))],
                "income": around([20_000, 45_000, 90_000], 3000, 0),
                "density": around([1.2, 2.9, 1.9], 0.1, 3),
                "rate": around([12, 30, 70], 2, 1),
                "temp": around([0.5, 9, 4], 0.3, 1).clip(-0.5),
                "plan": np.array(["Basic", "Plus", "None"])[
                    (group + (rng.random(len(group)) < 0.1)) % 3
                ],
            }
        )
        frame.loc[rng.choice(len(frame), 3, replace=False), "temp"] = np.nan
        frame.loc[rng.choice(len(frame), 2, replace=False), "plan"] = None
        return frame

    def fitted(self, folder):
        table = read(save(self.frame, self.form, folder / "training"))
        uses = {name: ColumnUse(role="feature") for name in ["plan"] if self.seed % 2}
        settings = Settings(clusters=3, uses=uses, **VARIANTS[self.variant], **self.preparation)
        return FittedProject.of(Project.of(table, settings), analyze(table, settings))


def save(frame, form, stem):
    """As people would: with grouping, signs, units and a gap code in text, and typed otherwise."""
    path = stem.with_suffix(".csv" if form in TEXT_FORMS else f".{form}")
    if form not in TEXT_FORMS:
        stored = frame.assign(rate=frame.rate / 100)
        (stored.to_excel if form == "xlsx" else stored.to_parquet)(path, index=False)
        return path
    separator, decimal, *grouping = TEXT_FORMS[form]
    marks = str.maketrans({".": decimal, ",": "".join(grouping)})
    styles = {"income": "{:,.0f}", "density": "{:.3f}", "rate": "{:.1f}%", "temp": "{:.1f} °C"}
    cells = {
        name: [
            "" if np.isnan(each) else style.format(each).translate(marks) for each in frame[name]
        ]
        for name, style in styles.items()
    }
    frame.assign(**cells).to_csv(path, sep=separator, index=False)
    return path


def numbers_of(table):
    return np.column_stack([table.columns[name].values for name in NUMBERS])


CASES = st.builds(
    Case,
    st.integers(0, 10**6),
    st.sampled_from(FORMS),
    st.sampled_from(sorted(VARIANTS)),
    st.sampled_from(PREPARATIONS),
)
