"""Labels with their values: in definition lists, in tables, and in rows that only look like a table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wres.extraction.knowledge import Knowledge
from wres.extraction.objects.blocks import Json, typed
from wres.extraction.objects.prose import SHORTEST_PARAGRAPH
from wres.extraction.objects.tables import body_rows, cell_texts, side_headers
from wres.extraction.roles.keys import key_for, unused
from wres.extraction.table.page_view import view_of
from wres.page.page import Flags, Page, per_page
from wres.page.structure.table import grid_of, spans_table
from wres.page.structure.wording import split_label

# A cell of a layout holds a part of the page.
_LONGEST_CELL = 1000


class Pair(NamedTuple):
    label: str
    text: str
    # The first and the last element that it takes.
    first: int
    last: int


class Sheet(NamedTuple):
    """A table of data or a definition list."""

    # Its first element, and the element after its last.
    start: int
    stop: int
    # Empty for a table that has a row for each of several things.
    pairs: list[Pair]


def pairs_json(page: Page, knowledge: Knowledge, pairs: Iterable[Pair]) -> Json:
    named: Json = {}
    for pair in pairs:
        label = pair.label.rstrip(" :：")
        [field] = typed(page, knowledge, label, [pair.text])
        named[unused(key_for(label) or "value", named)] = {"label": label, **field.as_json()}
    return named


@per_page
def marked_up_sheets(page: Page) -> list[Sheet]:
    view, sheets = view_of(page), []
    for element in np.flatnonzero(page.has_tag("table", "dl") & page.shown).tolist():
        if view.tags[element] == "dl":
            pairs = _definitions(page, element)
            if pairs and _are_labels(pairs):
                sheets.append(Sheet(element, view.end[element], pairs))
        elif _is_data_table(page, element):
            sheets.append(Sheet(element, view.end[element], _table_pairs(page, element)))
    return sheets


def tables_of_things(page: Page) -> Flags:
    """The elements of the tables that have a row for each of several things."""
    found = np.zeros(len(page), dtype=bool)
    for sheet in marked_up_sheets(page):
        found[sheet.start : sheet.stop] = not (sheet.pairs or _headed_cells(page, sheet))
    return found


def all_pairs(page: Page, root: int) -> Iterator[Pair]:
    """Those inside the element, in sheets and then in rows, that have a value."""
    view = view_of(page)
    sheets = [sheet for sheet in marked_up_sheets(page) if page.contains(root, sheet.start)]
    yield from (pair for sheet in sheets for pair in sheet.pairs or _headed_cells(page, sheet) if pair.text)
    element, ends = root, {sheet.start: sheet.stop for sheet in sheets}
    while element < view.end[root]:
        rows = [[child] for child in page.children[element] if view.has_text(child)]
        # Rows with a colon are cells with a caption, and need no second row to show what they are.
        is_sheet = len(rows) > 1 and element not in ends and not any(":" in view.text(*r)[:40] for r in rows)
        pairs = row_pairs(page, rows) if is_sheet else []
        yield from pairs
        element = view.end[element] if pairs or element in ends else element + 1


def row_pairs(page: Page, rows: Sequence[Sequence[int]]) -> list[Pair]:
    """Empty unless each row is a label of its own, then a value."""
    pairs = []
    for row in rows:
        if (pair := _pair_in(page, row)) is None:
            return []
        pairs.append(pair)
    return pairs if _are_labels(pairs) else []


def _are_labels(pairs: Sequence[Pair]) -> bool:
    texts = [pair.label for pair in pairs]
    fits = all(
        0 < len(text) <= SHORTEST_PARAGRAPH and text[0].isalpha() and text[-1] not in "?？" for text in texts
    )
    return fits and len(set(texts)) > 0.8 * len(texts)


def _pair_in(page: Page, row: Sequence[int]) -> Pair | None:
    view = view_of(page)
    cells = list(row) if len(row) > 1 else page.children[view.inner[row[0]]]
    cells = list(filter(view.has_text, cells))
    if cells and view.start[cells[0]] == view.start[row[0]] and view.link(view.inner[cells[0]]):
        return None
    if view.stop[row[-1]] - view.start[row[0]] > _LONGEST_CELL:
        return None
    text = " ".join(map(view.text, row))
    if (found := split_label(text)) and found.value:
        return Pair(*found, row[0], row[-1])
    if len(cells) != 2 or len(text) > sum(len(view.text(cell)) for cell in cells) + 1:
        return None
    label, value = cells
    is_beside = page.boxes.y[value] < page.boxes.bottom[label] - 2
    return Pair(view.text(label), view.text(value), label, value) if is_beside else None


def _definitions(page: Page, element: int) -> list[Pair]:
    """The terms of a `dl`, each with all its descriptions."""
    view = view_of(page)
    terms: list[list[int]] = []
    for child in page.children[element]:
        for part in filter(view.has_text, page.children[child] if view.tags[child] == "div" else [child]):
            if view.tags[part] == "dt":
                terms.append([part])
            elif view.tags[part] == "dd" and terms:
                terms[-1].append(part)
    return [Pair(view.text(dt), ", ".join(map(view.text, dds)), dt, dds[-1]) for dt, *dds in terms if dds]


def _is_data_table(page: Page, table: int) -> bool:
    """It has headers, on top or down its side, and holds no other table."""
    view, grid = view_of(page), grid_of(page, table)
    body = body_rows(page, grid)
    if not body or len(body[0]) < 2 or "table" in view.tags[table + 1 : view.end[table]]:
        return False
    if any(page.text.length[cell] > _LONGEST_CELL for row in body for cell in row if cell is not None):
        return False
    return any(grid.headers()) or side_headers(page, body) > 0 or bool(_table_pairs(page, table))


def _table_pairs(page: Page, table: int) -> list[Pair]:
    """Empty unless the table is labels down one side, and one value beside each."""
    grid = grid_of(page, table)
    rows = [row for row in body_rows(page, grid) if not spans_table(row)]
    if any(grid.headers()) or not rows:
        return []
    side = side_headers(page, rows) or 1
    if len(rows[0]) != side + 1:
        return []
    pairs = []
    for row in rows:
        *labels, text = cell_texts(page, row)
        cells = [cell for cell in row if cell is not None]
        pairs.append(Pair(" ".join(dict.fromkeys(labels)), text, cells[-2:][0], cells[-1]))
    return pairs if side_headers(page, rows) or _are_labels(pairs) else []


def _headed_cells(page: Page, table: Sheet) -> list[Pair]:
    """A table of one thing: headers over a single row, or headers and values in turn along each row."""
    view = view_of(page)
    rows = [page.children[e] for e in range(table.start, table.stop) if view.tags[e] == "tr"]
    if len(rows) == 2 and rows[0] and len(rows[0]) == len(rows[1]) and view.tags[rows[0][-1]] == "th":
        cells = list(zip(*rows, strict=True))
    else:
        cells = [pair for row in rows for pair in zip(row[::2], row[1::2], strict=False)]
    are_pairs = all((view.tags[label], view.tags[value]) == ("th", "td") for label, value in cells)
    if not are_pairs or 2 * len(cells) != sum(map(len, rows)):
        return []
    return [Pair(view.text(th), view.text(td), th if view.end[th] == td else td, td) for th, td in cells]
