import json

import pytest

from tests.compare.lists import film, page, saved
from wres.collection.compare.merging import merge
from wres.core.errors import InputError, UsageError
from wres.extraction.results.rows import Layout
from wres.page.values.field import Field


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_two_films_named_dune_keep_their_fields_and_addresses(wres, tmp_path):
    price = Field("$5", 5, "USD")
    saved(
        tmp_path / "a.jsonl",
        page([film("Dune", "new", year=2021, score=8), film("Dune", "old", year=1984)], source="a"),
    )
    saved(
        tmp_path / "b.csv",
        page([film("Dune", "b", year=1984, price=price, rank=1)], source="b"),
        layout=Layout(texts=True),
    )
    assert wres("merge", "a.jsonl", "b.csv", "--format", "csv")[1].splitlines() == [
        "position,title,score,a,b,year,price,price_currency,field_score,url",
        "1,Dune,3.0,2,1,1984,5,USD,,https://films.test/old",
        "2,Dune,2.0,1,,2021,,,8,https://films.test/new",
    ]
    first = json.loads(wres("merge", "a.jsonl", "b.csv")[1].splitlines()[0])
    assert (
        first["fields"]["price"] == price.as_json() and first["items"]["b"]["url"] == "https://films.test/b"
    )
    assert "1984  $5" in wres("merge", "a.jsonl", "b.csv", "--format", "table")[1]


def test_addresses_tell_namesakes_apart():
    merged = merge(
        page([film("Dune", "x"), film("Dune", "y")], source="a"), page([film("Dune", "y")], source="b")
    )
    assert {item.url[-1]: item.positions for item in merged} == {
        "x": {"a": 1, "b": None},
        "y": {"a": 2, "b": 1},
    }


def test_a_column_of_titles_is_named_and_the_others_are_fields(tmp_path):
    (tmp_path / "own.csv").write_text("No;Film;Name;Year;Link\n1;Up;Docter;2009;https://films.test/up\n")
    first, _ = merge(["own.csv", page(["Up", "Big"])], column="film")
    assert (first.title, first.url) == ("Up", "https://films.test/up")
    assert {name: field.value for name, field in first.fields.items()} == {"name": "Docter", "year": 2009}
    (tmp_path / "own.csv").write_text("Film\nUp\n")
    with pytest.raises(InputError, match="with --column"):
        merge("own.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Spirited Away,Sen to Chihiro,Chihiros Reise\n",
        "# Films\nSpirited Away = Sen to Chihiro\nsen to chihiro = Chihiros Reise\n",
        "Films of 2001\n\nSpirited Away,Sen to Chihiro,Chihiros Reise\n",
        "title,alias,Remarks\nSpirited Away,Sen to Chihiro,checked\nUp,Oben,checked\nBig,,\nSpirited Away,Chihiros Reise,\n",
        "Films;2001\nNotes;Title;German;Japanese\nok;Spirited Away;Chihiros Reise;Sen to Chihiro\nok;Up;Oben;\n",
        "Title,Also known as\nSpirited Away,Sen to Chihiro,Chihiros Reise\n",
        "Films;;\n;;\nFilm;Also known as;Seen by\nSpirited Away;Sen to Chihiro;Al\nUp;Oben;Al\nSpirited Away;Chihiros Reise;\n",
        "Film,German,Japanese,Remarks\nSpirited Away,Chihiros Reise,Sen to Chihiro,ok\nUp,Oben,,ok\n",
        "Spirited Away,Sen to Chihiro,Chihiros Reise\nDie Agentin,Alias\n",
        "alias;title\nSen to Chihiro;Spirited Away\nChihiros Reise;Spirited Away\n",
    ],
)
def test_a_file_of_aliases_joins_titles(tmp_path, text):
    (tmp_path / "aliases.txt").write_text(text)
    (merged,) = merge(page(["SEN TO CHIHIRO (2001)"]), page(["Chihiros Reise"]), aliases="aliases.txt")
    assert merged.title == "Spirited Away" and len(merged.titles) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p,q\nr\n", "line 2 has one name"),
        ("p,q\nr,s\nq,s\n", "line 3: it joins 'p' and 'r'"),
        ("p,q,ok\nr,s,ok\n", "line 2: 'ok' is a name of both 'p' and 'r'"),
    ],
)
def test_a_faulty_file_of_aliases_is_refused(tmp_path, text, message):
    (tmp_path / "aliases.csv").write_text(text)
    with pytest.raises(UsageError, match=message):
        merge(page(["p"]), aliases="aliases.csv")


def test_near_misses_are_listed_but_sequels_and_neighbours_are_not(wres, tmp_path, caplog):
    one = page(["Alien", "Star Wars", "Rocky II", "Casablanca", "Casablanka", "Se7en", "Dune (1984)"])
    other = page(["Aliens", "Star Wars: A New Hope", "Rocky III", "Seven", "Dune (2021)"])
    misses = {
        item.title: item.near_misses
        for item in merge(one, other)
        if item.positions["top.html"] and item.near_misses
    }
    assert misses == {
        "Alien": ("Aliens",),
        "Star Wars": ("Star Wars: A New Hope",),
        "Se7en": ("Seven",),
        "Dune (1984)": ("Dune (2021)",),
    }
    assert wres("merge", saved(tmp_path / "a.csv", one), saved(tmp_path / "b.csv", other))[0] == 0
    assert caplog.text.count('near miss: "Alien') == 1


def test_kemeny_has_a_limit_of_work(monkeypatch, caplog):
    lists = [page("pqrs")] * 3 + [page("qrsp")] * 2
    monkeypatch.setattr("wres.collection.compare.kemeny.MAX_COMPARISONS", 80)
    assert [item.title for item in merge(lists, method="kemeny")] == list("pqrs")
    assert "after round 1" in caplog.text
    monkeypatch.setattr("wres.collection.compare.kemeny.MAX_COMPARISONS", 79)
    with pytest.raises(UsageError, match="limit is 3 different items, and these hold 4"):
        merge(lists, method="kemeny")


def test_with_many_sources_a_row_names_only_those_that_list_it(wres, tmp_path):
    saved(tmp_path / "a.jsonl", *(page(["Up", f"Film {n}"], source=f"s{n}") for n in range(60)))
    first, second, *_ = merge("a.jsonl")
    assert len(first.positions) == 60 and second.positions == {"s0": 2}
    header, _, row, *_ = wres("merge", "a.jsonl", "--format", "csv")[1].splitlines()
    assert (header, row) == ("position,title,score,positions", '2,Film 0,1.0,"{""s0"": 2}"')
    assert "[1] 2" in wres("merge", "a.jsonl", "--format", "table")[1]


def test_a_huge_title_is_merged_whole():
    huge = "Lorem ipsum " * 10_000 + "dolor"
    assert [item.title for item in merge(page([huge, "Up"]), page([huge.upper(), "Big"]))] == [
        huge,
        "Big",
        "Up",
    ]
