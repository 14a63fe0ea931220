"""From named cells to fields: each column is read as a whole, with what the markup adds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from wres.core.patterns import Pattern
from wres.extraction.table.cells import Cell, ListContext
from wres.page.values.conventions import MACHINE
from wres.page.values.field import Field
from wres.page.values.prices import currency_in
from wres.page.values.reading import plain_type, read_column
from wres.page.values.words import tidy

_AFTER_AMOUNT = re.compile(r"(?:/|\b(?:per|p/|a|pro|par|al|por|в)\b|每)? ?[^\W\d]+(?:/[^\W\d]+)?")
_NAMES = ("author", "category", "organization")
# What parts a value from its neighbours in a line. A colon that ends a sentence belongs to it.
_SEPARATORS = re.compile(r"^[,;:|·•–—-] (?=\w)| ?[,;|·•]$| [-–—/&]$|(?<=\d):$")


def type_of(context: ListContext, name: str, cells: Sequence[Cell]) -> str:
    if name == "discount" and all(context.shapes(cell).get("price", 0) > 0.5 for cell in cells):
        return "price"
    entity = context.knowledge.entities.get(name)
    return entity.type if entity else _plain_type(context, [_bare(cell.reading) for cell in cells])


def read_cells(
    context: ListContext, name: str, cells: Sequence[Cell], caption: str, value_type: str
) -> list[Field]:
    entity = context.knowledge.entities.get(name)
    lead = _lead_words(context, cells) if name in _NAMES else ""
    readings = [_bare(cell.reading.removeprefix(lead)) for cell in cells]
    readings = [_picked(entity.shapes if entity else (), reading) for reading in readings]
    fields = read_column(value_type, readings, context.conventions)
    fields = [
        replace(field, text=cell.text) if field.text != cell.text else field
        for cell, field in zip(cells, fields, strict=True)
    ]
    if name in context.knowledge.values:
        fields = [_as_listed(context, name, field) for field in fields]
    if value_type == "price":
        return [_with_currency(context, *pair, caption) for pair in zip(cells, fields, strict=True)]
    if value_type == "date":
        return [_with_time_stamp(context, *pair) for pair in zip(cells, fields, strict=True)]
    return fields


def _plain_type(context: ListContext, readings: Sequence[str]) -> str:
    """A few words such as "closed" leave a column one of numbers, and one sign makes it one of money."""
    words = Counter(text for text in readings if not re.search(r"\d", text))
    is_mostly_digits = words.total() <= len(readings) / 2 and len(words) <= 3
    telling = [text for text in readings if not (is_mostly_digits and text in words)][:40]
    types = {plain_type([text], context.conventions) for text in telling}
    return "price" if types == {"price", "number"} else plain_type(telling, context.conventions)


def _lead_words(context: ListContext, cells: Sequence[Cell]) -> str:
    """The words that stand before the link in every cell, as in "Posted in" and "Started by"."""
    view = context.view
    for cell in (each for each in cells if not (each.is_leaf or each.is_piece)):
        for link in filter(view.link, filter(view.has_text, view.page.children[cell.element])):
            lead = tidy(view.string[cell.start : view.start[link]]) + " "
            is_shared = len(cells) > 1 and all(each.reading.startswith(lead) for each in cells)
            return lead if is_shared and re.fullmatch(r"(?:[^\W\d]+ ){1,3}", lead) else ""
    return ""


def _bare(text: str) -> str:
    return _SEPARATORS.sub("", text) or text


def _picked(patterns: Sequence[Pattern | re.Pattern[str]], text: str) -> str:
    """A pattern's group `value`, where it has one."""
    matches = (pattern.fullmatch(text) for pattern in patterns if "value" in pattern.groupindex)
    return next((found["value"] for found in matches if found and found["value"]), text)


def _as_listed(context: ListContext, name: str, field: Field) -> Field:
    """The value that the knowledge base gives these words, as `InStock` for "op voorraad"."""
    found = context.knowledge.values[name].find(field.value) if isinstance(field.value, str) else {}
    if len(found) != 1:
        return field
    value_type = context.knowledge.entities[name].type
    return replace(field, value=read_column(value_type, list(found), MACHINE)[0].value)


def _with_currency(context: ListContext, cell: Cell, field: Field, caption: str) -> Field:
    if isinstance(field.value, str):
        return field
    declared = context.facts[cell.item].get("pricecurrency", "").upper()
    # The markup knows which dollar it is, but a page may show a price in another currency than it declares.
    if re.fullmatch("[A-Z]{3}", declared) and (not field.currency or re.search(r"(?<![A-Z])[$¥]", cell.text)):
        return replace(field, currency=declared)
    if field.currency:
        return field
    beside = context.view.string[max(cell.start - 2, 0) : cell.start].strip()
    return replace(field, currency=currency_in(f"{caption} {beside[-1:]}", context.conventions))


def _with_time_stamp(context: ListContext, cell: Cell, field: Field) -> Field:
    """Where the text gives no whole date, as in "3 hours ago", the element may."""
    if re.match(r"\d{4}-\d\d-\d\d", str(field.value)):
        return field
    view = context.view
    for element in (*view.wrappers(cell.element), *view.page.children[cell.element]):
        for stamp in filter(None, map(view.page.attributes[element].get, ("datetime", "content", "title"))):
            value = read_column("date", [stamp], context.conventions)[0].value
            if re.match(r"\d{4}-\d\d-\d\d", str(value)):
                return replace(field, value=value)
    return field


def period_in_price(context: ListContext, price: Field) -> Field | None:
    """The `/maand` of `€ 5 /maand`."""
    # In "$30 for 3 months" there is no period to read.
    pieces = re.split(r"\d+(?:[.,'’ ]+\d+)*", price.text)
    for words in _AFTER_AMOUNT.findall(pieces[1]) if len(pieces) == 2 else ():
        if len(found := context.knowledge.values["period"].find(words)) == 1:
            return Field(words.strip(), next(iter(found)))
    return None


def unshown_fields(context: ListContext, item: int) -> dict[str, Field]:
    """What only the markup says of an item, as a rating that the page draws as stars."""
    facts, fields = context.facts[item], {}
    for known, text in facts.items():
        name = context.knowledge.by_property.get(known)
        if name and name != "rank" and text:
            value = text.rpartition("/")[2] if name == "availability" else text
            field = read_column(context.knowledge.entities[name].type, [value], MACHINE)[0]
            currency = facts.get("pricecurrency") if name == "price" else None
            fields[name] = replace(field, text=value, currency=currency or field.currency)
    return fields
