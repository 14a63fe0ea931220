"""The table of docs/reproduction.md, from the committed references. `python -m benchmarks.reproduction`"""

import json
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from wres.experiment.stats.metrics import figures
from wres.experiment.stats.published import publication

ROOT = Path(__file__).resolve().parents[1]
# With their decimals.
FIGURES = {"weighted_precision": 3, "precision": 3, "percent_correct": 1}
DIFFER_INSIDE = ("BayesNet", "LibSVM", "MultilayerPerceptron")
HEADER = """\
| Classifier | Weighted precision, published | measured | Plain precision, published | measured | % correct, published | measured | on version 1 | Folds |
|---|---|---|---|---|---|---|---|---|"""


def published_rows():
    table = publication("eckerstorfer-2017").tables["4.4"]
    return {name: {figure: table.figure(name, figure) for figure in FIGURES} for name in table.rows}


def reference_rows(folder):
    return {row["classifier"]: row for row in json.loads((folder / "results.json").read_text())["results"]}


def by_draw(row, figure):
    return [getattr(figures(run["confusion"]), figure) for run in row["runs"]]


def measured(row, figure):
    values, decimals = by_draw(row, figure), FIGURES[figure]
    if row["status"] == "ok":
        return f"{np.mean(values):.{decimals}f} ± {np.std(values, ddof=1):.{decimals}f}"
    return f"({np.mean(values):.{decimals}f})" if values else "not run"


def table():
    published, folder = published_rows(), ROOT / "experiments/reference"
    rows, earlier = reference_rows(folder), reference_rows(folder / "tables-1")
    lines = [HEADER]
    for name in sorted(published, key=lambda name: -published[name]["weighted_precision"]):
        row, cells = rows[name], [name + (" †" if name in DIFFER_INSIDE else "")]
        for figure, decimals in FIGURES.items():
            cells += [f"{published[name][figure]:.{decimals}f}", measured(row, figure)]
        cells += [f"{earlier[name]['percentCorrect']:.1f}", f"{row['foldsDone']} of {row['foldsPlanned']}"]
        lines.append(f"| {' | '.join(cells)} |")
    done = [name for name, row in rows.items() if row["status"] == "ok"]
    pairs = [(published[name]["weighted_precision"], rows[name]["weightedPrecision"]) for name in done]
    lines += [
        "",
        f"{len(done)} of {len(rows)} classifiers are complete. Over those, published and measured weighted precision",
        f"have a rank correlation of {spearmanr(pairs).statistic:.2f}.",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(table())
