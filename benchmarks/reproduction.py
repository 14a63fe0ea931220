"""The tables of docs/reproduction.md, from the committed results. It trains nothing.

python -m benchmarks.reproduction    # rewrites the generated parts of that page
"""

import re
from pathlib import Path

import numpy as np

from wres.workbench.experiment.report.datasets import page_ranges, page_set_findings
from wres.workbench.experiment.stats.comparison import classifier_pairs, compare, compare_pages
from wres.workbench.experiment.stats.metrics import (
    MACRO_F1,
    PERCENT_CORRECT,
    PRECISION,
    WEIGHTED_PRECISION,
)
from wres.workbench.experiment.stats.published import publication
from wres.workbench.experiment.tasks.registry import bundled_reference, read_classification

PAGE = Path(__file__).resolve().parents[1] / "docs/reproduction.md"
# With their decimals.
METRICS = {PRECISION: 3, WEIGHTED_PRECISION: 3, PERCENT_CORRECT: 1}
DIFFER_INSIDE = ("BayesNet", "LibSVM", "MultilayerPerceptron")


def markdown(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def marked(name):
    return name + " †" * (name in DIFFER_INSIDE)


def table_4_4():
    published, rows = publication("eckerstorfer-2017").tables["4.4"], []
    results = read_classification(bundled_reference()).results
    for result in sorted(results, key=lambda each: -published.figure(each.classifier, "precision")):
        rows.append([marked(result.classifier)])
        for metric, digits in METRICS.items():
            theirs = published.figure(result.classifier, metric.field)
            ours = f"{result.figure(metric):.{digits}f} ± {result.spread(metric):.{digits}f}"
            rows[-1] += [f"{theirs:.{digits}f}", ours]
    names = ("Plain precision", "Weighted precision", "% correct")
    return markdown(
        ["Classifier", *(each for name in names for each in (f"{name}, published", "measured"))], rows
    )


def page_sets():
    results, rows = read_classification(bundled_reference() / "page_sets"), {}
    for metric, digits in METRICS.items():
        for each in page_ranges(results, metric):
            if each.verdict:
                start = [marked(each.name), str(len(each.values)), str(each.results[0].folds_done)]
                low, high = np.min(each.values), np.max(each.values)
                rows.setdefault(each.name, start).extend(
                    [f"{low:.{digits}f} to {high:.{digits}f}", f"{each.published:.{digits}f}, {each.verdict}"]
                )
    names = ("Plain precision", "Weighted precision", "% correct")
    header = ["Classifier", "Sets", "Folds a set", *(each for name in names for each in (name, "published"))]
    parts = [markdown(header, rows.values()), "\n".join(f"- {each}" for each in page_set_findings(results))]
    if missing := [
        name for name in dict.fromkeys(each.classifier for each in results.results) if name not in rows
    ]:
        parts.append(f"The committed results have fewer than two finished sets for {', '.join(missing)}.")
    return "\n\n".join(parts)


def future_work():
    results = read_classification(bundled_reference() / "future_work")
    pairs, whole = classifier_pairs(results), {each.other.classifier: each for each in compare_pages(results)}
    base, pages = pairs[0][0], results.page_results[0]
    rows = {
        base.classifier: [
            f"{base.precision:.3f}",
            f"{base.macro_f1:.3f}",
            f"{pages.fully} of {len(pages.pages)}",
        ]
    }
    for metric in (PRECISION, MACRO_F1):
        for each in compare(pairs, metric):
            test = each.difference
            rows.setdefault(each.other.classifier, []).append(
                f"{each.other.figure(metric):.3f}: {each.verdict} ({test.low:+z.3f} to {test.high:+z.3f})"
            )
    for name, each in whole.items():
        rows[name].append(f"{each.other.fully}: {each.verdict}")
    header = ["Classifier", "Plain precision", "Macro F1", "Pages fully extracted"]
    return markdown(header, ([name, *cells] for name, cells in rows.items()))


def current_page():
    """The page, with each part between `<!-- NAME -->` and `<!-- end -->` generated anew."""
    tables = {each.__name__: each for each in (table_4_4, page_sets, future_work)}
    return re.sub(
        r"<!-- (\w+) -->.*?<!-- end -->",
        lambda part: f"<!-- {part[1]} -->\n\n{tables[part[1]]()}\n\n<!-- end -->",
        PAGE.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
