"""Values that no one element holds: a street with its town, a row of linked names, a heading above items."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from wres.extraction.roles.evidence import address_kind
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.html_tables import whole_cell
from wres.features.lists.links import link_of
from wres.page.structure import content
from wres.page.values.words import tidy

_STREET = re.compile(r"\d{1,5}\w?,? [^\W\d].{2,60}|[^\W\d][^\d:]{2,40} \d{1,4} ?\w?")
# "Salem, OR 97301", "Leeds LS1 4AP" or "10115 Berlin".
_TOWN = re.compile(
    r"[^\d:]{2,30}[, ] ?(?:[A-Z]{2,3},? \d{4,5}(?:-\d{4})?|(?:[A-Z]{2} )?[A-Z]{1,2}\d\w? \d[A-Z]\w)"
    r"|\d{4,5}(?: ?[A-Z]{2})? [A-ZÀ-Þ][^\d:]{1,30}"
)


def whole_name(context: ListContext, cell: Cell) -> Cell:
    """Markup may cut a name into spans, as a search does. Its link holds all of it, in one style."""
    view, page = context.view, context.view.page
    line = view.outside(cell.element)
    if view.tags[list(view.wrappers(cell.element))[-1]] == "mark" and content.has_own_text(page)[line]:
        return whole_cell(view, cell.item, line) or cell
    link = int(link_of(page)[cell.element])
    if link < context.items[cell.item].element or view.inner[link] == cell.element:
        return cell
    styles = (page.styles.of(e) for e in range(link, view.end[link]) if content.has_own_text(page)[e])
    kinds = {tuple(map(style.get, ("font-size", "color", "display"))) for style in styles}
    is_one_run = len(kinds) == 1 and next(iter(kinds))[2] == "inline" and len(view.lines(link)) == 1
    return (is_one_run and whole_cell(view, cell.item, link)) or cell


def current_price(context: ListContext, cell: Cell, others: Iterable[Cell]) -> Cell | None:
    """In a sale, a price's element also holds the old price, struck out. `others` are the item's cells."""
    view = context.view
    if cell.is_piece or cell.unseen or not view.holds_struck_digits(cell.element):
        return cell
    inside = (each for each in others if each.is_leaf and each.meets(cell))
    prices = [
        each for each in inside if context.shapes(each).get("price") and not view.is_struck[each.element]
    ]
    return prices[0] if len({each.reading for each in prices}) == 1 else None


def is_street(text: str) -> bool:
    return bool(_STREET.fullmatch(text))


def whole_address(context: ListContext, cell: Cell) -> Cell:
    """The cell itself, unless it lies in one of the two lines."""
    view, item = context.view, context.items[cell.item]
    if cell.unseen or any(view.tags[element] in ("td", "th") for element in view.wrappers(cell.element)):
        return cell
    lines = [line for element in item.elements for line in view.lines(element)]
    for (start, street_stop), (town_start, stop) in pairwise(lines):
        if start <= cell.start and cell.stop <= stop and (start, stop) != (cell.start, cell.stop):
            street, town = tidy(view.string[start:street_stop]), tidy(view.string[town_start:stop])
            is_address = _STREET.fullmatch(street) and _TOWN.fullmatch(town)
            if is_address and not view.overlaps(item.title, start, stop):
                text = tidy(view.string[start:stop])
                return replace(cell, start=start, stop=stop, text=text, reading=text, grown_from=cell)
    return cell


_BETWEEN = re.compile(r"\s*(?:[,/&+·•|、;]|and|en|und|et|y)?\s*")


def with_like_links(context: ListContext, cell: Cell, is_free: Callable[[Cell], bool]) -> Cell:
    view, item = context.view, context.items[cell.item]
    if cell.is_piece or cell.unseen or cell.grown_from:
        return cell
    first = list(view.wrappers(cell.element))[-1]
    is_tag = "category" in context.knowledge.classes.find(view.page.attributes[first].get("class", ""))
    if not (is_tag or view.link(cell.element)):
        return cell
    if first <= item.element or first in item.elements or view.tags[first] in ("td", "th"):
        return cell

    def look(element: int) -> tuple[object, ...]:
        attributes, address = view.page.attributes[element], view.link(view.inner[element])
        kind = tuple(context.knowledge.links.find(address_kind(address)))
        return view.tags[element], attributes.get("class", "").split()[:1], bool(address), kind

    def alike(siblings: Iterable[int]) -> Iterator[int]:
        last = first
        for other in siblings:
            left, right = sorted((last, other))
            text = view.text(other)
            candidate = Cell(cell.item, other, view.start[other], view.stop[other], text, text)
            adjoins = _BETWEEN.fullmatch(view.string[view.stop[left] : view.start[right]])
            is_word = "text" in context.shapes(candidate) and not text[0].isdigit() and other != item.title
            if not (adjoins and is_word and look(other) == look(first) and is_free(candidate)):
                return
            yield (last := other)

    siblings = [element for element in view.page.children[view.parent[first]] if view.has_text(element)]
    at = siblings.index(first)
    run = sorted([*alike(siblings[:at][::-1]), first, *alike(siblings[at + 1 :])])
    if len(run) == 1:
        return cell
    start, stop = view.start[run[0]], view.stop[run[-1]]
    reading = ", ".join(view.text(element).strip(" ,") for element in run)
    return replace(cell, start=start, stop=stop, text=tidy(view.string[start:stop]), reading=reading)


LONGEST_HEADING = 80


def section_column(context: ListContext) -> tuple[str, TableColumn] | None:
    """With its name: `date` where the headings are dates, else `section`."""
    view, page = context.view, context.view.page
    order = sorted(range(len(context.items)), key=lambda number: context.items[number].element)
    holders = np.flatnonzero(content.has_own_text(page) & (page.text.length <= LONGEST_HEADING))
    starts = np.searchsorted(holders, [context.items[number].element for number in order])
    ends = np.searchsorted(
        holders, [0, *(view.end[context.items[number].elements[-1]] for number in order[:-1])]
    )
    # For each item, the last few texts between it and the item before.
    gaps = [holders[max(end, start - 12) : start].tolist() for end, start in zip(ends, starts, strict=True)]
    kinds = content.tag_path(page) * len(page.styles.distinct) + page.styles.index
    for first in reversed(gaps[0]):
        headings = [next((e for e in reversed(gap) if kinds[e] == kinds[first]), None) for gap in gaps]
        texts = [view.text(heading) for heading in headings if heading is not None]
        if not 1 < len(set(texts)) == len(texts) < len(order):
            continue
        cells, heading = [], first
        for number, own in zip(order, headings, strict=True):
            heading, at = own or heading, view.start[context.items[number].element]
            cells.append(Cell(number, heading, at, at, view.text(heading), view.text(heading)))
        column = TableColumn(sorted(cells, key=lambda cell: cell.item))
        if all(context.shapes(cell).get("date", 0) > 0.7 for cell in column.sample):
            return "date", column
        if page.ancestor_count(page.has_tag(*content.HEADINGS, "caption"))[first]:
            return "section", column
    return None
