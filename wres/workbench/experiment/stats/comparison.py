"""Differences between results on the same folds or pages, and whether they are real."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Generic, Literal, TypeVar

import numpy as np

from wres.workbench.experiment.results import FoldResult, PageResults, Result, Results, Run
from wres.workbench.experiment.stats.metrics import AUC, Metric
from wres.workbench.experiment.stats.resampling import paired_row_test
from wres.workbench.experiment.stats.significance import (
    LEVEL,
    Difference,
    corrected_t_test,
    holm,
    sign_test,
    site_interval,
)

Side = TypeVar("Side", Result, PageResults)


@dataclass(frozen=True)
class PairedComparison(Generic[Side]):
    base: Side
    other: Side
    # How many folds, rows, sites or pages both sides have, and the difference on those.
    pairs: int
    gain: float
    # None for a single fold, which has no spread.
    difference: Difference | None
    corrected_p: float | None = None
    # What `pairs` counts.
    unit: Literal["Folds", "Rows", "Sites", "Pages"] = "Folds"

    @property
    def verdict(self) -> str:
        if self.corrected_p is None:
            return "untested"
        if self.corrected_p >= LEVEL:
            return "unclear"
        winner = self.other if self.gain > 0 else self.base
        if isinstance(winner, Result) and winner.better_than_chance is False:
            return "chance"
        return "better" if self.gain > 0 else "worse"


def compare(
    pairs: Iterable[tuple[Result, Result]], metric: Metric, *, same_training: bool = True
) -> list[PairedComparison[Result]]:
    """Each (base, other) that shares a fold. Together they are one family for Holm's correction."""
    paired = ((base, other, paired_runs(base, other, same_training)) for base, other in pairs)
    found = (_compared(*each, metric) for each in paired if each[2] and each[0].confusions)
    return _corrected(list(filter(None, found)))


def _compared(
    base: Result, other: Result, runs: list[tuple[Run, Run]], metric: Metric
) -> PairedComparison[Result] | None:
    """None where a side lacks the metric."""
    ones, twos = (
        [fold.scored_rows for run in side for fold in run.folds] for side in zip(*runs, strict=True)
    )
    if ones[0] and all(ones + twos) and metric is not AUC:
        answers = ([each.answers for each in side if each] for side in (ones, twos))
        units, difference = paired_row_test(next(answers), next(answers), len(runs[0][0].confusion), metric)
        unit: Literal["Sites", "Rows"] = "Sites" if ones[0].by_site else "Rows"
        return PairedComparison(base, other, units, difference.mean, difference, unit=unit)
    # Draws that were tested on the same rows are averaged into one observation.
    by_fold: dict[tuple[int, ...], list[float]] = {}
    for one, two in runs:
        for fold, gain in zip(two.folds, two.fold_values(metric) - one.fold_values(metric), strict=True):
            draw = 0 if other.draws_share_test_rows else two.draw
            by_fold.setdefault((draw, two.repeat, fold.fold), []).append(gain)
    if np.isnan(gains := np.array(list(map(fmean, by_fold.values())))).any():
        return None
    ratio = fmean(two.test_train_ratio for _, two in runs)
    test = corrected_t_test(gains, ratio) if len(gains) > 1 else None
    return PairedComparison(base, other, len(gains), float(gains.mean()), test)


def paired_runs(base: Result, other: Result, same_training: bool) -> list[tuple[Run, Run]]:
    """Each with only the finished folds in which both had the same rows."""

    def rows(fold: FoldResult) -> tuple[object, ...]:
        return fold.fold, fold.test_rows, same_training and (fold.rows or fold.train_rows)

    def shared(run: Run, partner: Run) -> Run:
        theirs = set(map(rows, partner.folds))
        return run.model_copy(update={"folds": [fold for fold in run.folds if rows(fold) in theirs]})

    others = {(run.draw, run.repeat): run for run in other.runs}
    pairs = ((run, others[key]) for run in base.runs if (key := (run.draw, run.repeat)) in others)
    cut = ((shared(one, two), shared(two, one)) for one, two in pairs)
    return [(one, two) for one, two in cut if 0 < len(one.folds) == len(two.folds)]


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
        if each.status == "ok" and each.confusions:
            rivals.setdefault((each.dataset, each.feature_set, each.validation), []).append(each)
    return [(other, leader) for leader, *others in rivals.values() for other in others]


def compare_pages(results: Results) -> list[PairedComparison[PageResults]]:
    """Each system against the first that differs from it least; the baseline counts as first."""
    finished = [each for each in results.page_results if each.status == "ok" and each.pages]
    finished.sort(key=lambda each: results.baseline not in (each.feature_set, each.classifier))

    def similarity(base: PageResults, other: PageResults) -> tuple[bool, ...]:
        return tuple(
            getattr(base, key) == getattr(other, key) for key in ("method", "classifier", "feature_set")
        )

    return _corrected(
        [
            _pages_fully(max(finished[:at], key=lambda base: similarity(base, other)), other)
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
    return PairedComparison(base, other, len(pairs), test.mean, test, unit="Pages")
