"""How often the overview of `wres inspect` holds the labelled list and its columns, and how long it is.

    python -m benchmarks.overview CORPUS [--scorer FILE] [--folds N] [--failures] [--every N] [--start N]

Each page is inspected with a model that never saw its site. A list is held if one of the numbered lists
has 90% of the labelled items and 90% of its items are labelled. A labelled column is held if one column
of that list gives 80% of its values.
"""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from benchmarks.corpus import is_sealed
from benchmarks.recipes import sample, sample_parser
from wres.extraction.candidates import candidate_lists
from wres.extraction.recipe.examples import plain
from wres.extraction.recipe.naming import items_of, named_columns
from wres.extraction.recipe.table import ItemTable
from wres.loading.sources.loader import Loaded
from wres.page.labels import Labels

CHARACTERS_PER_TOKEN = 3


def labelled_columns(snapshot, table):
    page, columns = snapshot.page, defaultdict(list)
    for item in snapshot.labels.ranking.items:
        for name, element in item.cells.items():
            picture = name == "thumbnail" and table.cell("picture", 0, element)
            if text := picture.text if picture else plain(page.text[element]):
                columns[name].append(text)
    return columns


def values_shown(column):
    """With and without their captions, as in "Posts: 2"."""
    cells = column.cells.cells if column.cells else ()
    labelled = (f"{cell.label}: {cell.reading}" for cell in cells if cell.label)
    return [*column.values.values(), *(cell.reading for cell in cells), *labelled]


def is_held(wanted, values):
    """A label may cover a value together with its caption, or only a part of it."""
    texts = {*values, *map(plain, values)}

    def has(text):
        return text in texts or any(
            (text in each or each in text) and len(text) / 2 <= len(each) <= len(text) * 2 for each in texts
        )

    return np.mean([has(text) for text in wanted[:40]]) >= 0.8


def outcome(snapshot, labelled, extractor, score):
    page = snapshot.page
    overview = extractor.inspect(Loaded(snapshot.name, replace(snapshot, labels=Labels())))
    facts = {"characters": len(str(overview)), "list": False, "columns": False}
    for number, ranking in enumerate(candidate_lists(page, extractor.model, extractor.find(page)), 1):
        read = extractor.read(page, ranking, [{} for _ in ranking.items]).as_json()
        right, found, total = score["count_page"](read, labelled)["item"]
        if right >= 0.9 * max(found, total):
            table = ItemTable(page, items := items_of(page, ranking), extractor.knowledge)
            shown = list(map(values_shown, named_columns(table, items, extractor.model).values()))
            wanted = labelled_columns(snapshot, table)
            lacking = [name for name in wanted if not any(is_held(wanted[name], each) for each in shown)]
            counts = {"number": number, "wanted": len(wanted), "lacking": lacking}
            return facts | counts | {"list": True, "columns": not lacking}
    return facts


def print_summary(outcomes):
    lengths = np.percentile([each["characters"] for each in outcomes], [50, 90, 100]) / CHARACTERS_PER_TOKEN
    numbers = Counter(each.get("number") for each in outcomes)
    lacking = sum(len(each.get("lacking", ())) for each in outcomes) / sum(
        each.get("wanted", 0) for each in outcomes
    )
    shares = [np.mean([each[fact] for each in outcomes]) for fact in ("list", "columns")]
    cells = [f"{share:.1%}" for share in (numbers[1] / len(outcomes), *shares, 1 - lacking)]
    print(f"| {len(outcomes)} | {' | '.join([*cells, *(f'{length:.0f}' for length in lengths)])} |")


def main():
    arguments, outcomes = sample_parser(__doc__).parse_args(), defaultdict(list)
    for snapshot, *rest in sample(arguments):
        found = outcome(snapshot, *rest)
        outcomes[is_sealed(snapshot)].append(found)
        if arguments.failures and not is_sealed(snapshot) and not found["columns"]:
            print(snapshot.name, found, flush=True)
    print("All sites, then the sealed ones. Tokens are estimated as a third of the characters.")
    print("| Pages | As list 1 | List held | With all columns | Columns held | Median tokens | 90% | Most |")
    print("|---|---|---|---|---|---|---|---|")
    print_summary(outcomes[False] + outcomes[True])
    print_summary(outcomes[True])


if __name__ == "__main__":
    main()
