import pytest

from fcm_desktop.analysis.studies.catalog import FUZZINESS_STUDY, STABILITY_STUDY
from fcm_desktop.analysis.studies.sweeps import SWEPT_FUZZINESS
from tests.helpers import FOUR, VARIANTS, analyzed


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_method_chooses_and_studies(variant):
    result = analyzed(FOUR, **VARIANTS[variant])
    assert result.clusters == 4
    assert min(STABILITY_STUDY.run(result).findings.stability.jaccard) > 0.9
    assert len(FUZZINESS_STUDY.run(result).findings.fuzziness_sweep.snapshots) == len(
        SWEPT_FUZZINESS
    )


def test_a_cut_through_one_blob_is_unstable():
    jaccard = sorted(STABILITY_STUDY.run(analyzed(FOUR, clusters=5)).findings.stability.jaccard)
    assert jaccard[0] < 0.7 < jaccard[-1]
