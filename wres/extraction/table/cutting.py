"""Cutting items into columns of cells: every stretch of text that could be one value."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from urllib.parse import unquote

from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.html_tables import table_cells, whole_cell
from wres.extraction.table.page_view import PageView, view_of
from wres.extraction.table.paragraphs import first_paragraphs
from wres.extraction.table.pieces import can_be_value, is_one_value, join_cents, pieces_of
from wres.features.lists.links import opens_file
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure.columns import AlignedColumn, align_columns
from wres.page.structure.headers import header_cells
from wres.page.structure.table import header_text
from wres.page.values.words import tidy

_STAR_CLASS = re.compile(
    r"\b(?:stars?|rating)[ _-]+(?:(one|two|three|four|five)|([0-5](?:[._-]5)?))(?![\w-])", re.I
)
_RATING_CLASS = re.compile(r"stars?(?![a-z])|rating", re.I)
_PERCENTAGE = re.compile(r"(?:100|[1-9]\d?(?:\.\d+)?)%")
_NUMBER_WORDS = ("one", "two", "three", "four", "five")


def cut_into_cells(page: Page, items: Sequence[LabelledItem], language: str | None) -> list[TableColumn]:
    """Columns overlap: a wrapper is one, and so is each thing in it. An outer one comes first."""
    view, aligned, heads_of = view_of(page), align_columns(page, items), header_cells(page, items)
    column_of = {e: number for number, column in enumerate(aligned) for e in column.cells.values()}
    table_columns: dict[int | None, int | None] = {}
    # The elements that are one value, whatever they hold, and those inside them.
    uncut: set[int] = set()
    single_values: set[int] = set()
    columns: list[TableColumn] = []
    openings: list[TableColumn] = []
    for number, column in enumerate(aligned):
        elements, outer = column.spanned, table_columns.get(column.parent)
        is_table_cell = column.place is not None and outer is None
        table_columns[number] = number if is_table_cell else outer
        heads = heads_of(next(iter(elements.values())))
        if is_table_cell:
            columns += (lines := table_cells(view, items, column, number, heads))
            uncut.update(elements.values() if len(lines) != 1 else ())
        is_new = not is_table_cell and not _repeats_parent(view, column)
        found: dict[Hashable, list[Cell]] = defaultdict(list)
        alone: list[tuple[int, int]] = []
        for item, element in elements.items():
            if view.parent[element] in uncut or element in uncut:
                uncut.add(element)
                alone += [(item, element)] if view.inner[element] in single_values else []
            elif not view.has_text(element):
                # A table's cell already has the value of a control inside it.
                is_entered = outer is not None and "value" in page.attributes[element]
                found["unseen"] += [] if is_entered else _unseen_cell(view, item, element)
            else:
                cell = whole_cell(view, item, element)
                found["whole"] += (
                    [cell]
                    if cell and is_new and can_be_value(view, cell, view.start[items[item].element])
                    else []
                )
                is_item = element == items[item].element and view.inner[element] == element
                if cell is None or (not is_item and is_one_value(view, cell, element, language)):
                    uncut.add(element)
                    single_values.add(view.inner[element])
                elif view.inner[element] == element:
                    turns = Counter[int | None]()
                    for piece in pieces_of(view, item, element, language):
                        turns[after := column_of.get(piece.follows or -1)] += 1
                        found[after, turns[after]].append(piece)
        # A price that is alone in its box stays in the column of the prices that share theirs.
        if alone and found.get("whole"):
            found["whole"] += filter(None, (whole_cell(view, *each) for each in alone))
            found["whole"].sort(key=lambda cell: cell.item)
        header = " ".join(header_text(page, head) for head in heads)
        columns += [TableColumn(cells, table_columns[number], header=header) for cells in found.values()]
        if not uncut.issuperset(elements.values()) and (is_new or is_table_cell):
            texts = {at: items[at].elements if number == 0 else (e,) for at, e in column.cells.items()}
            if firsts := first_paragraphs(view, texts):
                openings.append(TableColumn(firsts, table_columns[number], header=header))
    if openings:
        _add_new(columns, openings)
    join_cents(view, columns)
    _mark_leaves(columns)
    return [column for column in columns if column.cells]


def _add_new(columns: list[TableColumn], others: Sequence[TableColumn]) -> None:
    """Adds each of `others` whose cells no one column has yet."""
    holders: dict[tuple[int, int], set[TableColumn]] = defaultdict(set)

    def add(column: TableColumn) -> None:
        for cell in column.cells:
            holders[cell.start, cell.stop].add(column)

    for column in columns:
        add(column)
    for other in others:
        if not set.intersection(*(holders[cell.start, cell.stop] for cell in other.cells)):
            add(other)
            columns.append(other)


def _repeats_parent(view: PageView, column: AlignedColumn) -> bool:
    return column.parent is not None and all(
        view.start[element] == view.stop[element] or view.inner[view.parent[element]] == view.inner[element]
        for element in column.cells.values()
    )


def _mark_leaves(columns: Sequence[TableColumn]) -> None:
    """In the order of the text, what lies inside a cell comes straight after it."""
    cells = [cell for column in columns for cell in column.cells if not cell.unseen]
    spans = sorted({(cell.start, -cell.stop) for cell in cells})
    holders = {span for span, following in itertools.pairwise(spans) if following[0] < -span[1]}
    for cell in cells:
        cell.is_leaf = (cell.start, -cell.stop) not in holders


def _unseen_cell(view: PageView, item: int, element: int) -> list[Cell]:
    """What a picture of stars or an icon says to those who cannot see it."""
    if view.is_hidden[element]:
        return []
    attributes, at = view.page.attributes[element], view.start[element]
    for text in (view.spoken(element), *map(attributes.get, ("aria-label", "title", "alt"))):
        if text and len(text) <= 60 and re.search(r"\d", text):
            return [Cell(item, element, at, at, tidy(text), tidy(text))]
    address = attributes.get("href", "")
    if address.startswith(("mailto:", "tel:")) or (address and opens_file(view.page, "document")[element]):
        text = tidy(unquote(re.split("[:/]", address.partition("?")[0])[-1]))
        return [Cell(item, element, at, at, text, text)] if text else []
    if _is_bar_of_stars(view, element):
        rating = f"{float(attributes['width'][:-1]) / 20:g}"
        return [Cell(item, element, at, at, rating, f"{rating} stars")]
    if (text := tidy(attributes.get("value", ""))) and view.tags[element] != "li":
        return [Cell(item, element, at, at, text, text)]
    if stars := _STAR_CLASS.search(attributes.get("class", "")):
        value = _NUMBER_WORDS.index(stars[1].lower()) + 1 if stars[1] else re.sub("[_-]", ".", stars[2])
        return [Cell(item, element, at, at, str(value), f"{value} stars")]
    return []


def _is_bar_of_stars(view: PageView, element: int) -> bool:
    """Five stars, of which a bar as wide as the rating is filled in."""
    attributes = view.page.attributes
    if not _PERCENTAGE.fullmatch(attributes[element].get("width", "")):
        return False
    around = (element, view.parent[element], view.parent[view.parent[element]])
    return any(_RATING_CLASS.search(attributes[each].get("class", "")) for each in around)
