"""Buttons, icon glyphs and words such as "hide": what is there to be clicked, and so is no field."""

import re
from collections.abc import Iterator

from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.features.lists.links import link_text_share
from wres.page.lexicon import lexicon, words
from wres.page.page import per_page
from wres.page.values.words import tokens

_link_text_share = per_page(link_text_share.compute)
_BUTTON = re.compile(r"(?:^|[\s_-])(?:btn|button)(?:$|[\s_-])", re.I)
# These draw a word, such as `favorite`, as a picture.
_ICON_FONT = re.compile(r"icon|material.symbols|awesome", re.I)


def is_control(context: ListContext, column: TableColumn, cell: Cell) -> bool:
    view, page = context.view, context.view.page
    if _ICON_FONT.search(page.styles.of(cell.element).get("font-family", "").partition(",")[0]):
        return bool(re.fullmatch(r"[a-z_]+|\W|.", cell.text))
    if cell.label or (cell.text[0].isdigit() and column.variety > 1):
        return False
    if is_button(context, column, cell):
        return True
    if not column.is_constant:
        return False
    if any(view.tags[element] in ("a", "label") for element in _around(context, cell)):
        return True
    # A row of links, such as "View | Edit"; or the "Read more" of a card that is one link.
    is_linked = not cell.is_piece and _link_text_share(page)[cell.element] > 0.8
    inside = view.tags[cell.element : view.end[cell.element]]
    return bool(is_linked) and (inside.count("a") > 1 or _asks_for_action(column))


def is_button(context: ListContext, column: TableColumn, cell: Cell) -> bool:
    view, recurs = context.view, column.variety <= max(len(column.cells) / 3, 1)
    for element in _around(context, cell):
        attributes = view.page.attributes[element]
        if view.tags[element] in ("button", "select", "summary") or attributes.get("role") == "button":
            return recurs or len(tokens(cell.text)) <= 3 >= column.variety
        if _BUTTON.search(attributes.get("class", "")) and (recurs or _asks_for_action(column)):
            return True
    return False


def _around(context: ListContext, cell: Cell) -> Iterator[int]:
    """The elements of the item that hold the cell and little more."""
    view, element, roots = context.view, cell.element, context.items[cell.item].elements
    while element and element not in roots and len(view.text(element)) < len(cell.text) + 12:
        yield element
        element = view.parent[element]


def says_action(text: str) -> bool:
    return not lexicon("ranking", "action").isdisjoint(words(text[:40]))


def _asks_for_action(column: TableColumn) -> bool:
    return any(says_action(cell.text) for cell in column.sample)


def is_only_a_control(context: ListContext, column: TableColumn) -> bool:
    """The same button or link in every item. One author's name is the same too, but leads to one page."""
    address, *others = {context.view.link(cell.element) for cell in column.sample}
    is_one_page = not others and address.startswith("http") and "#" not in address
    return (
        column.is_constant
        and not column.header
        and not is_one_page
        and is_control(context, column, column.cells[0])
    )
