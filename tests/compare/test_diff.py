import json
from dataclasses import replace

import pytest

from tests.compare.lists import film, page, placed, saved
from wres.collection.compare.changes import diff
from wres.core.errors import InputError
from wres.extraction.results.extraction import Extraction, Failure
from wres.extraction.results.rows import Layout
from wres.page.values.field import Field


def euros(value):
    return Field(f"€{value}", value, "EUR")


SAME = {
    "sku": "004507",
    "date": "2024-02-29",
    "seen": "2024-02-29T10:00+01:00",
    "note": "=a\nb",
    "source": "1917",
    "share": 0.1 + 0.2,
    "text": "Long",
    "page": 7,
    "name": "Mann",
}
OLD = page(
    [
        film("Heat", "heat", **SAME),
        film("Up", "up", price=euros(5.0)),
        film("Arrival", "arrival", price=euros(9.5)),
    ]
)
NEW = page(
    [
        film("Arrival", "arrival", price=euros(7.0)),
        film("Big", "big", year=1988),
        film("Heat", "heat", **SAME),
    ]
)
FORMS = {
    "a.jsonl": {},
    "a.json": {},
    "a.csv": {},
    "a.xlsx": {},
    "excel.csv": {"format": "excel-csv"},
    "nameless": {"format": "jsonl"},
    "sheets.xlsx": {"layout": Layout(sheets=True)},
    "bare.csv": {"layout": Layout(texts=False)},
}


def brief(changes):
    return [(each.change, each.title, *each.position, dict(each.fields)) for each in changes]


@pytest.mark.parametrize("name", FORMS)
def test_any_format_compares_with_any_other(tmp_path, name):
    assert diff(old := saved(tmp_path / name, OLD, **FORMS[name]), OLD) == diff(OLD, old) == []
    assert brief(diff(old, NEW)) == [
        ("changed", "Arrival", 3, 1, {"price": (9.5, 7.0)}),
        ("added", "Big", None, 2, {"year": (None, 1988)}),
        ("changed", "Heat", 1, 3, {}),
        ("removed", "Up", 2, None, {"price": (5.0, None)}),
    ]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_table_of_chosen_columns_says_nothing_of_the_others(tmp_path, name):
    old = saved(tmp_path / name, OLD, layout=Layout(["title=Film,price,fetchedAt"]))
    assert brief(diff(old, NEW, column="Film", ignore="position"))[::2] == [
        ("changed", "Arrival", 3, 1, {"price": (9.5, 7.0)}),
        ("removed", "Up", 2, None, {"price": (5.0, None)}),
    ]


def test_the_command_writes_lines_rows_and_a_table(wres, tmp_path):
    files = saved(tmp_path / "old.jsonl", OLD), saved(tmp_path / "new.csv", NEW)
    status, lines, errors = wres("diff", *files)
    assert (status, errors) == (0, "")
    assert json.loads(lines.splitlines()[0]) == {
        "title": "Arrival",
        "change": "changed",
        "position": {"old": 3, "new": 1},
        "fields": {"price": {"old": 9.5, "new": 7.0}},
        "url": "https://films.test/arrival",
    }
    assert wres("diff", *files, "--format", "csv", "--only", "price")[1].splitlines()[:3] == [
        "title,change,position_old,position_new,price_old,price_new,url",
        "Arrival,changed,3,1,9.5,7.0,https://films.test/arrival",
        "Big,added,,2,,,https://films.test/big",
    ]
    table = wres("diff", *files, "--format", "table")[1]
    assert "price 9.5 → 7\n" in table and table.endswith("1 added, 1 removed, 1 changed, 1 moved.\n")
    assert wres("diff", files[0], files[0], "--format", "table") == (0, "Nothing has changed.\n", "")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([film("Dune", "a"), film("Dune", "b")], [film("Dune", "b"), film("Dune", "a")], [("changed", "Dune", 2, 1, {}), ("changed", "Dune", 1, 2, {})]),
        ([film("Working title", "a?utm_source=x")], [film("Heat", "a/#top")], [("changed", "Heat", 1, 1, {"title": ("Working title", "Heat")})]),
        ([film("The Godfather", "a?visit=1")], [film("Godfather", "a?visit=2")], []),
        ([film("Up", "#"), film("Big", "#")], [film("Up", "#"), film("Ran", "#")], [("added", "Ran", None, 2, {}), ("removed", "Big", 2, None, {})]),
        ([film("Dune", "a?ref_=1"), film("Dune", "b/ref=2")], [film("Dune", "b/ref=1"), film("Dune", "a?ref_=2")], [("changed", "Dune", 2, 1, {}), ("changed", "Dune", 1, 2, {})]),
        ([film("Hello", artist="Ada"), film("Hello", artist="Leo")], [film("Hello", artist="Leo")], [("changed", "Hello", 2, 1, {}), ("removed", "Hello", 1, None, {"artist": ("Ada", None)})]),
        ([film("Up", "film?id=1")], [film("Big", "film?id=2")], [("added", "Big", None, 1, {}), ("removed", "Up", 1, None, {})]),
        ([film("Up", rank=1), film("Big", rank=2)], [film("Big", rank=1)], [("changed", "Big", 2, 1, {}), ("removed", "Up", 1, None, {})]),
        (["Rocky II"], ["Rocky III"], [("added", "Rocky III", None, 1, {}), ("removed", "Rocky II", 1, None, {})]),
        ([film("Up", text_1f="Pixar")], [film("Up", studio="Pixar")], []),
        ([film("Up")], [film("Up", oldPrice=euros(5))], [("changed", "Up", 1, 1, {"oldPrice": (None, 5)})]),
        ([film("Up", price=euros(5))], [film("Up", price=Field("$5", 5, "USD"))], [("changed", "Up", 1, 1, {"price_currency": ("EUR", "USD")})]),
        ([film("Up", sku="1")], [film("Up") | {"error": Failure("timeout", "late")}], []),
    ],
)  # fmt: skip
def test_items_match_by_address_and_then_by_title(old, new, expected):
    assert brief(diff(page(old), page(new))) == expected


def test_lists_that_swap_places_are_still_compared_with_themselves():
    old, new = page(["Up", "Big"], ["Ran", "Jaws"]), page(["Ran"], ["Up", "Big"])
    assert diff(old, new) == []
    assert [(each.ranking, each.title) for each in diff(old, new, all_rankings=True)] == [(2, "Jaws")]


def test_a_page_that_failed_is_an_error_and_its_items_have_not_left(wres, tmp_path):
    gone = Extraction("b", error=Failure("timeout", "b: too slow"))
    old = saved(tmp_path / "old.jsonl", page(["Up"], source="a"), page(["Big"], source="b"))
    status, lines, errors = wres(
        "diff", old, saved(tmp_path / "new.jsonl", gone, page(["Up", "Ran"], source="a"))
    )
    assert status == 1 and "b: too slow" in errors
    assert [(line["source"], line["title"]) for line in map(json.loads, lines.splitlines())] == [("a", "Ran")]
    with pytest.raises(InputError, match="too slow"):
        diff(old, gone)


def test_a_page_that_a_table_has_no_row_for_is_not_compared(tmp_path, caplog):
    a, b, c = (page([title], source=title) for title in "abc")
    gone = Extraction("b", error=Failure("timeout", "b: too slow"))
    assert diff(saved(tmp_path / "old.csv", a, b), saved(tmp_path / "new.csv", a, gone, c)) == []
    assert "only one run has them: b, c." in caplog.text
    with pytest.raises(InputError, match="a header and no row"):
        diff(b, saved(tmp_path / "failed.csv", gone))
    with pytest.raises(InputError, match="no page in common"):
        diff([a, b], c)


def test_what_a_run_that_was_cut_short_lacks_has_neither_left_nor_entered(caplog):
    whole = page([film("Up", year=2009), "Big"])
    cut = replace(page([film("Up", year=2010)]), missing=("next-page",))
    assert [each.title for each in diff(whole, cut) + diff(cut, whole)] == ["Up", "Up"]
    assert "1 item does not count as removed" in caplog.text
    assert diff(whole, replace(cut, missing=("details",)))[-1].change == "removed"
    assert (
        diff(whole, replace(cut, missing=(), notes=("page 2 of the list failed: no",)))[-1].change
        == "removed"
    )


def test_an_item_that_a_new_one_pushes_past_the_limit_has_not_left():
    old, new = (replace(page(titles), missing=("more-items",)) for titles in ("pqr", "npq"))
    assert brief(diff(old, new, ignore="position")) == [("added", "n", None, 1, {})]
    assert diff(new, old, ignore="position") == []


@pytest.mark.parametrize(
    ("note", "changes"),
    [
        ("page 2 of the list failed: too slow", []),
        ("the ranking does not go on at https://films.test/2", []),
        ("at https://films.test/2, the recipe does not fit the page: no list.", []),
        ("the list may go on: scrolling stopped after 50 loads. Raise --max-loads.", []),
        ("the pages of 1 of 1 items failed, as the list may go on: no", ["added"]),
    ],
)
def test_a_result_of_the_last_release_says_in_its_notes_that_it_is_incomplete(tmp_path, note, changes):
    (tmp_path / "old.jsonl").write_text(json.dumps(page(["Up"]).as_json() | {"notes": [note]}))
    assert [each.change for each in diff(tmp_path / "old.jsonl", page(["Up", "Big"]))] == changes


def test_a_page_without_the_list_is_an_error_and_its_items_have_not_left():
    films = placed(page(["Up", "Big"]), "/html/body/main/ol/li")
    for down in (page(), page([]), placed(page(["Status", "Contact"]), "/html/body/div/p/a")):
        with pytest.raises(InputError, match="the new run did not find the list"):
            diff(films, down)
    with pytest.raises(InputError, match="the old run did not find the list"):
        diff(page(), films)
    assert len(diff(page([]), films)) == 2
    assert len(diff(films, placed(page(["Ran", "Jaws"]), "/html/body/main/ol/li"))) == 4


def test_a_table_of_the_last_release_has_no_changes_for_the_columns_that_wres_now_reads_otherwise(tmp_path):
    (tmp_path / "old.csv").write_text(
        "source,ranking,position,title,description,thumbnail,url,price,price_text,text_be09,text_be09_text\n"
        "a,1,1,Up,,,,5.0,$5,Buy,Buy\na,1,2,Big,,,,7.0,$7,Buy,Buy\na,1,3,Ran,,,,9.0,$9,Buy,Buy\n"
    )
    new = page([film("Up", price=5, status="new"), film("Big", price=6, oldPrice=7, status="used"), film("Ran", price=9, status="new")])  # fmt: skip
    for today in (new, saved(tmp_path / "new.csv", new, layout=Layout(texts=False))):
        assert brief(diff(tmp_path / "old.csv", today)) == [
            ("changed", "Big", 2, 2, {"price": (7, 6), "oldPrice": (None, 7)})
        ]


def test_a_value_that_the_page_showed_on_both_days_has_not_changed_though_one_run_did_not_read_it():
    old = page([film("Up", price="$5", badge="Buy") | {"text": "Up $5 Buy"}])
    new = page([film("Up", price="$4", oldPrice="$5") | {"text": "Up $4 $5 Buy"}])
    assert brief(diff(old, new)) == [
        ("changed", "Up", 1, 1, {"price": ("$5", "$4"), "oldPrice": (None, "$5")})
    ]


def test_items_without_title_or_link_are_known_by_their_words():
    def posts(age, likes):
        fields = ({"author": "Ada", "likes": likes}, {"author": "Leo", "likes": 0})
        return page([film(None, date=f"{age} hours ago", **each) | {"text": f"{each} {age} hours ago"} for each in fields])  # fmt: skip

    assert [dict(each.fields) for each in diff(posts(2, 1), posts(5, 3))] == [{"likes": (1, 3)}]


@pytest.mark.parametrize("label", ["Preis", "Preis inkl. MwSt"])
def test_a_column_is_compared_under_another_heading(tmp_path, label):
    def shop(*prices):
        fields = (replace(euros(each), label=label) for each in prices)
        return page([film(title, price=field) for title, field in zip("pqr", fields, strict=True)])

    table = saved(tmp_path / "a.csv", shop(1, 2, 3), layout=Layout(labels=True))
    assert brief(diff(table, shop(1, 2, 4))) == [("changed", "r", 3, 3, {"price": (3, 4)})]
    assert brief(diff(shop(1, 2, 4), table, only="price")) == [("changed", "r", 3, 3, {"price": (4, 3)})]


def test_a_workbook_is_read_by_its_columns_names_and_not_by_the_pages_labels(tmp_path):
    def shop(name, *prices):
        fields = (replace(euros(each), label="Preis") for each in prices)
        return saved(
            tmp_path / name, page([film(title, price=each) for title, each in zip("pq", fields, strict=True)])
        )

    changes = diff(shop("old.xlsx", 1, 2), shop("new.xlsx", 3, 4), only="price")
    assert [dict(each.fields) for each in changes] == [{"price": (1, 3)}, {"price": (2, 4)}]


def test_saved_pages_of_two_days_pair_by_their_names():
    old = [replace(OLD, source="mon/1.html"), replace(NEW, source="mon/2.html")]
    assert diff(old, [replace(NEW, source="tue/2.html"), replace(OLD, source="tue/1.html")]) == []


def test_aliases_join_items_and_an_unknown_name_is_noted(caplog):
    assert diff(page(["Se7en"]), page(["Seven"]), aliases={"Seven": "Se7en"}, ignore="positon") == []
    assert "Did you mean 'position'?" in caplog.text
