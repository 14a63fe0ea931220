"""Train a classifier on one table and test it on another."""

from dataclasses import dataclass
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from wres.dataset.table import Table
from wres.weka.classifiers import Classifier, new_classifier
from wres.weka.instances import to_instances
from wres.weka.jvm import java_version, weka_errors

UNCLASSIFIED = -1


@dataclass(frozen=True)
class Evaluation:
    # A class for each test row, or UNCLASSIFIED.
    predictions: NDArray[np.int64]
    build_seconds: float
    test_seconds: float
    java: str
    # On request, one for each attribute: the predictions once its values are shuffled.
    shuffled_predictions: tuple[NDArray[np.int64], ...] = ()


def evaluate(classifier: Classifier, train: Table, test: Table, *, shuffle_each: bool = False) -> Evaluation:
    untrained = new_classifier(classifier)
    with weka_errors():
        fold = jpype.JClass("wres.Fold")(untrained, to_instances(train), to_instances(test))
        shuffled = range(len(test.attributes) if shuffle_each else 0)
        return Evaluation(
            _classes(fold.predictions),
            float(fold.buildSeconds),
            float(fold.testSeconds),
            java_version(),
            tuple(_classes(fold.predictionsWithShuffled(attribute, attribute)) for attribute in shuffled),
        )


def confusion_matrix(
    labels: NDArray[np.int64], predictions: NDArray[np.int64], classes: int
) -> list[list[int]]:
    """As in Weka, a row that was left unclassified is in no cell."""
    answered = predictions != UNCLASSIFIED
    cells = np.bincount(labels[answered] * classes + predictions[answered], minlength=classes * classes)
    return cells.reshape(classes, classes).tolist()


def _classes(predictions: Any) -> NDArray[np.int64]:
    return np.nan_to_num(np.array(predictions, dtype=np.float64), nan=UNCLASSIFIED).astype(np.int64)
