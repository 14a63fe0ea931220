"""Finished folds, one small file each."""

from wres.core.cache import CacheEntry, code_digest
from wres.learning.weka.evaluation import Evaluation
from wres.learning.weka.jars import weka_setup
from wres.workbench.experiment.run.fold_job import FoldJob


def cached_fold(job: FoldJob) -> Evaluation | None:
    """None where the file is absent, damaged, or lacks what the job asks for."""
    if not (stored := _entry(job).read()):
        return None
    (build_seconds, test_seconds, java, described, text), (predictions, probabilities, *shuffled) = stored
    if (job.with_importance and not shuffled) or job.describe not in (None, described):
        return None
    return Evaluation(predictions, probabilities, build_seconds, test_seconds, java, tuple(shuffled), text)


def store_fold(job: FoldJob, done: Evaluation) -> None:
    header = [done.build_seconds, done.test_seconds, done.java, job.describe, done.model_text]
    _entry(job).write(header, done.predictions, done.probabilities, *done.shuffled_predictions)


def _entry(job: FoldJob) -> CacheEntry:
    """Stricter than the key, which a committed reference must keep from one machine to the next."""
    return CacheEntry("folds", job.key, weka_setup(), code_digest("learning/weka"))
