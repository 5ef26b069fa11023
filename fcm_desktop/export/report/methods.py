"""The methods paragraph: what was done, and only that."""

import tomllib
from collections.abc import Iterator

import numpy as np

from fcm_desktop import __version__
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.selection.halves import REPRODUCIBLE
from fcm_desktop.base.files import resource
from fcm_desktop.base.notices import merged
from fcm_desktop.base.wording import counted, listed, sentences
from fcm_desktop.data.dates import is_date
from fcm_desktop.data.prepare.features import LEFT_OUT_REASONS, LeftOut
from fcm_desktop.engine.fitting import stopping_rule

_TRANSFORMS = {
    "log1p": "transformed by log(1 + x)",
    "clr": "transformed to centered log-ratios (Aitchison 1986)",
}
_SCALES = {
    "zscore": "scaled to z-scores (standard deviation with n - 1)",
    "minmax": "scaled to the range 0 to 1",
    "robust": "scaled by their median and interquartile range",
    "rows": "standardized within each row",
}
_STARTS = {
    "kmeans++": "k-means++ of Arthur and Vassilvitskii 2007",
    "rows": "random rows",
    "memberships": "random memberships",
}


def methods_paragraph(result: Result) -> str:
    """Everything needed to repeat the run."""
    return sentences(
        *_reading(result),
        *_preparation(result),
        *_fitting(result),
        *_choosing(result),
        *_checking(result),
    )


def references_in(text: str) -> list[str]:
    known = tomllib.loads(resource("references.toml").read_text(encoding="utf-8"))
    return [reference for citation, reference in known.items() if citation in text]


def _reading(result: Result) -> Iterator[str]:
    table = result.table
    yield (
        f"The data were read from {table.source.name} ({table.reading.summary.removesuffix('.')})."
    )
    if table.steps_told:
        steps = " ".join(f"({number}) {told}." for number, told in enumerate(table.steps_told, 1))
        yield f"Its {table.rows_read:,} rows were shaped in these steps: {steps}"
    if codes := table.reading.asked.missing_values:
        yield f"{listed(codes, 20)} counted as missing."
    yield from (each.message for each in merged(table.reading.notices) if each.kind.changes_values)


def _features(result: Result) -> Iterator[str]:
    for name in dict.fromkeys(each.column for each in result.features.preparation.inputs):
        use = result.table.use(name, result.settings.uses)
        details = [f"weight {use.weight:g}"] if use.weight != 1 else []
        if use.ticks:
            details.append("as ticked or not")
        elif use.levels:
            details.append("ranked " + " < ".join(use.levels))
        elif is_date(result.table.columns[name]):
            details.append("as days before the latest")
        elif result.table.columns[name].is_text:
            details.append("as categories")
        title = result.table.columns[name].title
        yield f"{title} ({'; '.join(details)})" if details else title


def _preparation(result: Result) -> Iterator[str]:
    features, preparation = result.features, result.features.preparation
    count = f"Of {len(result.table):,} rows, {len(features.rows):,}"
    count = f"All {len(result.table):,} rows" if len(features.rows) == len(result.table) else count
    yield f"{count} were clustered, on {listed(list(_features(result)), 200)}."
    for code, reason in LEFT_OUT_REASONS.items():
        rows = result.table.row_numbers[features.left_out == code]
        if code == LeftOut.EXCLUDED and len(rows):
            yield f"Excluded by hand: row {listed(rows.tolist(), 200)}."
        elif len(rows):
            yield f"Left out, because {reason}: {counted(len(rows), 'row')}."
    if weights := result.with_role("weight"):
        yield f"Rows were weighted by {weights[0]}."
    columns = {each.column: each for each in preparation.inputs}.values()
    has_gaps = np.any([np.isnan(features.used(each.values(result.table))) for each in columns], 0)
    if has_gaps.any():
        filled = "had them filled with column means"
        handling = filled if preparation.fills else result.model.method.gap_wording
        yield f"Rows with gaps ({int(has_gaps.sum()):,}) {handling}."
    if logs := [
        f"{preparation.titles[index]} + {log.shift:.6g}" if log.shift else preparation.titles[index]
        for index, log in preparation.logs.items()
    ]:
        yield f"The natural log was taken of {listed(logs, 200)}."
    if any(each.category is None for each in preparation.inputs):
        done = [_TRANSFORMS.get(preparation.transform), _SCALES.get(preparation.scale)]
        yield f"Numbers were {', then '.join(filter(None, done)) or 'not scaled'}."
        if result.model.method.ignores_far_values and preparation.scale not in ("none", "rows"):
            yield "Scaling ignored values far outside a column's middle 80%."


def _fitting(result: Result) -> Iterator[str]:
    fitted, method = result.model.settings, result.model.method
    yield (
        f"Clustering used {method.description} ({method.citation}) with c = {fitted.clusters} and "
        f"m = {fitted.fuzziness:g}, in FCM Desktop {__version__}."
    )
    if fitted.shared_covariance:
        yield "The clusters shared one covariance."
    if fitted.noise_distance:
        yield f"The noise distance was {fitted.noise_distance:.10g}."
    searched = bool(method.search) and not (fitted.textbook or result.settings.has_start)
    rule, iterations = (
        stopping_rule(result.model, len(result.features.rows), searched),
        result.findings.iterations,
    )
    yield (
        f"{_start(result)}, and ran until {rule}, or for at most {fitted.max_iterations:,} "
        "iterations."
    )
    ending = "settled" if result.findings.converged else "was stopped, unsettled,"
    yield (
        f"It {ending} after {counted(iterations, 'iteration')}, at an objective of "
        f"{result.objective:.10g}."
    )


def _choosing(result: Result) -> Iterator[str]:
    settings, findings, sweep = result.settings, result.findings, result.findings.count_sweep
    if sweep and not (settings.clusters or settings.has_start):
        sample = f" on a sample of {sweep.rows:,} rows" if sweep.sampled else ""
        yield (
            f"To choose c, {len(sweep.trials)} counts from 2 to {sweep.trials[-1].clusters} were "
            "fitted at m = "
            f"{sweep.trials[0].fuzziness:g}{sample}, and scored by {sweep.criterion.measure}."
        )
        if sweep.choice:
            yield (
                "A finer count was preferred if each of its clusters returned in halves of the "
                f"rows with a mean Jaccard index of at least {REPRODUCIBLE} (after Hennig 2007)."
            )
        yield "" if result.auto_changed_method else findings.count_reason
    if result.auto_changed_method:
        yield (
            "Gaussian mixtures, compared by ICL (Biernacki et al. 2000), and a nearest-neighbor "
            f"graph were then tried. {findings.method_reason}"
        )
    if settings.fuzziness is None and settings.fuzziness_rule == "schwammle-jensen":
        yield "The fuzziness m is the estimate of Schwämmle and Jensen 2010."
    elif settings.fuzziness is None and not result.model.method.natural_fuzziness:
        yield (
            "The fuzziness m is the largest of 13 values from 2 to 1.01 that kept the centers "
            "distinct."
        )


def _checking(result: Result) -> Iterator[str]:
    widths, stability = result.silhouettes, result.findings.stability
    sample = f", on a sample of {len(widths.rows):,} rows" if widths.sampled else ""
    yield (
        "Each row was assigned by its largest membership. The mean silhouette (Rousseeuw 1987) "
        f"was {widths.mean:.2f}{sample}."
    )
    if stability:
        yield (
            f"In {stability.resamples} bootstrap refits of {stability.rows:,} rows, the clusters' "
            f"mean Jaccard indices were {min(stability.jaccard):.2f} to "
            f"{max(stability.jaccard):.2f} (Hennig 2007)."
        )


def _start(result: Result) -> str:
    settings, method = result.settings, result.model.method
    if settings.initial_centers:
        centers = (listed([f"{v:.10g}" for v in each], 50) for each in settings.initial_centers)
        return f"The fit started from the centers {'; '.join(centers)}"
    if settings.initial_memberships:
        return "The fit started from given memberships, which the project file holds"
    seeded = f"{_STARTS[settings.init]}, seed {settings.seed}"
    if wording := method.start_wording(settings.textbook):
        return f"The fit started from {wording} ({seeded})"
    if settings.textbook:
        return f"The fit was plain alternation from one start ({seeded})"
    return f"The fit searched several starts for the lowest objective ({seeded})"
