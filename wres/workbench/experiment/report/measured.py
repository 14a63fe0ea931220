"""The sections that every classification run has: results, figures by label, models, and what was run."""

import re
from collections.abc import Sequence

import numpy as np

from wres.workbench.experiment.report.document import (
    Block,
    Folded,
    Listing,
    Marked,
    Number,
    ReportCell,
    ReportTable,
    count,
    number,
    ranged,
    stacked,
)
from wres.workbench.experiment.results import DatasetSummary, Result, Results
from wres.workbench.experiment.stats.metrics import METRICS, PRECISION, Metric, per_class

SPREAD = "± is the standard deviation over the draws and repeats."
# Where Wres does not run Weka's own code as Weka's command line does.
_DIFFERS_INSIDE = {
    "BayesNet": "it counts without an ADTree, which gives the same counts in less time",
    "LibSVM": "it runs scikit-learn's copy of libsvm, so its time is not Weka's",
    "MultilayerPerceptron": "its epochs run on arrays, which gives the same weights ten times as fast",
}


def footnotes(class_name: str, results: Results) -> dict[str, str]:
    is_stock = class_name == "MultilayerPerceptron" and results.versions.get("WRES_STOCK_WEKA") == "set"
    if is_stock or class_name not in _DIFFERS_INSIDE:
        return {}
    return {"†": f"{class_name} differs from Weka's command line: {_DIFFERS_INSIDE[class_name]}."}


def marked(name: str, result: Result, results: Results) -> Marked:
    unfinished = {
        "‡": "Partial: from the finished folds alone, with a 95% bootstrap interval of their rows or sites."
    }
    return Marked(
        name, footnotes(result.short_class_name, results) | (unfinished if result.status == "partial" else {})
    )


def build_time(result: Result, results: Results) -> Number:
    seconds = number(result.build_seconds, 3)
    signs = "".join(footnotes(result.short_class_name, results)) if result.runs else ""
    return Number(seconds.value, seconds.text + signs)


def figure(result: Result, metric: Metric) -> Number:
    if metric is PRECISION and result.precision is not None and result.precision_interval:
        return ranged(result.precision, *result.precision_interval)
    return number(result.figure(metric), metric.digits, unit=metric.unit, spread=result.spread(metric))


def status(result: Result) -> str:
    if result.status == "ok":
        return "ok"
    done = f"{result.status}, {result.folds_done} of {result.folds_planned} folds"
    return f"{done}: {result.reason}" if result.status != "partial" and result.reason else done


def results_blocks(results: Results) -> list[Block]:
    shown = [result for result in results.results if result.is_main or result.status in ("failed", "timeout")]
    if not shown:
        return []
    rows: list[list[ReportCell]] = []
    for result in shown:
        name = marked(result.classifier + (result.variant and f" ({result.variant})"), result, results)
        figures = [*(figure(result, metric) for metric in METRICS.values()), build_time(result, results)]
        rows.append([*(result.headed | {"Classifier": name}).values(), *figures, status(result)])
    header = [*shown[0].headed, *(metric.heading for metric in METRICS.values()), "Build (s)", "Status"]
    notes = [
        "Precision and macro F1 are plain means over all labels, and a label that is never predicted counts "
        "0. AUC is weighted by the labels' rows. Each figure comes from a draw's summed folds, and is the "
        "mean over the draws.",
        *[SPREAD] * any(each.spread(PRECISION) is not None for each in shown),
    ]
    return [ReportTable("Measured results.", header, rows, "results", notes=notes)]


def _label_tables(result: Result, classes: Sequence[str]) -> list[ReportTable]:
    each = per_class(result.confusions)
    means = np.array([each.precision, each.recall, each.f1, each.support]).mean(axis=1).T.tolist()
    total = np.sum(result.confusions, axis=0).tolist()
    return [
        ReportTable(
            "By label: means over the draws.",
            ["Label", "Precision", "Recall", "F1", "Rows"],
            [
                [label, *map(number, row[:3]), count(row[3])]
                for label, row in zip(classes, means, strict=True)
            ],
        ),
        ReportTable(
            "Confusion matrix, summed over the draws. Each column is a predicted label.",
            ["True label", *classes],
            [[label, *map(count, row)] for label, row in zip(classes, total, strict=True)],
        ),
    ]


def label_blocks(results: Results) -> list[Block]:
    measured = (result for result in results.main if result.confusions)
    return [Folded(each.setting_name, _label_tables(each, results.classes_of(each))) for each in measured]


def label_data(results: Results) -> list[ReportTable]:
    """What `label_blocks` shows, as long tables. Each dataset has matrices of its own labels."""
    parts: dict[str, list[tuple[dict[str, str], ReportTable]]] = {}
    for each in results.main:
        names = ("labels", file_name("confusion", each.dataset, each.validation if each.classes else None))
        tables = _label_tables(each, results.classes_of(each)) if each.confusions else []
        for name, table in zip(names, tables, strict=False):
            parts.setdefault(name, []).append((each.headed, table))
    return [stacked(name, tables) for name, tables in parts.items()]


def model_blocks(results: Results) -> list[Block]:
    blocks: list[Block] = []
    for each in results.main:
        if model := each.model:
            rows = "all rows" if model.on_all_rows else "the training rows of the first fold"
            caption = f"The model as it prints itself, trained on {rows} of the first draw."
            name = f"models/{file_name(f'{len(blocks) + 1:02}', *each.headed.values())}"
            blocks.append(Folded(each.setting_name, [Listing(name, caption, model.text)]))
    return blocks


def file_name(*parts: str | None) -> str:
    return re.sub(r"[^\w.+]+", "-", "-".join(filter(None, parts)))[:80].strip("-.")


def run_blocks(results: Results) -> list[Block]:
    facts = {
        f"{each.name}: {name}" if each.name else name: fact
        for each in results.summaries
        for name, fact in _dataset_facts(each).items()
    }
    for each in results.validations:
        repeats = f", {each.repeats} repeats" * (each.repeats > 1)
        facts[f"Validation: {each.name}"] = f"{each.kind}, folds: {each.folds}, seed {each.seed}{repeats}"
    for result in results.results:
        if result.options:
            facts[f"Classifier: {result.classifier}"] = f"{result.class_name} {result.options}"
    facts |= {f"Version: {name}": version for name, version in results.versions.items()}
    facts["Machine"] = results.machine
    rows = [[name, value] for name, value in facts.items() if value]
    return [ReportTable("Data, seeds and versions.", ["What", "Value"], rows, "run")]


def _dataset_facts(data: DatasetSummary) -> dict[str, str]:
    facts = {"Dataset": data.source, "Dataset hash": data.hash}
    if data.pages is not None:
        facts["Pages"] = f"{data.pages:,}" + (f" from {data.sites:,} sites" if data.sites else "")
    if data.balance_seed is not None:
        scope = ", training rows only" if data.balanced_training_only else ""
        facts["Balancing"] = f"draws: {data.draws}, seed {data.balance_seed}{scope}"
    if data.subsample_rows:
        facts["Subsample"] = f"{data.subsample_rows:,} rows of each draw"
    return facts | {f"Features: {name}": f"{size} attributes" for name, size in data.attributes.items()}
