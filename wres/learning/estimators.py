"""scikit-learn estimators as classifiers, trained and tested on the same tables as Weka's."""

import json
import sys
import time
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from wres.core.cache import files_digest
from wres.core.errors import UsageError, suggestion
from wres.learning.dataset.table import Table
from wres.learning.weka.classifiers import Classifier
from wres.learning.weka.evaluation import Evaluation


def estimator_class(path: str) -> type:
    """The class at an import path such as `sklearn.svm.SVC`."""
    module_name, _, name = path.rpartition(".")
    try:
        module = import_module(module_name)
    except (ImportError, TypeError, ValueError) as error:
        raise UsageError(f"{path} cannot be imported ({error}). Correct the path, or install it.") from None
    found = getattr(module, name, None)
    if found is None:
        raise UsageError(f"{module_name} has no class {name!r}. {suggestion(name, dir(module))}")
    if not isinstance(found, type) or not hasattr(found, "fit") or not hasattr(found, "get_params"):
        raise UsageError(f"{path} is not a scikit-learn estimator. Name a class with fit and get_params.")
    return found


def new_estimator(classifier: Classifier) -> Any:
    """An untrained estimator. Every `random_state` that the spec leaves open is 1, so that runs repeat."""
    from sklearn.base import is_regressor

    model = _built({"class": classifier.class_name, "params": json.loads(classifier.options or "{}")})
    if is_regressor(model):
        raise UsageError(f"{classifier.class_name} is a regressor, and regression is not offered.")
    if not hasattr(model, "predict"):
        raise UsageError(f"{classifier.class_name} does not predict. Name a classifier.")
    parameters = model.get_params()
    return model.set_params(
        **{key: 1 for key, value in parameters.items() if key.endswith("random_state") and value is None}
    )


def _built(value: Any) -> Any:
    """A parameter may itself be `{"class": ..., "params": ...}`, as the steps of a Pipeline are."""
    if isinstance(value, list):
        return list(map(_built, value))
    if not isinstance(value, dict) or not isinstance(value.get("class"), str):
        return value
    params = {name: _built(each) for name, each in value.get("params", {}).items()}
    try:
        return estimator_class(value["class"])(**params)
    except TypeError as error:
        raise UsageError(f"{error}. Correct the 'params' of {value['class']}.") from None


@cache
def estimator_version(path: str) -> str:
    """Changes when the estimator's package is upgraded, or its module is edited."""
    module = sys.modules[estimator_class(path).__module__]
    package = sys.modules[path.partition(".")[0]]
    return f"{getattr(package, '__version__', '')} {files_digest([Path(module.__file__ or '')])}"


def evaluate_estimator(
    classifier: Classifier,
    train: Table,
    test: Table,
    *,
    shuffle_each: bool = False,
    describe: Table | None = None,
) -> Evaluation:
    """The counterpart of `wres.learning.weka.evaluation.evaluate`."""
    model = new_estimator(classifier)
    encode = _Encoder(train, model)
    present, codes = np.unique(train.labels, return_inverse=True)
    # Names let `class_weight` refer to a class. Other libraries, such as XGBoost, take only 0, 1, 2...
    is_sklearn = classifier.class_name.startswith("sklearn.")
    targets = np.array(train.classes)[present] if is_sklearn else np.arange(len(present))
    label_of = dict(zip(targets.tolist(), present.tolist(), strict=True))

    def labels(said: Any) -> np.ndarray:
        return np.array([label_of[each] for each in np.ravel(said).tolist()], dtype=np.int64)

    def shuffled(attribute: int) -> np.ndarray:
        values = test.values.copy()
        values[:, attribute] = np.random.RandomState(attribute).permutation(values[:, attribute])
        return labels(model.predict(encode(values)))

    start = time.process_time()
    weights = {} if train.weights is None else {"sample_weight": train.weights}
    model.fit(encode(train.values), targets[codes], **weights)
    built, rows = time.process_time(), encode(test.values)
    predictions = labels(model.predict(rows))
    probabilities = np.zeros((len(test), len(train.classes)))
    if hasattr(model, "predict_proba"):
        probabilities[:, labels(model.classes_)] = model.predict_proba(rows)
    else:
        probabilities[np.arange(len(test)), predictions] = 1
    return Evaluation(
        predictions,
        probabilities,
        built - start,
        time.process_time() - built,
        shuffled_predictions=tuple(map(shuffled, range(len(test.attributes) if shuffle_each else 0))),
        model_text=None if describe is None else repr(model),
    )


class _Encoder:
    """One-hot encodes nominal attributes. Where the model refuses NaN, it imputes the training mean."""

    def __init__(self, train: Table, model: Any) -> None:
        if texts := [each.name for each in train.attributes if each.texts is not None]:
            raise UsageError(f"scikit-learn cannot use the attribute {texts[0]!r}. Add it to 'ignore'.")
        self._sizes = [len(each.values or ()) for each in train.attributes]
        takes_nan = hasattr(model, "__sklearn_tags__") and model.__sklearn_tags__().input_tags.allow_nan
        means = np.ma.masked_invalid(train.values).mean(axis=0).filled(0)
        self._fills = np.full(len(means), np.nan) if takes_nan else means

    def __call__(self, values: np.ndarray) -> np.ndarray:
        columns = [
            column[:, None] == np.arange(size) if size else np.where(np.isnan(column), fill, column)
            for column, size, fill in zip(values.T, self._sizes, self._fills, strict=True)
        ]
        return np.column_stack(columns).astype(float)
