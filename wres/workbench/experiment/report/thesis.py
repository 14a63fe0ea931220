"""Eckerstorfer's Tables 4.4 and 4.5, published beside measured."""

import numpy as np

from wres.workbench.experiment.report.document import (
    BESIDE,
    Block,
    ColumnGroup,
    Plot,
    ReportCell,
    ReportTable,
    beside,
    number,
    shown,
)
from wres.workbench.experiment.report.measured import SPREAD, build_time, figure, marked, status
from wres.workbench.experiment.report.plots import published_against_measured
from wres.workbench.experiment.results import Result, Results
from wres.workbench.experiment.stats.metrics import (
    PERCENT_CORRECT,
    PRECISION,
    WEIGHTED_PRECISION,
    group_figures,
)
from wres.workbench.experiment.stats.published import Publication, PublishedTable
from wres.workbench.experiment.stats.significance import rank_correlation

_REPEATING = ("wr-item", "wr-item-title", "wr-item-thumbnail", "wr-item-description")
_SINGLE = ("wr-region", "wr-title", "wr-item-region")
_PRECISIONS = (PRECISION, WEIGHTED_PRECISION)
_HEADINGS = {each: each.heading for each in _PRECISIONS} | {PERCENT_CORRECT: "Correctly classified"}
_MEAN_ROW = "Grand"


def comparable(results: Results, thesis: Publication) -> dict[str, Result]:
    """By published name, the first dataset's results by the thesis's method: shuffled folds, no options."""
    shuffled = [
        each.name for each in results.validations if each.kind == "stratified" and not results.has_page_sets
    ][:1]
    candidates = [r for r in results.main if r.validation in shuffled and r.dataset == results.dataset.name]
    sets = [result.feature_set for result in candidates]
    found = {
        result.short_class_name: result
        for result in candidates
        if result.feature_set == ("thesis" if "thesis" in sets else sets[0]) and result.has_default_options
    }
    return {name: found[name] for name in thesis.tables["4.4"].rows if name in found}


def _both(finished: dict[str, Result], table: PublishedTable, field: str) -> tuple[list[float], list[float]]:
    """The published figures, and the measured ones."""
    return [table.figure(name, field) or 0 for name in finished], [
        getattr(r, field) or 0 for r in finished.values()
    ]


def correlations(finished: dict[str, Result], table: PublishedTable) -> str | None:
    plain, weighted, correct = (rank_correlation(*_both(finished, table, each.field)) for each in _HEADINGS)
    if plain is None or weighted is None or correct is None:
        return None
    return (
        f"Over {len(finished)} classifiers, the rank correlation (Spearman) with the thesis is {plain:.2f} "
        f"for plain precision, {weighted:.2f} for weighted precision and {correct:.2f} for percent correct."
    )


def precision_table(results: Results, thesis: Publication) -> ReportTable | None:
    """The precision of Table 4.4 alone, which fits a terminal."""
    if not (measured := _by_precision(comparable(results, thesis))):
        return None
    rows = []
    for name, result in measured.items():
        row: list[ReportCell] = [marked(name, result, results)]
        for metric in _PRECISIONS:
            row += [number(thesis.tables["4.4"].figure(name, metric.field)), figure(result, metric)]
        rows.append(
            [*row, "" if result.status == "ok" else f"{result.folds_done} of {result.folds_planned} folds"]
        )
    header: list[str | ColumnGroup] = [
        "Classifier",
        *(ColumnGroup(m.heading, BESIDE[:2]) for m in _PRECISIONS),
        "",
    ]
    spread = [SPREAD] if any(each.spread(PRECISION) is not None for each in measured.values()) else []
    return ReportTable("Precision beside the thesis.", header, rows, notes=spread)


def classifier_blocks(results: Results, thesis: Publication) -> list[Block]:
    if not (measured := comparable(results, thesis)):
        return []
    table = thesis.tables["4.4"]
    blocks: list[Block] = [_table_4_4(results, _by_precision(measured), thesis)]
    if finished := _by_precision({name: each for name, each in measured.items() if each.confusions}):
        panels = {metric.words: _both(finished, table, metric.field) for metric in _HEADINGS}
        plot = published_against_measured(
            [shown(marked(*each, results)) for each in finished.items()], panels
        )
        blocks.append(Plot("published-against-measured", "Published against measured.", plot))
    if {*_REPEATING, *_SINGLE} <= {*results.classes} and measured.keys() & thesis.tables["4.5"].rows.keys():
        blocks += _table_4_5(results, measured, thesis.tables["4.5"])
    return blocks


def _by_precision(measured: dict[str, Result]) -> dict[str, Result]:
    return dict(sorted(measured.items(), key=lambda pair: -(pair[1].precision or 0)))


def _table_4_4(results: Results, measured: dict[str, Result], thesis: Publication) -> ReportTable:
    table, rows = thesis.tables["4.4"], []
    unfinished = any(each.status != "ok" for each in measured.values())
    for name, result in measured.items():
        row: list[ReportCell] = [marked(name, result, results)]
        for metric in _HEADINGS:
            row += beside(
                table.figure(name, metric.field), figure(result, metric), metric.digits, metric.unit
            )
        row += beside(table.figure(name, "build_seconds"), build_time(result, results), 3)
        rows.append([*row, *[status(result)] * unfinished])
    groups = [ColumnGroup(heading, BESIDE) for heading in (*_HEADINGS.values(), "Time (s)")]
    header: list[str | ColumnGroup] = ["Classifier", *groups, *["Status"] * unfinished]
    first = next(iter(measured.values()))
    folds = next(each.folds for each in results.validations if each.name == first.validation)
    rows_used = results.dataset.subsample_rows
    sample = f", on {rows_used:,} rows" if rows_used else ""
    draws = f"{results.dataset.draws} draw{'s' * (results.dataset.draws > 1)}"
    method = (
        f"Published: 5 draws of 10 shuffled folds. Measured on other pages: {draws} of {folds}{sample}, "
        f"with the features {first.feature_set}. "
        "Precision is the plain mean over the labels. Time is to build one model; machines differ."
    )
    caption = "Weka's classifiers with default options."
    notes = [method, *[SPREAD] * (len(first.runs) > 1)]
    return ReportTable(caption, header, rows, "table-4-4", "Table 4.4", notes, optional=["Difference"])


def _table_4_5(results: Results, by_name: dict[str, Result], published: PublishedTable) -> list[Block]:
    groups = [[results.classes.index(label) for label in labels] for labels in (_REPEATING, _SINGLE)]
    measured = {
        name: [value for group in groups for value in group_figures(result.confusions, group)]
        for name, result in by_name.items()
        if name in published.rows and result.status == "ok" and result.confusions
    }
    if measured.keys() == published.rows.keys() - {_MEAN_ROW}:
        measured[_MEAN_ROW] = np.mean([*measured.values()], axis=0).tolist()

    def cells(name: str, columns: range) -> list[ReportCell]:
        pairs = ((published.rows[name][i], measured[name][i] if name in measured else None) for i in columns)
        shown = marked(name, by_name[name], results) if name in measured.keys() & by_name.keys() else name
        return [shown, *(cell for theirs, ours in pairs for cell in beside(theirs, number(ours)))]

    return [
        ReportTable(
            f"The {kind} labels, weighted within the group.",
            [
                "Classifier",
                *(ColumnGroup(heading, BESIDE) for heading in ("Precision", "Recall", "F-measure")),
            ],
            [cells(name, columns) for name in published.rows],
            f"table-4-5-{kind}",
            "Table 4.5",
            [f"The labels are {', '.join(labels)}. {_MEAN_ROW} is the mean of the five rows."],
            optional=["Difference"],
        )
        for kind, labels, columns in (
            ("repeatable", _REPEATING, range(3)),
            ("non-repeatable", _SINGLE, range(3, 6)),
        )
    ]
