"""The unit of work and of caching: one classifier on one fold."""

import os
import sys
import time
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from wres.core.cache import CacheEntry, code_digest, digest
from wres.core.errors import WresError
from wres.core.executor import Job
from wres.learning.dataset.folds import Rows, Split, site_folds, splits_of, stratified_splits
from wres.learning.dataset.table import Table
from wres.learning.estimators import estimator_version, evaluate_estimator
from wres.learning.weka.classifiers import Classifier
from wres.learning.weka.evaluation import Evaluation, confusion_matrix, evaluate
from wres.learning.weka.jars import weka_setup, weka_version
from wres.learning.weka.jvm import start_jvm
from wres.workbench.experiment.stats.metrics import AUC, Metric, figures

# Raise it when the same fold would come out differently. That invalidates every cache and the reference.
EVALUATION_VERSION = 1
TUNING_FOLDS = 3

# With all cores busy, JIT compilation takes time from the folds. These options halve it at no loss of speed.
_THRIFTY_COMPILER = "-XX:InlineSmallCode=1000 -XX:FreqInlineSize=120 -XX:LoopOptsCount=8"
_JAVA_OPTIONS = f"-XX:+UseSerialGC -XX:-UsePerfData {_THRIFTY_COMPILER}"
# One core a worker. The options reach the JVM through the environment, as the wrapper passes none on.
WORKER_ENVIRONMENT = {
    "JAVA_TOOL_OPTIONS": f"{_JAVA_OPTIONS} {os.environ.get('JAVA_TOOL_OPTIONS', '')}",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def start_worker_jvm(max_heap: str | None) -> None:
    """Weka's rows are scattered over the heap, so huge pages help. Java has the option only on Linux."""
    options = os.environ.get("JAVA_TOOL_OPTIONS", "")
    if sys.platform == "linux" and "UseTransparentHugePages" not in options:
        os.environ["JAVA_TOOL_OPTIONS"] = f"-XX:+UseTransparentHugePages {options}"
    start_jvm(max_heap)


@dataclass(frozen=True)
class Tuning:
    """How a grid's setting is chosen: by cross-validation on the training rows of a fold."""

    settings: tuple[Classifier, ...]
    metric: Metric
    by_site: bool
    seed: int

    def best_setting(self, train: Table) -> Classifier:
        """A tie goes to the earlier setting, and one that fails is passed over."""
        if len(self.settings) == 1:
            return self.settings[0]
        splits, scores, failure = self._splits(train), {}, None
        for setting in self.settings:
            try:
                scores[setting] = self._score(setting, train, splits)
            except (WresError, ValueError) as error:
                failure = error
        if failure and not scores:
            raise failure
        return max(scores, key=scores.__getitem__)

    def _splits(self, train: Table) -> list[Split]:
        if not self.by_site or not train.origin:
            return stratified_splits(train.labels, TUNING_FOLDS, self.seed)
        folds = max(2, min(TUNING_FOLDS, len(set(train.origin.sites))))
        return splits_of(site_folds(train.origin.sites, folds, self.seed), folds, self.seed)

    def _score(self, setting: Classifier, train: Table, splits: list[Split]) -> float:
        done = [run_fold(setting, train.take(each.train), train.take(each.test)) for each in splits]
        tested = train.take(np.concatenate([each.test for each in splits]))
        if self.metric == AUC:
            # Here, so that other workers need not load SciPy.
            from wres.workbench.experiment.stats.significance import weighted_auc

            probabilities = np.concatenate([each.probabilities for each in done])
            return weighted_auc(tested.labels, probabilities, tested.weights) or 0
        predictions = np.concatenate([each.predictions for each in done])
        confusion = confusion_matrix(tested.labels, predictions, len(train.classes), tested.weights)
        return getattr(figures(confusion), self.metric.field)


def run_fold(
    classifier: Classifier, train: Table, test: Table, tuning: Tuning | None = None, **requests: Any
) -> Evaluation:
    """Runs in a worker. `requests` are the keywords of `evaluate`."""
    if tuning:
        start = time.process_time()
        best = tuning.best_setting(train)
        seconds = time.process_time() - start
        done = run_fold(best, train, test, **requests)
        return replace(done, chosen=best.name, build_seconds=done.build_seconds + seconds)
    # The learner sees neither the test rows' labels, nor the classes that only the test set has.
    blind = replace(test, classes=train.classes, labels=np.zeros(len(test), dtype=np.int64))
    done = (evaluate if classifier.is_weka else evaluate_estimator)(classifier, train, blind, **requests)
    unknown = len(test.classes) - len(train.classes)
    return replace(done, probabilities=np.pad(done.probabilities, ((0, 0), (0, unknown))))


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
    tuning: Tuning | None = None

    @property
    def trainings(self) -> int:
        return 1 + (len(self.tuning.settings) * TUNING_FOLDS if self.tuning else 0)

    @cached_property
    def key(self) -> str:
        """A hash of all that decides the predictions."""
        tables = self.train_table.digest, self.test_table.digest
        name = self.classifier.class_name
        version = weka_version() if self.classifier.is_weka else estimator_version(name)
        facts: list[object] = [version, name, self.classifier.options, *tables, self.split.digest]
        if tuning := self.tuning:
            origin = self.train_table.origin if tuning.by_site else None
            facts += [repr(tuning), TUNING_FOLDS, origin and origin.sites[self.split.train].tolist()]
        return digest(EVALUATION_VERSION, *facts)

    def test_weights(self, rows: Rows) -> np.ndarray | None:
        return None if self.test_table.weights is None else self.test_table.weights[rows]

    def for_executor(self, time_limit: float | None = None, max_heap: str | None = None) -> Job:
        train, test = self.train_table.take(self.split.train), self.test_table.take(self.split.test)
        described = {None: None, "fold": train, "all": self.train_table}[self.describe]
        requests = {"shuffle_each": self.with_importance, "describe": described}
        return Job(
            partial(run_fold, self.classifier, train, test, self.tuning, **requests),
            time_limit and time_limit * self.trainings,
            prepare=partial(start_worker_jvm, max_heap) if self.classifier.is_weka else None,
        )


def cached_fold(job: FoldJob) -> Evaluation | None:
    """None where the file is absent, damaged, or lacks what the job asks for."""
    if not (stored := _entry(job).read()):
        return None
    (*seconds, java, described, text, chosen), (predictions, probabilities, *shuffled) = stored
    if (job.with_importance and not shuffled) or job.describe not in (None, described):
        return None
    return Evaluation(predictions, probabilities, seconds[0], seconds[1], java, tuple(shuffled), text, chosen)


def store_fold(job: FoldJob, done: Evaluation) -> None:
    header = [done.build_seconds, done.test_seconds, done.java, job.describe, done.model_text, done.chosen]
    _entry(job).write(header, done.predictions, done.probabilities, *done.shuffled_predictions)


def _entry(job: FoldJob) -> CacheEntry:
    """Stricter than the key, which a committed reference must keep from one machine to the next."""
    code = code_digest("learning/weka", "learning/estimators.py", "workbench/experiment/run/fold_job.py")
    return CacheEntry("folds", job.key, weka_setup(), code)
