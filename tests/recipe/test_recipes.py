"""A recipe on the page that it was made from, on the site's other pages, and on later days."""

import json

import pytest

import wres
from tests.commands.running import lines_of
from tests.ranking_pages import BIRDS, bird_table, page
from wres.core.errors import InputError, UsageError

KEEPERS = ["Ada Moss", "Ben Okafor", "Cleo Ruiz", "Dev Patel", "Eva Lind", "Finn Shaw", "Gus Weber"] * 2
CARD = (
    '<li class="bird"><h3><a href="/{n}">{name}</a></h3><div class="keeper">{keeper}</div>'
    '<div class="ring">Ring 00{n}7</div><b class="price">${n}.50</b></li>'
)
ADVERT = '<li class="promo">Sponsored: <a href="/sun">Fly to the sun this winter</a></li>'
EXAMPLES = {"title": BIRDS[:2], "keeper": "Ada Moss"}


def aviary(start=0, card=CARD, *, third=None, between="", around="{}"):
    cards = [
        (third if third and n == start + 2 else card).format(n=n + 1, name=BIRDS[n], keeper=KEEPERS[n])
        for n in range(start, start + 6)
    ]
    cards.insert(2, between)
    notices = "".join(
        f'<li><a href="/news/{n}">Opening hours change in week {n}</a></li>' for n in range(20, 24)
    )
    birds = around.format(f"<ul class=birds>{''.join(cards)}</ul>")
    return page(f"<h1>Our birds</h1>{birds}<aside><ol>{notices}</ol></aside>")


def table_of(found, *names):
    return [
        (item.title, *(getattr(item.fields.get(name), "value", None) for name in names))
        for item in found.items
    ]


def expected(start):
    return [(BIRDS[n], KEEPERS[n], n + 1.5) for n in range(start, start + 6)]


@pytest.fixture(scope="module")
def recipe(render):
    return wres.make_recipe(render(aviary()), EXAMPLES)


def renamed(markup):
    for old, new in {
        '"bird"': '"x1"',
        "=birds": "=x2",
        '"keeper"': '"x3"',
        '"ring"': '"x4"',
        '"price"': '"x5"',
    }.items():
        markup = markup.replace(old, new)
    return markup


@pytest.mark.parametrize(
    "markup",
    [
        aviary(6),
        aviary(6, CARD.replace("<h3>", "<div><h3>").replace("</li>", "</div></li>"), around="<div>{}</div>"),
        aviary(6, between=ADVERT),
        aviary(6).replace("Our birds", "Our other birds").replace("<main>", "<main class=second>"),
    ],
    ids=["next page", "wrappers", "advert", "another category"],
)
def test_the_same_columns_come_from_another_page(recipe, render, markup):
    found = wres.extract(render(markup), recipe=recipe)
    assert table_of(found, "keeper", "price") == expected(6)
    assert not found.notes


@pytest.mark.parametrize(("change", "start"), [(str, 6), (renamed, 0), (renamed, 3)])
def test_a_missing_value_shifts_no_other(recipe, render, change, start):
    lacking = CARD.replace('<div class="keeper">{keeper}</div>', "")
    wanted = expected(start)
    wanted[2] = (BIRDS[start + 2], None, start + 3.5)
    assert (
        table_of(wres.extract(render(change(aviary(start, third=lacking))), recipe=recipe), "keeper", "price")
        == wanted
    )


def test_a_missing_value_is_not_taken_from_a_neighbour_with_its_class(render):
    card = CARD.replace('"keeper"', '"fact"').replace('"ring"', '"fact small"')
    recipe = wres.make_recipe(render(aviary(0, card)), EXAMPLES)
    lacking = card.replace('<div class="fact">{keeper}</div>', "")
    found = wres.extract(render(aviary(6, card, third=lacking)), recipe=recipe)
    assert table_of(found, "keeper")[1:4] == [
        (BIRDS[7], KEEPERS[7]),
        (BIRDS[8], None),
        (BIRDS[9], KEEPERS[9]),
    ]


def test_a_day_without_a_rare_value_is_no_error(render):
    reduced = CARD.replace("</li>", "<del>$99.00</del></li>")
    recipe = wres.make_recipe(render(aviary(third=reduced)), EXAMPLES | {"oldPrice": "$99.00"})
    found = wres.extract(render(aviary(6)), recipe=recipe)
    assert table_of(found, "oldPrice") == [(name, None) for name in BIRDS[6:12]]


def test_an_item_runs_on_through_siblings_that_its_selector_matches_too(render, tmp_path):
    posts = "".join(
        f"<p><a href=/{n}>{name}</a></p><p><i>{KEEPERS[n]}</i></p>" for n, name in enumerate(BIRDS[:6])
    )
    shown = render(page(f"<h1>Our birds</h1><div class=post>{posts}</div>"))
    recipe = wres.make_recipe(shown, EXAMPLES)
    assert table_of(wres.extract(shown, recipe=recipe), "keeper") == [row[:2] for row in expected(0)]


@pytest.mark.parametrize("markup", [page("<h1>Closed</h1><p>We are back in spring.</p>"), bird_table()])
def test_a_page_without_the_list_is_an_error(recipe, render, markup):
    with pytest.raises(InputError, match="Make the recipe again") as raised:
        wres.extract(render(markup), recipe=recipe)
    assert raised.value.kind == "recipe-mismatch"


def test_an_example_picture_is_the_slide_in_sight(render):
    slide = '<img src="https://pictures.example/{{n}}{}.jpg" width=300 height=200 style="flex:none">'
    slides = "".join(map(slide.format, "abab"))
    card = CARD.replace(
        'class="bird">',
        f'class="bird" style="width:300px"><div style="display:flex;margin-left:-300px">{slides}</div>',
    )
    shown = render(aviary(0, card))
    recipe = wres.make_recipe(shown, {"thumbnail": "https://pictures.example/1b.jpg"})
    assert recipe.columns[0].selector.endswith("img:nth-of-type(2)")
    assert [item.thumbnail[-6:] for item in wres.extract(shown, recipe=recipe).items] == [
        f"{n}b.jpg" for n in range(1, 7)
    ]


def test_an_address_keeps_both_its_lines(render):
    card = "<li><h3>{name}</h3>{n}7 Oak Street<br>Salem, OR 9730{n}<br>Phone: (503) 555-010{n}</li>"
    recipe = wres.make_recipe(render(aviary(card=card)), {"title": BIRDS[:2]})
    found = wres.extract(render(aviary(2, card)), recipe=recipe)
    assert found.items[0].fields["location"].value == "37 Oak Street Salem, OR 97303"


def test_a_date_above_several_items_is_a_column(render):
    def diary(first):
        days = (
            f"<h2>{day} May 2024</h2><ul>{''.join(CARD.format(n=n, name=BIRDS[n], keeper=KEEPERS[n]) for n in range(day, day + 3))}</ul>"
            for day in range(first, first + 9, 3)
        )
        return render(page(f"<h1>Arrivals</h1>{''.join(days)}"))

    recipe = wres.make_recipe(diary(1), {"title": [BIRDS[1], BIRDS[9]]})
    found = wres.extract(diary(2), recipe=recipe)
    assert table_of(found, "date") == [(BIRDS[n], f"2024-05-0{n - (n - 2) % 3}") for n in range(2, 11)]


def test_examples_choose_the_list(render):
    shown = render(aviary())
    recipe = wres.make_recipe(shown, {"title": "opening hours change in week 21"})
    assert table_of(wres.extract(shown, recipe=recipe)) == [
        (f"Opening hours change in week {n}",) for n in range(20, 24)
    ]


def test_an_example_may_be_part_of_a_text(render):
    recipe = wres.make_recipe(render(aviary()), {"number": ["0017", "0027"]})
    found = wres.extract(render(aviary(2)), recipe=recipe)
    assert [item.fields["number"].value for item in found.items] == [f"00{n}7" for n in range(3, 9)]


def test_columns_of_a_table_are_followed_by_their_headers(render):
    recipe = wres.make_recipe(render(bird_table()), {"span": "340 cm"})
    moved = bird_table(BIRDS[4:12]).replace("<th>Wingspan", "<th>Legs</th><th>Wingspan")
    moved = moved.replace("</a></td>", "</a></td><td>12 cm</td>")
    found = wres.extract(render(moved), recipe=recipe)
    assert [item.fields["span"].text for item in found.items] == [f"{n} cm" for n in range(340, 260, -10)]


def test_an_example_that_is_nowhere_names_the_nearest_text(render):
    with pytest.raises(InputError, match="nearest text is 'Andean Condor'"):
        wres.make_recipe(render(aviary()), {"title": "Andes Condor"})


def test_a_recipe_can_be_written_by_hand(render, tmp_path):
    columns = [{"name": "title", "selector": "h3"}, {"name": "cost", "selector": "b", "type": "price"}]
    (path := tmp_path / "r.json").write_text(
        json.dumps({"version": 1, "items": ".birds > li", "columns": columns})
    )
    assert table_of(wres.extract(render(aviary()), recipe=path), "cost") == [row[::2] for row in expected(0)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "Upgrade Wres"),
        ({"items": "li >> a"}, "not a CSS selector"),
        ({"columns": [{"name": "a", "pattern": "a{99999999999}"}]}, "not a usable regular expression"),
        ({"columns": [{"name": "a", "seen": {"traits": 3}}]}, "a broken recipe"),
        ({"colums": []}, "Did you mean 'columns'"),
        ({"columns": [{"name": "a"}, {"name": "a"}]}, "two columns are named 'a'"),
    ],
)
def test_a_broken_recipe_names_its_fault(tmp_path, change, message):
    whole = {"version": 1, "items": "li", "columns": [{"name": "title", "selector": "a"}]}
    (path := tmp_path / "r.json").write_text(json.dumps(whole | change))
    with pytest.raises(UsageError, match=message):
        wres.extract("gone.html", recipe=path)


def test_the_commands_take_a_recipe(wres, site, tmp_path):
    first = site.add("/", aviary().replace("</main>", '<a rel="next" href="/2">Next</a></main>'))
    site.add("/2", aviary(6))
    file = tmp_path / "birds.json"
    assert wres("recipe", first, "-o", file, "--example", "keeper=Ada Moss")[0] == 0

    [line] = lines_of(wres("extract", first, "--recipe", file, "--follow", 1)[1])
    assert [item["fields"]["keeper"]["value"] for item in line["rankings"][0]["items"]] == KEEPERS[:12]

    (tmp_path / "seeds.txt").write_text(first)
    wres("crawl", tmp_path / "seeds.txt", "-o", tmp_path / "crawl", "--recipe", file, "--delay", 0)
    lines = lines_of((tmp_path / "crawl" / "pages.jsonl").read_text())
    items = [item for each in lines for ranking in each.get("rankings", ()) for item in ranking["items"]]
    assert [item["fields"]["keeper"]["value"] for item in items] == KEEPERS[:12]
