"""The sections that every classification run has: results, figures by label, and what was run."""

from collections.abc import Sequence

import numpy as np

from wres.experiment.metrics import per_class
from wres.experiment.report_document import Block, Cell, Folded, Grid, count, number
from wres.experiment.results import Confusion, ErrorPage, Importance, Result, Results


def main_results(results: Results) -> list[Result]:
    return [result for result in results.results if result.is_main]


def confusions(result: Result) -> list[Confusion]:
    """Of the draws that have a finished fold."""
    return [run.confusion for run in result.runs if np.any(run.confusion)]


def setting(result: Result | Importance | ErrorPage) -> dict[str, str]:
    return {"Classifier": result.classifier, "Features": result.feature_set, "Validation": result.validation}


def setting_name(result: Result | Importance | ErrorPage) -> str:
    return ", ".join(setting(result).values())


def status(result: Result) -> str:
    if result.status == "ok":
        return "ok"
    done = f"{result.status}, {result.folds_done} of {result.folds_planned} folds"
    return f"{done}: {result.reason}" if result.reason else done


def results_blocks(results: Results) -> list[Block]:
    shown = [result for result in results.results if result.is_main or result.status in ("failed", "timeout")]
    if not shown:
        return []
    header = [*setting(shown[0]), "Correct", "Precision (weighted)", "Precision", "Macro F1", "Build (s)"]
    rows: list[list[Cell]] = [
        [
            result.classifier + _variant(result),
            result.feature_set,
            result.validation,
            number(result.percent_correct, 2, unit="%"),
            *map(number, (result.weighted_precision, result.precision, result.macro_f1)),
            number(result.build_seconds, 3),
            status(result),
        ]
        for result in shown
    ]
    caption = (
        "Measured results. Precision and macro F1 are plain means over all labels, and a label that is never "
        "predicted counts 0. Each figure comes from a draw's summed folds, and is the mean over the draws."
    )
    return [Grid(caption, [*header, "Status"], rows, "results")]


def _variant(result: Result) -> str:
    if result.ranking_type:
        return f" ({'trained and tested' if result.own_type_only else 'tested'} on {result.ranking_type})"
    return f" ({result.training_share:.0%} of the training pages)" if result.training_share < 1 else ""


def _label_rows(result: Result, classes: Sequence[str]) -> list[list[Cell]]:
    each = per_class(confusions(result))
    means = np.array([each.precision, each.recall, each.f1, each.support]).mean(axis=1).T.tolist()
    return [[label, *map(number, row[:3]), count(row[3])] for label, row in zip(classes, means, strict=True)]


def _confusion_rows(result: Result, classes: Sequence[str]) -> list[list[Cell]]:
    total = np.sum(confusions(result), axis=0).tolist()
    return [[label, *map(count, row)] for label, row in zip(classes, total, strict=True)]


_LABEL_COLUMNS = ("Label", "Precision", "Recall", "F1", "Rows")
_BY_LABEL = "By label: means over the draws."
_CONFUSION = "Confusion matrix, summed over the draws. Each column is a predicted label."


def label_blocks(results: Results) -> list[Block]:
    classes = results.classes
    return [
        Folded(
            setting_name(result),
            [
                Grid(_BY_LABEL, _LABEL_COLUMNS, _label_rows(result, classes)),
                Grid(_CONFUSION, ["True label", *classes], _confusion_rows(result, classes)),
            ],
        )
        for result in main_results(results)
        if confusions(result)
    ]


def label_data(results: Results) -> list[Grid]:
    """What `label_blocks` shows, as two long tables."""
    measured = [result for result in main_results(results) if confusions(result)]
    return [
        Grid(
            caption,
            [*setting(measured[0]), *columns],
            [
                [*setting(result).values(), *row]
                for result in measured
                for row in rows(result, results.classes)
            ],
            name,
        )
        for name, caption, columns, rows in (
            ("labels", _BY_LABEL, _LABEL_COLUMNS, _label_rows),
            ("confusion", _CONFUSION, ("True label", *results.classes), _confusion_rows),
        )
        if measured
    ]


def run_blocks(results: Results) -> list[Block]:
    data = results.dataset
    facts = {"Dataset": data.source, "Dataset hash": data.hash}
    if data.pages is not None:
        facts["Pages"] = f"{data.pages:,}" + (f" from {data.sites:,} sites" if data.sites else "")
    if data.balance_seed is not None:
        scope = ", training rows only" if data.balanced_training_only else ""
        facts["Balancing"] = f"draws: {data.draws}, seed {data.balance_seed}{scope}"
    if data.subsample_rows:
        facts["Subsample"] = f"{data.subsample_rows:,} rows of each draw"
    facts |= {f"Features: {name}": f"{size} attributes" for name, size in data.attributes.items()}
    for each in results.validations:
        facts[f"Validation: {each.name}"] = f"{each.kind}, folds: {each.folds}, seed {each.seed}"
    for result in results.results:
        if result.options:
            facts[f"Classifier: {result.classifier}"] = f"{result.class_name} {result.options}"
    facts |= {f"Version: {name}": version for name, version in results.versions.items()}
    facts["Machine"] = results.machine
    rows = [[name, value] for name, value in facts.items() if value]
    return [Grid("Data, seeds and versions.", ["What", "Value"], rows, "run")]
