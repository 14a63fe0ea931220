"""Eckerstorfer's Tables 4.1 to 4.5, published beside measured."""

from collections.abc import Mapping

import numpy as np

from wres.experiment.metrics import group_figures
from wres.experiment.published import Publication, PublishedTable
from wres.experiment.report_document import BESIDE, Block, Cell, Grid, Group, Plot, beside, count
from wres.experiment.report_plots import published_against_measured
from wres.experiment.report_results import confusions, main_results, status
from wres.experiment.results import Result, Results
from wres.experiment.significance import rank_correlation

_REPEATING = ("wr-item", "wr-item-title", "wr-item-thumbnail", "wr-item-description")
_SINGLE = ("wr-region", "wr-title", "wr-item-region")
# Of Table 4.4: the heading, the field of a result and of the published table, digits and unit.
_FIGURES = (
    ("Time (s)", "build_seconds", 3, ""),
    ("Correctly classified", "percent_correct", 2, "%"),
    ("Precision (weighted)", "weighted_precision", 4, ""),
    ("Precision", "precision", 4, ""),
)
_MEAN_ROW = "Grand"


def comparable(results: Results, thesis: Publication) -> dict[str, Result]:
    """By published name, the results of the thesis's method: shuffled folds and default options."""
    shuffled = [each.name for each in results.validations if each.kind == "stratified"][:1]
    candidates = [result for result in main_results(results) if result.validation in shuffled]
    sets = [result.feature_set for result in candidates]
    found = {
        result.class_name.rpartition(".")[2] or result.classifier: result
        for result in candidates
        if result.feature_set == ("thesis" if "thesis" in sets else sets[0]) and not result.options
    }
    return {name: found[name] for name in thesis.tables["4.4"].rows if name in found}


def accuracies(results: Results, thesis: Publication) -> list[tuple[str, float, float]]:
    """Name, published and measured percent correct of the classifiers that finished."""
    return [
        (name, published, result.percent_correct)
        for name, result in comparable(results, thesis).items()
        if result.status == "ok"
        and result.percent_correct is not None
        and (published := thesis.tables["4.4"].figure(name, "percent_correct")) is not None
    ]


def correlation(rows: list[tuple[str, float, float]]) -> float | None:
    return rank_correlation([row[1] for row in rows], [row[2] for row in rows])


def classifier_blocks(results: Results, thesis: Publication) -> list[Block]:
    if not (measured := comparable(results, thesis)):
        return []
    blocks: list[Block] = [_table_4_4(results, measured, thesis.tables["4.4"])]
    rows = sorted(accuracies(results, thesis), key=lambda row: -row[1])
    if (rho := correlation(rows)) is not None:
        blocks.append(
            f"The rank correlation (Spearman) of published and measured accuracy over {len(rows)} "
            f"classifiers is {rho:.3f}."
        )
    if rows:
        plot = published_against_measured(rows, "correctly classified (%)")
        blocks.append(Plot("published-against-measured", "Published against measured accuracy.", plot))
    if {*_REPEATING, *_SINGLE} <= {*results.classes} and measured.keys() & thesis.tables["4.5"].rows.keys():
        blocks += _table_4_5(results.classes, measured, thesis.tables["4.5"])
    return blocks


def _table_4_4(results: Results, measured: dict[str, Result], published: PublishedTable) -> Grid:
    header: list[str | Group] = ["Classifier", *(Group(heading, BESIDE) for heading, *_ in _FIGURES)]
    unfinished = any(result.status != "ok" for result in measured.values())
    rows: list[list[Cell]] = []
    for name, result in measured.items():
        rows.append([name])
        for _, field, digits, unit in _FIGURES:
            rows[-1] += beside(published.figure(name, field), getattr(result, field), digits, unit)
        rows[-1] += [status(result)] * unfinished
    first = next(iter(measured.values()))
    folds = next(each.folds for each in results.validations if each.name == first.validation)
    caption = (
        f"Table 4.4: Weka's classifiers with default options. Published with 10 shuffled folds; measured "
        f"with {folds}, on the features {first.feature_set}. Time is to build one model; machines differ."
    )
    return Grid(caption, header + ["Status"] * unfinished, rows, "table-4-4")


def _table_4_5(classes: list[str], results: dict[str, Result], published: PublishedTable) -> list[Block]:
    groups = [[classes.index(label) for label in labels] for labels in (_REPEATING, _SINGLE)]
    measured = {
        name: [figure for group in groups for figure in group_figures(confusions(result), group)]
        for name, result in results.items()
        if name in published.rows and result.status == "ok"
    }
    if measured.keys() == published.rows.keys() - {_MEAN_ROW}:
        measured[_MEAN_ROW] = np.mean([*measured.values()], axis=0).tolist()

    def cells(name: str, columns: range) -> list[Cell]:
        pairs = ((published.rows[name][i], measured[name][i] if name in measured else None) for i in columns)
        return [name, *(cell for pair in pairs for cell in beside(*pair))]

    return [
        Grid(
            f"Table 4.5, {kind} labels ({', '.join(labels)}), weighted within the group. "
            f"{_MEAN_ROW} is the mean of the five rows.",
            ["Classifier", *(Group(heading, BESIDE) for heading in ("Precision", "Recall", "F-measure"))],
            [cells(name, columns) for name in published.rows],
            f"table-4-5-{kind}",
        )
        for kind, labels, columns in (
            ("repeatable", _REPEATING, range(3)),
            ("non-repeatable", _SINGLE, range(3, 6)),
        )
    ]


def dataset_blocks(results: Results, thesis: Publication | None) -> list[Block]:
    data = results.dataset
    return [
        _counts(number, caption, heading, counts, thesis.tables[number] if thesis else None)
        for number, caption, heading, counts in (
            ("4.1", "Pages by type of ranking.", "Ranking type", data.pages_by_type),
            ("4.2", "Rows by label.", "Label", data.label_counts),
            ("4.3", "Rows by label, after balancing.", "Label", data.balanced_label_counts),
        )
        if counts
    ]


def _counts(
    number: str, caption: str, heading: str, counts: Mapping[str, int], published: PublishedTable | None
) -> Grid:
    name, total = f"table-{number.replace('.', '-')}", sum(counts.values())
    rows: list[list[Cell]]
    if published is None:
        rows = [[key, count(value)] for key, value in [*counts.items(), ("All", total)]]
        return Grid(caption, [heading, "Count"], rows, name)
    theirs = {key: values[0] for key, values in published.rows.items()}
    rows = [[key, *beside(theirs.get(key), counts.get(key, 0), 0)] for key in {**theirs, **counts}]
    rows.append(["All", *beside(sum(theirs.values()), total, 0)])
    return Grid(f"Table {number}: {caption} {published.note}".strip(), [heading, *BESIDE], rows, name)
