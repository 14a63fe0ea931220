"""Intervals and tests that resample test rows, for results that have too few folds for a test over folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wres.workbench.experiment.stats.metrics import Metric, figures_of_margins
from wres.workbench.experiment.stats.significance import LEVEL, ROUNDING, Difference

_BATCH = 250
_BATCHES_FOR_A_TEST = 40
_BATCHES_FOR_AN_INTERVAL = 4
_QUANTILES = (LEVEL / 2, 1 - LEVEL / 2)


@dataclass(frozen=True, eq=False)
class Answers:
    """What one model predicted for the labelled rows of a test set."""

    # What is resampled: the number of each row, or of its site.
    units: np.ndarray
    labels: np.ndarray
    predictions: np.ndarray
    weights: np.ndarray


def row_interval(confusion: ArrayLike, rows: float, metric: Metric) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of a figure, for a test on so many rows."""
    matrix = np.asarray(confusion, dtype=float)
    if np.trace(matrix) == matrix.sum():
        # Resampling finds no error where none was seen, so add two right and two wrong rows (Agresti-Coull).
        matrix = matrix + 2 * (matrix + np.roll(matrix, 1, axis=1)) / rows
    labels, predictions = np.nonzero(matrix)
    cells = np.arange(len(labels))
    margins = _margins([Answers(cells, labels, predictions, np.ones(len(cells)))], len(cells), len(matrix))
    return _interval(margins, max(round(rows), 1), matrix[labels, predictions] / matrix.sum(), metric)


def unit_interval(answers: Answers, classes: int, metric: Metric) -> tuple[float, float]:
    """The same, resampling whole units such as sites."""
    units = np.unique(answers.units)
    margins = _margins([answers], units[-1] + 1, classes)[units]
    return _interval(margins, len(units), np.full(len(units), 1 / len(units)), metric)


def _interval(margins: Any, size: int, shares: np.ndarray, metric: Metric) -> tuple[float, float]:
    random = np.random.default_rng(0)
    figures = [
        _figure(random.multinomial(size, shares, _BATCH) @ margins, 1, metric)
        for _ in range(_BATCHES_FOR_AN_INTERVAL)
    ]
    low, high = np.quantile(figures, _QUANTILES)
    return float(low), float(high)


def paired_row_test(
    base: Sequence[Answers], other: Sequence[Answers], classes: int, metric: Metric
) -> tuple[int, Difference]:
    """The number of units, and the difference with a randomization test's p and a bootstrap interval.

    Each side has one model for each draw. A unit counts once, however many draws tested it.
    """
    units = np.unique(np.concatenate([each.units for each in (*base, *other)]))
    first, second = (_margins(side, units[-1] + 1, classes)[units] for side in (base, other))
    # Units with the same answers are drawn as one kind, so the time hardly grows with the rows.
    random = np.random.default_rng(0)
    signature = first @ random.random(first.shape[1]) + second @ random.random(second.shape[1])
    _, kinds, counts = np.unique(signature, return_index=True, return_counts=True)
    first, second = first[kinds], second[kinds]

    def gain(ones: np.ndarray, twos: np.ndarray) -> np.ndarray:
        return _figure(twos, len(base), metric) - _figure(ones, len(base), metric)

    ones, twos = counts[None] @ first, counts[None] @ second
    observed, by_chance, resampled = float(gain(ones, twos)[0]), [], []
    for _ in range(_BATCHES_FOR_A_TEST):
        swapped = random.binomial(counts, 0.5, (_BATCH, len(counts))) @ (second - first)
        by_chance.append(gain(ones + swapped, twos - swapped))
        drawn = random.multinomial(len(units), counts / len(units), _BATCH)
        resampled.append(gain(drawn @ first, drawn @ second))
    as_large = np.abs(by_chance) >= abs(observed) - ROUNDING
    low, high = np.quantile(resampled, _QUANTILES).tolist()
    return len(units), Difference(observed, low, high, float((1 + as_large.sum()) / (1 + as_large.size)))


def _margins(draws: Sequence[Answers], units: int, classes: int) -> Any:
    """Sparse, a row for each unit: by draw and class, its correct, its true and its predicted rows."""
    from scipy.sparse import csr_array

    rows, columns, weights = [], [], []
    for draw, each in enumerate(draws):
        is_right = each.labels == each.predictions
        for part, (label, counts) in enumerate(
            [(each.labels, is_right), (each.labels, 1), (each.predictions, 1)]
        ):
            rows.append(each.units)
            columns.append((3 * draw + part) * classes + label)
            weights.append(each.weights * counts)
    places = np.concatenate(rows), np.concatenate(columns)
    return csr_array((np.concatenate(weights), places), shape=(units, 3 * len(draws) * classes))


def _figure(margins: np.ndarray, draws: int, metric: Metric) -> np.ndarray:
    """For each resample, the mean over the draws."""
    right, support, predicted = np.moveaxis(margins.reshape(len(margins), draws, 3, -1), 2, 0)
    return figures_of_margins(right, support, predicted)[metric.field].mean(-1)
