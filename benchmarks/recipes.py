"""How well a recipe from two labelled values of each part reads its page, and that page after changes.

    python -m benchmarks.recipes CORPUS [--scorer FILE] [--folds N] [--failures] [--every N] [--start N]

Each recipe is made and applied with a model that never saw the site. A changed page has the same items, which
the recipe knows by their hashes. So it is read twice more: as if half of its items were new, and as if all were.

A value is wrong if the recipe did not give it for that item and column on the unchanged page. But a value that
equals the item's label for that column is right, even if the recipe missed it there. A field's labels include what plain
`extract` gives under that name. Any item of another list is wrong too.
"""

import json
from collections import Counter, defaultdict
from dataclasses import replace

from benchmarks.corpus import corpus_pages, corpus_parser, is_sealed, score_file
from benchmarks.held_out import held_out_extractors
from benchmarks.page_changes import CHANGES, Tree, list_empty
from wres.core.errors import WresError
from wres.extraction.reading import item_thumbnail
from wres.extraction.recipe.css import outermost
from wres.extraction.recipe.make import Corrections, LostColumnsError, make_recipe
from wres.extraction.table.aligned import text_wrapper
from wres.page.labels import PARTS
from wres.page.xpath import xpath_of

# One in so many of the stored items is still known.
KNOWN = {"the same": 1, "half new": 2, "all new": None}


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
    fields = {
        name: each["text"].removeprefix(f"{each.get('label')}:") for name, each in item["fields"].items()
    }
    fields = {n: text for n, text in fields.items() if n not in ("price", "date") or text in item["text"]}
    values = {part: item[part] for part in PARTS} | fields
    return {name: "".join(value.split()) for name, value in values.items() if value}


def labelled_values(snapshot, extractor):
    """By item and column, on the unchanged page."""
    page, labels = snapshot.page, defaultdict(set)
    for ranking in extractor.extract(page).as_json()["rankings"]:
        for item in ranking["items"]:
            for name, value in values_of(item).items():
                labels[item["xpath"]].add((name, value))
    for item in snapshot.labels.ranking.items:
        texts = {name: page.text[element] for name, element in item.cells.items()}
        texts["thumbnail"] = item_thumbnail(page, item) or ""
        xpath = xpath_of(page, item.element)
        own = {(name, "".join(text.split())) for name, text in texts.items()}
        labels[xpath] = own | {pair for pair in labels[xpath] if pair[0] not in PARTS}
    return labels


def wrong_values(before, after, same_item, labels):
    """For each column that has a wrong value: one such value, and the one that the item had before."""
    earlier, wrong = {item["xpath"]: values_of(item) for item in before["items"]}, {}
    for item in after["items"]:
        if (own := earlier.get(xpath := same_item.get(item["xpath"]))) is not None:
            for name, value in values_of(item).items():
                # What is left of a value that lost a piece is not another value.
                if not _is_within(value, own.get(name, "")) and (name, value) not in labels[xpath]:
                    wrong[name] = (value[:60], own.get(name, "")[:60])
    return wrong


def _is_within(value, whole):
    characters = iter(whole)
    return all(each in characters for each in value)


def forgetting(recipe, step):
    """The recipe as it meets a page on which only every `step`th of its stored items is left."""
    keys = [key if step and n % step == 0 else "gone" for n, key in enumerate(recipe.seen.keys.split())]
    return recipe.model_copy(update={"seen": recipe.seen.model_copy(update={"keys": " ".join(keys)})})


def recipe_for(snapshot, labelled, extractor):
    """As a user would, drop the columns that the command says it cannot keep."""
    page, dropped = snapshot.page, []
    found, examples = extractor.find(page), examples_from(labelled, snapshot)
    while True:
        try:
            return make_recipe(
                page, found, extractor.knowledge, extractor.model, Corrections(examples, drop=dropped)
            ), dropped
        except LostColumnsError as error:
            if set(error.names) & set(dropped):
                raise
            dropped += error.names


def outcomes(snapshot, labelled, extractor, score):
    """By change and by the items known: whether the page is fully right, and what else happened."""
    try:
        recipe, dropped = recipe_for(snapshot, labelled, extractor)
        before = replace(extractor, recipe=recipe).extract(snapshot.page).as_json()
    except WresError as error:
        names = (change.__name__ for change in (unchanged, *CHANGES))
        yield from (((name, known), {"error": str(error)}) for name in names for known in KNOWN)
        return
    items = sorted(snapshot.labels.ranking.items, key=lambda item: item.element)
    labels = labelled_values(snapshot, extractor)
    given = {item["xpath"] for item in before["rankings"][0]["items"]}
    firsts = {at for at in outermost(snapshot.page, recipe.items) if xpath_of(snapshot.page, at) in given}
    for change in (unchanged, *CHANGES):
        tree = Tree(snapshot.page)
        change(tree, items)
        page, places = tree.as_page()
        # A wrapper with the same text is the same item.
        old_at = {
            text_wrapper(page)[places[at]]: xpath_of(snapshot.page, at) for at in firsts if at in places
        }
        same_item = {
            xpath_of(page, at): old_at[top] for at, top in enumerate(text_wrapper(page)) if top in old_at
        }
        for known, step in KNOWN.items():
            try:
                after = replace(extractor, recipe=forgetting(recipe, step)).extract(page).as_json()
            except WresError as error:
                yield (change.__name__, known), {"error": str(error), "fully": change is list_empty}
                continue
            ranking = after["rankings"][0]
            wrong = wrong_values(before["rankings"][0], ranking, same_item, labels)
            if change is list_empty:
                others = [item["xpath"] for item in ranking["items"] if item["xpath"] not in same_item]
                wrong |= {"items": others[0]} if others else {}
                found = {"fully": not ranking["items"]}
            else:
                found = _verdict(ranking, moved(labelled, snapshot, page, places), score)
            yield (
                (change.__name__, known),
                found | {"noted": after.get("notes"), "wrong": wrong, "dropped": dropped},
            )


def unchanged(tree, items):
    """The page as it is."""


def _verdict(ranking, labelled, score):
    counts = score["count_page"](ranking, labelled)
    core = {name: counts[name] for name in ("item", *PARTS) if name in counts}
    return {"fully": score["verdict"](counts) == "fully", "counts": core}


def sample_parser(description):
    parser = corpus_parser(description)
    parser.add_argument("--every", type=int, default=1, help="measure only every Nth page that has a list")
    parser.add_argument("--start", type=int, default=0, help="skip this many pages first")
    return parser


def sample(arguments):
    """For each page: its snapshot, its labels, an extractor that never saw its site, and the scorer."""
    snapshots, score = corpus_pages(arguments.corpus), score_file(arguments.corpus, arguments.scorer)
    extractors = held_out_extractors(snapshots, arguments.folds)
    for snapshot in [each for each in snapshots if each.labels.ranking][arguments.start :: arguments.every]:
        labelled = json.loads((arguments.corpus / f"{snapshot.name}.json").read_bytes())["ranking"]
        yield snapshot, labelled, extractors[snapshot.name], score


def main():
    arguments, tally = sample_parser(__doc__).parse_args(), defaultdict(Counter)
    for snapshot, *rest in sample(arguments):
        for name, outcome in outcomes(snapshot, *rest):
            facts = ["pages", *(fact for fact, holds in outcome.items() if holds)]
            tally[name].update([*facts, *(f"sealed {fact}" for fact in facts if is_sealed(snapshot))])
            if arguments.failures and not is_sealed(snapshot) and ("fully" not in facts or "wrong" in facts):
                print(snapshot.name, name, outcome, flush=True)
    print_tally(tally)


def print_tally(tally):
    heads = ("Fully", "On sealed sites", "Errors", "With a note", "A wrong value", "Of those, sealed")
    print(f"| Page | Items | {' | '.join(heads)} | Made with --drop |")
    print("|---|---|---|---|---|---|---|---|---|")
    for (name, known), count in tally.items():
        shares = (
            f"{count[f'{s}fully'] / max(count[f'{s}pages'], 1):.1%} of {count[f'{s}pages']}"
            for s in ("", "sealed ")
        )
        counts = (str(count[fact]) for fact in ("error", "noted", "wrong", "sealed wrong", "dropped"))
        print(f"| {' | '.join([name.replace('_', ' '), known, *shares, *counts])} |")


if __name__ == "__main__":
    main()
