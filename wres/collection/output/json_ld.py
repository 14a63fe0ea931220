"""The objects of `wres entities` in schema.org's terms. The context is inline, so nothing is fetched."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wres.core.destination import text_output, unless_all_failed
from wres.core.escaping import json_text
from wres.extraction.knowledge import Knowledge

Json = dict[str, Any]
SCHEMA = "https://schema.org/"
CONTEXT = {
    "@vocab": SCHEMA,
    **{name: {"@type": "@id"} for name in ("url", "image", "availability", "priceType")},
}
_TYPES = {
    "products": "Product",
    "product": "Product",
    "plans": "Product",
    "team": "Person",
    "brands": "Brand",
    "navigation": "SiteNavigationElement",
    "pictures": "ImageObject",
}
_WORKS = ("CreativeWork", "SiteNavigationElement", "ImageObject")
_NUMBER, _TEXT = r"-?\d+(\.\d+)?", r"(?s).+"
# Where schema.org allows the properties of the bundled entities, and the values that it takes for each.
# Any other field, or any other value, is written as a PropertyValue.
_ALLOWED = {
    "author": (_WORKS, _TEXT),
    "datePublished": (_WORKS, r"\d{4}-\d\d(-\d\d(T[\d:.Z+-]+)?)?"),
    "copyrightYear": (_WORKS, r"\d{4}"),
    "position": (_WORKS, r"\d+"),
    "userInteractionCount": ((*_WORKS, "Person"), r"\d+"),
    "ratingValue": ((*_WORKS, "Product", "Brand"), _NUMBER),
    "price": ((*_WORKS, "Product"), _NUMBER),
    "category": (("Product",), _TEXT),
    "sku": (("Product",), _TEXT),
    "email": (("Person",), _TEXT),
    "telephone": (("Person",), _TEXT),
}
# These stand in an Offer or an AggregateRating, or on a type that is never written.
_NOT_DIRECT = ("availability", "billingDuration", "reviewCount", "duration", "location", "size")
_AVAILABILITIES = ("InStock", "OutOfStock", "LimitedAvailability", "PreOrder", "BackOrder", "SoldOut")


def write_json_ld(lines: Iterable[Json], knowledge: Knowledge, out: Path | None) -> None:
    """One document, whose graph has a WebPage for each line that is no error."""
    with text_output(out) as stream:
        stream.write(f'{{"@context": {json_text(CONTEXT)},\n"@graph": [')
        for at, line in enumerate(line for line in unless_all_failed(lines, out) if "error" not in line):
            stream.write(f"{',' * bool(at)}\n{json_text(web_page(line, knowledge), indent=1)}")
        stream.write("\n]}\n")


def web_page(line: Json, knowledge: Knowledge) -> Json:
    parts = [_collection(each, knowledge) for each in line["collections"]]
    parts += map(_table, line["tables"])
    properties = [
        _property(pair["label"], pair, description=block["title"])
        for block in line["properties"]
        for pair in block["pairs"].values()
    ]
    subject = line["subject"] or {"kind": "page", "fields": {}}
    thing = _thing(subject, _type_of([subject], subject["kind"], knowledge), knowledge, properties)
    return _node(
        "WebPage",
        url=line["url"],
        name=line["title"],
        mainEntity=thing if len(thing) > 1 else None,
        hasPart=parts,
    )


def _node(kind: str, **properties: Any) -> Json:
    """A processor drops nulls, so none is written."""
    return {"@type": kind} | {key: value for key, value in properties.items() if value not in (None, "", [])}


def _collection(collection: Json, knowledge: Knowledge) -> Json:
    objects, kind = collection["objects"], collection["kind"]
    if kind == "faq":
        questions = [
            _node("Question", name=each["name"], acceptedAnswer=_node("Answer", text=each["description"]))
            for each in objects
        ]
        return _node("FAQPage", name=collection["title"], mainEntity=questions)
    kind = _type_of(objects, kind, knowledge)
    things = _item_list(collection["title"], [_thing(each, kind, knowledge) for each in objects])
    # A part of a page must be a CreativeWork, which a list is not.
    return _node("WebPageElement", name=collection["title"], mainEntity=things)


def _item_list(name: str | None, things: list[Json]) -> Json:
    elements = [_node("ListItem", position=at, item=thing) for at, thing in enumerate(things, 1)]
    return _node("ItemList", name=name, numberOfItems=len(things), itemListElement=elements)


def _table(table: Json) -> Json:
    labels = {column["name"]: " ".join(column["headers"]) or column["name"] for column in table["columns"]}
    rows = []
    for row in table["rows"]:
        section = [_property("section", {"value": row["section"]})] if "section" in row else []
        cells = [_property(labels[name], cell) for name, cell in row["cells"].items() if cell]
        rows.append(_with_properties(_node("Thing"), section + cells))
    return _node("Table", name=table["title"], mainEntity=_item_list(None, rows))


def _fitting(fields: Json, kind: str, knowledge: Knowledge) -> dict[str, str]:
    """The schema.org property of each field that a node of this type can carry."""
    fitting = {}
    for name, field in fields.items():
        known = (
            knowledge.entities[name].property
            if name in knowledge.entities
            else name
            if name == "sku"
            else None
        )
        # A property from a user's own knowledge file stands where they put it.
        kinds, form = _ALLOWED.get(known or "", ((kind,), _TEXT))
        if known and known not in _NOT_DIRECT and kind in kinds and re.fullmatch(form, str(field["value"])):
            fitting[name] = known
    return fitting


def _type_of(things: list[Json], kind: str, knowledge: Knowledge) -> str:
    """A plain Thing has no price, author or rating, so what has them is a Product or a CreativeWork."""

    def has(type_name: str, *properties: str) -> bool:
        found = (_fitting(thing["fields"], type_name, knowledge).values() for thing in things)
        return any(known in properties for each in found for known in each)

    if kind in _TYPES:
        return _TYPES[kind]
    if has("Product", "price", "sku"):
        return "Product"
    return "CreativeWork" if has("CreativeWork", "author", "datePublished", "ratingValue") else "Thing"


def _thing(thing: Json, kind: str, knowledge: Knowledge, properties: Iterable[Json] = ()) -> Json:
    fields = dict(thing["fields"])
    fitting = _fitting(fields, kind, knowledge)
    parts = [_collection(each, knowledge) for each in thing.get("collections", ())]
    node = _node(
        kind,
        name=thing.get("name"),
        description=thing.get("description"),
        image=thing.get("pictures") or thing.get("picture"),
        url=thing.get("url"),
        offers=_offer(fields) if "price" in fitting else None,
        aggregateRating=_rating(fields) if "rating" in fitting else None,
        **{"hasPart" if kind in _WORKS else "subjectOf": parts},
    )
    others = list(properties)
    for name, field in fields.items():
        known, value = fitting.get(name), field["value"]
        if known == "userInteractionCount":
            node["interactionStatistic"] = _node("InteractionCounter", userInteractionCount=value)
        elif known in (None, "price", "ratingValue", *node) or field.keys() & {"unit", "currency", "best"}:
            others.append(_property(name, field))
        else:
            node[str(known)] = _node("Person", name=value) if known == "author" else value
    return _with_properties(node, others)


def _with_properties(node: Json, properties: list[Json]) -> Json:
    """Of our types only a Product has `additionalProperty`. Any other is the subject of a small Dataset."""
    if not properties:
        return node
    if node["@type"] == "Product":
        return node | {"additionalProperty": properties}
    return node | {"subjectOf": [*node.get("subjectOf", ()), _node("Dataset", variableMeasured=properties)]}


def _take_number(fields: Json, name: str) -> Json:
    """The field, if its value could be read. Otherwise it stays, and is written as text."""
    return fields.pop(name) if isinstance(fields.get(name, {}).get("value"), int | float) else {}


def _offer(fields: Json) -> Json | None:
    if not (price := _take_number(fields, "price")):
        return None
    amount = {"price": price["value"], "priceCurrency": price.get("currency")}
    terms = []
    if re.fullmatch(r"PT?\d[\dYMWDTHS]*", str(fields.get("period", {}).get("value"))):
        terms.append(_node("UnitPriceSpecification", **amount, billingDuration=fields.pop("period")["value"]))
    if old := _take_number(fields, "oldPrice"):
        before = {"price": old["value"], "priceCurrency": old.get("currency")}
        terms.append(_node("UnitPriceSpecification", **before, priceType=f"{SCHEMA}StrikethroughPrice"))
    stock = fields.get("availability", {}).get("value")
    availability = f"{SCHEMA}{fields.pop('availability')['value']}" if stock in _AVAILABILITIES else None
    return _node("Offer", **amount, availability=availability, priceSpecification=terms)


def _rating(fields: Json) -> Json | None:
    if not (rating := _take_number(fields, "rating")):
        return None
    is_whole = isinstance(fields.get("reviewCount", {}).get("value"), int)
    reviews = fields.pop("reviewCount")["value"] if is_whole else None
    return _node(
        "AggregateRating", ratingValue=rating["value"], bestRating=rating.get("best"), reviewCount=reviews
    )


def _property(name: str, field: Mapping[str, Any], description: str | None = None) -> Json:
    unit = field.get("unit") or field.get("currency")
    return _node(
        "PropertyValue",
        name=name,
        value=field["value"],
        unitText=unit,
        maxValue=field.get("best"),
        description=description,
    )
