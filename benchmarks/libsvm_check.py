"""Our LibSVM against Debian's `weka` with `libsvm-java`, on a fold of the frozen tables.

`python -m benchmarks.libsvm_check [--draw N] [--fold N]` takes a few minutes, and fails where a row differs.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from wres.core.files import bundled_folder
from wres.learning.dataset.folds import stratified_splits
from wres.learning.dataset.writing import write_arff
from wres.learning.weka.arff import read_arff
from wres.learning.weka.classifiers import find_classifier
from wres.learning.weka.evaluation import evaluate

DEBIAN = [Path("/usr/share/java/weka.jar"), Path("/usr/share/java/libsvm.jar")]
LIBSVM = find_classifier("LibSVM")


def debians_predictions(train, test):
    command = ["java", "-cp", os.pathsep.join(map(str, DEBIAN)), LIBSVM.class_name, "-p", "0"]
    with tempfile.TemporaryDirectory() as folder:
        for flag, table, name in (("-t", train, "train.arff"), ("-T", test, "test.arff")):
            write_arff(replace(table, origin=None), Path(folder, name))
            command += [flag, name]
        printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    # Each line has the row's number, its class and the predicted one, as in `7  1:none  5:wr-item`.
    return np.array(re.findall(r"^ *\d+ +\d+:\S+ +(\d+):", printed, re.MULTILINE), dtype=int) - 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, default=1, choices=range(1, 6))
    parser.add_argument("--fold", type=int, default=1, choices=range(1, 11))
    arguments = parser.parse_args()
    if not all(map(Path.exists, DEBIAN)):
        sys.exit("Debian's LibSVM is missing. Run `sudo apt install weka libsvm-java`.")
    table = read_arff(bundled_folder("datasets") / f"thesis-tables/2/draw-{arguments.draw}.arff.gz")
    split = stratified_splits(table.labels, 10, 1)[arguments.fold - 1]
    train, test = table.take(split.train), table.take(split.test)
    ours, theirs = evaluate(LIBSVM, train, test).predictions, debians_predictions(train, test)
    for name, predictions in (("ours", ours), ("Debian's", theirs)):
        print(f"{name}: {100 * np.mean(predictions == test.labels):.2f}% correct")
    print(f"Trained on {len(train):,} rows; {(ours != theirs).sum()} of {len(test)} predictions differ.")
    sys.exit(int((ours != theirs).any()))


if __name__ == "__main__":
    main()
