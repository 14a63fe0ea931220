"""Is a difference real? The corrected resampled t-test (Nadeau and Bengio), as in Weka's Experimenter.

scipy.stats is imported where it is needed: it takes longer to load than a run from the cache takes to report.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtrc, ndtri, stdtr, stdtrit

LEVEL = 0.05
ROUNDING = 1e-10
_RESAMPLES = 1000
Row = TypeVar("Row")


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
    error = corrected_error(values, test_train_ratio)
    if error < ROUNDING:
        return Difference(mean, mean, mean, float(abs(mean) < ROUNDING))
    margin = error * float(stdtrit(folds - 1, 1 - LEVEL / 2))
    return Difference(mean, mean - margin, mean + margin, 2 * float(stdtr(folds - 1, -abs(mean) / error)))


def corrected_error(of_folds: np.ndarray, test_train_ratio: float) -> float:
    """The standard error of the mean over folds that share training rows."""
    return math.sqrt((1 / len(of_folds) + test_train_ratio) * of_folds.var(ddof=1))


def kappa_is_above_chance(kappa: float, confusion: ArrayLike, fold_error: float, rivals: int) -> bool:
    """A z-test, with Bonferroni's correction because the highest of `rivals` is the one reported.

    The standard error is the larger of `fold_error` and that of Fleiss, Cohen and Everitt (1969), which
    assumes independent rows.
    """
    matrix = np.asarray(confusion, dtype=float)
    true, predicted = matrix.sum(1) / matrix.sum(), matrix.sum(0) / matrix.sum()
    if (expected := float(true @ predicted)) > 1 - ROUNDING:
        return False
    variance = max(expected + expected**2 - (true * predicted) @ (true + predicted), 0)
    row_error = math.sqrt(variance / matrix.sum()) / (1 - expected)
    return bool(kappa > ROUNDING + ndtri(1 - LEVEL / 2 / rivals) * max(row_error, fold_error))


@dataclass(frozen=True)
class Ranks:
    # For each method. Rank 1 is the highest figure on a dataset.
    means: list[float]
    # Friedman's chi-squared.
    statistic: float
    p: float
    # Nemenyi's.
    critical_difference: float


def friedman_test(figures: np.ndarray) -> Ranks:
    """Takes datasets x methods. Unlike SciPy's, it also takes two methods, and ties throughout."""
    from scipy.stats import rankdata, studentized_range

    datasets, methods = figures.shape
    centred = rankdata(-figures.round(12), axis=1) - (methods + 1) / 2
    statistic = (methods - 1) * float((centred.sum(0) ** 2).sum() / max((centred**2).sum(), ROUNDING))
    quantile = studentized_range.ppf(1 - LEVEL, methods, np.inf) / math.sqrt(2)
    return Ranks(
        (centred.mean(0) + (methods + 1) / 2).tolist(),
        statistic,
        float(chdtrc(methods - 1, statistic)),
        float(quantile * math.sqrt(methods * (methods + 1) / (6 * datasets))),
    )


def fold_values(whole: float, without_each: np.ndarray) -> np.ndarray:
    """The jackknife's value for each fold, from the figure of all but that fold. Their mean is `whole`.

    For percent correct on folds of one size it is the fold's own figure. A fold's own precision would not
    do: a rare class that is not predicted in it counts 0, so the folds' mean is not the reported figure.
    """
    return whole + (len(without_each) - 1) * (without_each.mean() - without_each)


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p, raised so that the chance of any false verdict among them all stays at the level."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(raised, 1)[np.argsort(order)].tolist()


def sign_test(of_pages: Sequence[float], sites: Sequence[str]) -> float:
    """The two-sided p of the gains among the sites that differ. A site votes once: its pages are alike."""
    from scipy.stats import binomtest

    differences = np.bincount(np.unique(sites, return_inverse=True)[1], of_pages)
    gains, changes = int((differences > 0).sum()), int(np.count_nonzero(differences))
    return float(binomtest(gains, changes).pvalue) if changes else 1.0


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(1 - LEVEL, method="wilson")
    return float(low), float(high)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Spearman's, with ties sharing a rank. None for under three pairs, or where one side is constant."""
    from scipy.stats import spearmanr

    if len(first) < 3 or len(set(first)) == 1 or len(set(second)) == 1:
        return None
    return float(spearmanr(first, second).statistic)


def auc(positives: Sequence[float] | np.ndarray, negatives: Sequence[float] | np.ndarray) -> float | None:
    """How often a positive outscores a negative: Mann and Whitney's U over the number of pairs."""
    from scipy.stats import mannwhitneyu

    pairs = len(positives) * len(negatives)
    return float(mannwhitneyu(positives, negatives, method="asymptotic").statistic) / pairs if pairs else None


def weighted_auc(labels: np.ndarray, probabilities: np.ndarray, weights: np.ndarray | None) -> float | None:
    """As Weka's weighted average: each class against the rest, by its share of the rows."""
    if len(classes := np.unique(labels)) < 2:
        return None
    scores = np.nan_to_num(probabilities).T
    if weights is None:
        areas = [auc(scores[each][labels == each], scores[each][labels != each]) for each in classes]
    else:
        # It alone knows weights, but takes twice as long to load.
        from sklearn.metrics import roc_auc_score

        areas = [roc_auc_score(labels == each, scores[each], sample_weight=weights) for each in classes]
    shares = np.bincount(labels, weights)[classes]
    return float(np.average(np.nan_to_num(np.array(areas, dtype=float)), weights=shares))


def site_interval(
    rows: Sequence[Row], sites: Sequence[str], figure: Callable[[list[Row]], float | None]
) -> tuple[float, float]:
    """The 95% interval of a figure. Whole sites are resampled, since their pages are alike."""
    by_site: dict[str, list[Row]] = {}
    for row, site in zip(rows, sites, strict=True):
        by_site.setdefault(site, []).append(row)
    groups = list(by_site.values())
    draws = np.random.default_rng(0).integers(len(groups), size=(_RESAMPLES, len(groups)))
    figures = (figure([row for at in draw for row in groups[at]]) for draw in draws.tolist())
    low, high = np.quantile([each for each in figures if each is not None], [LEVEL / 2, 1 - LEVEL / 2])
    return float(low), float(high)
