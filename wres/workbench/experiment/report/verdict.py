"""Comparisons as tables and as sentences, within a run and between two runs."""

from collections.abc import Sequence
from typing import Any

from wres.core.errors import UsageError
from wres.workbench.experiment.report.document import (
    ColumnGroup,
    Document,
    Number,
    ReportCell,
    ReportTable,
    Section,
    count,
    number,
)
from wres.workbench.experiment.report.formats import as_markdown
from wres.workbench.experiment.results import Result, Results
from wres.workbench.experiment.stats.comparison import PairedComparison, compare, paired_runs
from wres.workbench.experiment.stats.metrics import Metric

_HOLM = (
    "An interval is for one comparison alone. The verdict uses p after Holm's correction for all rows of the "
    "table, at 5%."
)
_CHANCE = "The verdict is 'chance' where the higher side's kappa is not significantly above 0."
_RESAMPLED = "The test is a paired randomization test over the test set's {}, with a bootstrap interval."
# By what a comparison counts.
_TESTS = {
    "Folds": (
        "The test is the corrected resampled t-test (Nadeau and Bengio, 2003), on the jackknife "
        "pseudo-values of the folds that both sides finished."
    ),
    "Rows": _RESAMPLED.format("rows"),
    "Sites": _RESAMPLED.format("sites"),
    "Pages": "The test is an exact sign test over sites, and the interval is a bootstrap of the sites.",
}
_VERBS = {
    "better": "beats",
    "worse": "loses to",
    "unclear": "is not clearly better or worse than",
    "chance": "cannot be ranked against",
    "untested": "was compared on one fold, too few for a test, with",
}


def _p_value(p: float | None) -> Number:
    return Number(p, "<0.001") if p is not None and p < 0.001 else number(p, 3)


def p_clause(p: float | None) -> str:
    return "p < 0.001" if p is not None and p < 0.001 else f"p = {number(p, 3).text}"


def comparison_table(
    name: str | None,
    caption: str,
    rows: Sequence[tuple[dict[str, str], PairedComparison[Any]]],
    sides: tuple[str, str],
    metric: Metric,
) -> ReportTable:
    """Each row comes with the leading columns that say what it compares."""

    def cells(each: PairedComparison[Any]) -> list[ReportCell]:
        test = each.difference
        changes = (each.gain, test.low if test else None, test.high if test else None)
        return [
            *(number(side.figure(metric), metric.digits) for side in (each.base, each.other)),
            *(number(change, metric.digits, signed=True) for change in changes),
            count(each.pairs),
            _p_value(test.p if test else None),
            _p_value(each.corrected_p),
            each.verdict,
        ]

    units = list(dict.fromkeys(each.unit for _, each in rows))
    header: list[str | ColumnGroup] = [
        *rows[0][0],
        ColumnGroup(metric.heading, (*sides, "Difference")),
        ColumnGroup("95% interval", ("From", "To")),
        *(" or ".join(units), "p", "Corrected p", "Verdict"),
    ]
    body = [[*names.values(), *cells(each)] for names, each in rows]
    notes = [
        *(_TESTS[unit] for unit in units),
        _HOLM,
        *[_CHANCE] * any(c.verdict == "chance" for _, c in rows),
    ]
    return ReportTable(caption, header, body, name, notes=[" ".join(notes)], optional=[*units, "p"])


def verdict_clause(comparison: PairedComparison[Any], other: str, base: str, metric: Metric) -> str:
    figures = (metric.spoken(side.figure(metric)) for side in (comparison.other, comparison.base))
    clause = f"{other} {_VERBS[comparison.verdict]} {base}: {metric.words} {' against '.join(figures)}"
    if comparison.verdict == "chance":
        return f"{clause}, but the higher one is not better than chance by kappa"
    if (test := comparison.difference) is None:
        return clause
    mean, low, high = (f"{value:+z.{min(metric.digits, 3)}f}" for value in (test.mean, test.low, test.high))
    interval = f"{mean}{' points' * bool(metric.unit)}, 95% interval {low} to {high}"
    return f"{clause} ({interval}, corrected {p_clause(comparison.corrected_p)})"


def comparison_markdown(a: Results, b: Results) -> str:
    """By the metrics of B."""
    if a.classes != b.classes and not (a.datasets or b.datasets):
        raise UsageError(f"{a.name} and {b.name} have different classes. Compare runs on the same dataset.")
    pairs = _pairs(a.main, b.main)
    if not (by_metric := {metric: found for metric in b.tested if (found := compare(pairs, metric))}):
        raise UsageError(
            f"{a.name} and {b.name} have no finished fold with the same rows, so no test can pair them. "
            "Run both with the same dataset, balance and validation."
        )
    tables = [
        comparison_table(
            None,
            f"B against A, by {metric.words}.",
            [(_names(c.base, c.other), c) for c in found],
            ("A", "B"),
            metric,
        )
        for metric, found in by_metric.items()
    ]
    metric, comparisons = next(iter(by_metric.items()))
    best = max(comparisons, key=lambda each: (each.verdict in ("better", "worse"), abs(each.gain)))
    clause = verdict_clause(best, f"B ({_name(best.other)})", f"A ({_name(best.base)})", metric)
    lead = "Where they differ most, under" if len(comparisons) > 1 else "Under"
    headline = f"{lead} {best.other.validation}, {clause}."
    return as_markdown(
        Document(f"A: {a.name}, B: {b.name}", [headline], [], [Section("Differences", tables)])
    )


def _pairs(first: list[Result], second: list[Result]) -> list[tuple[Result, Result]]:
    """Each result of B with the most similar one of A: by classifier first, and then by feature set."""

    def similarity(base: Result, other: Result) -> list[bool]:
        return [base.setting[key] == other.setting[key] for key in ("dataset", "classifier", "feature_set")]

    pairs = []
    for other in second:
        if peers := [base for base in first if paired_runs(base, other, same_training=True)]:
            pairs.append((max(peers, key=lambda base: similarity(base, other)), other))
    alike = [(base, other) for base, other in pairs if base.classifier == other.classifier]
    return alike or pairs


def _name(result: Result) -> str:
    return ", ".join(filter(None, [result.dataset, result.classifier, result.feature_set]))


def _names(base: Result, other: Result) -> dict[str, str]:
    return {"A": _name(base), "B": _name(other), "Validation": other.validation}
