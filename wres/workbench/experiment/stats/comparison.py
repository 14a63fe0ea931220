"""Differences between results on the same folds or pages, and whether they are real."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Generic, TypeVar

import numpy as np

from wres.workbench.experiment.results import FoldResult, PageResults, Result, Results, Run
from wres.workbench.experiment.stats.metrics import AUC, Metric, figures_of_each
from wres.workbench.experiment.stats.significance import (
    LEVEL,
    Difference,
    corrected_t_test,
    fold_values,
    holm,
    sign_test,
    site_interval,
)

Side = TypeVar("Side", Result, PageResults)


@dataclass(frozen=True)
class PairedComparison(Generic[Side]):
    base: Side
    other: Side
    # How many folds or pages both sides have, and the difference on those.
    pairs: int
    gain: float
    # None for a single fold, which has no spread.
    difference: Difference | None
    corrected_p: float | None = None

    @property
    def verdict(self) -> str:
        if self.corrected_p is None:
            return "untested"
        return "unclear" if self.corrected_p >= LEVEL else "better" if self.gain > 0 else "worse"


def compare(
    pairs: Iterable[tuple[Result, Result]], metric: Metric, *, same_training: bool = True
) -> list[PairedComparison[Result]]:
    """Each (base, other) that shares a fold. Together they are one family for Holm's correction."""
    found = []
    for base, other in pairs:
        if not (runs := paired_runs(base, other, same_training)):
            continue
        ones, twos = (
            np.concatenate([_values(run, metric) for run in side]) for side in zip(*runs, strict=True)
        )
        if np.isnan(gains := twos - ones).any():
            continue
        folds = [fold for _, run in runs for fold in run.folds]
        ratio = sum(fold.test_rows for fold in folds) / max(sum(fold.train_rows for fold in folds), 1)
        test = corrected_t_test(gains, ratio) if len(gains) > 1 else None
        found.append(PairedComparison(base, other, len(gains), float(gains.mean()), test))
    return _corrected(found)


def _values(run: Run, metric: Metric) -> np.ndarray:
    """One for each fold. NaN where there is no AUC."""
    if metric is AUC:
        others = [fold.auc_of_others for fold in run.folds] if len(run.folds) > 1 else [0]
        values = np.array([run.auc, *others], dtype=float)
    else:
        folds = np.array([fold.confusion for fold in run.folds])
        values = figures_of_each([folds.sum(0), *(folds.sum(0) - folds)])[metric.field]
    return fold_values(values[0], values[1:])


def paired_runs(base: Result, other: Result, same_training: bool) -> list[tuple[Run, Run]]:
    """Each with only the finished folds in which both had the same rows."""

    def rows(fold: FoldResult) -> tuple[object, ...]:
        return fold.fold, fold.test_rows, same_training and (fold.train_rows, fold.rows)

    def shared(run: Run, partner: Run) -> Run:
        theirs = set(map(rows, partner.folds))
        return run.model_copy(update={"folds": [fold for fold in run.folds if rows(fold) in theirs]})

    others = {(run.draw, run.repeat): run for run in other.runs}
    pairs = ((run, others[key]) for run in base.runs if (key := (run.draw, run.repeat)) in others)
    return [(cut, shared(two, one)) for one, two in pairs if (cut := shared(one, two)).folds]


def _corrected(family: Sequence[PairedComparison[Side]]) -> list[PairedComparison[Side]]:
    corrected = iter(holm([each.difference.p for each in family if each.difference]))
    return [replace(each, corrected_p=next(corrected)) if each.difference else each for each in family]


def _against(
    results: Results, others: Iterable[Result], key: str, name: str | None
) -> list[tuple[Result, Result]]:
    """Each of `others` after the result that differs from it only in having this name under this key."""
    main = results.main
    return [
        (base, other)
        for other in others
        for base in main
        if base is not other and base.setting == other.setting | {key: name}
    ]


def feature_set_pairs(results: Results) -> list[tuple[Result, Result]]:
    return _against(results, results.main, "feature_set", results.baseline_set)


def classifier_pairs(results: Results) -> list[tuple[Result, Result]]:
    return _against(results, results.main, "classifier", results.baseline_classifier)


def ablation_pairs(results: Results) -> list[tuple[Result, Result]]:
    reduced = (result for result in results.results if result.without_family)
    return [pair for each in reduced for pair in _against(results, [each], "feature_set", each.ablation_of)]


def type_pairs(results: Results) -> list[tuple[Result, Result]]:
    typed = [result for result in results.results if result.ranking_type]
    common = {(each.setting_name, each.ranking_type): each for each in typed if not each.own_type_only}
    own = (each for each in typed if each.own_type_only)
    return [(common[key], each) for each in own if (key := (each.setting_name, each.ranking_type)) in common]


def leader_pairs(results: Results, metric: Metric) -> list[tuple[Result, Result]]:
    """Among finished classifiers on the same rows and features: each other one, and the highest."""
    rivals: dict[tuple[str | None, ...], list[Result]] = {}
    for each in sorted(results.main, key=lambda each: -(each.figure(metric) or 0)):
        if each.status == "ok":
            rivals.setdefault((each.dataset, each.feature_set, each.validation), []).append(each)
    return [(other, leader) for leader, *others in rivals.values() for other in others]


def compare_pages(results: Results) -> list[PairedComparison[PageResults]]:
    """Each system against the first that differs from it least; the baseline counts as first."""
    finished = [each for each in results.page_results if each.status == "ok" and each.pages]
    finished.sort(key=lambda each: results.baseline not in (each.feature_set, each.classifier))

    def likeness(base: PageResults, other: PageResults) -> tuple[bool, ...]:
        return tuple(
            getattr(base, key) == getattr(other, key) for key in ("method", "classifier", "feature_set")
        )

    return _corrected(
        [
            _pages_fully(max(finished[:at], key=lambda base: likeness(base, other)), other)
            for at, other in enumerate(finished)
            if at
        ]
    )


def _pages_fully(base: PageResults, other: PageResults) -> PairedComparison[PageResults]:
    """In points of percent."""
    pairs = list(zip(base.pages, other.pages, strict=True))
    gains = [100 * ((two.verdict == "fully") - (one.verdict == "fully")) for one, two in pairs]
    sites = [page.site for page in base.pages]
    p = sign_test(gains, sites)
    test = Difference(fmean(gains), *site_interval(gains, sites, fmean), p)
    return PairedComparison(base, other, len(pairs), test.mean, test)
