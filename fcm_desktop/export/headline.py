"""The title and the finding with which the report, the slides and the workbook open."""

from fcm_desktop.analysis.explain.portraits import mid_sentence, portraits_of
from fcm_desktop.analysis.selection.verdict import VERDICTS
from fcm_desktop.base.wording import listed, percent, sentences, shortened
from fcm_desktop.figures.scene import Scene


def default_title(scene: Scene) -> str:
    return f"Clusters in {scene.result.table.source.name}"


def report_title(scene: Scene) -> str:
    return scene.view.report.title or default_title(scene)


def main_finding(scene: Scene) -> str:
    """Two sentences."""
    result, portraits = scene.result, portraits_of(scene.result)
    strongest = listed(
        [
            shortened(result.features.preparation.titles[index], 60)
            for index in result.profiles.ranking[:3]
        ]
    )
    kind = VERDICTS[result.findings.verdict]
    first = (
        f"The {len(result.features.rows):,} rows fall into {result.clusters} {kind}, which differ "
        f"most in {strongest}."
    )
    largest = int(result.sizes[: result.clusters].argmax())
    told = portraits.clusters[largest].sentence
    second = (
        f"The largest is {scene.styles.names[largest]}, with "
        f"{percent(result.sizes[largest] / result.sizes.sum())} of the rows: "
        f"{mid_sentence(told)}."
    )
    return sentences(first, portraits.main_finding(scene.styles.names) or second)
