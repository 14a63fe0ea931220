"""Figures from confusion matrices: rows are true classes and columns predicted ones.

A class that is never predicted has precision 0, and one that never occurs has recall 0. That is how the
thesis counts; today's Weka prints `?` there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Metric:
    # The attribute of a result.
    field: str
    # As a table heads it, as a sentence has it, and in the name of a file.
    heading: str
    words: str
    slug: str
    digits: int = 4
    unit: str = ""

    def spoken(self, value: float | None) -> str:
        return f"{value or 0:z.{min(self.digits, 3)}f}{self.unit}"


PRECISION = Metric("precision", "Precision", "precision", "precision")
WEIGHTED_PRECISION = Metric("weighted_precision", "Precision (weighted)", "weighted precision", "weighted")
PERCENT_CORRECT = Metric("percent_correct", "Correct", "percent correct", "correct", 2, "%")
MACRO_F1 = Metric("macro_f1", "Macro F1", "macro F1", "macro-f1")
KAPPA = Metric("kappa", "Kappa", "kappa", "kappa")
AUC = Metric("auc", "AUC", "AUC", "auc")
# By their names in a spec and in results.json.
MetricName = Literal["precision", "weightedPrecision", "percentCorrect", "macroF1", "kappa", "auc"]
METRICS: dict[MetricName, Metric] = {
    "precision": PRECISION,
    "weightedPrecision": WEIGHTED_PRECISION,
    "percentCorrect": PERCENT_CORRECT,
    "macroF1": MACRO_F1,
    "kappa": KAPPA,
    "auc": AUC,
}
USUAL_METRICS: list[MetricName] = ["precision", "macroF1", "percentCorrect"]
PAGES_FULLY = Metric("fully", "Fully (%)", "fully extracted", "pages", 1, "%")


@dataclass(frozen=True)
class Figures:
    percent_correct: float
    weighted_precision: float
    # Plain means over all classes, `none` too.
    precision: float
    macro_f1: float
    kappa: float


@dataclass(frozen=True, eq=False)
class PerClass:
    precision: Floats
    recall: Floats
    f1: Floats
    support: Floats


def _share(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0)


def per_class(confusion: ArrayLike) -> PerClass:
    """Takes one matrix, or a stack of them."""
    return _per_class(*_margins(confusion))


def _margins(confusion: ArrayLike | Sequence[ArrayLike]) -> tuple[Floats, Floats, Floats]:
    matrix = np.asarray(confusion, dtype=float)
    return np.diagonal(matrix, axis1=-2, axis2=-1), matrix.sum(-1), matrix.sum(-2)


def _per_class(right: Floats, support: Floats, predicted: Floats) -> PerClass:
    return PerClass(
        _share(right, predicted), _share(right, support), _share(2 * right, support + predicted), support
    )


def figures(confusion: ArrayLike) -> Figures:
    return mean_figures([confusion])


def mean_figures(confusions: Sequence[ArrayLike]) -> Figures:
    """Each figure for each matrix, then the mean over the matrices."""
    return Figures(**{name: float(values.mean()) for name, values in figures_of_each(confusions).items()})


def figures_of_each(confusions: ArrayLike | Sequence[ArrayLike]) -> dict[str, Floats]:
    """By the fields of `Figures`."""
    return figures_of_margins(*_margins(confusions))


def figures_of_margins(correct: Floats, support: Floats, predicted: Floats) -> dict[str, Floats]:
    """From each class's correct, true and predicted rows: a matrix's diagonal and its sums."""
    each = _per_class(correct, support, predicted)
    rows = each.support.sum(-1, keepdims=True)
    weights = _share(each.support, rows)
    right = (weights * each.recall).sum(-1)
    by_chance = (weights * _share(predicted, rows)).sum(-1)
    return {
        "percent_correct": 100 * right,
        "weighted_precision": (weights * each.precision).sum(-1),
        "precision": each.precision.mean(-1),
        "macro_f1": each.f1.mean(-1),
        # As in Weka, it is 1 where chance agrees fully.
        "kappa": 1 - _share(1 - right, 1 - by_chance),
    }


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
