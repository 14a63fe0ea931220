"""What belongs to a value stays with it, and what is only there to be clicked or read past is no field."""

import pytest

from wres.extraction.roles.keys import name_from_classes


def item(inside):
    return f"<div class=it><h3>{{name}}</h3>{inside}</div>"


@pytest.mark.parametrize(
    "control",
    [
        '<a class="btn" href="#">View Profile</a>',
        '<a href="https://trees.example/{n}">More Info</a>',
        '<p><a href="/mail/{n}">Email</a> | <a href="/call/{n}">Call</a> <a href="/e/{n}">Edit</a></p>',
        "<button>Anna Schmidt</button>",
    ],
)
def test_a_control_is_no_field_of_any_name(columns, control):
    assert columns(item(f"<b>$1{{n}}.00</b>{control}")) == {"price": [11, 12, 13, 14]}


@pytest.mark.parametrize(
    ("inside", "first"),
    [
        ("<p class=star-rating>Rated <b class=rating>4.{n}</b> out of 5</p>", {"rating": 4.1}),
        ("<p class=rating><b>4.{n}</b> <span>/ 5</span></p>", {"rating": 4.1}),
        ("<p class=price><b>€1{n},00</b> – <b>€3{n},00</b></p>", {"price": 11}),
        ("<p class=price><del>$3{n}.00</del> - <b>$1{n}.00</b></p>", {"price": 11, "oldPrice": 31}),
        ("<p class=price><b>$1{n}.00</b> <i class=saving>-2{n}%</i></p>", {"price": 11, "discount": -21}),
        (
            "<p class=price><b>$1{n}.00</b> <i class=discount>Save ${n}.00</i></p>",
            {"price": 11, "discount": 1},
        ),
        ("<p class=date><b>1{n} May 2021</b> – <b>2{n} May 2021</b></p>", {"date": "2021-05-11"}),
        ("<p><a rel=author>eva_{n}</a> <span class=handle>(@eva_{n})</span></p>", {"author": "eva_1"}),
        (
            "<p><a rel=author>Eva Berg</a> on Sat {n} May 2021</p>",
            {"author": "Eva Berg", "date": "2021-05-01"},
        ),
        ("<p><b>1{n}</b> <i>Mar</i> <i class=year>2021</i></p>", {"date": "2021-03-11"}),
        ("<p class=facts>200{n}, 9{n} min</p>", {"year": 2001, "duration": "PT91M"}),
        ("<p>Wednesday, 1{n} May 2021 | 1{n} views</p>", {"date": "2021-05-11", "count": 11}),
        ("<p><b>1{n} May 2021</b> <i class=hour>17:0{n}</i></p>", {"date": "2021-05-11T17:01"}),
    ],
)
def test_a_value_keeps_its_pieces_and_no_more(columns, inside, first):
    assert {name: values[0] for name, values in columns(item(inside)).items()} == first


@pytest.mark.parametrize(
    "lines",
    [
        "<div>{n}7 Oak Street</div><div>Salem, OR 9730{n}</div>",
        "{n}7 Oak Street<br>Salem, OR 9730{n}<br>",
        "<span>{n}7 Oak Street</span><br><span>Salem</span>, <span>OR</span> <span>9730{n}</span><br>",
    ],
)
def test_a_street_and_its_town_are_one_location(columns, lines):
    found = columns(item(lines + "Phone: (503) 555-010{n}"))
    assert (found.keys(), found["location"][0]) == ({"location", "phone"}, "17 Oak Street Salem, OR 97301")


def test_a_short_title_is_no_part_of_its_price(columns):
    rows = "".join(f"<div class=it><h3>{name}</h3><b>$29</b></div>" for name in ("LG", "HP", "GE"))
    assert columns("", rows) == {"price": [29] * 3}


def test_two_counts_side_by_side_are_not_one_number(columns):
    found = columns(item('<p><a href="/a/{n}">36{n}</a> <a href="/b/{n}">7{n}</a></p>'))
    assert sorted(values[0] for values in found.values()) == [71, 361]


def test_a_period_needs_a_price(columns):
    assert "period" not in columns(item("<p>Part 1{n}</p><p>Monthly Series</p>"))


@pytest.mark.parametrize("name", ["darkblue", "fw-bolder", "upper"])
def test_a_class_that_tells_a_look_names_nothing(name):
    assert name_from_classes([name]) == ""


def test_an_address_keeps_all_its_lines_and_leaves_its_phone(columns):
    lines = (
        '1{n} Mill Street<br>Suite 20{n}<br>Salem, OR 97301<br><a href="tel:+15035550100">503-555-010{n}</a>'
    )
    found = columns(item(f"<div class=address>{lines}</div>"))
    assert found["location"][0] == "11 Mill Street Suite 201 Salem, OR 97301"
    assert list(found) == ["location", "phone"]


def test_a_slash_between_votes_and_their_mean_parts_them(columns):
    found = columns(item("<p><span>{n}7 reviews</span> / <span class=rating>5 average</span></p>"))
    assert (found["reviewCount"], found["rating"]) == ([17, 27, 37, 47], [5] * 4)


@pytest.mark.parametrize(
    ("inside", "value"),
    [
        ("<p class=venue><span>{name} Hall,</span></p>", "Alder Hall"),
        ("<p class=brand>- {name} Works</p>", "Alder Works"),
        ("<p><b>Bark</b><span>: rough like {name}</span></p>", "rough like Alder"),
        ("<p class=cat-links>Filed under <a href='/category/{n}'>{name} care</a></p>", "Alder care"),
        ("<p class=author>Started by <a href='/user/{n}'>{name}fan</a></p>", "Alderfan"),
        ("<p class=type>[Journal]</p><p class=date>{n} May 2021</p>", "[Journal]"),
    ],
)
def test_a_text_comes_whole_and_without_what_joins_it_to_its_line(columns, inside, value):
    assert value in [values[0] for values in columns(item(inside)).values()]
