"""What the start screen says about each sample, and the settings that it opens with."""

from typing import NamedTuple

from fcm_desktop.settings import Settings


class Sample(NamedTuple):
    key: str
    title: str
    summary: str
    credit: str = "Generated"
    settings: Settings = Settings()


_WORKED_EXAMPLE = Settings(
    clusters=2,
    fuzziness=2.0,
    scale="none",
    textbook=True,
    tolerance=0.5,
    initial_memberships=((1.0, 0.0), *[(0.5, 0.5)] * 4, (0.0, 1.0)),
)

SAMPLES = {
    sample.key: sample
    for sample in (
        Sample("penguins", "Penguins", "344 birds, 4 measurements", "Gorman, Horst and Hill; CC0"),
        Sample("iris", "Iris", "150 flowers, 4 measurements", "Anderson 1935, Fisher 1936"),
        Sample("wine", "Wine", "178 wines, 13 measurements", "Aeberhard and Forina; CC BY 4.0"),
        Sample(
            "worked", "Worked example", "6 points, step by step", "Textbook mode", _WORKED_EXAMPLE
        ),
        Sample("blobs-2d", "Blobs in 2-D", "1,200 points, 4 groups"),
        Sample("blobs-3d", "Blobs in 3-D", "2,000 points, 5 groups"),
        Sample("million", "A million rows", "5 groups in 3-D"),
        Sample(
            "bands",
            "Long bands",
            "Two long, thin groups",
            settings=Settings(method="gustafson-kessel"),
        ),
        Sample(
            "outliers",
            "Outliers",
            "3 groups, far rows set aside",
            settings=Settings(method="noise"),
        ),
    )
}
