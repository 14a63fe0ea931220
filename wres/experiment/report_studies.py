"""The sections that compare results: feature sets, ablation, importance, types and learning curves."""

from wres.experiment.report_document import Block, Cell, Folded, Grid, Plot, number
from wres.experiment.report_plots import curves, intervals
from wres.experiment.report_results import main_results, setting, setting_name
from wres.experiment.report_verdict import (
    MACRO_F1,
    METHOD,
    PERCENT_CORRECT,
    Comparison,
    Measure,
    compare,
    comparison_grid,
)
from wres.experiment.results import Result, Results

_MOST_IMPORTANT = 15


def _main(results: Results, like: Result, feature_set: str | None) -> list[Result]:
    wanted = (like.classifier, like.validation, feature_set)
    return [
        each
        for each in main_results(results)
        if (each.classifier, each.validation, each.feature_set) == wanted
    ]


def against_baseline(results: Results, measure: Measure = MACRO_F1) -> list[Comparison]:
    main = main_results(results)
    baseline = results.baseline or next((result.feature_set for result in main), None)
    others = [result for result in main if result.feature_set != baseline]
    return compare([(base, other) for other in others for base in _main(results, other, baseline)], measure)


def ablations(results: Results) -> list[Comparison]:
    reduced = [result for result in results.results if result.without_family]
    return compare((base, other) for other in reduced for base in _main(results, other, other.ablation_of))


def _interval_plot(name: str, rows: list[tuple[dict[str, str], Comparison]]) -> list[Block]:
    # A line is named by the columns in which the lines differ.
    telling = [key for key in rows[0][0] if len({names[key] for names, _ in rows}) > 1] or list(rows[0][0])
    lines = [
        (", ".join(names[key] for key in telling), test.mean, test.low, test.high)
        for names, each in rows
        if (test := each.difference)
    ]
    caption = "The differences in macro F1, with their 95% intervals."
    return [Plot(name, caption, intervals(lines, "difference in macro F1"))] if lines else []


def baseline_blocks(results: Results) -> list[Block]:
    by_f1, by_correct = (
        [(setting(each.other), each) for each in against_baseline(results, measure)]
        for measure in (MACRO_F1, PERCENT_CORRECT)
    )
    if not by_f1:
        return []
    sides = (by_f1[0][1].base.feature_set, "This set")
    return [
        METHOD,
        comparison_grid("verdict", f"Each feature set against the baseline, {sides[0]}.", by_f1, sides),
        *_interval_plot("verdict-plot", by_f1),
        comparison_grid(
            "verdict-correct", "The same by percent correct.", by_correct, sides, PERCENT_CORRECT
        ),
    ]


def ablation_blocks(results: Results) -> list[Block]:
    rows = [
        (setting(each.base) | {"Without": each.other.without_family or ""}, each)
        for each in ablations(results)
    ]
    if not rows:
        return []
    caption = "Each feature set without one family. Worse means that the family is needed."
    return [
        METHOD,
        comparison_grid("ablation", caption, rows, ("With", "Without")),
        *_interval_plot("ablation-plot", rows),
    ]


def importance_blocks(results: Results) -> list[Block]:
    if not (ranked := sorted(results.importance, key=lambda each: -each.macro_f1_drop)):
        return []
    blocks: list[Block] = [
        "How far macro F1 falls on the test rows once a feature's values are shuffled. "
        "Features that say the same thing hide each other's worth."
    ]
    for position, name in enumerate(dict.fromkeys(map(setting_name, results.importance)), 1):
        lines = [
            (
                each.feature,
                drop := each.macro_f1_drop,
                drop - each.standard_deviation,
                drop + each.standard_deviation,
            )
            for each in ranked
            if setting_name(each) == name
        ]
        caption = f"{name}: the features that matter most, with one standard deviation over the folds."
        blocks.append(
            Plot(f"importance-{position}", caption, intervals(lines[:_MOST_IMPORTANT], "fall in macro F1"))
        )
    rows: list[list[Cell]] = [
        [
            *setting(each).values(),
            each.feature,
            each.family or "",
            number(each.macro_f1_drop),
            number(each.standard_deviation),
        ]
        for each in ranked
    ]
    header = [*setting(ranked[0]), "Feature", "Family", "Fall in macro F1", "Standard deviation"]
    return [*blocks, Folded("All features", [Grid("Permutation importance.", header, rows, "importance")])]


def type_blocks(results: Results) -> list[Block]:
    typed = [result for result in results.results if result.ranking_type]
    general = {(setting_name(each), each.ranking_type): each for each in typed if not each.own_type_only}
    pairs = [
        (general[key], own)
        for own in typed
        if own.own_type_only and (key := (setting_name(own), own.ranking_type)) in general
    ]
    found = compare(pairs, same_training=False)
    rows = [(setting(each.other) | {"Type": each.other.ranking_type or ""}, each) for each in found]
    caption = "A model for one type of ranking against the model for all types, on the pages of that type."
    return [METHOD, comparison_grid("types", caption, rows, ("All types", "Own type"))] if rows else []


def curve_blocks(results: Results) -> list[Block]:
    curved = dict.fromkeys(setting_name(result) for result in results.results if result.training_share < 1)
    points = [
        result
        for name in curved
        for result in sorted(results.results, key=lambda result: result.training_share)
        if setting_name(result) == name and not result.ranking_type and not result.without_family
    ]
    lines: dict[str, list[tuple[float, float]]] = {}
    for result in points:
        if result.macro_f1 is not None:
            lines.setdefault(setting_name(result), []).append((100 * result.training_share, result.macro_f1))
    if not lines:
        return []
    rows: list[list[Cell]] = [
        [
            *setting(result).values(),
            number(100 * result.training_share, 0, unit="%"),
            number(result.percent_correct, 2, unit="%"),
            number(result.macro_f1),
        ]
        for result in points
    ]
    caption = "Results by the share of the training pages that was used."
    return [
        Plot("learning-curve-plot", caption, curves(lines, "training pages (%)", "macro F1")),
        Grid(caption, [*setting(points[0]), "Training pages", "Correct", "Macro F1"], rows, "learning-curve"),
    ]
