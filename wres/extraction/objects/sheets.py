"""The blocks of a page that are read cell by cell: tables, definition lists and rows of labelled values."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from wres.extraction.fields.page_view import view_of
from wres.extraction.objects.nesting import Collection, nested_groups
from wres.extraction.objects.properties import Pair, are_labels, definitions, row_pairs
from wres.extraction.objects.tables import is_data_table, table_pairs
from wres.page.page import Flags, Page


class Sheet(NamedTuple):
    # Its first element, and the element after its last.
    start: int
    stop: int
    # Empty for a table that has a row for each of several things.
    pairs: list[Pair]


def covered(page: Page, blocks: Iterable[Sheet | Collection]) -> Flags:
    found = np.zeros(len(page), dtype=bool)
    for block in blocks:
        found[block.start : block.stop] = True
    return found


def marked_up_sheets(page: Page) -> Iterator[Sheet]:
    view = view_of(page)
    for element in np.flatnonzero(page.has_tag("table", "dl") & page.shown).tolist():
        if view.tags[element] == "dl":
            pairs = definitions(page, element)
            if pairs and are_labels([term for term, _ in pairs]):
                yield Sheet(element, view.end[element], pairs)
        elif is_data_table(page, element):
            yield Sheet(element, view.end[element], table_pairs(page, element))


def property_sheets(page: Page) -> list[Sheet]:
    """Those that the markup declares, and those that only look like it."""
    sheets = [each._replace(pairs=each.pairs or _headed_cells(page, each)) for each in marked_up_sheets(page)]
    return sorted([*sheets, *_rows_of_pairs(page, nested_groups(page, [], covered(page, sheets)))])


def _headed_cells(page: Page, table: Sheet) -> list[Pair]:
    """A table of one thing: headers over a single row, or headers and values in turn along each row."""
    view = view_of(page)
    rows = [page.children[e] for e in range(table.start, table.stop) if view.tags[e] == "tr"]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) and view.tags[rows[0][-1]] == "th":
        cells = list(zip(*rows, strict=True))
    else:
        cells = [pair for row in rows for pair in zip(row[::2], row[1::2], strict=False)]
    are_pairs = all((view.tags[label], view.tags[value]) == ("th", "td") for label, value in cells)
    is_whole = 2 * len(cells) == sum(map(len, rows))
    return [(view.text(label), view.text(value)) for label, value in cells] if are_pairs and is_whole else []


def _rows_of_pairs(page: Page, collections: Iterable[Collection]) -> Iterator[Sheet]:
    for collection in collections:
        if pairs := row_pairs(page, [item.elements for item in collection.items]):
            yield Sheet(collection.start, collection.stop, pairs)
        else:
            yield from _rows_of_pairs(page, (each for inner in collection.inner.values() for each in inner))
