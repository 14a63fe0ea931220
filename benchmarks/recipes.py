"""How well a recipe from two labelled values of each part reads its page, and that page after changes.

    python -m benchmarks.recipes CORPUS [--scorer FILE] [--folds N] [--failures]

Each recipe is made and applied with a model that never saw the site.
"""

import json
from collections import Counter, defaultdict
from dataclasses import replace

from benchmarks.corpus import corpus_pages, corpus_parser, is_sealed, score_file
from benchmarks.held_out import held_out_extractors
from benchmarks.page_changes import CHANGES, Tree
from wres.core.errors import WresError
from wres.extraction.reading import item_thumbnail
from wres.loading.sources.loader import Loaded
from wres.page.labels import PARTS, Labels
from wres.page.xpath import xpath_of

UNCHANGED = "unchanged"


def examples_from(labelled, snapshot):
    """The first two values of each part that differ. A picture's address is that of the file shown."""
    values = {part: [item[part].get("text") for item in labelled["items"] if part in item] for part in PARTS}
    values["thumbnail"] = [item_thumbnail(snapshot.page, item) for item in snapshot.labels.ranking.items]
    distinct = {part: list(dict.fromkeys(filter(None, values[part])))[:2] for part in PARTS}
    return {part: texts for part, texts in distinct.items() if texts}


def moved(labelled, snapshot, page, places):
    """The labels on the changed page, without what it has lost."""
    items = []
    for wanted, item in zip(labelled["items"], snapshot.labels.ranking.items, strict=True):
        lost = [
            part
            for part, at in item.parts.items()
            if at not in places or _is_emptied(at, snapshot, page, places)
        ]
        kept = {key: value for key, value in wanted.items() if key not in lost}
        items.append(kept | {"xpath": xpath_of(page, places[item.element])})
    return {**labelled, "items": items}


def _is_emptied(element, snapshot, page, places):
    return snapshot.page.text[element] and not page.text[places[element]]


def values_of(item):
    """Without a price or a date that only the item's own markup gives, since that cannot be another's."""
    fields = {name: each["text"] for name, each in item["fields"].items()}
    fields = {n: text for n, text in fields.items() if n not in ("price", "date") or text in item["text"]}
    values = {part: item[part] for part in PARTS} | fields
    return {name: "".join(value.split()) for name, value in values.items() if value}


def wrong_columns(before, after, same_item):
    """The names under which an item has a value that it had under another name, or another item had."""
    earlier, wrong = {item["xpath"]: values_of(item) for item in before["items"]}, set()
    for item in after["items"]:
        if (own := earlier.get(same_item.get(item["xpath"]))) is not None:
            # What is left of a value that lost a piece is not another value.
            wrong |= {n for n, value in values_of(item).items() if not _is_within(value, own.get(n, ""))}
    return wrong


def _is_within(value, whole):
    characters = iter(whole)
    return all(each in characters for each in value)


def outcomes(snapshot, labelled, extractor, score):
    """For the page as it is and after each change: whether it is fully right, and what else happened."""
    unlabelled = Loaded(snapshot.name, replace(snapshot, labels=Labels()))
    try:
        extractor = replace(
            extractor, recipe=extractor.make_recipe(unlabelled, examples_from(labelled, snapshot))
        )
        before = extractor.extract(snapshot.page).as_json()["rankings"][0]
    except WresError as error:
        yield from ((name, {"error": str(error)}) for name in (UNCHANGED, *(c.__name__ for c in CHANGES)))
        return
    yield UNCHANGED, _verdict(before, labelled, score)
    for change in CHANGES:
        tree = Tree(snapshot.page)
        change(tree, sorted(snapshot.labels.ranking.items, key=lambda item: item.element))
        page, places = tree.as_page()
        try:
            after = extractor.extract(page).as_json()
        except WresError as error:
            yield change.__name__, {"error": str(error)}
            continue
        firsts = [item.element for item in snapshot.labels.ranking.items]
        same_item = {xpath_of(page, places[at]): xpath_of(snapshot.page, at) for at in firsts}
        wrong = wrong_columns(before, after["rankings"][0], same_item)
        found = _verdict(after["rankings"][0], moved(labelled, snapshot, page, places), score)
        silent = set() if after.get("notes") else wrong
        yield change.__name__, found | {"noted": after.get("notes"), "wrong": wrong, "silent": silent}


def _verdict(ranking, labelled, score):
    counts = score["count_page"](ranking, labelled)
    core = {name: counts[name] for name in ("item", *PARTS) if name in counts}
    return {"fully": score["verdict"](counts) == "fully", "counts": core}


def main():
    arguments = corpus_parser(__doc__).parse_args()
    snapshots, score = corpus_pages(arguments.corpus), score_file(arguments.corpus, arguments.scorer)
    extractors, tally = held_out_extractors(snapshots, arguments.folds), defaultdict(Counter)
    for snapshot in (each for each in snapshots if each.labels.ranking):
        labelled = json.loads((arguments.corpus / f"{snapshot.name}.json").read_bytes())["ranking"]
        for name, outcome in outcomes(snapshot, labelled, extractors[snapshot.name], score):
            facts = ["pages", *(fact for fact, holds in outcome.items() if holds)]
            tally[name].update([*facts, *(f"sealed {fact}" for fact in facts if is_sealed(snapshot))])
            if arguments.failures and not is_sealed(snapshot) and ("fully" not in facts or "silent" in facts):
                print(snapshot.name, name, outcome, flush=True)
    print("| Page | Fully | On sealed sites | Errors | With a note | A wrong value | And no note |")
    print("|---|---|---|---|---|---|---|")
    for name, count in tally.items():
        shares = (
            f"{count[f'{s}fully'] / count[f'{s}pages']:.1%} of {count[f'{s}pages']}" for s in ("", "sealed ")
        )
        counts = (str(count[fact]) for fact in ("error", "noted", "wrong", "silent"))
        print(f"| {' | '.join([name.replace('_', ' '), *shares, *counts])} |")


if __name__ == "__main__":
    main()
