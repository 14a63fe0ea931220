"""The solver behind the LibSVM classifier of java/: the libsvm that scikit-learn carries.

A trained machine is plain arrays, and predicts without scikit-learn, so no upgrade of that can void a model.
"""

import io
import json
from itertools import combinations
from typing import Any

import jpype
import numpy as np

_KERNELS = ("linear", "poly", "rbf", "sigmoid")
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")
# The kernel cache changes the time alone, never the result.
_LEAST_CACHE_MEGABYTES = 300
_ROWS_AT_ONCE = 1000


def install_solver() -> None:
    solver = jpype.JProxy("wres.SvmSolver", {"train": _train, "load": _load})
    jpype.JClass("weka.classifiers.functions.LibSVM").setSolver(solver)


def _train(cells: Any, labels: Any, label_weights: Any, settings: Any) -> Any:
    from scipy.sparse import csr_matrix
    from sklearn.svm import SVC, NuSVC

    # Sparse rows take libsvm's own arithmetic; dense ones go through a BLAS, which rounds otherwise.
    rows = csr_matrix(np.array(cells).reshape(len(labels), -1))
    shared = {
        "kernel": _KERNELS[settings.kernel],
        "degree": int(settings.degree),
        # As in libsvm: one over the last attribute that is not zero throughout.
        "gamma": float(settings.gamma) or 1 / (int(rows.indices.max(initial=0)) + 1),
        "coef0": float(settings.coef0),
        "tol": float(settings.tolerance),
        "shrinking": bool(settings.shrinking),
        "cache_size": max(float(settings.cacheMegabytes), _LEAST_CACHE_MEGABYTES),
        "class_weight": dict(enumerate(np.array(label_weights).tolist())),
    }
    machine = (
        NuSVC(nu=float(settings.nu), **shared) if settings.type else SVC(C=float(settings.cost), **shared)
    )
    return jpype.JArray(jpype.JByte)(_to_bytes(machine.fit(rows, np.array(labels))))


def _to_bytes(machine: Any) -> bytes:
    """Arrays and JSON. A pickle would let a model file run code."""
    arrays = {"dense:intercept_": machine.intercept_, "dense:_n_support": machine.n_support_}
    for name in ("support_vectors_", "dual_coef_"):
        arrays |= {f"{part}:{name}": getattr(getattr(machine, name), part) for part in _SPARSE_PARTS}
    kernel = {name: getattr(machine, name) for name in ("kernel", "gamma", "coef0", "degree")}
    stored = io.BytesIO()
    np.savez(stored, plain=json.dumps(kernel), **arrays)
    return stored.getvalue()


def _load(model: Any) -> Any:
    machine = SupportVectorMachine(bytes(model))

    def predict(cells: Any, count: int) -> Any:
        rows = np.array(cells).reshape(int(count), -1)
        batches = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
        return jpype.JArray(jpype.JInt)(np.concatenate(list(map(machine.predict, batches))).astype(np.int32))

    return jpype.JProxy("wres.SvmSolver$Machine", {"predict": predict})


class SupportVectorMachine:
    def __init__(self, model: bytes) -> None:
        stored = np.load(io.BytesIO(model), allow_pickle=False)
        self._settings = json.loads(str(stored["plain"]))
        self._vectors, self._coefficients = _dense(stored, "support_vectors_"), _dense(stored, "dual_coef_")
        self._intercepts = stored["dense:intercept_"]
        self._of_label = np.split(np.arange(len(self._vectors)), np.cumsum(stored["dense:_n_support"])[:-1])

    def predict(self, rows: np.ndarray) -> np.ndarray:
        """Each pair of labels votes, and the first with most votes wins."""
        kernel, labels = self._kernel(rows), len(self._of_label)
        # scikit-learn turns the signs where there are two labels.
        sign = -1 if labels == 2 else 1
        votes = np.zeros((len(rows), labels))
        for (one, other), intercept in zip(combinations(range(labels), 2), self._intercepts, strict=True):
            ones, others = self._of_label[one], self._of_label[other]
            decision = kernel[:, ones] @ self._coefficients[other - 1, ones] + intercept
            decision += kernel[:, others] @ self._coefficients[one, others]
            votes[np.arange(len(rows)), np.where(sign * decision > 0, one, other)] += 1
        return votes.argmax(axis=1)

    def _kernel(self, rows: np.ndarray) -> np.ndarray:
        from scipy.spatial.distance import cdist

        kind, gamma = self._settings["kernel"], self._settings["gamma"]
        if kind == "rbf":
            return np.exp(-gamma * cdist(rows, self._vectors, "sqeuclidean"))
        products = rows @ self._vectors.T
        if kind == "linear":
            return products
        scaled = gamma * products + self._settings["coef0"]
        return np.tanh(scaled) if kind == "sigmoid" else scaled ** self._settings["degree"]


def _dense(stored: Any, name: str) -> np.ndarray:
    from scipy.sparse import csr_matrix

    *parts, shape = (stored[f"{part}:{name}"] for part in _SPARSE_PARTS)
    return csr_matrix(tuple(parts), shape=tuple(shape)).toarray()
