"""What a fold is expected to cost: to run cheap classifiers first, and to say how much time is left."""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from wres.learning.weka.classifiers import Classifier
from wres.workbench.experiment.run.fold_job import FoldJob

_ROWS = 8400
_ATTRIBUTES = 50
# Rough processor seconds for one fold of that size, and the power of the rows with which they grow.
_COSTS = {
    "ZeroR": (0.01, 1),
    "OneR": (0.1, 1),
    "DecisionStump": (0.1, 1),
    "NaiveBayes": (0.15, 1),
    "RandomTree": (0.1, 1),
    "REPTree": (0.3, 1),
    "BayesNet": (0.3, 1),
    "HoeffdingTree": (0.5, 1),
    "J48": (0.7, 1.2),
    "IBk": (1.5, 2),
    "RandomForest": (3, 1.2),
    "PART": (3, 1.5),
    "DecisionTable": (8, 1),
    "JRip": (12, 1.5),
    "SimpleLogistic": (26, 1),
    "LibSVM": (30, 2),
    "KStar": (36, 2),
    "LWL": (40, 2),
    "LMT": (63, 1.3),
    "MultilayerPerceptron": (25, 1),
}
_UNKNOWN = (10, 1.2)


def expected_seconds(job: FoldJob) -> float:
    seconds, power = _COSTS.get(job.classifier.short_class_name, _UNKNOWN)
    width = max(len(job.train_table.attributes), 1) / _ATTRIBUTES
    return job.trainings * (0.02 + seconds * width * (len(job.split.train) / _ROWS) ** power)


def is_cheap(classifier: Classifier) -> bool:
    return _COSTS.get(classifier.short_class_name, _UNKNOWN)[0] < 1


class Forecast:
    """Corrects the expected costs by what the folds of this run have taken."""

    def __init__(self, recorded: Mapping[str, float] | None = None) -> None:
        """`recorded` has the seconds that a reference took, by the key of a fold."""
        self._recorded = recorded or {}
        self._expected: dict[str, float] = defaultdict(float)
        self._taken: dict[str, float] = defaultdict(float)

    def _prior(self, job: FoldJob) -> float:
        return 0.02 + self._recorded[job.key] if job.key in self._recorded else expected_seconds(job)

    def learn(self, job: FoldJob, seconds: float) -> None:
        self._expected[job.classifier.name] += self._prior(job)
        self._taken[job.classifier.name] += seconds

    def has_timed(self, job: FoldJob) -> bool:
        return job.classifier.name in self._taken

    def seconds(self, job: FoldJob) -> float:
        if self.has_timed(job):
            name = job.classifier.name
            return self._prior(job) * self._taken[name] / self._expected[name]
        # The first short folds mostly measure the JVM's warm-up, so they get little weight.
        trust = 20
        return self._prior(job) * (trust + sum(self._taken.values())) / (trust + sum(self._expected.values()))

    def in_rounds(self, rounds: Mapping[FoldJob, int]) -> list[FoldJob]:
        """The first fold of every trial, then the second, and so on. In a round the cheapest go first."""
        return sorted(rounds, key=lambda job: (rounds[job], self.seconds(job)))

    def seconds_left(self, spent: Mapping[FoldJob, float], slots: int) -> float:
        """Until the last slot is free. `spent` has the open folds in their order, with their time so far."""
        free_at = [0.0] * slots
        for job, seconds in spent.items():
            # An overdue fold is assumed to need another quarter of its time so far.
            heapq.heapreplace(free_at, free_at[0] + max(self.seconds(job) - seconds, seconds / 4))
        return max(free_at)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"
