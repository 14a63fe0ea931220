import copy
import json

import pytest
from pyld import jsonld

from tests.objects import whole_pages as pages
from wres.collection.output.json_ld import web_page
from wres.extraction.extractor import Extractor
from wres.extraction.knowledge import load_knowledge
from wres.extraction.objects import collections
from wres.extraction.objects import subject as subjects


@pytest.fixture(scope="module")
def read(render):
    return lambda markup: Extractor().entities(render(markup))


@pytest.fixture(scope="module")
def pricing(read):
    return {each["kind"]: each for each in read(pages.PRICING)["collections"]}


def names(collection):
    return [each["name"] for each in collection["objects"]]


def values(fields):
    return {name: field and field["value"] for name, field in fields.items()}


def test_a_product_has_its_name_pictures_description_and_both_tables(read):
    found = read(pages.PRODUCT)
    subject = found["subject"]
    assert (subject["kind"], subject["name"]) == ("product", "Heron pouring kettle")
    assert subject["description"] == pages.DESCRIPTION
    assert subject["pictures"] == [f"{pages.PICTURE}/kettle-{n}.jpg" for n in (1, 2, 3)]
    expected = {"price": 1299, "oldPrice": 1499, "rating": 4.5, "reviewCount": 212, "availability": "InStock"}
    assert values(subject["fields"]) == expected
    assert {block["title"]: values(block["pairs"]) for block in found["properties"]} == {
        "Measurements": {"capacity": 1.2, "weight": 850, "height": 21},
        "Materials": {"body": "Brushed steel", "handle": "Walnut", "made_in": 2021},
    }
    assert found["properties"][0]["pairs"]["weight"]["unit"] == "g"


def test_each_plan_has_its_name_price_period_and_features(pricing):
    found = {
        plan["name"]: (plan["fields"]["price"]["value"], names(*plan["collections"]))
        for plan in pricing["plans"]["objects"]
    }
    assert found == pages.PLANS
    for plan in pricing["plans"]["objects"]:
        assert (plan["fields"]["period"]["value"], plan["fields"]["price"]["currency"]) == ("P1M", "EUR")
        assert not {field["text"] for field in plan["fields"].values()} & set(found[plan["name"]][1])


def test_plans_with_equally_many_features_keep_their_lists(read):
    features = ["One garden", "Weekly reminders", "Help by mail"]
    plans = "".join(pages.plan(name, price, features) for name, (price, _) in pages.PLANS.items())
    [found] = read(f'{pages.STYLE}<h1>Plans</h1><div class="row">{plans}</div>')["collections"]
    assert [names(*plan["collections"]) for plan in found["objects"]] == [features] * 3


def test_questions_team_brands_and_menu_are_told_apart(pricing):
    assert list(pricing) == ["navigation", "plans", "brands", "faq", "team"]
    assert {each["name"]: each["description"] for each in pricing["faq"]["objects"]} == pages.QUESTIONS
    assert names(pricing["team"]) == list(pages.TEAM)
    assert names(pricing["brands"]) == pages.BRANDS
    assert names(pricing["navigation"]) == ["Home", "Shop", "About", "Contact"]
    assert pricing["faq"]["title"] == "Questions"


def test_a_table_with_spans_and_headers_on_top_and_down_the_side(read):
    [table] = read("""<table><caption>Harvest</caption>
        <tr><th rowspan=2>Plot</th><th rowspan=2>Crop</th><th colspan=2>Yield</th></tr><tr><th>2023</th><th>2024</th></tr>
        <tr><th rowspan=2>North</th><td>Beans</td><td>1,200.5</td><td>900</td></tr>
        <tr><td>Leeks</td><td colspan=2>40</td></tr>
        <tr><th>South</th><td>Kale</td><td></td><td>75</td></tr></table>""")["tables"]
    assert table["title"] == "Harvest"
    assert [column["isHeader"] for column in table["columns"]] == [True, False, False, False]
    assert [values(row["cells"]) for row in table["rows"]] == [
        {"plot": "North", "crop": "Beans", "yield_2023": 1200.5, "yield_2024": 900},
        {"plot": "North", "crop": "Leeks", "yield_2023": 40, "yield_2024": 40},
        {"plot": "South", "crop": "Kale", "yield_2023": None, "yield_2024": 75},
    ]


@pytest.mark.parametrize(
    ("around", "row"),
    [
        ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
        ("<ul>{}</ul>", "<li><b>{}:</b> {}</li>"),
        ("<ul>{}</ul>", "<li>{}: {}</li>"),
        (
            "<div>{}</div>",
            '<div style="display:flex"><div style="width:200px;color:gray">{}</div><div>{}</div></div>',
        ),
    ],
)
def test_labels_beside_values_are_properties(read, around, row):
    pairs = {"Colour": "Moss green", "Length": "2h 22m", "Published": "3 March 2021", "Seats": "4"}
    found = read(
        "<h1>Tour</h1><h2>Details</h2>" + around.format("".join(row.format(*p) for p in pairs.items()))
    )
    [block] = found["properties"]
    assert block["title"] == "Details"
    expected = {"colour": "Moss green", "length": "PT2H22M", "published": "2021-03-03", "seats": 4}
    assert values(block["pairs"]) == expected
    assert found["collections"] == []


def test_an_empty_page_has_nothing(read):
    found = read("")
    assert (found["subject"], found["collections"], found["tables"], found["properties"]) == (
        None,
        [],
        [],
        [],
    )


def nodes(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nodes(inner)


@pytest.mark.slow
def test_json_ld_survives_expansion_offline(wres, tmp_path):
    for name, markup in (("product", pages.PRODUCT), ("pricing", pages.PRICING)):
        (tmp_path / f"{name}.html").write_text(
            f'<!doctype html><meta charset="utf-8">{markup}', encoding="utf-8"
        )
    status, out, _ = wres("entities", tmp_path, "--format", "jsonld", "--offline")
    document = json.loads(out)
    offline = {"documentLoader": lambda url, _: pytest.fail(f"fetched {url}")}
    again = jsonld.compact(jsonld.expand(document, offline), document["@context"], offline)

    def single(value):
        """A processor writes a list of one as that one."""
        if isinstance(value, dict):
            return {key: single(inner) for key, inner in value.items()}
        return (
            (single(*value) if len(value) == 1 else list(map(single, value)))
            if isinstance(value, list)
            else value
        )

    assert status == 0
    assert single(again) == single(document)
    by_type = {}
    for node in nodes(document["@graph"]):
        by_type.setdefault(node["@type"], []).append(node)
    assert {part["@type"] for page in document["@graph"] for part in page["hasPart"]} <= WORK
    assert by_type.keys() >= {"ItemList", "Product", "Offer", "AggregateRating", "FAQPage", "Person", "Brand"}
    assert sorted(offer["price"] for offer in by_type["Offer"]) == [5, 12, 40, 1299]
    assert by_type["AggregateRating"] == [
        {"@type": "AggregateRating", "ratingValue": 4.5, "bestRating": 5, "reviewCount": 212}
    ]


WORK = {
    "WebPage",
    "WebPageElement",
    "FAQPage",
    "Table",
    "Dataset",
    "CreativeWork",
    "Question",
    "Answer",
    "SiteNavigationElement",
    "ImageObject",
}
# As schema.org has them: the types that may carry a property, and those of the nodes that it may hold.
DOMAINS_AND_RANGES = {
    "hasPart": (WORK, WORK),
    "subjectOf": (None, WORK),
    "mainEntity": (WORK, None),
    "author": (WORK, {"Person"}),
    "datePublished": (WORK, None),
    "additionalProperty": ({"Product"}, {"PropertyValue"}),
    "variableMeasured": ({"Dataset"}, {"PropertyValue"}),
    "offers": (WORK | {"Product"}, {"Offer"}),
    "aggregateRating": (WORK | {"Product", "Brand"}, {"AggregateRating"}),
    "interactionStatistic": (WORK | {"Person"}, {"InteractionCounter"}),
    "category": ({"Product"}, None),
    "sku": ({"Product"}, None),
    "email": ({"Person"}, None),
    "location": (set(), None),
    "duration": (set(), None),
}
ANYTHING = {
    "author": "Ada Fern",
    "date": "1 days ago",
    "rating": 4.5,
    "count": 3,
    "category": "Tools",
    "location": "Ghent",
    "duration": "PT5M",
    "email": "ada@shop.example",
    "price": 5.0,
    "sku": "004507",
}


@pytest.mark.parametrize("kind", ["list", "products", "team", "brands", "navigation", "pictures"])
@pytest.mark.parametrize("given", [[name] for name in ANYTHING] + [list(ANYTHING)])
def test_json_ld_keeps_to_domains_and_ranges_and_loses_no_value(kind, given):
    inner = {"kind": "list", "title": None, "objects": [{"name": "Lid", "fields": {}}]}
    fields = {name: {"text": str(ANYTHING[name]), "value": ANYTHING[name]} for name in given}
    collection = {
        "kind": kind,
        "title": "All",
        "objects": [{"name": "One", "fields": fields, "collections": [inner]}],
    }
    table = {
        "title": None,
        "columns": [{"name": "a", "headers": []}],
        "rows": [{"section": "North", "cells": {"a": {"value": 1}}}],
    }
    line = {
        "url": "https://shop.example/",
        "title": "",
        "subject": None,
        "properties": [],
        "collections": [collection],
        "tables": [table],
    }
    written = list(nodes(web_page(line, load_knowledge())))
    for node in written:
        for key in node.keys() & DOMAINS_AND_RANGES:
            domain, allowed = DOMAINS_AND_RANGES[key]
            held = node[key] if isinstance(node[key], list) else [node[key]]
            assert domain is None or node["@type"] in domain
            assert allowed is None or {each["@type"] for each in held} <= allowed
        assert "datePublished" not in node
    assert all(any(ANYTHING[name] in node.values() for node in written) for name in given)


def test_a_missing_page_is_an_error_line(wres, tmp_path):
    status, out, _ = wres("entities", tmp_path / "gone.html")
    assert (status, json.loads(out)["error"]["kind"]) == (1, "not-found")


def test_the_given_model_names_the_fields(render, monkeypatch):
    extractor, used = Extractor(model=copy.copy(Extractor().model)), {}
    for module, name in ((subjects, "names_of"), (collections, "fields_of")):

        def recording(*arguments, name=name, real=getattr(module, name)):  # noqa: B008
            used[name] = used.get(name, True) and any(each is extractor.model for each in arguments)
            return real(*arguments)

        monkeypatch.setattr(module, name, recording)
    extractor.entities(render(pages.PRICING))
    assert used == {"names_of": True, "fields_of": True}
