"""A floor on accuracy, a few points under what is measured, so that worse features or training fail."""

import zlib
from statistics import fmean

import pytest

from wres.core.files import bundled_folder
from wres.extraction.ranking.train.training import Learner
from wres.page.snapshot import read_snapshot
from wres.workbench.experiment.evaluator import score

pytestmark = pytest.mark.slow


def test_a_model_extracts_sites_that_it_never_saw():
    paths = sorted(bundled_folder("datasets").glob("rankings*/*.wres"), key=lambda path: path.name)
    # Small pages keep the test quick.
    pages = [read_snapshot(path) for path in paths if path.stat().st_size < 17_000]
    is_unseen = {each.site: zlib.crc32(each.site.encode()) % 4 == 0 for each in pages}
    model = Learner().train(each for each in pages if not is_unseen[each.site])
    scored = score([each for each in pages if is_unseen[each.site]], model)
    fully = [each.verdict == "fully" for each in scored if each.verdict]
    false_alarms = [bool(each.found) for each in scored if each.snapshot.labels.relevant is False]
    assert len(fully) > 50 and fmean(fully) >= 0.78
    assert len(false_alarms) > 5 and fmean(false_alarms) <= 0.2
