"""The solver behind the LibSVM classifier of java/: the libsvm that scikit-learn carries."""

import io
import json
from typing import Any

import jpype
import numpy as np

_KERNELS = ("linear", "poly", "rbf", "sigmoid")
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")
# The kernel cache changes the time alone, never the result.
_LEAST_CACHE_MEGABYTES = 300


def install_solver() -> None:
    solver = jpype.JProxy("wres.SvmSolver", {"train": _train, "load": _load})
    jpype.JClass("weka.classifiers.functions.LibSVM").setSolver(solver)


def _train(cells: Any, labels: Any, label_weights: Any, settings: Any) -> Any:
    from sklearn.svm import SVC, NuSVC

    rows = _sparse(cells, len(labels))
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


def _load(model: Any) -> Any:
    machine = _from_bytes(bytes(model))

    def predict(cells: Any, count: int) -> Any:
        return jpype.JArray(jpype.JInt)(machine.predict(_sparse(cells, count)).astype(np.int32))

    return jpype.JProxy("wres.SvmSolver$Machine", {"predict": predict})


def _sparse(cells: Any, count: int) -> Any:
    """Sparse rows take libsvm's own arithmetic; dense ones go through a BLAS, which rounds otherwise."""
    from scipy.sparse import csr_matrix

    return csr_matrix(np.array(cells).reshape(int(count), -1))


def _to_bytes(machine: Any) -> bytes:
    """Arrays and JSON. A pickle would let a model file run code."""
    from scipy.sparse import issparse

    plain: dict[str, Any] = {}
    arrays: dict[str, Any] = {}
    for name, value in vars(machine).items():
        if issparse(value):
            # Part by part: the solver counts on the zeros that a matrix holds explicitly.
            arrays |= {f"{part}:{name}": getattr(value, part) for part in _SPARSE_PARTS}
        elif isinstance(value, np.ndarray | np.generic):
            arrays[f"dense:{name}"] = value
        else:
            plain[name] = value
    stored = io.BytesIO()
    np.savez(stored, kind=type(machine).__name__, plain=json.dumps(plain), **arrays)
    return stored.getvalue()


def _from_bytes(model: bytes) -> Any:
    from scipy.sparse import csr_matrix
    from sklearn.svm import SVC, NuSVC

    stored = np.load(io.BytesIO(model), allow_pickle=False)
    machine = NuSVC() if str(stored["kind"]) == "NuSVC" else SVC()
    state = json.loads(str(stored["plain"]))
    for key in stored.files:
        form, _, name = key.partition(":")
        if form == "dense":
            state[name] = stored[key][()]
        elif form == "data":
            *parts, shape = (stored[f"{part}:{name}"] for part in _SPARSE_PARTS)
            state[name] = csr_matrix(tuple(parts), shape=tuple(shape))
    vars(machine).update(state)
    return machine
