"""What a page is about: the thing that its main heading names."""

import numpy as np

from wres.entities.field import Field
from wres.entities.fields import fields_of
from wres.entities.knowledge import Knowledge
from wres.entities.markup import facts_of
from wres.entities.page_view import view_of
from wres.entities.whole.blocks import Json, fields_json, headings
from wres.entities.words import tidy
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page
from wres.relevancy.layout import in_frame

_SHORTEST_PARAGRAPH = 60
_SMALLEST_PICTURE = 100
# A price or a byline stands within so many characters of the heading.
_NEARBY = 1500


def subject_of(page: Page, knowledge: Knowledge, claimed: Flags, gallery: Flags) -> Json | None:
    """`claimed` elements belong to a table or a collection; those of `gallery` to a row of pictures."""
    view, free = view_of(page), page.shown & ~claimed & ~in_frame(page)
    names = [heading for heading in headings(page).tolist() if free[heading]]
    if not names:
        return None
    name = min(names, key=view.tags.__getitem__)
    paragraphs = _paragraphs(page, name, free)
    fields = _fields(page, name, paragraphs, knowledge, free)
    is_large = np.minimum(page.boxes.width, page.boxes.height) >= _SMALLEST_PICTURE
    shown = np.flatnonzero(
        ((free & is_large) | (gallery & page.shown & ~in_frame(page))) & page.has_tag("img")
    )
    pictures = (page.attributes[element].get("picture") for element in shown.tolist())
    return {
        "kind": "product" if "price" in fields or "sku" in facts_of(page, (), name) else "page",
        "name": view.text(name),
        "description": "\n".join(map(view.text, paragraphs)) or page.meta.get("description") or None,
        "pictures": list(dict.fromkeys(filter(None, pictures))),
        "fields": fields_json(fields),
    }


def _paragraphs(page: Page, name: int, free: Flags) -> list[int]:
    """The first long text after the name, and the like ones that follow it."""
    view = view_of(page)
    is_long = np.array([len(text) >= _SHORTEST_PARAGRAPH for text in page.own_text])
    is_long |= page.has_tag("p") & (page.text.length >= _SHORTEST_PARAGRAPH)
    is_whole = page.subtree_sum(page.shown & ~free) == 0
    after = view.end[name] + np.flatnonzero((is_long & free & is_whole)[view.end[name] :])
    found = after[:1].tolist()
    while found and (following := view.end[found[-1]]) < len(page):
        if (view.parent[following], view.tags[following]) != (view.parent[found[0]], "p") or not free[
            following
        ]:
            break
        found.append(following)
    return list(filter(view.has_text, found))


def _fields(
    page: Page, name: int, paragraphs: list[int], knowledge: Knowledge, free: Flags
) -> dict[str, Field]:
    """The entities around the name, in ever wider circles until there is a price."""
    view, element = view_of(page), name
    found: dict[str, Field] = {}
    while element and "price" not in found and page.text.length[element] <= _NEARBY:
        siblings = page.children[view.parent[element]]
        following = tuple(
            each for each in siblings if each > element and view.stop[each] - view.stop[name] <= _NEARBY
        )
        stop = view.end[(element, *following)[-1]]
        description = paragraphs[0] if paragraphs and paragraphs[0] < stop else None
        [fields] = fields_of(page, [LabelledItem(element, following, name, description)], knowledge)
        taken = tidy(
            " ".join(page.own_text[e] for e in range(element, stop) if not free[e] or e in paragraphs)
        )
        squeezed = "".join(taken.split())
        entities = {
            key: field
            for key, field in fields.items()
            if key in knowledge.entities and key != "rank" and "".join(field.text.split()) not in squeezed
        }
        found = entities | found
        element = view.parent[element]
    return found
