"""What each hand-written rule of extraction is worth, on sites that the model never saw.

    python -m benchmarks.rules CORPUS [--scorer FILE] [--folds N]

It leaves out one rule at a time, and prints how many pages that wins and loses.
"""

from collections import defaultdict
from functools import cache
from unittest.mock import patch

import numpy as np

from benchmarks.corpus import corpus_pages, corpus_parser, score_file
from benchmarks.held_out import held_out_extractors
from wres.extraction import fields
from wres.extraction.ranking import finding, items
from wres.extraction.results.extraction import Extraction
from wres.extraction.roles import assignment, candidates, naming


def never(*_):
    return False


def last_argument(*arguments):
    return arguments[-1]


def model_alone(context, scores):
    assignment.assign_roles(context, scores, names := assignment.Names(), assignment.ROLES)
    return names


# Each with what stands in its place.
RULES = {
    "A full row between items is one, and a header row is none": (items, "settled_rows", last_argument),
    "Tables with other columns are other lists": (items, "of_one_layout", last_argument),
    "A slider's copies are dropped": (items, "_without_clones", last_argument),
    "In a near tie the longer list wins": (finding, "_best", lambda _, scores: int(scores.argmax())),
    "A list that has grown is settled again": (finding, "settle_items", items._settled_once),
    "The page's own words move a role's threshold": (
        candidates,
        "_score",
        lambda _context, _column, _role, p, _is_label: p * (p >= candidates.MIN_PROBABILITY),
    ),
    "Some values need no model": (candidates, "_declared", lambda *_: []),
    "A box yields to the values in it": (candidates, "_inner_values_first", last_argument),
    "The higher of two prices is the old one": (candidates, "_old_prices_marked", last_argument),
    "A list without authors takes a less likely title": (fields, "assign_all_roles", model_alone),
    "A part that most items have is filled in": (assignment, "_fill_gaps", never),
    "A value grows to its whole address, name or row of links": (assignment, "_grown", lambda *each: each[2]),
    "A lone list price is the price": (fields, "_lone_list_price_is_price", never),
    "A title ends where a field's line starts": (fields, "_cut_titles_at_fields", never),
    "A table's columns and labelled values are kept": (naming, "_is_data", never),
    "Links to documents are kept more readily": (naming, "_links_to_document", never),
    "Buttons, copies and further paragraphs are dropped": (naming, "_is_noise", never),
}


def lines_by_rule(snapshot, extractor):
    """The page's result with all rules (under None) and without each."""

    def line():
        read = (extractor.read(snapshot.page, each) for each in extractor.find(snapshot.page))
        return Extraction(f"{snapshot.name}.mhtml", rankings=tuple(read)).as_json()

    shared = {name: cache(getattr(finding, name)) for name in ("Survey", "group_probabilities")}
    with patch.multiple(finding, MAX_RANKINGS=1, **shared):
        lines = {None: line()}
        for rule, replacement in RULES.items():
            with patch.object(*replacement):
                other = line()
            lines[rule] = lines[None] if other == lines[None] else other
    snapshot.page.forget()
    return lines


def outcomes(scored):
    """The pages that are fully extracted, those that are whole sheets, and the fields' F1."""
    pages = scored["pages"]
    fully = {name for name, page in pages.items() if page["verdict"] == "fully"}
    sheets = {name: pages[name]["sheet"].values() for name in fully}
    whole = {name for name, sheet in sheets.items() if sheet and np.all([a == b for a, b in sheet])}
    return fully, whole, scored["f1"]["all fields"]


def main():
    arguments = corpus_parser(__doc__).parse_args()
    score = score_file(arguments.corpus, arguments.scorer)["score"]
    snapshots = corpus_pages(arguments.corpus)
    extractors, lines = held_out_extractors(snapshots, arguments.folds), defaultdict(dict)
    for each in (each for each in snapshots if each.labels.ranking):
        for rule, line in lines_by_rule(each, extractors[each.name]).items():
            lines[rule][each.name] = line
    *with_all, f1 = outcomes(score(lines.pop(None), arguments.corpus))
    print("| Rule | Fully extracted: won, lost | Whole sheets: won, lost | Fields F1 |\n|---|---|---|---|")
    for rule, without_rule in lines.items():
        *without, other_f1 = outcomes(score(without_rule, arguments.corpus))
        changes = (f"{len(a - b)}, {len(b - a)}" for a, b in zip(with_all, without, strict=True))
        print(f"| {rule} | {' | '.join(changes)} | {f1 - other_f1:+z.3f} |", flush=True)


if __name__ == "__main__":
    main()
