"""The content of summary.json."""

from typing import Any

import msgspec
import numpy as np

from fcm_desktop import __version__
from fcm_desktop.analysis.explain.portraits import portraits_of
from fcm_desktop.analysis.result import Placement, Result
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.styles import Styles
from fcm_desktop.base.options import options_of
from fcm_desktop.data.prepare.features import excluded_rows


def placement_summary(placement: Placement, styles: Styles) -> dict[str, Any]:
    settings = placement.model.settings
    sizes = np.bincount(placement.placed.labels, minlength=placement.model.groups).tolist()
    return {
        "version": __version__,
        "file": placement.table.source.name,
        "read_as": placement.table.reading.summary,
        "columns": placement.features.preparation.names,
        "logged": placement.features.preparation.logged,
        "steps": placement.table.steps_told,
        "rows_read": placement.table.rows_read,
        "rows_shaped": len(placement.table),
        "rows_used": len(placement.features.rows),
        "clusters": settings.clusters,
        "fuzziness": settings.fuzziness,
        "method": settings.method,
        "names": styles.names[: settings.clusters],
        "centers": placement.features.preparation.restore(placement.model.centers).tolist(),
        "center_units": placement.features.preparation.units,
        "sizes": sizes[: settings.clusters],
        "noise_rows": sum(sizes[settings.clusters :]),
        "noise_distance": settings.noise_distance,
        "outliers": int(placement.outliers.sum()),
        "warnings": [{"code": each.code, "message": each.message} for each in placement.warnings],
    }


def result_summary(result: Result, styles: Styles) -> dict[str, Any]:
    findings, settings = result.findings, result.settings
    sweep, portraits = findings.count_sweep, portraits_of(result).clusters
    declared = {name: getattr(settings, name) for name in options_of(Settings)}
    return placement_summary(result, styles) | {
        "iterations": findings.iterations,
        "converged": findings.converged,
        "objective": result.objective,
        "indices": findings.indices,
        "silhouette_sampled": result.silhouettes.sampled,
        "descriptions": result.profiles.sentences,
        "suggested_names": [each.suggested_name for each in portraits],
        "rules": [
            {"rule": rule.text, "rows_in_cluster": rule.caught, "rows_matching": rule.matching}
            for rule in (each.rule for each in portraits)
        ],
        "verdict": findings.verdict,
        "why_method": findings.method_reason,
        "alternatives": [each.clusters for each in findings.alternatives],
        "alternative_stability": [each.stability for each in findings.alternatives],
        "why_clusters": findings.count_reason,
        "why_fuzziness": findings.fuzziness_reason,
        "cluster_sweep": sweep
        and {"ranking": sweep.ranked(), "elbow": sweep.elbow(), **msgspec.structs.asdict(sweep)},
        "fuzziness_sweep": findings.fuzziness_sweep and findings.fuzziness_sweep.trials,
        "stability": findings.stability,
        "settings": declared
        | {
            "columns": {
                name: result.table.use(name, settings.uses) for name in result.table.columns
            },
            "excluded_rows": int(excluded_rows(settings.excluded, len(result.table)).sum()),
            "initial_centers": settings.initial_centers or None,
            "initial_memberships_given": bool(settings.initial_memberships),
            "reading": result.table.reading.found,
        },
    }
