"""Figures from confusion matrices: rows are true classes and columns predicted ones.

A class that is never predicted has precision 0, and one that never occurs has recall 0. That is how the
thesis counts; today's Weka prints `?` there.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Figures:
    percent_correct: float
    weighted_precision: float
    # Plain means over all classes, `none` too.
    precision: float
    macro_f1: float


@dataclass(frozen=True, eq=False)
class PerClass:
    precision: Floats
    recall: Floats
    f1: Floats
    support: Floats


def _share(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0)


def confusion_matrix(true: ArrayLike, predicted: ArrayLike, classes: int) -> NDArray[np.int64]:
    cells = np.asarray(true, dtype=np.int64) * classes + np.asarray(predicted, dtype=np.int64)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def per_class(confusion: ArrayLike) -> PerClass:
    """Takes one matrix, or a stack of them."""
    matrix = np.asarray(confusion, dtype=float)
    right, support, predicted = np.diagonal(matrix, axis1=-2, axis2=-1), matrix.sum(-1), matrix.sum(-2)
    return PerClass(
        _share(right, predicted), _share(right, support), _share(2 * right, support + predicted), support
    )


def figures(confusion: ArrayLike) -> Figures:
    return mean_figures([confusion])


def mean_figures(confusions: Sequence[ArrayLike]) -> Figures:
    """Each figure for each matrix, then the mean over the matrices."""
    each = per_class(np.array(confusions))
    weights = _share(each.support, each.support.sum(-1, keepdims=True))
    return Figures(
        percent_correct=float(100 * (weights * each.recall).sum(-1).mean()),
        weighted_precision=float((weights * each.precision).sum(-1).mean()),
        precision=float(each.precision.mean()),
        macro_f1=float(each.f1.mean()),
    )


def group_figures(confusions: Sequence[ArrayLike], classes: Sequence[int]) -> tuple[float, float, float]:
    """Precision, recall and F1 weighted within some classes, then averaged: the thesis's Table 4.5."""
    each = per_class(np.array(confusions))
    support = each.support[:, classes]
    weights = _share(support, support.sum(-1, keepdims=True))
    precision, recall, f1 = (
        float((weights * figure[:, classes]).sum(-1).mean())
        for figure in (each.precision, each.recall, each.f1)
    )
    return precision, recall, f1
