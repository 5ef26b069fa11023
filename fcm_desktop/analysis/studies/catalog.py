"""The studies, each named after the field of `Findings` that it fills."""

from collections.abc import Callable
from typing import NamedTuple

from fcm_desktop.analysis.cache import Cache
from fcm_desktop.analysis.findings import Stability
from fcm_desktop.analysis.plan import count_sweep
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.studies.stability import RESAMPLES, measure_stability
from fcm_desktop.analysis.studies.sweeps import sweep_fuzziness
from fcm_desktop.base.parallel import serial_blas


class Study(NamedTuple):
    finding: str
    measure: Callable[[Result, Cache], object]
    invitation: str = ""  # If given, the study waits to be asked, and then counts as work.

    def run(self, result: Result, cache: Cache | None = None) -> Result:
        """The result with this finding added."""
        if getattr(result.findings, self.finding) is not None:
            return result
        with serial_blas():
            return result.with_findings(**{self.finding: self.measure(result, cache or Cache())})


def _stability(result: Result, _: Cache) -> Stability:
    return measure_stability(result.features.matrix, result.features.weights, result.model)


COUNT_STUDY = Study("count_sweep", count_sweep)
FUZZINESS_STUDY = Study("fuzziness_sweep", lambda result, _: sweep_fuzziness(result))
STABILITY_STUDY = Study(
    "stability",
    _stability,
    f"Would the same clusters appear in slightly different data? This refits {RESAMPLES} "
    "resamples of the rows to find out.",
)
STUDIES = (COUNT_STUDY, FUZZINESS_STUDY, STABILITY_STUDY)
