"""The default model on small pages of each shape. It is trained on none of them."""

from itertools import islice

import pytest

import wres
from tests.ranking_pages import BIRDS, bird_table, page

NAMES = BIRDS[:12]
PICTURE = '<img width="160" height="120" src="https://birds.example/{0}.jpg">'
SAYING = "The {0} is seen over open water and high ground, and it nests where few people ever walk."


def link(name):
    return f'<a href="https://birds.example/{BIRDS.index(name)}">{name}</a>'


def card(name, picture=True, saying=True):
    image = PICTURE.format(BIRDS.index(name)) if picture else ""
    text = f"<p>{SAYING.format(name)}</p>" if saying else ""
    return f'<div class="card" style="width:240px;padding:8px">{image}<h3>{link(name)}</h3>{text}</div>'


def flex(parts, style=""):
    return f'<div style="display:flex;flex-wrap:wrap;{style}">{"".join(parts)}</div>'


ADVERT = '<div class="advert" style="width:100%;height:60px"><a href="https://ads.example/">Advertisement</a></div>'
SHAPES = {
    "grid": flex(map(card, NAMES)),
    "wrappers with the same box": flex(f"<div><div>{card(name)}</div></div>" for name in NAMES),
    "row wrappers": "".join(flex(map(card, NAMES[n : n + 4])) for n in (0, 4, 8)),
    "masonry columns": flex(f"<div>{''.join(map(card, NAMES[n::4]))}</div>" for n in range(4)),
    "an advert between": flex([*map(card, NAMES[:4]), ADVERT, *map(card, NAMES[4:])]),
    "article": "<article><p>Our choice of the year, from the largest down.</p>"
    + "".join(
        f"<h2>{link(name)}</h2>{PICTURE.format(n)}<p>{SAYING.format(name)}</p>"
        for n, name in enumerate(NAMES)
    )
    + "</article>",
    "two rows an item": "<table>"
    + "".join(
        f'<tr class="name"><td>{n + 1}.</td><td>{link(name)}</td></tr><tr><td></td><td><small>{90 - n} points by <a href="/u/{n}">user{n}</a></small></td></tr>'
        for n, name in enumerate(NAMES)
    )
    + "</table>",
    "simple list": "<ol>" + "".join(f"<li>{link(name)}</li>" for name in NAMES) + "</ol>",
}


@pytest.fixture
def rankings(render):
    return lambda body, **settings: wres.extract(render(page(body)), **settings).rankings


@pytest.mark.parametrize("shape", SHAPES)
def test_the_items_come_in_the_order_that_a_reader_sees(rankings, shape):
    best = rankings(f"<h1>The largest birds</h1>{SHAPES[shape]}")[0]
    assert [item.title for item in best.items] == NAMES
    assert [item.position for item in best.items] == list(range(1, 13))
    assert best.title == "The largest birds"


def test_a_table_without_its_header_row(render):
    [best] = wres.extract(render(bird_table())).rankings
    assert (best.type, [item.title for item in best.items]) == ("table", BIRDS[:8])
    assert best.items[1].url == "https://birds.example/1"


def test_a_missing_part_is_null_in_its_own_row(rankings):
    cards = (card(name, picture=n != 2, saying=n != 5) for n, name in enumerate(NAMES))
    items = rankings(f"<h1>Birds</h1>{flex(cards)}")[0].items
    assert [item.thumbnail for item in items] == [
        None if n == 2 else f"https://birds.example/{n}.jpg" for n in range(12)
    ]
    assert [item.description for item in items] == [
        None if n == 5 else SAYING.format(name) for n, name in enumerate(NAMES)
    ]


@pytest.mark.parametrize("alt", ["", "{}"])
def test_a_picture_whose_file_is_missing_is_still_the_thumbnail(rankings, alt):
    cards = (
        f'<div><img src="https://birds.example/{n}.jpg" alt="{alt.format(name)}"><h3>{link(name)}</h3></div>'
        for n, name in enumerate(NAMES)
    )
    items = rankings(f"<h1>Birds</h1>{''.join(cards)}")[0].items
    assert [item.thumbnail for item in items] == [f"https://birds.example/{n}.jpg" for n in range(12)]


def test_an_icon_is_no_part_of_a_title(rankings):
    cards = (card(name).replace(f'">{name}<', f'">\ue62c {name}<') for name in NAMES)
    best = rankings(f"<h1>\uf091 Birds</h1>{flex(cards)}")[0]
    assert (best.title, [item.title for item in best.items]) == ("Birds", NAMES)


def test_a_title_that_is_highlighted_in_part_or_in_whole(rankings):
    titles = [name if n % 4 == 0 else f"{name} in winter" for n, name in enumerate(NAMES)]
    cards = (
        card(name).replace(link(name), title.replace(name, f"<mark>{name}</mark>"))
        for name, title in zip(NAMES, titles, strict=True)
    )
    assert [item.title for item in rankings(f"<h1>Birds</h1>{flex(cards)}")[0].items] == titles


def test_no_entry_is_lost_in_a_box_that_holds_several(rankings):
    entries = (f"<div class=entry><h3>{link(name)}</h3><i>2 May 2021</i></div>" for name in NAMES)
    sizes = (1, 1, 1, 2, 1, 1, 2, 1, 1, 1)
    weeks = "".join(f"<section><b>Week</b>{''.join(islice(entries, size))}</section>" for size in sizes)
    assert [item.title for item in rankings(f"<h1>Hatched</h1><div>{weeks}</div>")[0].items] == NAMES


def test_a_large_year_is_no_title(rankings):
    titles = [f"Order on the protection of the {name} and its nesting grounds" for name in NAMES]
    cards = (
        f'<div style="width:240px"><h2>{2024 - n // 2}</h2><p>{title}</p><a href="/{n}.pdf">Download</a></div>'
        for n, title in enumerate(titles)
    )
    assert [item.title for item in rankings(f"<h1>Orders</h1>{flex(cards)}")[0].items] == titles


def test_a_title_that_is_cut_short_is_given_in_full(rankings):
    cards = (card(name).replace(f'">{name}<', f'" title="{name}">{name[:7]}…<') for name in NAMES)
    assert [item.title for item in rankings(f"<h1>Birds</h1>{flex(cards)}")[0].items] == NAMES


@pytest.mark.parametrize("count", [2, 3])
def test_a_short_list(rankings, count):
    best = rankings(f"<h1>Search results</h1>{flex(map(card, NAMES[:count]))}")[0]
    assert [item.title for item in best.items] == NAMES[:count]


def test_menus_and_prose_are_no_ranking(rankings):
    links = "".join(f'<li><a href="/{n}">Link {n}</a></li>' for n in range(8))
    assert (
        rankings(f"<h1>About us</h1><p>{SAYING * 4}</p><p>{SAYING}</p><footer><ul>{links}</ul></footer>")
        == ()
    )


@pytest.mark.slow
def test_several_rankings_best_first_and_within_and_min_confidence(tmp_path):
    rows = "".join(
        f"<tr><td>{n}</td><td><a href='/p{n}'>Park number {n}</a></td><td>{n}0 nests</td></tr>"
        for n in range(1, 9)
    )
    path = tmp_path / "two.html"
    path.write_text(
        page(f'<h1>Birds</h1>{SHAPES["grid"]}<h2>Best parks</h2><table id="parks">{rows}</table>')
    )
    offline = wres.BrowserOptions(offline=True)
    both = wres.extract(path, options=offline).rankings
    assert sorted(len(each.items) for each in both) == [8, 12]
    assert both[0].confidence >= both[1].confidence
    [parks] = wres.extract(path, within="#parks", options=offline).rankings
    assert parks.items[0].title == "Park number 1"
    assert wres.extract(path, min_confidence=1, options=offline).rankings == ()


def test_a_linked_title_that_spans_cut_apart_is_whole(rankings):
    titles = [f"{name} over the Southern Ocean" for name in NAMES]
    cards = (
        card(name).replace(f">{name}</a>", f"><span>{name}</span> <span>over the Southern Ocean</span></a>")
        for name in NAMES
    )
    assert [item.title for item in rankings(f"<h1>Birds</h1>{flex(cards)}")[0].items] == titles


def test_the_description_of_each_post_is_its_first_paragraph(rankings):
    def post(n, name):
        quote = "<blockquote><p>Has anyone seen one this year?</p></blockquote>" * (n % 4 == 1)
        more = f"<p>{'It was a long walk, and the rain never stopped. ' * (n % 5 + 1)}</p>" * (n % 3)
        meta = f'<a class="username" href="/members/{n}">walker{n}</a> <time>{n + 1} May 2021</time>'
        return f'<article class="post"><div>{meta}</div><div class="body">{quote}<p>{firsts[n]}</p>{more}</div></article>'

    firsts = [SAYING.format(name) if n % 2 else f"I saw the {name} too." for n, name in enumerate(NAMES)]
    items = rankings(f"<h1>Sightings</h1>{''.join(post(*each) for each in enumerate(NAMES))}")[0].items
    assert [(item.title, item.description) for item in items] == [(None, first) for first in firsts]


def test_a_row_is_not_its_own_title(rankings):
    rows = "".join(f"<tr><td>{n} May 2021<td>{n + 7}:30<td>${n}4.00" for n in range(1, 9))
    items = rankings(f"<h1>Boats</h1><table><tr><th>Date<th>Leaves<th>Price{rows}</table>")[0].items
    assert [item.fields["price"].value for item in items] == [10 * n + 4 for n in range(1, 9)]
    assert all(item.title != item.text for item in items)


def test_a_snippet_that_opens_with_its_date_gives_both(rankings):
    results = (
        f'<div class="result"><h3>{link(name)}</h3><p class="snippet"><span class="date">{n} May 2021</span> '
        f"{SAYING.format(name)}</p></div>"
        for n, name in enumerate(NAMES, 1)
    )
    items = rankings(f"<h1>Results</h1>{''.join(results)}")[0].items
    assert [item.fields["date"].value for item in items] == [f"2021-05-{n:02}" for n in range(1, 13)]
    assert all(item.description.endswith(SAYING.format(item.title)) for item in items)


def test_a_header_names_its_cell_and_not_each_thing_in_it(rankings):
    rows = (
        f"<tr><td><h3>{link(name)}</h3><div class='description'>{SAYING.format(name)}</div><td>{len(name)}3"
        for name in NAMES
    )
    items = rankings(f"<h1>Boards</h1><table><tr><th>Category<th>Topics{''.join(rows)}</table>")[0].items
    assert [(item.title, item.description) for item in items] == [
        (name, SAYING.format(name)) for name in NAMES
    ]


def test_a_title_that_is_all_highlighted_does_not_grow(rankings):
    cards = (f"<div><h3><mark>{name}</mark></h3><button>Follow</button></div>" for name in NAMES)
    assert [item.title for item in rankings(f"<h1>Birds</h1>{''.join(cards)}")[0].items] == NAMES
