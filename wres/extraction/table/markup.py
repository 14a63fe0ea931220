"""What the markup says about an item: its microdata, its JSON-LD and where it leads."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from wres.extraction.table.page_view import view_of
from wres.features.lists import links
from wres.page.labels import LabelledItem
from wres.page.page import Page, per_page
from wres.page.structure import content
from wres.page.values.words import fold, tidy

# From a schema.org property, in lower case, to its value.
Facts = dict[str, str]

_SYNONYMS = {
    "ratingcount": "reviewcount",
    "lowprice": "price",
    "startdate": "datepublished",
    "datecreated": "datepublished",
    "dateposted": "datepublished",
    "uploaddate": "datepublished",
    "creator": "author",
    "byartist": "author",
    "genre": "category",
    "articlesection": "category",
    "address": "location",
    "addresslocality": "location",
    "joblocation": "location",
    "commentcount": "userinteractioncount",
    "totaltime": "duration",
    "headline": "name",
}
# These hold more facts of the same thing; any other nested object is a thing of its own.
_OF_THE_SAME_THING = ("offers", "aggregateRating", "priceSpecification", "item", "address")


def properties(itemprop: str) -> list[str]:
    return [_SYNONYMS.get(name, name) for name in itemprop.lower().split()]


def _objects(document: Any) -> Iterator[dict[str, Any]]:
    waiting = [document]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict):
            yield node
        if isinstance(node, dict | list):
            waiting += list(node.values() if isinstance(node, dict) else node)[::-1]


def _facts(node: dict[str, Any], depth: int = 0) -> Facts:
    facts: Facts = {}
    for key, value in node.items():
        value = value[0] if isinstance(value, list) and value else value
        if isinstance(value, dict):
            if key in _OF_THE_SAME_THING and depth < 3:
                facts = _facts(value, depth + 1) | facts
            value = value.get("name")
        if isinstance(value, str | int | float):
            facts.update(dict.fromkeys(properties(key), tidy(str(value))))
    return facts


@per_page
def described_things(page: Page) -> dict[str, Facts]:
    """The things in the page's JSON-LD, by their names in folded case. Broken JSON-LD is passed over."""
    things: dict[str, Facts] = {}
    for script in page.json_ld:
        try:
            document = json.loads(script, strict=False)
        except (ValueError, RecursionError):
            continue
        for facts in map(_facts, _objects(document)):
            if name := fold(facts.get("name", "")):
                things[name] = facts | things.get(name, {})
    return things


@per_page
def _marked_up(page: Page) -> set[int]:
    return {element for element, attributes in enumerate(page.attributes) if "itemprop" in attributes}


def facts_of(page: Page, roots: Sequence[int], title: int | None) -> Facts:
    """The values that the markup gives a thing in machine form, which the page may not show."""
    view, things = view_of(page), described_things(page)
    inside = (element for root in roots for element in range(root, view.end[root]))
    names = (fold(view.text(element)) for element in (inside if title is None else [title]))
    facts = dict(next((things[name] for name in names if name in things), {})) if things else {}
    if marked := _marked_up(page):
        for element in (e for root in roots for e in range(root, view.end[root]) if e in marked):
            attributes = page.attributes[element]
            address = attributes.get("href") if view.tags[element] == "link" else None
            if value := attributes.get("content") or attributes.get("datetime") or address:
                facts = dict.fromkeys(properties(attributes["itemprop"]), tidy(value)) | facts
    return facts


_FOLLOWABLE = ("http:", "https:", "ftp:", "file:")


def item_url(page: Page, item: LabelledItem) -> str | None:
    """Where the title leads; else the thumbnail; else the item's first link."""
    around, is_link = links.link_of(page), content.is_link(page)
    for element in (item.title, item.thumbnail, *item.elements):
        if element is not None:
            inside = element + np.flatnonzero(is_link[element : page.end[element]])
            for link in (int(around[element]), *inside.tolist()):
                if (address := page.attributes[link].get("href", "")).startswith(_FOLLOWABLE):
                    return address
    return None
