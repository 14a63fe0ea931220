"""A classifier trained on a whole table: its probabilities, and the two forms in which a model keeps it."""

import os
from typing import Any

import numpy as np
from jpype import JArray, JByte, JClass

from wres.core.errors import UsageError
from wres.learning.dataset.table import Table
from wres.learning.weka.classifiers import find_classifier, new_classifier
from wres.learning.weka.evaluation import to_instances
from wres.learning.weka.jvm import WekaError, start_jvm, weka_errors


def build(command: str, table: Table) -> Any:
    """`command` is a classifier's name and options."""
    try:
        classifier = new_classifier(find_classifier(command))
        if _is_forest(classifier) and "-num-slots" not in command:
            # All cores. Each tree has a seed of its own, so the forest is the same.
            classifier.setNumExecutionSlots(os.cpu_count() or 1)
        with weka_errors():
            JClass("wres.Batches").train(classifier, to_instances(table), table.weights is not None)
    except WekaError as error:
        raise WekaError(
            f"{command} cannot be trained: {str(error).rstrip('.')}. Change the classifier."
        ) from None
    return classifier


def distributions(classifier: Any, table: Table) -> np.ndarray:
    """Rows x classes. The table's labels are not shown to the classifier."""
    with weka_errors():
        flat = JClass("wres.Batches").distributions(classifier, to_instances(table))
    return np.array(flat).reshape(len(table), len(table.classes))


def forest_arrays(classifier: Any, table: Table) -> dict[str, np.ndarray] | None:
    """The arrays of `wres.learning.model.forest.Forest`; None for any classifier but RandomForest."""
    export = JClass("wres.ForestExport")
    if not export.canExport(classifier):
        return None
    with weka_errors():
        forest = export(classifier, to_instances(table.take([])))
    return {
        "value_counts": np.array([len(attribute.values or ()) for attribute in table.attributes]),
        "attribute": np.array(forest.attribute),
        "share": np.array(forest.share),
        "threshold": np.array(forest.threshold),
        "distribution": np.array(forest.distribution).reshape(-1, len(table.classes)),
    }


def serialise(classifier: Any) -> bytes:
    """Refuses now what could not be opened later."""
    stored = JClass("wres.StoredClassifier")
    try:
        with weka_errors():
            content = stored.write(classifier)
            stored.read(content)
    except WekaError as error:
        raise UsageError(f"a model file cannot keep this classifier ({error}). Choose another.") from None
    return bytes(content)


def deserialise(content: bytes) -> Any:
    start_jvm()
    try:
        with weka_errors():
            return JClass("wres.StoredClassifier").read(JArray(JByte)(content))
    except WekaError as error:
        raise UsageError(
            f"the model's classifier is refused ({error}). Make a model with `wres train`."
        ) from None


def _is_forest(classifier: Any) -> bool:
    return isinstance(classifier, JClass("weka.classifiers.trees.RandomForest"))
