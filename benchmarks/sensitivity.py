"""Why do some classifiers differ from the thesis? `python -m benchmarks.sensitivity`

Each figure is the percentage correct on one fifth of a balanced table, after training on the rest.
"""

import numpy as np

from wres.dataset.balance import balanced_draws
from wres.dataset.folds import site_folds, stratified_splits
from wres.dataset.pages import bundled_dataset, load_pages
from wres.dataset.rows import build_table
from wres.features.sets import feature_set
from wres.weka.classifiers import find_classifier
from wres.weka.evaluation import evaluate

CLASSIFIERS = (
    "NaiveBayes",
    "HoeffdingTree",
    "DecisionTable",
    "SimpleLogistic",
    "MultilayerPerceptron",
    "LibSVM",
)


def table_of(pages, features="thesis"):
    return balanced_draws(build_table(pages, feature_set(features), 12), 1, 1)[0]


def correct(name, table):
    split = stratified_splits(table.labels, 5, 1)[0]
    test = table.take(split.test)
    return 100 * np.mean(
        evaluate(find_classifier(name), table.take(split.train), test).predictions == test.labels
    )


def main():
    pages = [each for each in load_pages(bundled_dataset()) if each.labels.ranking]
    whole, without_tags = table_of(pages), table_of(pages, "thesis-general")
    thirds = site_folds((each.site for each in pages), 3, 1)
    parts = [
        table_of([each for each, third in zip(pages, thirds, strict=True) if third == n]) for n in range(3)
    ]
    print("| | all pages | each third of the sites | without `general` |\n|---|---|---|---|")
    for name in CLASSIFIERS:
        apart = ", ".join(f"{correct(name, part):.0f}" for part in parts)
        print(
            f"| {name} | {correct(name, whole):.0f} | {apart} | {correct(name, without_tags):.0f} |",
            flush=True,
        )
    for name in ("NaiveBayes -D", "LibSVM -Z -C 100"):
        print(f"{name}: {correct(name, whole):.0f}")
    spread = sorted(
        zip(np.nanstd(whole.values, axis=0), (each.name for each in whole.attributes), strict=True)
    )
    print(
        "Widest attributes:",
        ", ".join(f"{name} (σ {deviation:,.0f})" for deviation, name in spread[::-1][:5]),
    )


if __name__ == "__main__":
    main()
