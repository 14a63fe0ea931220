"""Differences between results on the same folds, and whether they are real."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wres.experiment.metrics import figures
from wres.experiment.report_document import Cell, Grid, Group, Number, count, number
from wres.experiment.results import FoldResult, Result
from wres.experiment.significance import LEVEL, Difference, corrected_t_test, holm

METHOD = (
    "Figures here are means over the folds that both sides finished. The test is the corrected resampled "
    "t-test of Weka's Experimenter. An interval is for one comparison alone; the verdict goes by p after "
    "Holm's correction for all rows of its table, at 5%."
)


@dataclass(frozen=True)
class Measure:
    title: str
    # The field of `metrics.Figures`.
    field: str
    digits: int


MACRO_F1 = Measure("Macro F1", "macro_f1", 3)
PERCENT_CORRECT = Measure("Correct (%)", "percent_correct", 2)


@dataclass(frozen=True)
class Comparison:
    base: Result
    other: Result
    folds: int
    base_mean: float
    other_mean: float
    # None for a single fold, which has no spread.
    difference: Difference | None
    corrected_p: float | None = None

    @property
    def gain(self) -> float:
        return self.other_mean - self.base_mean

    @property
    def verdict(self) -> str:
        if self.corrected_p is None:
            return "untested"
        return "unclear" if self.corrected_p >= LEVEL else "better" if self.gain > 0 else "worse"


def _paired_folds(base: Result, other: Result, same_training: bool) -> list[tuple[FoldResult, FoldResult]]:
    """The finished folds in which both had the same rows."""

    def by_rows(result: Result) -> dict[tuple[object, ...], FoldResult]:
        return {
            (run.draw, fold.fold, fold.test_rows, same_training and (fold.train_rows, fold.rows)): fold
            for run in result.runs
            for fold in run.folds
        }

    others = by_rows(other)
    return [(fold, others[key]) for key, fold in by_rows(base).items() if key in others]


def compare(
    pairs: Iterable[tuple[Result, Result]], measure: Measure = MACRO_F1, *, same_training: bool = True
) -> list[Comparison]:
    """Each (base, other) that shares a fold. Together they are one family for Holm's correction."""
    found = [
        _compare(base, other, folds, measure)
        for base, other in pairs
        if (folds := _paired_folds(base, other, same_training))
    ]
    corrected = iter(holm([each.difference.p for each in found if each.difference]))
    return [replace(each, corrected_p=next(corrected)) if each.difference else each for each in found]


def _compare(
    base: Result, other: Result, folds: list[tuple[FoldResult, FoldResult]], measure: Measure
) -> Comparison:
    values = np.array([[getattr(figures(fold.confusion), measure.field) for fold in pair] for pair in folds])
    ratio = sum(fold.test_rows for _, fold in folds) / max(sum(fold.train_rows for _, fold in folds), 1)
    difference = corrected_t_test(values[:, 1] - values[:, 0], ratio) if len(folds) > 1 else None
    base_mean, other_mean = values.mean(axis=0).tolist()
    return Comparison(base, other, len(folds), base_mean, other_mean, difference)


def p_value(p: float | None) -> Number:
    return Number(p, "<0.001") if p is not None and p < 0.001 else number(p, 3)


def comparison_grid(
    name: str | None,
    caption: str,
    rows: Sequence[tuple[dict[str, str], Comparison]],
    sides: tuple[str, str],
    measure: Measure = MACRO_F1,
) -> Grid:
    """Each row comes with the leading columns that say what it compares."""

    def cells(each: Comparison) -> list[Cell]:
        test = each.difference
        changes = (each.gain, test.low if test else None, test.high if test else None)
        return [
            *(number(mean, measure.digits) for mean in (each.base_mean, each.other_mean)),
            *(number(change, measure.digits, signed=True) for change in changes),
            count(each.folds),
            p_value(test.p if test else None),
            p_value(each.corrected_p),
            each.verdict,
        ]

    header: list[str | Group] = [
        *rows[0][0],
        Group(measure.title, (*sides, "Difference")),
        Group("95% interval", ("From", "To")),
        *("Folds", "p", "Corrected p", "Verdict"),
    ]
    return Grid(caption, header, [[*names.values(), *cells(each)] for names, each in rows], name)


def verdict_clause(comparison: Comparison, other: str, base: str) -> str:
    """For a comparison of macro F1."""
    verb = {
        "better": "beats",
        "worse": "loses to",
        "unclear": "is not clearly better or worse than",
        "untested": "was compared on one fold, too few for a test, with",
    }[comparison.verdict]
    clause = f"{other} {verb} {base}: macro F1 {comparison.other_mean:.3f} against {comparison.base_mean:.3f}"
    if (test := comparison.difference) is None:
        return clause
    p = p_value(comparison.corrected_p).text.replace("<", "< ")
    return (
        f"{clause} ({test.mean:+z.3f}, 95% interval {test.low:+z.3f} to {test.high:+z.3f}, "
        f"corrected p {p if '<' in p else f'= {p}'})"
    )
