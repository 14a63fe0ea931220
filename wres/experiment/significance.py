"""Is a difference real? The corrected resampled t-test (Nadeau and Bengio), as in Weka's Experimenter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtr, stdtrit

LEVEL = 0.05


@dataclass(frozen=True)
class Difference:
    """The mean of paired differences, its 95% interval and the two-sided p."""

    mean: float
    low: float
    high: float
    p: float


def corrected_t_test(differences: ArrayLike, test_train_ratio: float) -> Difference:
    """Takes at least two folds. They share training rows, which the ratio makes up for."""
    values = np.asarray(differences, dtype=float)
    folds, mean = len(values), float(values.mean())
    error = math.sqrt((1 / folds + test_train_ratio) * values.var(ddof=1))
    if error == 0:
        return Difference(mean, mean, mean, float(mean == 0))
    margin = error * float(stdtrit(folds - 1, 1 - LEVEL / 2))
    return Difference(mean, mean - margin, mean + margin, 2 * float(stdtr(folds - 1, -abs(mean) / error)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p, raised so that the chance of any false verdict among them all stays at the level."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(raised, 1)[np.argsort(order)].tolist()


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z = float(ndtri(1 - LEVEL / 2))
    margin = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    centre, whole = successes + z * z / 2, trials + z * z
    return max((centre - margin) / whole, 0), min((centre + margin) / whole, 1)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Spearman's, with ties sharing a rank. None for under three pairs, or where one side is constant."""
    if len(first) < 3 or len(set(first)) == 1 or len(set(second)) == 1:
        return None
    # Not scipy.stats, which takes longer to import than a whole report takes to write.
    ranks = [np.sign(np.subtract.outer(values, values)).sum(axis=1) for values in (first, second)]
    return float(np.corrcoef(ranks)[0, 1])
