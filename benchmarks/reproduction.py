"""The table of docs/reproduction.md, from the committed references. `python -m benchmarks.reproduction`"""

import json
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from wres.workbench.experiment.stats.metrics import figures
from wres.workbench.experiment.stats.published import publication

ROOT = Path(__file__).resolve().parents[1]
# With their decimals.
FIGURES = {"weighted_precision": 3, "precision": 3, "percent_correct": 1}
DIFFER_INSIDE = ("BayesNet", "LibSVM", "MultilayerPerceptron")
HEADER = """\
| Classifier | Weighted precision, published | measured | Plain precision, published | measured | % correct, published | measured |
|---|---|---|---|---|---|---|"""


def published_rows():
    table = publication("eckerstorfer-2017").tables["4.4"]
    return {name: {figure: table.figure(name, figure) for figure in FIGURES} for name in table.rows}


def reference_rows(folder):
    rows = json.loads((folder / "results.json").read_text())["results"]
    if unfinished := [row["classifier"] for row in rows if row["status"] != "ok"]:
        raise SystemExit(f"{folder} lacks folds of {', '.join(unfinished)}. See docs/reproduction.md.")
    return {row["classifier"]: row for row in rows}


def by_draw(row, figure):
    return [getattr(figures(run["confusion"]), figure) for run in row["runs"]]


def measured(row, figure):
    values, decimals = by_draw(row, figure), FIGURES[figure]
    return f"{np.mean(values):.{decimals}f} ± {np.std(values, ddof=1):.{decimals}f}"


def table():
    published, folder = published_rows(), ROOT / "experiments/reference"
    rows = reference_rows(folder)
    lines = [HEADER]
    for name in sorted(published, key=lambda name: -published[name]["weighted_precision"]):
        row, cells = rows[name], [name + (" †" if name in DIFFER_INSIDE else "")]
        for figure, decimals in FIGURES.items():
            cells += [f"{published[name][figure]:.{decimals}f}", measured(row, figure)]
        lines.append(f"| {' | '.join(cells)} |")
    pairs = [(published[name]["weighted_precision"], row["weightedPrecision"]) for name, row in rows.items()]
    correlation = spearmanr(pairs).statistic
    lines += ["", f"Published and measured weighted precision have a rank correlation of {correlation:.2f}."]
    return "\n".join(lines)


if __name__ == "__main__":
    print(table())
