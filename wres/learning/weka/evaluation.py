"""Train a classifier on one table and test it on another."""

from dataclasses import dataclass
from typing import Any

import jpype
import numpy as np
from jpype import JArray, JClass, JDouble, JString
from numpy.typing import NDArray

from wres.learning.dataset.table import UNLABELLED, Attribute, Table
from wres.learning.dataset.writing import class_name
from wres.learning.weka.classifiers import Classifier, new_classifier
from wres.learning.weka.jvm import java_version, start_jvm, weka_errors

UNCLASSIFIED = -1


@dataclass(frozen=True)
class Evaluation:
    # A class for each test row, or UNCLASSIFIED.
    predictions: NDArray[np.int64]
    # Test rows x classes.
    probabilities: NDArray[np.float64]
    build_seconds: float
    test_seconds: float
    # The version of Java, where Weka ran.
    java: str = ""
    # On request, one for each attribute: the predictions once its values are shuffled.
    shuffled_predictions: tuple[NDArray[np.int64], ...] = ()
    # On request: the model as Weka prints it.
    model_text: str | None = None
    # For a tuned classifier: the name of the setting that won.
    chosen: str | None = None


def evaluate(
    classifier: Classifier,
    train: Table,
    test: Table,
    *,
    shuffle_each: bool = False,
    describe: Table | None = None,
) -> Evaluation:
    """`describe` asks for the text of the model of that table: of `train`, or of a second model."""
    untrained = new_classifier(classifier)
    with weka_errors():
        fold = jpype.JClass("wres.Fold")(untrained, to_instances(train), to_instances(test))
        shuffled = range(len(test.attributes) if shuffle_each else 0)
        described = fold
        if describe is not None and describe is not train:
            described = jpype.JClass("wres.Fold")(
                new_classifier(classifier), to_instances(describe), to_instances(test.take([0]))
            )
        return Evaluation(
            _classes(fold.predictions),
            np.array(fold.probabilities).reshape(len(test), len(test.classes)),
            float(fold.buildSeconds),
            float(fold.testSeconds),
            java_version(),
            tuple(_classes(fold.predictionsWithShuffled(attribute, attribute)) for attribute in shuffled),
            None if describe is None else str(described.modelText()),
        )


def confusion_matrix(
    labels: NDArray[np.int64],
    predictions: NDArray[np.int64],
    classes: int,
    weights: NDArray[np.float64] | None = None,
) -> list[list[Any]]:
    """As in Weka, a row counts by its weight, and one that was left unclassified is in no cell."""
    answered = (predictions != UNCLASSIFIED) & (labels != UNLABELLED)
    places = labels[answered] * classes + predictions[answered]
    cells = np.bincount(places, None if weights is None else weights[answered], classes * classes)
    return cells.reshape(classes, classes).tolist()


def _classes(predictions: Any) -> NDArray[np.int64]:
    return np.nan_to_num(np.array(predictions, dtype=np.float64), nan=UNCLASSIFIED).astype(np.int64)


def to_instances(table: Table) -> Any:
    """The class is the last attribute."""
    start_jvm()
    attributes = (*table.attributes, Attribute(class_name(table), table.classes))
    cells = np.column_stack([table.values, table.labels]).astype(np.float64).ravel()
    weights = np.ones(len(table)) if table.weights is None else np.ascontiguousarray(table.weights)
    tables = JClass("wres.Tables")
    with weka_errors():
        header = tables.header(
            JArray(JString)([each.name for each in attributes]),
            JArray(JString, 2)([each.values for each in attributes]),
            JArray(JString)([each.declaration for each in attributes]),
            JArray(JString, 2)([each.texts for each in attributes]),
        )
        return tables.filled(header, JArray(JDouble)(cells), JArray(JDouble)(weights))
