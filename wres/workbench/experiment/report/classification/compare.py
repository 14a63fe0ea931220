"""Two finished runs, A and B, compared fold by fold."""

from wres.core.errors import UsageError
from wres.workbench.experiment.report.classification.verdict import comparison_table, verdict_clause
from wres.workbench.experiment.report.document import Document, Section
from wres.workbench.experiment.report.formats.markdown import as_markdown
from wres.workbench.experiment.results.classification import Result, Results
from wres.workbench.experiment.stats.comparison import compare, paired_runs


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
            None, "A verdict is on B.", [(_names(c.base, c.other), c) for c in found], ("A", "B"), metric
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
    """Each result of B with its likest in A: the same classifier if there is one, then the same features."""

    def likeness(base: Result, other: Result) -> list[bool]:
        return [base.setting[key] == other.setting[key] for key in ("dataset", "classifier", "feature_set")]

    pairs = []
    for other in second:
        if peers := [base for base in first if paired_runs(base, other, same_training=True)]:
            pairs.append((max(peers, key=lambda base: likeness(base, other)), other))
    alike = [(base, other) for base, other in pairs if base.classifier == other.classifier]
    return alike or pairs


def _name(result: Result) -> str:
    return ", ".join(filter(None, [result.dataset, result.classifier, result.feature_set]))


def _names(base: Result, other: Result) -> dict[str, str]:
    return {"A": _name(base), "B": _name(other), "Validation": other.validation}
