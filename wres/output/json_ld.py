"""The objects of `wres entities` in schema.org's terms. The context is inline, so nothing is fetched."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wres.entities.knowledge import Knowledge
from wres.output.destination import text_output
from wres.output.escaping import json_text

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
_OF_OFFER_OR_RATING = ("price", "period", "availability", "rating", "reviewCount")
_AVAILABILITIES = ("InStock", "OutOfStock", "LimitedAvailability", "PreOrder", "BackOrder", "SoldOut")


def write_json_ld(lines: Iterable[Json], knowledge: Knowledge, out: Path | None) -> None:
    """One document, whose graph has a WebPage for each line that is no error."""
    with text_output(out) as stream:
        stream.write(f'{{"@context": {json_text(CONTEXT)},\n"@graph": [')
        for at, line in enumerate(line for line in lines if "error" not in line):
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
    thing = _thing(subject, subject["kind"], knowledge, properties)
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
    return _item_list(collection["title"], [_thing(each, kind, knowledge) for each in objects])


def _item_list(name: str | None, things: list[Json]) -> Json:
    elements = [_node("ListItem", position=at, item=thing) for at, thing in enumerate(things, 1)]
    return _node("ItemList", name=name, numberOfItems=len(things), itemListElement=elements)


def _table(table: Json) -> Json:
    labels = {column["name"]: " ".join(column["headers"]) or column["name"] for column in table["columns"]}
    rows = [
        _node(
            "Thing",
            category=row.get("section"),
            additionalProperty=[_property(labels[name], cell) for name, cell in row["cells"].items() if cell],
        )
        for row in table["rows"]
    ]
    return _node("Table", name=table["title"], mainEntity=_item_list(None, rows))


def _thing(thing: Json, kind: str, knowledge: Knowledge, properties: Iterable[Json] = ()) -> Json:
    fields = dict(thing["fields"])
    node = _node(
        _TYPES.get(kind, "Thing"),
        name=thing.get("name"),
        description=thing.get("description"),
        image=thing.get("pictures") or thing.get("picture"),
        url=thing.get("url"),
        offers=_offer(fields),
        aggregateRating=_rating(fields),
        hasPart=[_collection(each, knowledge) for each in thing.get("collections", ())],
    )
    others = list(properties)
    for name, field in fields.items():
        known = knowledge.entities[name].property if name in knowledge.entities else None
        if known == "userInteractionCount":
            node["interactionStatistic"] = _node("InteractionCounter", userInteractionCount=field["value"])
        elif (
            known
            and known not in node
            and field.keys() <= {"text", "value"}
            and name not in _OF_OFFER_OR_RATING
        ):
            node[known] = field["value"]
        else:
            others.append(_property(name, field))
    return node | {"additionalProperty": others} if others else node


def _take_number(fields: Json, name: str) -> Json:
    """The field, if its value could be read. Otherwise it stays, and is written as text."""
    return fields.pop(name) if isinstance(fields.get(name, {}).get("value"), int | float) else {}


def _offer(fields: Json) -> Json | None:
    if not (price := _take_number(fields, "price")):
        return None
    amount = {"price": price["value"], "priceCurrency": price.get("currency")}
    terms = []
    if fields.get("period", {}).get("value", "").startswith("P") and fields["period"]["value"].isupper():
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
    reviews = _take_number(fields, "reviewCount").get("value")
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
