"""A comparison as a row of a table, and as a clause."""

from collections.abc import Sequence
from typing import Any

from wres.workbench.experiment.report.document import Cell, ColumnGroup, Number, ReportTable, count, number
from wres.workbench.experiment.results.classification import Result
from wres.workbench.experiment.stats.comparison import PairedComparison
from wres.workbench.experiment.stats.metrics import Metric

FOLD_TEST = (
    "The test is the corrected resampled t-test of Weka's Experimenter, on the folds that both sides "
    "finished. A fold counts by what it adds to the figure shown (the jackknife). An interval is for one "
    "comparison alone; the verdict goes by p after Holm's correction for all rows of its table, at 5%."
)
PAGE_TEST = (
    "The test is McNemar's exact one, with one vote for each site, and the interval comes from resampling "
    "sites. The verdict goes by p after Holm's correction for all rows of the table, at 5%."
)
_VERBS = {
    "better": "beats",
    "worse": "loses to",
    "unclear": "is not clearly better or worse than",
    "untested": "was compared on one fold, too few for a test, with",
}


def _p_value(p: float | None) -> Number:
    return Number(p, "<0.001") if p is not None and p < 0.001 else number(p, 3)


def comparison_table(
    name: str | None,
    caption: str,
    rows: Sequence[tuple[dict[str, str], PairedComparison[Any]]],
    sides: tuple[str, str],
    metric: Metric,
) -> ReportTable:
    """Each row comes with the leading columns that say what it compares."""

    def cells(each: PairedComparison[Any]) -> list[Cell]:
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

    by_fold = isinstance(rows[0][1].base, Result)
    header: list[str | ColumnGroup] = [
        *rows[0][0],
        ColumnGroup(metric.heading, (*sides, "Difference")),
        ColumnGroup("95% interval", ("From", "To")),
        *("Folds" if by_fold else "Pages", "p", "Corrected p", "Verdict"),
    ]
    body = [[*names.values(), *cells(each)] for names, each in rows]
    return ReportTable(caption, header, body, name, notes=[FOLD_TEST if by_fold else PAGE_TEST])


def verdict_clause(comparison: PairedComparison[Any], other: str, base: str, metric: Metric) -> str:
    figures = (metric.spoken(side.figure(metric)) for side in (comparison.other, comparison.base))
    clause = f"{other} {_VERBS[comparison.verdict]} {base}: {metric.words} {' against '.join(figures)}"
    if (test := comparison.difference) is None:
        return clause
    mean, low, high = (f"{value:+z.{min(metric.digits, 3)}f}" for value in (test.mean, test.low, test.high))
    p = _p_value(comparison.corrected_p).text.replace("<", "< ")
    interval = f"{mean}{' points' * bool(metric.unit)}, 95% interval {low} to {high}"
    return f"{clause} ({interval}, corrected p {p if '<' in p else f'= {p}'})"
