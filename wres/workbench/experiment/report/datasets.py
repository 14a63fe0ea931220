"""Results across several datasets: mean ranks, and the range that the choice of pages produces."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wres.workbench.experiment.report.document import (
    Block,
    ColumnGroup,
    Folded,
    Plot,
    ReportCell,
    ReportTable,
    count,
    number,
)
from wres.workbench.experiment.report.measured import marked
from wres.workbench.experiment.report.plots import critical_difference, ranges
from wres.workbench.experiment.report.verdict import p_clause
from wres.workbench.experiment.results import Result, Results
from wres.workbench.experiment.stats.metrics import PERCENT_CORRECT, PRECISION, WEIGHTED_PRECISION, Metric
from wres.workbench.experiment.stats.published import publication
from wres.workbench.experiment.stats.significance import LEVEL, Ranks, friedman_test

_RANK_TEST = (
    "Rank 1 is the highest figure on a dataset. Two mean ranks differ significantly, at 5%, if the Friedman "
    "test is significant and they are at least the critical difference apart (Nemenyi's test; Demšar, 2006)."
)


def _by_method(results: Results) -> dict[str, list[Result]]:
    """For each classifier, feature set and validation: its finished result on each dataset."""
    main = [each for each in results.main if each.status == "ok" and each.confusions]
    has_sets = len({each.feature_set for each in main}) > 1
    has_validations = len({(each.dataset, each.validation) for each in main}) > len({e.dataset for e in main})
    methods: dict[str, list[Result]] = {}
    for each in main:
        name = ", ".join(
            [each.classifier, *[each.feature_set] * has_sets, *[each.validation] * has_validations]
        )
        methods.setdefault(name, []).append(each)
    return methods


@dataclass(frozen=True)
class _Ranking:
    # Set where the run has several validations, which are ranked separately.
    validation: str
    # Best first.
    methods: dict[str, list[Result]]
    ranks: Ranks


def _rankings(results: Results) -> Iterator[_Ranking]:
    """Of the methods that finished on every dataset. Sets of pages overlap, so they are not ranked."""
    if len(results.datasets) < 2 or results.has_page_sets:
        return
    groups: dict[str, dict[str, list[Result]]] = {}
    for name, each in _by_method(results).items():
        if len(each) == len(results.datasets):
            validation = each[0].validation if name.endswith(f", {each[0].validation}") else ""
            groups.setdefault(validation, {})[name.removesuffix(f", {validation}")] = each
    for validation, methods in groups.items():
        if len(methods) > 1:
            table = np.array(
                [[each.figure(results.tested[0]) or 0 for each in row] for row in methods.values()]
            )
            order = np.argsort(friedman_test(table.T).means, kind="stable")
            names = [list(methods)[at] for at in order]
            yield _Ranking(validation, {name: methods[name] for name in names}, friedman_test(table[order].T))


def rank_findings(results: Results) -> Iterator[str]:
    metric = results.tested[0].words
    for ranking in _rankings(results):
        (name, leader), ranks = next(iter(ranking.methods.items())), ranking.ranks
        start = f"Over the {len(leader)} datasets{f' ({ranking.validation})' * bool(ranking.validation)}"
        test = f"Friedman test, {p_clause(ranks.p)}"
        if ranks.p >= LEVEL:
            yield f"{start}, the mean ranks by {metric} do not differ significantly ({test})."
        elif 2 * sum(bool(each.better_than_chance) for each in leader) <= len(leader):
            yield f"{start}, there is no winner: on most, the top-ranked method is not better than chance."
        else:
            behind = sum(mean - ranks.means[0] >= ranks.critical_difference for mean in ranks.means)
            yield (
                f"{start}, {name} has the best mean rank by {metric}, {ranks.means[0]:.2f} "
                f"({test}). It is significantly ahead of {behind} of the {len(ranks.means) - 1} others."
            )


def rank_blocks(results: Results) -> list[Block]:
    blocks: list[Block] = []
    for at, ranking in enumerate(_rankings(results)):
        ranks, suffix = ranking.ranks, f"-{at + 1}" * bool(at)
        where = f", under {ranking.validation}" * bool(ranking.validation)
        rows: list[list[ReportCell]] = [
            [name, number(mean, 2), count(sum(bool(result.better_than_chance) for result in each))]
            for (name, each), mean in zip(ranking.methods.items(), ranks.means, strict=True)
        ]
        test = (
            f"Friedman test: chi-squared = {ranks.statistic:.2f}, df = {len(rows) - 1}, {p_clause(ranks.p)}. "
            f"The critical difference is {ranks.critical_difference:.2f}."
        )
        caption = f"Mean ranks by {results.tested[0].words} over {len(results.datasets)} datasets{where}."
        header = ["Classifier", "Mean rank", "Datasets better than chance"]
        # Without a significant Friedman test, no two ranks may be said to differ.
        diagram = critical_difference(
            list(ranking.methods), ranks.means, ranks.critical_difference, ranks.p < LEVEL
        )
        blocks += [
            ReportTable(caption, header, rows, f"ranks{suffix}", notes=[test, _RANK_TEST]),
            Plot(
                f"critical-difference{suffix}",
                f"Critical-difference diagram{where}. A bar joins ranks that do not differ significantly.",
                diagram,
            ),
        ]
    return blocks


@dataclass(frozen=True)
class PageRange:
    """One method's figures on the finished sets of pages."""

    name: str
    results: list[Result]
    values: list[float]
    published: float | None

    @property
    def verdict(self) -> str:
        if self.published is None or len(self.values) < 2:
            return ""
        # The thesis rounds its figures, so ZeroR's must not miss by a fraction of the last digit.
        slack = 5e-5 if self.published < 1 else 5e-3
        if self.published < min(self.values) - slack:
            return "below"
        return "above" if self.published > max(self.values) + slack else "inside"


def page_ranges(results: Results, metric: Metric) -> list[PageRange]:
    """The highest median first."""
    thesis, found = publication(results.compare_with), []
    for name, each in _by_method(results).items() if results.has_page_sets else ():
        is_comparable = each[0].feature_set == "thesis" and results.kind_of(each[0]) == "stratified"
        table = thesis.tables["4.4"] if thesis and is_comparable and each[0].has_default_options else None
        published = table.figure(each[0].short_class_name, metric.field) if table else None
        found.append(PageRange(name, each, [result.figure(metric) or 0 for result in each], published))
    return sorted(found, key=lambda each: -np.median(each.values))


def page_set_findings(results: Results) -> Iterator[str]:
    for metric in (PRECISION, WEIGHTED_PRECISION, PERCENT_CORRECT):
        found = [each for each in page_ranges(results, metric) if len(each.values) > 1]
        if verdicts := [each.verdict for each in found if each.verdict]:
            yield (
                f"The published {metric.words} lies inside the range of the sets for "
                f"{verdicts.count('inside')} of {len(verdicts)} classifiers, below it for "
                f"{verdicts.count('below')} and above it for {verdicts.count('above')}."
            )
        elif found and metric is PRECISION:
            widest = max(found, key=lambda each: np.ptp(each.values))
            yield (
                f"The choice of pages moves the precision of {widest.name} most: "
                f"from {min(widest.values):.3f} to {max(widest.values):.3f} over {len(widest.values)} sets."
            )


def page_set_table(results: Results, metric: Metric) -> ReportTable:
    digits, rows = min(metric.digits, 3) - bool(metric.unit), []
    for each in page_ranges(results, metric):
        spread = np.quantile(each.values, [0, 0.5, 1]).tolist()
        row: list[ReportCell] = [marked(each.name, each.results[0], results), count(len(each.values))]
        row += [count(each.results[0].folds_done), *(number(value, digits) for value in spread)]
        rows.append(row + [number(each.published, digits), each.verdict] * bool(results.compare_with))
    header: list[str | ColumnGroup] = ["Classifier", "Sets", "Folds a set"]
    header.append(ColumnGroup("Measured", ("Lowest", "Median", "Highest")))
    header += [ColumnGroup("Published", ("Figure", "Lies"))] * bool(results.compare_with)
    notes = [
        "A further set of the same pages falls outside the range of n sets with probability 2 / (n + 1). "
        "With fewer folds a set, the range also contains more noise from the test rows."
    ]
    caption = f"The range of {metric.words} over random sets of {results.dataset.pages} pages."
    return ReportTable(caption, header, rows, f"page-sets-{metric.slug}", notes=notes)


def page_set_blocks(results: Results) -> list[Block]:
    if not (found := page_ranges(results, PRECISION)):
        return []
    plot = ranges([(each.name, each.values, each.published) for each in found], PRECISION.words)
    return [
        page_set_table(results, PRECISION),
        Plot("page-sets-plot", "The precision on each set of pages.", plot),
        *(
            Folded(f"The same by {metric.words}", [page_set_table(results, metric)])
            for metric in (WEIGHTED_PRECISION, PERCENT_CORRECT)
        ),
    ]
