"""The sections that compare results: baselines, ablation, importance, types and learning curves."""

from collections.abc import Callable, Sequence

from wres.workbench.experiment.report.document import (
    Block,
    Folded,
    Plot,
    ReportCell,
    ReportTable,
    count,
    number,
)
from wres.workbench.experiment.report.measured import figure, status
from wres.workbench.experiment.report.plots import curves, intervals
from wres.workbench.experiment.report.verdict import comparison_table
from wres.workbench.experiment.results import Result, Results
from wres.workbench.experiment.stats.comparison import (
    PairedComparison,
    ablation_pairs,
    classifier_pairs,
    compare,
    feature_set_pairs,
    leader_pairs,
    type_pairs,
)
from wres.workbench.experiment.stats.metrics import MACRO_F1, PERCENT_CORRECT, Metric

_MOST_IMPORTANT = 15
Named = tuple[dict[str, str], PairedComparison[Result]]


def _study(
    results: Results,
    name: str,
    caption: str,
    pairs: Sequence[tuple[Result, Result]],
    sides: tuple[str, str],
    names: Callable[[Result, Result], dict[str, str]] = lambda base, other: other.headed,
    *,
    same_training: bool = True,
    plot: bool = True,
) -> list[Block]:
    """A table for the first metric, with its plot, and a folded one for each further metric."""
    blocks: list[Block] = []
    for metric in results.tested:
        compared = compare(pairs, metric, same_training=same_training)
        if not (rows := [(names(each.base, each.other), each) for each in compared]):
            continue
        file = name if metric is results.tested[0] else f"{name}-{metric.slug}"
        table = comparison_table(file, f"{caption}, by {metric.words}.", rows, sides, metric)
        if blocks:
            blocks.append(Folded(f"The same by {metric.words}", [table]))
        else:
            blocks += [table, *(_interval_plot(f"{name}-plot", rows, metric) if plot else ())]
    return blocks


def _interval_plot(name: str, rows: list[Named], metric: Metric) -> list[Block]:
    # A line is named by the columns in which the lines differ.
    telling = [key for key in rows[0][0] if len({names[key] for names, _ in rows}) > 1] or list(rows[0][0])
    lines = [
        (", ".join(names[key] for key in telling), test.mean, test.low, test.high)
        for names, each in rows
        if (test := each.difference)
    ]
    caption = f"The differences in {metric.words}, with their 95% intervals."
    return [Plot(name, caption, intervals(lines, f"difference in {metric.words}"))] if lines else []


def baseline_blocks(results: Results) -> list[Block]:
    classifier, features = results.baseline_classifier, str(results.baseline_set)
    caption = f"Each classifier against the baseline, {classifier}"
    blocks = _study(results, "verdict", caption, classifier_pairs(results), (str(classifier), "This one"))
    caption = f"Each feature set against the baseline, {features}"
    name = "verdict-features" if classifier else "verdict"
    return blocks + _study(results, name, caption, feature_set_pairs(results), (features, "This set"))


def leader_blocks(results: Results) -> list[Block]:
    metric = results.tested[0]
    return _study(
        results,
        "best",
        f"The classifier with the highest {metric.words}, against each other one",
        leader_pairs(results, metric),
        ("Other", "Highest"),
        lambda other, leader: leader.headed | {"Against": other.classifier},
        plot=False,
    )


def ablation_blocks(results: Results) -> list[Block]:
    return _study(
        results,
        "ablation",
        "Each feature set without one family (worse means that the family is needed)",
        ablation_pairs(results),
        ("With", "Without"),
        lambda whole, reduced: whole.headed | {"Without": reduced.without_family or ""},
    )


def type_blocks(results: Results) -> list[Block]:
    return _study(
        results,
        "types",
        "A model for one type of ranking against the model for all types, on the pages of that type",
        type_pairs(results),
        ("All types", "Own type"),
        lambda common, own: own.headed | {"Type": own.ranking_type or ""},
        same_training=False,
        plot=False,
    )


def grid_blocks(results: Results) -> list[Block]:
    if not results.grid_results:
        return []
    tuned = {each.setting_name: each for each in results.main}
    rows: list[list[ReportCell]] = []
    for each in results.grid_results:
        of = tuned.get(each.model_copy(update={"classifier": each.setting_of}).setting_name)
        chosen = sum(fold.chosen == each.classifier for run in (of.runs if of else ()) for fold in run.folds)
        rows.append(
            [*each.headed.values(), *(figure(each, m) for m in results.tested), count(chosen), status(each)]
        )
    header = [*results.grid_results[0].headed, *(m.heading for m in results.tested), "Folds chosen", "Status"]
    note = (
        "The highest of these figures is optimistic, because it is picked on the test rows. Report the tuned "
        f"result, whose setting was chosen by {results.tested[0].words} inside each training fold."
    )
    return [
        Folded(
            "Each setting",
            [ReportTable("The single settings of each grid.", header, rows, "grid", notes=[note])],
        )
    ]


def importance_blocks(results: Results) -> list[Block]:
    if not (ranked := sorted(results.importance, key=lambda each: -each.macro_f1_drop)):
        return []
    blocks: list[Block] = [
        "How far macro F1 falls on the test rows once a feature's values are shuffled. "
        "Correlated features hide each other's importance."
    ]
    for position, name in enumerate(dict.fromkeys(each.setting_name for each in results.importance), 1):
        drops = [
            (each.feature, each.macro_f1_drop, each.standard_deviation)
            for each in ranked
            if each.setting_name == name
        ]
        lines = [(feature, drop, drop - spread, drop + spread) for feature, drop, spread in drops]
        caption = f"{name}: the features that matter most, with one standard deviation over the folds."
        blocks.append(
            Plot(f"importance-{position}", caption, intervals(lines[:_MOST_IMPORTANT], "fall in macro F1"))
        )
    rows: list[list[ReportCell]] = [
        [
            *each.headed.values(),
            each.feature,
            each.family or "",
            number(each.macro_f1_drop),
            number(each.standard_deviation),
        ]
        for each in ranked
    ]
    header = [*ranked[0].headed, "Feature", "Family", "Fall in macro F1", "Standard deviation"]
    return [
        *blocks,
        Folded("All features", [ReportTable("Permutation importance.", header, rows, "importance")]),
    ]


def curve_blocks(results: Results) -> list[Block]:
    curved = dict.fromkeys(result.setting_name for result in results.results if result.training_share < 1)
    points = [
        result
        for name in curved
        for result in sorted(results.results, key=lambda result: result.training_share)
        if result.setting_name == name and not result.ranking_type and not result.without_family
    ]
    lead = results.tested[0]
    lines: dict[str, list[tuple[float, float]]] = {}
    for result in points:
        if (value := result.figure(lead)) is not None:
            lines.setdefault(result.setting_name, []).append((100 * result.training_share, value))
    if not lines:
        return []
    metrics = dict.fromkeys([*results.tested, PERCENT_CORRECT, MACRO_F1])
    rows: list[list[ReportCell]] = [
        [
            *each.headed.values(),
            number(100 * each.training_share, 0, unit="%"),
            *(figure(each, m) for m in metrics),
        ]
        for each in points
    ]
    caption = "Results by the share of the training pages that was used."
    header = [*points[0].headed, "Training pages", *(metric.heading for metric in metrics)]
    return [
        Plot("learning-curve-plot", caption, curves(lines, "training pages (%)", lead.words)),
        ReportTable(caption, header, rows, "learning-curve"),
    ]
