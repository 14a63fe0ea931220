"""Columns get their names from values, headers, labels, styles and markup."""

import json

import pytest

from tests.fields.conftest import NAMES
from wres.core.errors import UsageError
from wres.extraction.knowledge import load_knowledge

KNOWN_MISS = pytest.mark.xfail(reason="the model keeps this value, but does not name it")


def test_a_struck_price_is_the_old_one_and_raised_cents_are_cents(columns):
    found = columns("<div class=it><h3>{name}</h3><s>$3{n}.00</s> <span>$1{n}<sup>99</sup></span></div>")
    assert found == {"price": [11.99, 12.99, 13.99, 14.99], "oldPrice": [31, 32, 33, 34]}


def test_a_sale_among_plain_prices_gives_its_new_price(columns):
    rows = "".join(
        f"<div class=it><h3>Tea {n}</h3><span class=price>{price}</span></div>"
        for n, price in enumerate(
            ["<b>$7</b>", "<del><b>$45</b></del> <ins><b>$30</b></ins>", "<b>$8</b>", "<b>$9</b>"]
        )
    )
    assert columns("", rows)["price"] == [7, 30, 8, 9]


@pytest.mark.parametrize(
    ("details", "first"),
    [
        ("<p>Market Price: $9{n}</p><p>Our Price: $1{n}</p>", {"price": 11, "oldPrice": 91}),
        ("<p class=regular-price>$9{n}</p><p class=special-price>$1{n}</p>", {"price": 11, "oldPrice": 91}),
        ("<p class=price><span>$2{n}.00</span> <span>$1{n}.00</span></p>", {"price": 11, "oldPrice": 21}),
        ("<p class=price>$90{n}.00</p><p>or <b class=price>$2{n}.00</b> a month</p>", {"price": 901}),
        ("<p class=regular-price>$9{n}</p>", {"price": 91}),
        ("<p><b>Item No:</b> <span>4071{n}3</span></p>", {"identifier": "407113"}),
        ("<p>MSRP $9{n}</p>", {"price": 91}),
        pytest.param("<p>1{n}.99</p><button>Add to cart</button>", {"price": 11.99}, marks=KNOWN_MISS),
        ("<p><span>4.{n}</span> <span>(1,2{n}4)</span></p>", {"rating": 4.1, "reviewCount": 1214}),
        ("<p><b>8.{n}</b> <i>Very good</i> <u>7{n} reviews</u></p>", {"rating": 8.1, "reviewCount": 71}),
        ("<p>{name}dorf, Austria</p>", {"location": "Alderdorf, Austria"}),
    ],
)
def test_what_stands_around_a_value_names_it(columns, details, first):
    found = columns(f"<div class=it><h3>{{name}}</h3>{details}</div>")
    assert {name: found[name][0] for name in load_knowledge().entities if name in found} == first


def test_a_value_that_all_items_share_is_kept(columns):
    assert ["Full time"] * 4 in columns(
        "<div class=it><h3>{name}</h3><p>Full time</p><p>£3{n}</p></div>"
    ).values()


def test_headers_name_columns_and_an_unknown_one_is_kept(columns):
    found = columns(
        "<tr class=it><td>{n}</td><td><h3>{name}</h3></td><td>9{n}</td><td>1{n}</td></tr>",
        "<table><tr><th>#</th><th>Tree</th><th>Points</th><th>Rings seen</th></tr>{}</table>",
    )
    assert found == {"rank": [1, 2, 3, 4], "score": [91, 92, 93, 94], "rings_seen": [11, 12, 13, 14]}


def test_a_nearby_label_names_its_value(columns):
    found = columns("<div class=it><h3>{name}</h3><p><b>Author:</b> <span>{name} Smith</span></p></div>")
    assert found["author"] == [f"{name} Smith" for name in NAMES]


def test_the_pages_own_markup_adds_what_is_only_drawn(columns):
    things = [{"name": name, "aggregateRating": {"ratingValue": n}} for n, name in enumerate(NAMES, 1)]
    script = f'<script type="application/ld+json">{json.dumps(things)}</script>'
    found = columns(
        '<div class=it><h3>{name}</h3><meta itemprop="price" content="{n}.50"></div>', "{}" + script
    )
    assert found == {"price": [1.5, 2.5, 3.5, 4.5], "rating": [1, 2, 3, 4]}


@pytest.mark.parametrize(
    "entry", ["patterns = ['[A-Z]{2}-\\d+']", 'examples = ["AB-12"]', 'headers = "code"']
)
def test_a_user_adds_an_entity_without_code(columns, tmp_path, entry):
    (tmp_path / "kb.toml").write_text(f"[entities.sku]\n{entry}\n")
    row = "<div class=it><h3>{name}</h3><p><b>Code:</b> <span>XY-70{n}</span></p></div>"
    assert columns(row, kb=[tmp_path / "kb.toml"])["sku"] == ["XY-701", "XY-702", "XY-703", "XY-704"]


def test_what_a_user_adds_to_a_bundled_entity_goes_first(columns, tmp_path):
    (tmp_path / "kb.toml").write_text('[entities.location]\nheaders = "plot"\n')
    row = "<div class=it><h3>{name}</h3><p><b>Plot:</b> <span>b{n}x</span></p><p>Paris, France</p></div>"
    assert columns(row, kb=[tmp_path / "kb.toml"])["location"] == ["b1x", "b2x", "b3x", "b4x"]


def test_labelled_values_in_one_line_are_each_a_field(columns):
    found = columns(
        "<div class=it><h3>{name}</h3><p>Rings: {n}7 | Nests: 3{n}0 | Ranger: Unit {name}</p></div>"
    )
    assert (found["rings"][0], found["nests"][0], found["ranger"][0]) == (17, 310, "Unit Alder")


def test_a_box_around_two_values_is_neither(columns):
    stars = '<div class="rating"><span>4.{n} out of 5 stars</span> <a href="#reviews">{n}45</a></div>'
    found = columns("<div class=it><h3>{name}</h3>" + stars + "<b>${n}9.99</b></div>")
    assert [values[0] for values in found.values()] == [4.1, 145, 19.99]


@KNOWN_MISS
def test_a_number_that_links_to_the_reviews_is_their_count(columns):
    stars = '<div class="rating"><span>4.{n} out of 5 stars</span> <a href="#reviews">{n}45</a></div>'
    found = columns("<div class=it><h3>{name}</h3>" + stars + "<b>${n}9.99</b></div>")
    assert (found["rating"][0], found["reviewCount"][0]) == (4.1, 145)


def listed(*insides):
    return "".join(
        f"<div class=it><h3>{name}</h3>{each}</div>" for name, each in zip(NAMES, insides, strict=True)
    )


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("author", ["Anna Schmidt", "Luca Romano", "Helen Walker", "Pablo Ortega"]),
        ("location", ["Marseille", "Leipzig", "Rotterdam", "Valencia"]),
        ("category", ["Biology", "Physics", "Biology", "Chemistry"]),
    ],
)
def test_what_its_words_mean_names_a_column_that_nothing_else_names(columns, name, values):
    assert columns("", listed(*(f"<div>{each}</div>" for each in values))) == {name: values}


def test_a_label_is_no_column_beside_its_value(columns):
    found = columns("<div class=it><h3>{name}</h3><div><div>Rings</div><div>{n}7</div></div></div>")
    assert list(found.values()) == [[17, 27, 37, 47]]


def test_a_price_is_found_with_and_without_an_instalment_beside_it(columns):
    boxes = (
        f"<div class=offer><div class=price>$90{n}.00</div>{'<div>or $25.00 a month</div>' * (n % 2)}</div>"
        for n in range(4)
    )
    assert columns("", listed(*boxes))["price"] == [900, 901, 902, 903]


def test_a_line_with_an_author_and_a_date_gives_both(columns):
    found = columns(
        "<div class=it><h3>{name}</h3><p class=date><a rel=author>Eva Berg</a> <i>{n} May 2021</i></div>"
    )
    assert (found["author"][0], found["date"][0]) == ("Eva Berg", "2021-05-01")


def test_a_price_that_is_said_again_for_screen_readers_is_one_price(columns):
    unseen = "<span style='position:absolute;opacity:0'>$1{n}.50</span>"
    found = columns(
        f"<div class=it><h3>{{name}}</h3><p class=price>{unseen}<b>$1{{n}}<sup>50</sup></b></div>"
    )
    assert found == {"price": [11.5, 12.5, 13.5, 14.5]}


def test_a_star_before_a_number_is_no_rating_of_one(columns):
    found = columns("<div class=it><h3>{name}</h3><span class=rating><i class=star>★</i> 7.{n}</span></div>")
    assert found == {"rating": [7.1, 7.2, 7.3, 7.4]}


def test_items_that_are_built_otherwise_fill_the_same_column(columns):
    towns = ["Salem, OR", "Austin, TX", "Dover, DE", "Reno, NV"]
    spans = [f"<span class=location>{town}</span>" for town in towns]
    assert columns("", listed(*spans[:3], f"<section>{spans[3]}</section>")) == {"location": towns}


def test_a_number_in_brackets_beside_stars_is_no_rating(columns):
    found = columns(
        '<div class=it><h3>{name}</h3><i class="stars"></i><span>({n}7)</span> <b>${n}9.99</b></div>'
    )
    assert "rating" not in found and found["reviewCount"][0] == 17


def test_a_misspelt_key_is_named_with_its_cure(tmp_path):
    (tmp_path / "kb.toml").write_text('[entities.sku]\npaterns = ["x"]\n')
    with pytest.raises(UsageError, match="Did you mean 'patterns'"):
        load_knowledge([tmp_path / "kb.toml"])
