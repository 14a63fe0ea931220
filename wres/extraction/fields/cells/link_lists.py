"""One link of a list of authors or categories brings the others with it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from wres.extraction.fields.cells import Cell
from wres.extraction.fields.measures.evidence import Context, address_kind
from wres.page.values.words import tidy

_BETWEEN = re.compile(r"\s*(?:[,/&+·•|、;]|and|en|und|et|y)?\s*")


def with_like_links(context: Context, cell: Cell, is_free: Callable[[Cell], bool]) -> Cell:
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
