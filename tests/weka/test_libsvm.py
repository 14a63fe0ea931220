"""A stored machine predicts as libsvm does, and without scikit-learn."""

import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.svm import SVC

from wres.learning.model.model import load_model
from wres.learning.weka.libsvm import SupportVectorMachine, _to_bytes


@pytest.mark.parametrize("labels", [2, 5])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_the_arrays_predict_as_libsvm(kernel, labels):
    random = np.random.RandomState(0)
    classes = np.arange(300) % labels
    rows = (random.normal(size=(300, 4)) + classes[:, None] / 2) * (random.random((300, 4)) < 0.7)
    machine = SVC(kernel=kernel, gamma=0.3, coef0=0.5).fit(csr_matrix(rows[:100]), classes[:100])
    predicted = SupportVectorMachine(_to_bytes(machine)).predict(rows)
    assert predicted.tolist() == machine.predict(csr_matrix(rows)).tolist()
    assert len(set(predicted)) > 1


@pytest.mark.slow
def test_a_model_of_the_release_needs_no_scikit_learn(monkeypatch):
    for name in [name for name in sys.modules if name.partition(".")[0] == "sklearn"]:
        monkeypatch.setitem(sys.modules, name, None)
    model = load_model(Path(__file__).parents[1] / "release/6d32f2c/svm-filter.wresmodel")
    [predictor] = model.predictors.values()
    rows = np.zeros((2, len(predictor.attributes)))
    assert predictor.probabilities(rows).sum(axis=1).tolist() == [1, 1]
