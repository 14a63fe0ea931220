"""The unit of work and of caching: one classifier on one fold."""

import os
import sys
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np

from wres.core.cache import CacheEntry, code_digest, digest
from wres.core.executor import Job
from wres.learning.dataset.folds import Rows, Split
from wres.learning.dataset.table import Table
from wres.learning.weka.classifiers import Classifier
from wres.learning.weka.evaluation import Evaluation, evaluate
from wres.learning.weka.jars import weka_setup, weka_version
from wres.learning.weka.jvm import start_jvm

# Raise it when the same fold would come out differently. That voids every cache, and the reference.
EVALUATION_VERSION = 1

# With every core at work, Java compiles in the folds' time. This halves that, and the code is no slower.
_THRIFTY_COMPILER = "-XX:InlineSmallCode=1000 -XX:FreqInlineSize=120 -XX:LoopOptsCount=8"
_JAVA_OPTIONS = f"-XX:+UseSerialGC -XX:-UsePerfData {_THRIFTY_COMPILER}"
# One core a worker. The options reach the JVM through the environment, as the wrapper passes none on.
WORKER_ENVIRONMENT = {
    "JAVA_TOOL_OPTIONS": f"{_JAVA_OPTIONS} {os.environ.get('JAVA_TOOL_OPTIONS', '')}",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def start_worker_jvm(max_heap: str | None) -> None:
    """Weka's rows lie all over the heap, so large pages help. Java knows the option on Linux alone."""
    options = os.environ.get("JAVA_TOOL_OPTIONS", "")
    if sys.platform == "linux" and "UseTransparentHugePages" not in options:
        os.environ["JAVA_TOOL_OPTIONS"] = f"-XX:+UseTransparentHugePages {options}"
    start_jvm(max_heap)


@dataclass(frozen=True, eq=False)
class FoldJob:
    classifier: Classifier
    # The two are the same table, but for a separate test set.
    train_table: Table
    test_table: Table
    split: Split
    with_importance: bool = False
    # Which model's text is wanted: this fold's, or that of one more model, of all rows.
    describe: Literal["fold", "all"] | None = None

    @cached_property
    def key(self) -> str:
        """A hash of all that decides the predictions."""
        tables = self.train_table.digest, self.test_table.digest
        classifier = self.classifier.class_name, self.classifier.options
        return digest(EVALUATION_VERSION, weka_version(), *classifier, *tables, self.split.digest)

    def test_weights(self, rows: Rows) -> np.ndarray | None:
        return None if self.test_table.weights is None else self.test_table.weights[rows]

    def for_executor(self, time_limit: float | None = None, max_heap: str | None = None) -> Job:
        train, test = self.train_table.take(self.split.train), self.test_table.take(self.split.test)
        described = {None: None, "fold": train, "all": self.train_table}[self.describe]
        call = partial(
            evaluate, self.classifier, train, test, shuffle_each=self.with_importance, describe=described
        )
        return Job(call, time_limit, prepare=partial(start_worker_jvm, max_heap))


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
