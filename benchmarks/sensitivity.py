"""Why do some classifiers differ from the thesis? `python -m benchmarks.sensitivity [CLASSIFIER...]`

Each figure is the percentage correct on one fifth of the first frozen table, after training on the rest.
"""

import argparse
from dataclasses import replace

import numpy as np

from wres.core.files import bundled_folder
from wres.features.sets import feature_set
from wres.learning.dataset.balance import subsample_rows
from wres.learning.dataset.folds import site_folds, stratified_splits
from wres.learning.weka.arff import read_arff
from wres.learning.weka.classifiers import find_classifier
from wres.learning.weka.evaluation import evaluate

CLASSIFIERS = ("NaiveBayes", "NaiveBayes -D", "HoeffdingTree", "SimpleLogistic", "MultilayerPerceptron")
# These learn from a sample, or the probe would take an hour.
COSTLY = ("SimpleLogistic", "MultilayerPerceptron", "LibSVM", "LMT", "KStar", "LWL")
COSTLY_ROWS = 2000


def numeric(table):
    return np.array([attribute.values is None for attribute in table.attributes])


def as_frozen(train, test):
    return train, test


def without_general(train, test):
    names = feature_set("thesis-general").names
    return train.select(names), test.select(names)


def logarithms(train, test):
    """The same order of values, without the long tails."""
    return [
        replace(
            each,
            values=np.where(numeric(each), np.sign(each.values) * np.log1p(abs(each.values)), each.values),
        )
        for each in (train, test)
    ]


def one_far_row(train, test):
    """A `none` row with a hundred times each attribute's largest value."""
    values, row = train.values.copy(), np.flatnonzero(train.labels == 0)[0]
    values[row, numeric(train)] = 100 * values[:, numeric(train)].max(axis=0)
    return replace(train, values=values), test


def correct(name, table, change=as_frozen):
    split = stratified_splits(table.labels, 5, 1)[0]
    train, test = table.take(split.train), table.take(split.test)
    if name.startswith(COSTLY):
        train = train.take(subsample_rows(train.labels, COSTLY_ROWS, 1))
    train, test = change(train, test)
    predictions = evaluate(find_classifier(name), train, test).predictions
    return f"{100 * np.mean(predictions == test.labels):.0f}" + ("" if predictions.any() else " (all `none`)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("classifiers", nargs="*", default=CLASSIFIERS)
    parser.add_argument("--tables", default="2", help="the version of the frozen tables")
    arguments = parser.parse_args()
    table = read_arff(bundled_folder("datasets") / "thesis-tables" / arguments.tables / "draw-1.arff.gz")
    third = site_folds(table.origin.sites, 3, 1)
    print(
        "| % correct | As frozen | Without `general` | Logarithms | One far row | Each third of the sites |"
    )
    print("|---|---|---|---|---|---|")
    for name in arguments.classifiers:
        cells = [correct(name, table, each) for each in (as_frozen, without_general, logarithms, one_far_row)]
        thirds = [] if name.startswith(COSTLY) else [correct(name, table.take(third == n)) for n in range(3)]
        print("", name, *cells, ", ".join(thirds), "", sep=" | ", flush=True)
    spread = sorted(zip(table.values.std(axis=0), (each.name for each in table.attributes), strict=True))
    print("Widest attributes:", ", ".join(f"{name} (σ {size:,.0f})" for size, name in spread[::-1][:5]))


if __name__ == "__main__":
    main()
