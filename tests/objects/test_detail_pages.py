"""Detail pages, alone through `wres entities` and together as the pages behind a list."""

import pytest

from tests.objects import other_pages
from tests.objects import shop_pages as shop
from wres.extraction.extractor import Extractor
from wres.extraction.knowledge import load_knowledge
from wres.extraction.objects.details import detail_fields


@pytest.fixture(scope="module")
def pages(render):
    return {
        template: [
            render(template(product)) for product in shop.PRODUCTS[: 12 if template is shop.plain else 6]
        ]
        for template in shop.TEMPLATES
    }


def details(pages):
    return [
        {name: field.value for name, field in row.items()} for row in detail_fields(pages, load_knowledge())
    ]


def shown(product, template):
    values = {
        "price": product.price,
        "oldPrice": product.old_price,
        "availability": "InStock" if product.in_stock else "OutOfStock",
        "sku": product.sku,
        "colour": product.colour,
        "weight": product.grams,
        "full_description": product.description,
    }
    if template is shop.market and product.old_price:
        values["you_save"] = round(product.old_price - product.price, 2)
    if template is shop.unlabelled:
        uses = "\n".join(f"Good with a {kind}" for kind in shop.KINDS[: 1 + product.number % 3])
        whole = f"About\n{product.description}\nUses\n{uses}"
        values |= {"about": product.description, "uses": uses, "full_description": whole}
    if template is shop.plain:
        values["returns"] = "Within a month"
    return {name: value for name, value in values.items() if value is not None}


@pytest.mark.parametrize("template", shop.TEMPLATES)
def test_the_subject_has_its_own_prices_its_code_and_a_clean_description(pages, template):
    for product, page in zip(shop.PRODUCTS, pages[template], strict=False):
        subject = Extractor().entities(page)["subject"]
        found = [subject["fields"].get(name, {}).get("value") for name in ("price", "oldPrice", "sku")]
        assert found == [product.price, product.old_price, product.sku]
        assert (subject["name"], subject["description"]) == (
            product.name,
            shown(product, template)["full_description"],
        )


@pytest.mark.parametrize("template", shop.TEMPLATES)
def test_what_varies_is_a_field_and_other_products_are_not(pages, template):
    assert details(pages[template]) == [
        shown(each, template) for each in shop.PRODUCTS[: len(pages[template])]
    ]


def test_pages_of_mixed_templates_are_read_with_their_own_kind(pages):
    mixed = [
        (pages[template][n], shown(shop.PRODUCTS[n], template))
        for n in range(6)
        for template in shop.TEMPLATES
    ]
    assert details([page for page, _ in mixed]) == [expected for _, expected in mixed]


@pytest.mark.parametrize("copies", [1, 3])
def test_one_page_keeps_all_that_it_labels(pages, copies):
    expected = shown(shop.PRODUCTS[4], shop.plain)
    assert details([pages[shop.plain][4]] * copies) == [expected] * copies


def test_no_page_and_an_empty_page_have_no_fields(render):
    assert (details([]), details([render("")])) == ([], [{}])


def test_a_label_is_read_as_one_column_across_pages(render):
    markup = """<html lang=en><h1>Notice {0}</h1><p>Published: {1}</p>
    <table><tr><th>Publisher</th><td>Press {0}</td><th>Author</th><td>Writer {0}</td></tr><tr><th>Pages</th><td>{0}0</td><th>Shelf</th><td>{2}</td></tr></table>"""
    rows = details(
        [render(markup.format(*each)) for each in ((1, "03/04/2021", "120"), (2, "25/04/2021", "007"))]
    )
    assert rows[0] == {
        "date": "2021-04-03",
        "author": "Writer 1",
        "organization": "Press 1",
        "pages": 10,
        "shelf": "120",
    }


def test_the_same_place_in_several_blocks_holds_no_price_of_the_subject(render):
    rows = "".join(f"<div><b>{name}</b> <span>${n}.50</span></div>" for n, name in enumerate(shop.KINDS, 1))
    found = Extractor().entities(render(f"<h1>Our tools</h1>{rows}"))
    assert (found["subject"]["kind"], found["subject"]["fields"]) == ("page", {})


def test_a_list_of_linked_titles_is_no_part_of_the_description(render):
    rows = "".join(
        f'<li><span>{n}</span> <h3><a href="https://a.example/t/{n}">How to mend the {name}</a></h3>'
        f"<ul><li>{n}4 replies</li><li>{n}80 views</li></ul></li>"
        for n, name in enumerate(shop.KINDS, 1)
    )
    found = Extractor().entities(render(f"<h1>Repairs</h1><p>{other_pages.INTRO}</p><ol>{rows}</ol>"))
    assert found["subject"]["description"] == other_pages.INTRO


@pytest.mark.parametrize("kind", other_pages.PAGES)
def test_jobs_contacts_posts_and_events_have_their_values_and_are_no_products(render, kind):
    markup, name, description, expected = other_pages.PAGES[kind]
    subject = Extractor().entities(render(markup))["subject"]
    assert (subject["kind"], subject["name"], subject["description"]) == ("page", name, description)
    assert {key: subject["fields"].get(key, {}).get("value") for key in expected} == expected


def test_a_section_of_the_template_is_a_field_unless_every_page_has_the_same(render):
    jobs = [("Lock keeper", "Ghent", "$52,000"), ("Diver", "Leeds", "$61,500"), ("Pilot", "Bonn", "$70,000")]
    rows = details([render(other_pages.job(*job, other_pages.DUTIES[at:])) for at, job in enumerate(jobs)])
    assert "Requirements\nA boating licence" in rows[1].pop("full_description")
    assert rows[1] == {
        "location": "Leeds",
        "salary": 61_500,
        "contract": "Permanent",
        "responsibilities": "Record water levels\nGuide visiting boats",
    }


def test_each_page_has_the_currency_and_the_code_that_its_json_ld_declares(render):
    markup = """<html lang=en><h1>{0}</h1><p>$12.50</p><script type="application/ld+json">
    {{"@type": "Product", "name": "{0}", "sku": "{1}", "offers": {{"price": "12.50", "priceCurrency": "{2}"}}}}</script>"""
    pages = [render(markup.format(*each)) for each in (("Stool", "007", "CAD"), ("Easel", "008", "AUD"))]
    found = [(row["sku"].value, row["price"].currency) for row in detail_fields(pages, load_knowledge())]
    assert found == [("007", "CAD"), ("008", "AUD")]
