"""What a page is about: the thing that its main heading names."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from wres.extraction.fields.fields import fields_of
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.fields.markup import facts_of
from wres.extraction.fields.page_view import view_of
from wres.extraction.objects.blocks import Json, fields_json, headings
from wres.extraction.objects.own.content import main_heading
from wres.extraction.objects.own.labelled import named_column
from wres.extraction.objects.own.lines import CODE_LABEL, COLONS, Statement, lines_of, statements
from wres.extraction.objects.own.offer import ShownPrice, shown_prices
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page
from wres.page.structure import content
from wres.page.structure.frame import in_frame
from wres.page.values.conventions import conventions_of
from wres.page.values.field import Field
from wres.page.values.reading import read_column
from wres.page.values.words import tidy

_SHORTEST_PARAGRAPH = 60
_SMALLEST_PICTURE = 100
# A price or a byline stands within so many characters of the heading.
_NEARBY = 1500
# What the markup says of a product, beside the entities.
_MARKED_UP = ("sku", "brand", "mpn", "isbn", "gtin", "gtin13")


@dataclass(frozen=True)
class Subject:
    # Its heading; the body where the page has none.
    name: int
    paragraphs: list[int]
    description: str
    # The entities around the heading, and what the markup adds.
    fields: dict[str, Field]
    statements: list[Statement]


def subject_of(page: Page, knowledge: Knowledge, own: Flags, claimed: Flags) -> Subject:
    """`own` elements speak of the subject. `claimed` ones belong to a table or a collection."""
    free = own & ~claimed
    name = main_heading(page, page.shown & ~claimed & ~in_frame(page)) or 0
    beside = own.copy()
    beside[name : page.end[name] if name else 0] = False
    said = list(statements(page, beside))
    # A label that stands in several places belongs to several things.
    uses = Counter(label for label, _ in {(each.label, each.text) for each in said})
    said = [each for each in said if uses[each.label] == 1]
    prices = shown_prices(page, name, beside, knowledge)
    # A product's description may stand among lines that only look like a list.
    paragraphs = _paragraphs(page, name, free, said) or (_paragraphs(page, name, own, said) if prices else [])
    fields = _entities(page, name, paragraphs, knowledge, free, prices.get("price"), said) if name else {}
    fields |= _availability(page, name, beside, knowledge)
    facts = facts_of(page, (), name)
    fields = _with_prices(page, fields, prices, facts.get("pricecurrency", "").upper())
    fields |= {key: Field(facts[key], facts[key]) for key in _MARKED_UP if facts.get(key)}
    description = "\n".join(filter(None, (_prose(page, paragraph, said) for paragraph in paragraphs)))
    return Subject(name, paragraphs, description, fields, said)


def subject_json(page: Page, knowledge: Knowledge, subject: Subject, pictured: Flags) -> Json:
    """Its pictures are the `pictured` elements that are large."""
    view, fields = view_of(page), dict(subject.fields)
    for each in subject.statements:
        key, [field] = named_column(page, knowledge, each.label, [each.text], ())
        # Other pages' labels are mostly those of their controls.
        is_telling = "price" in fields or key in knowledge.entities or CODE_LABEL.fullmatch(each.label)
        if is_telling and abs(each.start - view.stop[subject.name]) <= 2 * _NEARBY:
            fields.setdefault(key, field)
    pictures = (
        page.attributes[e]["picture"] for e in np.flatnonzero(pictured & page.has_tag("img")).tolist()
    )
    return {
        "kind": "product" if "price" in fields or "sku" in fields else "page",
        "name": view.text(subject.name),
        "description": subject.description or page.meta.get("description") or None,
        "pictures": list(dict.fromkeys(pictures)),
        "fields": fields_json(fields),
    }


def main_pictures(page: Page, free: Flags, gallery: Flags) -> Flags:
    return (
        (free & content.pictures(page, _SMALLEST_PICTURE)) | (gallery & content.pictures(page))
    ) & ~in_frame(page)


def _paragraphs(page: Page, name: int, free: Flags, said: list[Statement]) -> list[int]:
    """The first long text after the name, and the like ones that follow it."""
    view, start = view_of(page), page.end[name] if name else 1
    is_long = content.own_text_length(page) >= _SHORTEST_PARAGRAPH
    is_long |= page.has_tag("p") & (page.text.length >= _SHORTEST_PARAGRAPH)
    is_whole = page.subtree_sum(page.shown & ~free) == 0
    after = (start + np.flatnonzero((is_long & free & is_whole)[start:])).tolist()
    first = next((e for e in after if len(_prose(page, e, said)) >= _SHORTEST_PARAGRAPH / 2), None)
    found = [] if first is None else [first]
    while found and (following := view.end[found[-1]]) < len(page) and free[following]:
        if (view.parent[following], view.tags[following]) != (view.parent[found[0]], "p"):
            break
        # A price or "In stock" may be a paragraph too.
        text = _prose(page, following, said)
        if 0 < len(text) < _SHORTEST_PARAGRAPH and not re.search(r"[.!?…。:]\W?$", text):
            break
        found.append(following)
    return found


def _prose(page: Page, paragraph: int, said: list[Statement]) -> str:
    """Without the labelled values that stand in it."""
    view, pieces = view_of(page), []
    start, stop = view.start[paragraph], view.stop[paragraph]
    for each in said:
        if start <= each.start < stop:
            pieces.append(view.string[start : each.start])
            start = each.stop
    return tidy(" ".join([*pieces, view.string[start:stop]])).strip(" |·•")


def _entities(
    page: Page,
    name: int,
    paragraphs: list[int],
    knowledge: Knowledge,
    free: Flags,
    price: ShownPrice | None,
    said: list[Statement],
) -> dict[str, Field]:
    """Those around the name, in ever wider circles until one holds the price."""
    view, element = view_of(page), name
    found: dict[str, Field] = {}
    # A labelled number is what its label says: a code is no telephone number.
    labelled = _squeezed(" ".join(view.string[each.start : each.stop] for each in said))
    # With one item no column tells a section's heading from a category.
    sections = {view.text(heading) for heading in headings(page).tolist()}
    while element and page.text.length[element] <= _NEARBY:
        siblings = page.children[view.parent[element]]
        following = tuple(
            each for each in siblings if each > element and view.stop[each] - view.stop[name] <= _NEARBY
        )
        stop = view.end[(element, *following)[-1]]
        description = paragraphs[0] if paragraphs and paragraphs[0] < stop else None
        [fields] = fields_of(page, [LabelledItem(element, following, name, description)], knowledge)
        taken = " ".join(page.own_text[e] for e in range(element, stop) if not free[e] or e in paragraphs)
        taken = _squeezed(taken)
        entities = {
            key: field
            for key, field in fields.items()
            if key in knowledge.entities and key != "rank" and _squeezed(field.text) not in taken
            if knowledge.entities[key].type in ("text", "date") or _squeezed(field.text) not in labelled
            if key != "category" or field.text not in sections
        }
        found = entities | found
        if element <= price.element < stop if price else "price" in found:
            break
        element = view.parent[element]
    return found


def _availability(page: Page, name: int, own: Flags, knowledge: Knowledge) -> dict[str, Field]:
    """The first line near the name that is mostly such words as "in stock"."""
    start = page.text.start[name]
    for line in lines_of(page):
        if own[line.element] and 0 <= line.start - start <= _NEARBY:
            found = knowledge.values["availability"].find(line.text)
            if len(found) == 1 and min(found.values()) >= 0.5 and not line.text.endswith(COLONS):
                return {"availability": Field(line.text, next(iter(found)))}
    return {}


def _squeezed(text: str) -> str:
    return "".join(tidy(text).split())


def _with_prices(
    page: Page, fields: dict[str, Field], prices: dict[str, ShownPrice], declared: str
) -> dict[str, Field]:
    """The markup knows which dollar it is."""
    if not prices:
        return fields
    conventions = conventions_of(page)
    conventions = replace(conventions, currency=declared or conventions.currency)
    read = read_column("price", [price.reading for price in prices.values()], conventions)
    shown = {}
    for (key, price), field in zip(prices.items(), read, strict=True):
        known = fields.get(key)
        is_dollar = declared and re.search(r"(?<![A-Z])[$¥]", price.text)
        currency = declared if is_dollar else known.currency if known and known.value == field.value else None
        shown[key] = replace(field, text=price.text, currency=currency or field.currency)
    return shown | {key: field for key, field in fields.items() if key not in ("price", "oldPrice")}
