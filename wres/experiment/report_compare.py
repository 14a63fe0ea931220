"""Two finished runs, A and B, compared fold by fold."""

from wres.core.errors import UsageError
from wres.experiment.report_document import Block, Document, Section
from wres.experiment.report_files import as_markdown
from wres.experiment.report_results import main_results
from wres.experiment.report_verdict import (
    MACRO_F1,
    METHOD,
    PERCENT_CORRECT,
    Comparison,
    compare,
    comparison_grid,
    verdict_clause,
)
from wres.experiment.results import Result, Results


def comparison_markdown(a: Results, b: Results) -> str:
    if a.classes != b.classes:
        raise UsageError(f"{a.name} and {b.name} have different classes. Compare runs on the same dataset.")
    pairs = _pairs(main_results(a), main_results(b))
    if not (comparisons := compare(pairs)):
        raise UsageError(
            f"{a.name} and {b.name} have no finished fold with the same rows, so no test can pair them. "
            "Run both with the same dataset, balance and validation."
        )
    blocks: list[Block] = [METHOD]
    for measure in (MACRO_F1, PERCENT_CORRECT):
        rows = [(_names(each), each) for each in compare(pairs, measure)]
        blocks.append(comparison_grid(None, "A verdict is on B.", rows, ("A", "B"), measure))
    best = max(comparisons, key=lambda each: (each.verdict in ("better", "worse"), abs(each.gain)))
    clause = verdict_clause(best, f"B ({_name(best.other)})", f"A ({_name(best.base)})")
    lead = "Where they differ most, under" if len(comparisons) > 1 else "Under"
    headline = f"{lead} {best.other.validation}, {clause}."
    return as_markdown(Document(f"A: {a.name}, B: {b.name}", headline, [], [Section("Differences", blocks)]))


def _pairs(first: list[Result], second: list[Result]) -> list[tuple[Result, Result]]:
    """Each result of B with its likest in A: the same classifier if there is one, then the same features."""
    pairs = []
    for other in second:
        if peers := [base for base in first if compare([(base, other)])]:
            likeness = [
                (base.classifier == other.classifier, base.feature_set == other.feature_set) for base in peers
            ]
            pairs.append((peers[likeness.index(max(likeness))], other))
    alike = [(base, other) for base, other in pairs if base.classifier == other.classifier]
    return alike or pairs


def _name(result: Result) -> str:
    return f"{result.classifier}, {result.feature_set}"


def _names(comparison: Comparison) -> dict[str, str]:
    return {
        "A": _name(comparison.base),
        "B": _name(comparison.other),
        "Validation": comparison.other.validation,
    }
