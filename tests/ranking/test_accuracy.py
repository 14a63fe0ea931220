"""Floors on the bundled pages, a few points under what is measured, so that a worse model fails."""

from statistics import fmean

import pytest

from wres.extraction.ranking.train.training import Learner
from wres.learning.dataset.folders.pages import bundled_dataset, load_pages
from wres.learning.model.model import default_model
from wres.workbench.experiment.evaluator import score

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pages():
    return load_pages(bundled_dataset())


def shares(scored):
    """Of the rankings, those fully extracted; of the pages to reject, those with a ranking."""
    return (
        fmean(each.verdict == "fully" for each in scored if each.verdict),
        fmean(bool(each.found) for each in scored if each.snapshot.labels.relevant is False),
    )


def test_the_default_model_extracts_the_pages_that_it_learned_from(pages):
    fully, false_alarms = shares(score(pages, default_model("ranking")))
    assert fully >= 0.93, fully
    assert false_alarms <= 0.05


def test_training_gives_a_model_for_sites_that_it_never_saw(pages):
    model, unseen = next(Learner().held_out(pages, folds=2))
    fully, _ = shares(score(unseen, model))
    assert fully >= 0.75, fully
