"""`wres-exp run` against Weka's command line, run for one classifier after another on the same ARFF.

    python -m benchmarks.weka_speed [CLASSIFIER...]

The table is the first frozen draw, in 10 folds. The goal is 1.8 times as fast on 2 cores.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import WRES_EXP, cost_of
from wres.core.files import bundled_folder
from wres.learning.dataset.writing import write_arff
from wres.learning.weka.arff import read_arff
from wres.learning.weka.classifiers import THESIS_CLASSIFIERS
from wres.learning.weka.jars import weka_jar

# The costly ones would take the command line hours, and it has no LibSVM.
LEFT_OUT = ("LibSVM", "MultilayerPerceptron", "SimpleLogistic", "KStar", "LWL", "LMT")


def by_command_line(name: str, table: Path) -> list[list[int]]:
    # -o and -v spare it printing the model and testing on the training data.
    options = ["-t", str(table), "-x", "10", "-s", "1", "-o", "-v"]
    # Without -D it counts through an ADTree, which does not fit in the heap for this table.
    options += ["-D"] * (name == "BayesNet")
    command = ["java", "-cp", str(weka_jar().parent / "*"), THESIS_CLASSIFIERS[name], *options]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rows = re.findall(r"^([\d ]+)\|", printed.rpartition("=== Confusion Matrix ===")[2], re.MULTILINE)
    return [list(map(int, row.split())) for row in rows]


def main() -> None:
    names = sys.argv[1:] or [name for name in THESIS_CLASSIFIERS if name not in LEFT_OUT]
    with tempfile.TemporaryDirectory() as scratch:
        table, spec = Path(scratch, "table.arff"), Path(scratch, "spec.json")
        frozen = read_arff(bundled_folder("datasets") / "thesis-tables/2/draw-1.arff.gz")
        write_arff(frozen, table, identity=False)
        spec.write_text(
            json.dumps(
                {"dataset": {"arff": table.name}, "validation": {"kind": "stratified"}, "classifiers": names}
            )
        )
        os.environ["WRES_CACHE"] = str(Path(scratch, "cache"))
        first, again = (
            cost_of([WRES_EXP, "run", spec, "--out", scratch], memory=False).seconds for _ in range(2)
        )
        results = json.loads(Path(scratch, "results.json").read_text())["results"]
        start = time.perf_counter()
        theirs = {name: by_command_line(name, table) for name in names}
        seconds = time.perf_counter() - start
    equal = sum(row["runs"][0]["confusion"] == theirs[row["classifier"]] for row in results)
    busy = sum(f["buildSeconds"] + f["testSeconds"] for row in results for f in row["runs"][0]["folds"])
    print(f"The folds took {busy:.0f} s of one core")
    print(f"{equal} of {len(names)} confusion matrices are identical")
    print(
        f"Weka {seconds:.1f} s, wres-exp {first:.1f} s: {seconds / first:.2f} times as fast. From the cache {again:.1f} s"
    )


if __name__ == "__main__":
    main()
