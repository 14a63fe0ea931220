"""A recipe never gives the values of another column or list. It is repaired only on evidence."""

import json
import re
from pathlib import Path

import pytest

import wres
from tests.ranking_pages import BIRDS, page
from wres.core import patterns
from wres.core.errors import InputError
from wres.extraction.recipe.file import VERSION, load_recipe

PRICE = '<span class="price">${price}.50</span>'
SHIPPING = '<span class="shipping">${shipping}.90</span>'
STORED = Path(__file__).parents[1] / "release" / "ee378e8"


def cards(values, birds=range(6), kind="bird"):
    card = f'<li class="{kind}"><h3><a href="/{{n}}">{{name}}</a></h3><p>The {{name}} is a fine bird to watch.</p> {values}</li>'
    return "".join(card.format(n=n, name=BIRDS[n], price=20 + 7 * n, shipping=3 + n) for n in birds)


def shop(values=PRICE, birds=range(6), after=""):
    return page(f'<h1>Our birds</h1><ul class="birds">{cards(values, birds)}</ul>{after}')


def table(heads=("Bird", "Price", "Shipping"), birds=range(6), name="birds"):
    cells = {"Bird": "<a href=/{n}>{name}</a>", "Shipping": "${shipping}.90"}
    row = "".join(f"<td>{cells.get(head, '${price}.50')}</td>" for head in heads)
    rows = "".join(
        f"<tr>{row}</tr>".format(n=n, name=BIRDS[n], price=20 + 7 * n, shipping=3 + n) for n in birds
    )
    head = "".join(f"<th>{head}</th>" for head in heads)
    return page(
        f"<h1>Our birds</h1><table class={name}><thead><tr>{head}</thead><tbody>{rows}</tbody></table>"
    )


def prices(found):
    return [item.fields["price"].value if "price" in item.fields else None for item in found.items]


def right(birds):
    return [20.5 + 7 * n for n in birds]


@pytest.fixture(scope="module")
def applied(render):
    """Applies a recipe of the first markup to the second."""
    recipes = {}

    def apply(first, second):
        if first not in recipes:
            recipes[first] = wres.make_recipe(render(first), {"title": BIRDS[0], "price": "$20.50"})
        return wres.extract(render(second), recipe=recipes[first])

    return apply


BARE = "<span>${price}.50</span> <span>${shipping}.90</span>"
BOXED = '<div class="cost"><b class="sum">${price}.50</b></div> <div class="post"><b class="sum">${shipping}.90</b></div>'
NEW = range(6, 12)
PRICE_GONE = {
    "replaced": (shop(), shop(SHIPPING)),
    "replaced, new items": (shop(), shop(SHIPPING, NEW)),
    "beside a like one": (shop(f"{PRICE} {SHIPPING}"), shop(SHIPPING)),
    "a further class": (shop(), shop(SHIPPING.replace("shipping", "price post", 1))),
    "by position": (shop(BARE), shop(BARE.partition("</span>")[2], NEW)),
    "one class for both": (shop(BOXED), shop(BOXED.partition("</div>")[2], NEW)),
    "its box replaced": (
        shop(BOXED.partition(' <div class="post')[0]),
        shop(BOXED.partition("</div>")[2], NEW),
    ),
    "another label": (
        shop("<div>Price: ${price}.50</div>"),
        shop("<div>Shipping: ${shipping}.90</div>", NEW),
    ),
    "a new label": (shop("<div>${price}.50</div>"), shop("<div>Shipping: ${shipping}.90</div>", NEW)),
    "table": (table(), table(("Bird", "Shipping"), NEW)),
    "another header": (table(("Bird", "Price")), table(("Bird", "Shipping"))),
    "only struck out": (shop(), shop('<del class="was">${price}.50</del> <b class="now">${shipping}.90</b>')),
}


@pytest.mark.parametrize("change", PRICE_GONE)
def test_no_other_column_becomes_the_price(applied, change):
    with pytest.raises(InputError, match="no column that is known to be price") as raised:
        applied(*PRICE_GONE[change])
    assert raised.value.kind == "recipe-mismatch"


def test_one_missing_price_is_not_taken_from_its_neighbour(applied):
    found = applied(shop(BARE), shop(BARE, NEW).replace("<span>$76.50</span>", ""))
    assert prices(found) == [62.5, 69.5, None, 83.5, 90.5, 97.5]


def test_a_missing_line_shifts_no_other(applied):
    lines = "<div>${price}.50<br>${shipping}.90</div>"
    found = applied(shop(lines), shop(lines, NEW).replace("$76.50<br>", ""))
    assert prices(found) == [62.5, 69.5, None, 83.5, 90.5, 97.5]


def test_a_reduced_price_is_the_new_one(applied):
    reduced = shop().replace(
        PRICE.format(price=27), f"<del>{PRICE.format(price=27)}</del> {PRICE.format(price=9)}"
    )
    assert prices(applied(shop(), reduced))[:3] == [20.5, 9.5, 34.5]


@pytest.mark.parametrize(
    "sale", ["<del>$27.50</del> <ins>$9.50</ins>", "<s>$27.50</s> $9.50", "$9.50 <s>$27.50</s>"]
)
@pytest.mark.parametrize("markup", [shop(), table()], ids=["cards", "table"])
def test_a_sale_inside_the_prices_element_gives_the_new_price(applied, markup, sale):
    reduced = markup.replace("$27.50", sale)
    assert prices(applied(markup, reduced))[:3] == [20.5, 9.5, 34.5]
    assert prices(applied(reduced, reduced))[:3] == [20.5, 9.5, 34.5]


def test_a_price_that_is_only_struck_out_is_left_empty(applied):
    found = applied(shop(), shop().replace("$27.50", "<del>$27.50</del> sold out"))
    assert prices(found)[:3] == [20.5, None, 34.5]


def with_notes(birds, without_lead=()):
    """Each post has a first paragraph, and every third a second one in the same markup."""
    post = '<li class="post"><h3><a href="/{0}">{1}</a></h3><div class="text">{2}{3}</div></li>'
    lead, more = (
        "<p>The {} is a fine bird to watch.</p>".format,
        "<p>Our {} walk starts at the lake.</p>".format,
    )
    posts = (
        post.format(n, BIRDS[n], lead(BIRDS[n]) * (n not in without_lead), more(BIRDS[n]) * (n % 3 == 0))
        for n in birds
    )
    return page(f'<h1>Our birds</h1><ul class="posts">{"".join(posts)}</ul>')


def test_a_second_paragraph_does_not_replace_a_first_that_is_gone(render):
    examples = {"title": BIRDS[0], "description": f"The {BIRDS[0]} is a fine bird to watch."}
    recipe = wres.make_recipe(render(with_notes(range(6))), examples)
    with pytest.raises(InputError, match="no column that is known to be description"):
        wres.extract(render(with_notes(NEW, without_lead=NEW)), recipe=recipe)
    # Most of the stored items show that the selector has slipped, so the new ones are in doubt.
    found = wres.extract(render(with_notes(range(12), without_lead=(0, 1, 2, 3, 6))), recipe=recipe)
    assert [n for n, item in enumerate(found.items) if item.description] == [4, 5]
    assert "description is left empty in 6 of the items" in found.notes[0]


def rebuilt(markup):
    for name in ("birds", "bird", "price", "shipping"):
        markup = markup.replace(f'"{name}"', f'"x{len(name)}"')
    return markup


def test_stored_values_repair_a_column_and_a_changed_value_is_seen(applied):
    later = rebuilt(shop(f"{SHIPPING} {PRICE}", range(2, 9))).replace("$41.50", "$39.50")
    found = applied(shop(f"{PRICE} {SHIPPING}"), later)
    assert prices(found) == [34.5, 39.5, *right(range(4, 9))]
    assert "stored values" in found.notes[-1]


def test_stored_values_repair_a_renamed_header(applied):
    assert prices(applied(table(), table(("Bird", "Shipping", "Cost")))) == right(range(6))


def test_headers_repair_a_table_with_new_rows(applied):
    assert prices(applied(table(), table(("Bird", "Shipping", "Price"), NEW, "x1"))) == right(NEW)


def test_new_names_and_new_items_are_no_evidence(applied):
    with pytest.raises(InputError, match="no other list has the same items"):
        applied(shop(), rebuilt(shop(birds=NEW)))


OTHER_LISTS = {
    "other classes": f'<aside><h2>You may also like</h2><ul class="more">{cards(PRICE, NEW, "tile")}</ul></aside>',
    "the same classes": f'<h2>You may also like</h2><ul class="birds">{cards(PRICE, NEW)}</ul>',
    "the same items": f'<section><h2>Recently viewed</h2><ul class="birds">{cards(PRICE, range(3))}</ul></section>',
}


@pytest.mark.parametrize("other", OTHER_LISTS)
def test_another_list_neither_replaces_nor_joins_the_list(applied, other):
    assert applied(shop(), shop(birds=(), after=OTHER_LISTS[other])).items == ()
    assert prices(applied(shop(), shop(after=OTHER_LISTS[other]))) == right(range(6))
    with pytest.raises(InputError, match="does not match its list"):
        applied(shop(), page(f"<h1>Our birds</h1>{OTHER_LISTS[other]}"))


def test_a_column_that_is_gone_stays_in_the_table_unless_another_took_its_place(render):
    recipe = wres.make_recipe(render(shop()), {"title": BIRDS[0]})
    found = wres.extract(render(shop("")), recipe=recipe)
    assert found.to_pandas()["price"].isna().all()
    assert found.notes == ("no item has price",)
    with pytest.raises(InputError, match="a similar column stands in for price"):
        wres.extract(render(shop(SHIPPING)), recipe=recipe)


def test_a_recipe_holds_no_text_of_its_page(render):
    text = wres.make_recipe(render(shop())).as_text()
    assert not [word for word in (*BIRDS, "fine", "20.50", "Our birds") if word in text]


def test_a_slow_pattern_names_itself(render, tmp_path, monkeypatch):
    monkeypatch.setattr(patterns, "MAX_SECONDS", 0.05)
    columns = [{"name": "code", "selector": "b", "pattern": "(a|aa)+$"}]
    (path := tmp_path / "r.json").write_text(
        json.dumps({"version": VERSION, "items": "li", "columns": columns})
    )
    with pytest.raises(InputError, match=r"the pattern '\(a\|aa\)\+\$' takes too long"):
        wres.extract(render(shop(f"<b>{'a' * 80}!</b>")), recipe=path)


def test_a_version_1_recipe_keeps_its_columns_and_its_evidence(render, tmp_path):
    old, recipe = json.loads((STORED / "recipe.json").read_text()), load_recipe(STORED / "recipe.json")
    for before, after in zip(old["columns"], recipe.as_json()["columns"], strict=True):
        assert before | {"seen": None} == after | {"seen": None}
        assert before["seen"]["traits"].items() <= after["seen"]["features"].items()
    recipe.save(tmp_path / "new.json")
    assert load_recipe(tmp_path / "new.json") == recipe
    assert "Aalto" not in recipe.as_text()

    rows = zip(
        *(each["seen"]["examples"] for each in old["columns"] if each["name"] != "description"), strict=True
    )
    card = (
        "<li class=x1><h3><a href=/>{2}</a></h3><div class=x2>{0}</div><div>{3}</div><b class=x3>{1}</b></li>"
    )
    found = wres.extract(
        render(page(f"<ol>{''.join(card.format(*row) for row in rows)}</ol>")), recipe=recipe
    )
    assert prices(found) == [20.5, 23.5, 26.5]


def test_a_repair_gives_a_new_item_no_value_of_another_kind(applied):
    plain = "<div><span>${price}.50</span></div>"
    later = rebuilt(shop(plain, range(9))).replace("<span>$69.50</span>", "<span>from</span> <i>$69.50</i>")
    found = applied(shop(plain.replace("<span>", '<span class="price">')), later)
    assert prices(found)[:7] == right(range(7))
    assert "price" not in found.items[7].fields or found.items[7].fields["price"].text == "$69.50"


def test_a_repair_does_not_widen_a_paragraph_to_its_box(render):
    def posts(birds, name):
        more = {7: "<p>Posted from the hide by the lake.</p>"}
        card = '<li class="{0}"><h3><a href="/{1}">{2}</a></h3><div class="{0}-text"><p class="{0}-lead">The {2} is a fine bird to watch.</p>{3}</div></li>'
        items = "".join(card.format(name, n, BIRDS[n], more.get(n, "")) for n in birds)
        return render(page(f'<h1>Our birds</h1><ul class="{name}s">{items}</ul>'))

    lead = "The {} is a fine bird to watch.".format
    recipe = wres.make_recipe(posts(range(6), "bird"), {"title": BIRDS[0], "description": lead(BIRDS[0])})
    found = wres.extract(posts(range(9), "post"), recipe=recipe)
    assert found.items[8].description == lead(BIRDS[8])
    assert found.items[7].description in (None, lead(BIRDS[7]))


def two_tables(birds=range(8), around="{}"):
    """With one id and the same headers."""
    first, second = (
        re.search("<table.*</table>", table(birds=each))[0].replace("class=birds", "id=birds")
        for each in (birds, range(8, 12))
    )
    return page(f'<h1>Our birds</h1><div id="all"><div>{around.format(first)}</div><div>{second}</div></div>')


@pytest.mark.parametrize(("birds", "around"), [(range(8), "{}"), (range(8), "<div>{}</div>"), ((), "{}")])
def test_a_table_is_neither_joined_nor_replaced_by_its_twin(render, tmp_path, birds, around):
    (path := tmp_path / "birds.html").write_text(two_tables())
    recipe = wres.make_recipe(path, within="#all > div:first-child")
    assert prices(wres.extract(render(two_tables(birds, around)), recipe=recipe)) == right(birds)


def test_a_label_that_stays_does_not_pass_to_the_next_value(applied):
    facts = "<dl><dt>Price</dt><dd>${price}.50</dd><dd>sold by {name} farm</dd></dl>"
    found = applied(shop(facts), shop(facts, NEW).replace("<dd>$76.50</dd>", ""))
    assert prices(found) == [62.5, 69.5, None, 83.5, 90.5, 97.5]
    assert "price" not in found.items[2].fields


def test_a_label_without_its_value_does_not_repair_a_column(render):
    keeper = '<div><span class="keeper">Keeper: <i>{name} Trust</i></span> <span>{name} Notes</span></div>'
    recipe = wres.make_recipe(render(shop(keeper)), {"title": BIRDS[0], "keeper": f"{BIRDS[0]} Trust"})
    with pytest.raises(InputError, match="no column that is known to be keeper"):
        wres.extract(render(shop(keeper.replace("<i>{name} Trust</i>", ""), NEW)), recipe=recipe)


def test_unknown_markup_needs_a_value_of_the_usual_shape(applied):
    found = applied(shop(), shop(birds=NEW).replace("$76.50", "<em>No information</em>"))
    assert ["price" in item.fields for item in found.items] == [True, True, False, True, True, True]


def test_bare_text_in_a_new_wrapper_takes_nothing_from_the_title(render):
    def results(birds, around="{}"):
        head = '<div class="head"><a class="name" href="/{0}">The <b>{1}</b> today</a> {2}</div><p>A fine bird to watch.</p>'
        rows = (around.format(head.format(n, BIRDS[n], f"(Atlas {n})" * (n != 8))) for n in birds)
        return render(page(f'<ol class="birds">{"".join(f"<li class=bird>{row}</li>" for row in rows)}</ol>'))

    recipe = wres.make_recipe(results(range(6)), {"title": f"The {BIRDS[0]} today", "book": "(Atlas 0)"})
    found = wres.extract(results(NEW, "<div>{}</div>"), recipe=recipe)
    assert [item.title for item in found.items] == [f"The {BIRDS[n]} today" for n in NEW]
    assert "book" not in found.items[2].fields


def test_a_leftover_with_few_of_the_columns_is_not_the_list(render):
    recipe = wres.make_recipe(render(shop(f"{PRICE} {SHIPPING}")), {"title": BIRDS[0]})
    leftover = '<li class="bird"><h3><a href="/help">Questions and answers</a></h3></li>'
    with pytest.raises(InputError, match="few of its columns"):
        wres.extract(render(page(f'<h1>Our birds</h1><ul class="birds">{leftover * 2}</ul>')), recipe=recipe)
