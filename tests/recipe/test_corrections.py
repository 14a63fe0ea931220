"""`wres inspect`, and the corrections of `wres recipe`."""

import json
from dataclasses import replace

import pytest

import wres
from tests.ranking_pages import BIRDS, bird_table, page
from tests.recipe.test_recipes import CARD, KEEPERS, aviary
from wres.core.errors import InputError, UsageError
from wres.extraction.recipe.css import select
from wres.page.labels import LabelledItem, LabelledRanking, Labels
from wres.page.snapshot import Snapshot, write_snapshot

LINKED = CARD.replace(
    "</li>",
    ' <a class="sheet" href="https://birds.example/{n}.pdf">PDF</a> <time datetime="2024-05-0{n}">May</time></li>',
)


@pytest.fixture(scope="module")
def shown(render):
    return render(aviary(card=LINKED))


def texts(found, name):
    return [item.fields[name].text for item in found.items]


def name_of(listed, sample):
    return next(column.name for column in listed.columns if sample in column.samples)


def test_every_list_of_the_overview_has_the_number_that_ranking_takes(shown):
    lists = wres.inspect(shown).lists
    assert "Opening hours change in week 20" in [each.ends[0] for each in lists]
    for each in lists:
        assert wres.extract(shown, ranking=each.number).items[0].text == each.ends[0]
    with pytest.raises(InputError, match=f"no list 99, only {len(lists)}"):
        wres.inspect(shown, ranking=99)


def test_the_overview_has_every_column_with_its_coverage(render):
    overview = wres.inspect(
        render(aviary(third=CARD.replace("</li>", " <em>Rare</em> <button>Adopt</button></li>")))
    )
    counts = {column.samples[0]: column.count for column in overview.lists[0].columns}
    assert counts.items() >= {BIRDS[0]: 6, KEEPERS[0]: 6, "$1.50": 6, "Rare": 1}.items()
    assert '  price 6/6: "$1.50", "$2.50", "$3.50"' in str(overview).splitlines()


def test_the_overview_offers_a_series_of_values_as_one_column(render):
    sizes = " <p><span class=size>S{n}</span> <span class=size>M{n}</span> <span class=size>L{n}</span></p>"
    overview = wres.inspect(render(aviary(card=CARD.replace("</li>", f"{sizes}</li>"))))
    assert "S1 M1 L1" in [column.samples[0] for column in overview.lists[0].columns]


def test_a_list_that_only_repeats_the_first_ones_columns_is_shown_without_them(shown):
    overview = wres.inspect(shown)
    first = overview.lists[0]
    fewer = replace(first, number=2, overlaps=1, columns=first.columns[:2])
    other = replace(fewer, number=3, columns=(replace(first.columns[0], samples=("Something else",)),))
    _, _, second, third = str(replace(overview, lists=(first, fewer, other))).split("\n\n")
    assert "only columns of list 1" in second and f"{first.columns[0].name} " not in second
    assert "Something else" in third


def test_a_badge_before_some_titles_stays_out_of_them(render):
    def stock(new):
        card = '<li class="bird"><h3>{0} <span>{1}</span></h3><p>The {1} is a fine bird to watch.</p></li>'
        cards = (card.format('<span class="badge">New</span>' * (n in new), BIRDS[n]) for n in range(12))
        return render(page(f"<ul>{''.join(cards)}</ul>"))

    recipe = wres.make_recipe(stock([0]), {"title": BIRDS[:2]})
    assert [item.title for item in wres.extract(stock([3, 4]), recipe=recipe).items] == list(BIRDS[:12])


def test_a_second_picture_a_part_of_the_title_and_a_whole_line_can_be_named(render):
    def sightings(birds):
        card = (
            '<li class="bird"><img src="https://birds.example/{0}.jpg" width=120 height=90>'
            '<h3><a href="/{0}">{1} <em>ring {0}7</em></a></h3>'
            '<img class="map" src="https://birds.example/map-{0}.png" width=24 height=24>'
            '<div class="seen">Seen by <a href="/who/{0}">{2}</a> on <time>May {0}, 2024</time></div></li>'
        )
        return render(page(f"<ul>{''.join(card.format(n, BIRDS[n], KEEPERS[n]) for n in birds)}</ul>"))

    listed = wres.inspect(first := sightings(range(1, 7))).lists[0]
    wanted = {
        "map": "https://birds.example/map-{0}.png",
        "ring": "ring {0}7",
        "line": "Seen by {1} on May {0}, 2024",
    }
    rename = {name_of(listed, text.format(1, KEEPERS[1])): name for name, text in wanted.items()}
    found = wres.extract(sightings(range(2, 8)), recipe=wres.make_recipe(first, rename=rename))
    for name, text in wanted.items():
        assert texts(found, name) == [text.format(n, KEEPERS[n]) for n in range(2, 8)]


def test_columns_are_renamed_and_dropped(shown, render):
    listed = wres.inspect(shown).lists[0]
    keeper, ring = name_of(listed, KEEPERS[0]), name_of(listed, "May")
    recipe = wres.make_recipe(shown, rename={keeper: "carer", "Price": "fee"}, drop=ring)
    found = wres.extract(render(aviary(2, LINKED)), recipe=recipe)
    assert texts(found, "carer") == KEEPERS[2:8]
    assert (found.items[0].fields["fee"].value, found.items[0].fields["fee"].currency) == (3.5, "USD")
    assert not {keeper, ring, "price"} & {column.name for column in recipe.columns}


def test_the_title_can_change_places_with_a_field(shown):
    keeper = name_of(wres.inspect(shown).lists[0], KEEPERS[0])
    found = wres.extract(shown, recipe=wres.make_recipe(shown, rename={"title": "bird", keeper: "title"}))
    assert [item.title for item in found.items] == KEEPERS[:6]
    assert texts(found, "bird") == BIRDS[:6]


def test_an_example_loses_no_column(shown):
    found = wres.extract(shown, recipe=wres.make_recipe(shown, {"title": KEEPERS[0]}))
    assert found.items[0].title == KEEPERS[0]
    assert {BIRDS[0], "$1.50"} <= {each.text for each in found.items[0].fields.values()}


def test_a_column_that_an_example_displaces_can_be_dropped_by_its_new_name(shown):
    names = [each.name for each in wres.make_recipe(shown, {"title": KEEPERS[0]}).columns]
    recipe = wres.make_recipe(shown, {"title": KEEPERS[0]}, drop="title_2")
    names.remove("title_2")
    assert [each.name for each in recipe.columns] == names


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        ({"drop": "prize"}, "Did you mean 'price'"),
        ({"rename": {"price": "title"}}, "two columns would be named title"),
        ({"rename": {"price": "position"}}, "cannot be a column's name"),
        ({"rename": {"price": "fee"}, "drop": "price"}, "both dropped and renamed"),
        ({"without": "Sponsored"}, "nowhere on the page"),
        ({"without": "PDF"}, "leaves out every item"),
    ],
)
def test_a_wrong_correction_names_its_fault(shown, corrections, message):
    with pytest.raises((UsageError, InputError), match=message):
        wres.make_recipe(shown, **corrections)


def test_a_badge_leaves_its_items_out_by_its_text(render):
    badged = CARD.replace("</li>", ' <i class="badge">Partner</i></li>')
    recipe = wres.make_recipe(render(aviary(third=badged)), without="partner")
    assert len(wres.extract(render(aviary(6, third=badged)), recipe=recipe).items) == 5
    assert (
        len(wres.extract(render(aviary(6, third=badged.replace("Partner", "New"))), recipe=recipe).items) == 6
    )


def test_an_item_leaves_out_those_with_its_rare_class(render):
    paid = CARD.replace('"bird"', '"bird paid"')
    recipe = wres.make_recipe(render(aviary(third=paid)), without=BIRDS[2])
    titles = [item.title for item in wres.extract(render(aviary(6, third=paid)), recipe=recipe).items]
    assert titles == [*BIRDS[6:8], *BIRDS[9:12]]


def test_an_example_may_be_an_address_or_an_attribute(shown, render):
    recipe = wres.make_recipe(
        shown, {"file": "/1.pdf", "hatched": "2024-05-01", "url": "https://birds.example/2.pdf"}
    )
    found = wres.extract(render(aviary(2, LINKED)), recipe=recipe)
    assert texts(found, "file") == [f"https://birds.example/{n}.pdf" for n in range(3, 9)]
    assert [item.url for item in found.items] == texts(found, "file")
    assert texts(found, "hatched") == [f"2024-05-0{n}" for n in range(3, 9)]


def test_a_recipe_that_would_not_give_an_example_is_not_saved(wres, render, tmp_path):
    rows = "".join(
        f"<li><h3>{name}</h3><div>Ring A{n}-B{n}-C{n}</div></li>" for n, name in enumerate(BIRDS[:6])
    )
    write_snapshot(Snapshot("page", render(page(f"<ul>{rows}</ul>"))), saved := tmp_path / "page.wres")
    status, _, errors = wres("recipe", saved, "-o", tmp_path / "r.json", "--example", "part=1-B")
    assert (status, "would not give '1-B' as part" in errors) == (1, True)
    assert not (tmp_path / "r.json").exists()


def test_a_recipe_that_would_lose_a_column_says_what_to_drop(render):
    """The labelled value is another paragraph in each item, which no selector can follow."""
    card = "<li><h3>{}</h3>" + "".join(f"<p>{keeper}</p>" for keeper in KEEPERS[:7]) + "</li>"
    shown = render(page(f"<ul>{''.join(map(card.format, BIRDS[:7]))}</ul>"))
    firsts = select(shown, "li").tolist()
    items = tuple(LabelledItem(at, title=at + 1, fields={"chief": at + 2 + n}) for n, at in enumerate(firsts))
    labelled = Snapshot("page", shown, Labels(LabelledRanking(0, items)))
    with pytest.raises(InputError, match=r"would lose .*chief.* --drop "):
        wres.make_recipe(labelled)


def test_the_commands_correct_a_table(wres, render, tmp_path):
    write_snapshot(Snapshot("page", render(bird_table())), saved := tmp_path / "page.wres")
    assert '"340 cm", "330 cm"' in wres("inspect", saved)[1]
    corrections = ["--ranking", 1, "--rename", "Wingspan=span", "--drop", "rank,price", "--without", BIRDS[0]]
    assert wres("recipe", saved, "-o", tmp_path / "r.json", *corrections)[0] == 0
    items = json.loads(wres("extract", saved, "--recipe", tmp_path / "r.json")[1])["rankings"][0]["items"]
    assert [(item["title"], list(item["fields"])) for item in items] == [
        (name, ["span"]) for name in BIRDS[1:8]
    ]
