"""How well Wres extracts from sites that it never saw, beside the thesis's method and Gerapy.

    python -m benchmarks.extraction CORPUS [--scorer FILE] [--folds N] [--baselines] [--without-generated] [--failures]

Each page is read by a model that was trained on the other folds' sites, and scored by the corpus's own
score.py. Intervals are 95%, from resampling sites. The lines go to build/held-out.jsonl.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.ceilings import given, print_calibration
from benchmarks.corpus import BUILD, corpus_pages, corpus_parser, is_sealed, score_file
from benchmarks.held_out import held_out_extractors
from wres.extraction.ranking.scoring import ranking_from_classes
from wres.extraction.results.extraction import Extraction
from wres.features.sets import feature_set
from wres.learning.dataset.balance import balanced_draws
from wres.learning.dataset.folds import site_folds
from wres.learning.dataset.rows import build_table
from wres.learning.weka.classifiers import find_classifier
from wres.learning.weka.evaluation import evaluate

SHARES = ("fully extracted", "whole sheets", "ranking type right", "false alarms")
SHEET = ("columns kept", "columns wanted")
F1S = ("item", "title", "description", "thumbnail", "ranking title", "all fields")
F1S += tuple(f"field {name}" for name in ("price", "date", "author", "category", "location", "identifier"))


def per_element_rankings(snapshots, folds):
    """The thesis's method: RandomForest on its features and a balanced table, one decision an element."""
    fold_of = site_folds((snapshot.site for snapshot in snapshots), folds, 1)
    features, found = feature_set("thesis"), {}
    for fold in range(folds):
        inside = [s for s, f in zip(snapshots, fold_of, strict=True) if f == fold]
        outside = [s for s, f in zip(snapshots, fold_of, strict=True) if f != fold]
        [train] = balanced_draws(build_table(outside, features, 12), 1, 1)
        test = build_table(inside, features, without_ranking=True)
        predicted = evaluate(find_classifier("RandomForest"), train, test).predictions
        for number, snapshot in enumerate(inside):
            classes, rows = np.zeros(len(snapshot.page), dtype=int), test.origin.page == number
            classes[test.origin.element[rows]] = predicted[rows]
            ranking = ranking_from_classes(snapshot.page, classes)
            found[snapshot.name] = [ranking] if ranking else []
    return found


def as_lines(snapshots, extractors, found=None):
    """As `wres extract` writes them, unless the rankings are `found` already."""
    lines = {}
    for each in snapshots:
        extractor = extractors[each.name]
        rankings = extractor.find(each.page) if found is None else found[each.name]
        read = tuple(extractor.read(each.page, ranking) for ranking in rankings)
        lines[each.name] = Extraction(f"{each.name}.mhtml", rankings=read).as_json()
        each.page.forget()
    return lines


def print_ceilings(snapshots, extractors, score, scored):
    ranked, rows = [each for each in snapshots if each.labels.ranking], defaultdict(dict)
    lines = defaultdict(dict)
    for each in ranked:
        flags, rankings = given(each, extractors[each.name].model)
        for name, flag in flags.items():
            rows[f"the right group is {name}"][each.name] = flag
        for name, found in rankings.items():
            read = extractors[each.name].read(each.page, found[0])
            lines[name][each.name] = Extraction(f"{each.name}.mhtml", rankings=(read,)).as_json()
        each.page.forget()
    for name, pages in {**{name: score(lines[name]) for name in lines}, "nothing given": scored}.items():
        rows[f"fully, {name}"] = {page: each["verdict"] == "fully" for page, each in pages.items()}
    parts = [[each for each in ranked if each.labels.complete == second] for second in (True, False)]
    print("\n| | second collection | first collection |\n|---|---|---|")
    for name, row in rows.items():
        print(
            f"| {name} | {' | '.join(f'{np.mean([row[each.name] for each in part]):.1%}' for part in parts)} |"
        )


def gerapy_lines(corpus):
    out = BUILD / "gerapy.jsonl"
    subprocess.run([sys.executable, Path(__file__).with_name("gerapy.py"), corpus, "-o", out], check=True)
    return {Path(line["source"]).stem: line for line in map(json.loads, out.read_text("utf-8").splitlines())}


def observations(snapshots, lines, scored):
    """For each figure, the values that the scorer averages, by site."""
    values = defaultdict(lambda: defaultdict(list))
    for snapshot in snapshots:
        site, rankings = snapshot.site, lines[snapshot.name].get("rankings") or []
        if snapshot.labels.relevant is False:
            values["false alarms"][site].append(bool(rankings))
        if page := scored.get(snapshot.name):
            values["fully extracted"][site].append(is_full := page["verdict"] == "fully")
            if snapshot.labels.complete:
                is_whole = bool(page["sheet"]) and all(
                    right == total for right, total in page["sheet"].values()
                )
                values["whole sheets"][site].append(is_full and is_whole)
            for name, (right, total) in page["sheet"].items():
                values[name][site] += [right / total] if total else []
            values["ranking type right"][site].append(
                bool(rankings) and rankings[0].get("type") == page["type"]
            )
            for label, (right, found, total) in page["counts"].items():
                for name in (label, "all fields") if label.startswith("field ") else (label,):
                    values[name][site].append(2 * right / (found + total))
    return values


def with_interval(by_site, is_share):
    if not any(by_site.values()):
        return ""
    sums, counts = np.array(
        [(sum(values), len(values)) for values in by_site.values() if values], dtype=float
    ).T
    draws = np.random.default_rng(1).integers(len(sums), size=(5000, len(sums)))
    low, high = np.quantile(sums[draws].sum(axis=1) / counts[draws].sum(axis=1), [0.025, 0.975])
    mean = sums.sum() / counts.sum()
    if is_share:
        return f"{mean:.1%} ({100 * low:.0f}–{100 * high:.0f}) of {counts.sum():.0f}"
    return f"{mean:.3f} ({low:.2f}–{high:.2f})"


def print_table(columns):
    print(f"\n| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in (*SHARES, *SHEET, *F1S):
        cells = (with_interval(values[name], name in SHARES) for values in columns.values())
        print(f"| {f'{name} F1' if name in F1S else name} | {' | '.join(cells)} |")


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--baselines", action="store_true", help="score the thesis's method and Gerapy too")
    parser.add_argument("--without-generated", action="store_true", help="learn from the real pages alone")
    arguments = parser.parse_args()
    score_lines = score_file(arguments.corpus, arguments.scorer)["score"]

    def score(lines):
        return score_lines(lines, arguments.corpus)["pages"]

    snapshots = corpus_pages(arguments.corpus)
    extractors = held_out_extractors(snapshots, arguments.folds, not arguments.without_generated)
    lines = as_lines(snapshots, extractors)
    (BUILD / "held-out.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines.values()))
    scored = score(lines)
    open_pages = [each for each in snapshots if not is_sealed(each)]
    first, second = ([each for each in snapshots if each.labels.complete == flag] for flag in (False, True))
    for title, pages in (("second collection", second), ("first collection", first)):
        parts = {title: pages, "sealed sites": list(filter(is_sealed, pages))}
        if pages is second:
            parts |= {
                name: [each for each in pages if each.labels.styled == flag]
                for name, flag in (("styled", True), ("bare", False))
            }
        columns = {name: observations(each, lines, scored) for name, each in parts.items()}
        if arguments.baselines and pages is first:
            per_element = as_lines(first, extractors, per_element_rankings(first, arguments.folds))
            for name, other in (("per element", per_element), ("Gerapy", gerapy_lines(arguments.corpus))):
                columns[name] = observations(first, other, score(other))
        print_table(columns)
    sys.stdout.flush()
    print_ceilings(snapshots, extractors, score, scored)
    # A relevant page without a labelled ranking may well have one.
    judged = [each.name for each in snapshots if each.labels.ranking or each.labels.relevant is False]
    found = [name for name in judged if lines[name].get("rankings")]
    print()
    print_calibration(
        [lines[name]["rankings"][0]["confidence"] for name in found],
        [name in scored and scored[name]["verdict"] == "fully" for name in found],
    )
    for snapshot in open_pages if arguments.failures else ():
        if (page := scored.get(snapshot.name)) and page["verdict"] != "fully":
            print(
                snapshot.name,
                page["type"],
                {name: n for name, n in page["counts"].items() if name in F1S[:4]},
            )


if __name__ == "__main__":
    main()
