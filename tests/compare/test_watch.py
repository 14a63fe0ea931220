import json
from dataclasses import replace

import pytest

from tests.compare.lists import film, page, placed
from wres.collection.compare.watching import watch
from wres.core.errors import UsageError
from wres.extraction.results.extraction import Extraction, Failure

LATE = Failure("timeout", "too slow")


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state.json"


@pytest.fixture
def day(state):
    """Runs `watch` on these results, and gives its changes in brief."""

    def run(*results, **options):
        changes = watch(results, state, **{"ignore": "position"} | options)
        return [(each.change, each.title, dict(each.fields)) for each in changes]

    return run


def shop(missing=(), source="https://shop.test/", **prices):
    items = [film(name, name, price=price) for name, price in prices.items()]
    return replace(page(items, source=source), missing=missing)


def test_the_first_run_reports_nothing_and_later_ones_each_change_once(day):
    assert day(shop(p=1, q=2)) == []
    assert day(shop(p=3, r=4)) == [
        ("changed", "p", {"price": (1, 3)}),
        ("added", "r", {"price": (None, 4)}),
        ("removed", "q", {"price": (2, None)}),
    ]
    assert day(shop(p=3, r=4)) == []


@pytest.mark.parametrize("cause", ["next-page", "more-items"])
def test_what_a_run_could_not_see_is_reported_when_it_is_seen_again(day, state, cause):
    day(shop(p=1, q=2, r=3))
    changes = watch([shop((cause,), p=5, n=9)], state, only="price")
    assert [each.title for each in changes] == ["p", "n"] and changes.incomplete and not changes.errors
    assert day(shop(p=5, n=9, q=7, s=8)) == [
        ("changed", "q", {"price": (2, 7)}),
        ("added", "s", {"price": (None, 8)}),
        ("removed", "r", {"price": (3, None)}),
    ]


def test_an_item_that_leaves_the_first_page_is_out_of_view_once_and_keeps_its_values(state):
    def first_page(**prices):
        changes = watch([replace(shop(**prices), has_next_page=True)], state)
        return [(each.change, each.title, *each.position, *each.fields.values()) for each in changes]

    first_page(p=1, q=2, r=3)
    assert first_page(p=1, q=2, s=4) == [("into-view", "s", None, 3), ("out-of-view", "r", 3, None)]
    assert first_page(p=1, q=2, s=4) == []
    assert first_page(p=1, q=2, r=5) == [("changed", "r", None, 3, (3, 5)), ("out-of-view", "s", 3, None)]
    assert first_page(p=1, n=6, s=4) == [
        ("added", "n", None, 2, (None, 6)),
        ("into-view", "s", None, 3),
        ("out-of-view", "q", 2, None),
        ("out-of-view", "r", 3, None),
    ]
    whole = watch([shop(p=1, n=6, s=4, r=5)], state)
    assert [(each.change, each.title) for each in whole] == [("into-view", "r"), ("removed", "q")]


def test_no_item_is_out_of_view_because_a_page_failed_or_less_was_read(day):
    day(shop(p=1, q=2, r=3))
    assert day(shop(("next-page",), p=1, n=4), ignore=()) == [("added", "n", {"price": (None, 4)})]
    assert day(shop(("more-items",), p=1), ignore=()) == []


def test_details_that_a_run_did_not_read_are_neither_gone_nor_new(day):
    def item(name, price, **details):
        listed = {"text": f"{name} {price}", "has_details": bool(details)}
        return film(name, name, price=price, **details) | listed

    day(page([item("p", 1, stock="in", colour="red")]))
    assert day(page([item("p", 2), item("n", 3)])) == [
        ("changed", "p", {"price": (1, 2)}),
        ("added", "n", {"price": (None, 3)}),
    ]
    assert day(page([item("p", 2, stock="out"), item("n", 3, stock="in")])) == [
        ("changed", "p", {"stock": ("in", "out"), "colour": ("red", None)})
    ]


def test_the_items_that_an_incomplete_first_run_missed_are_not_new(day):
    day(shop(("next-page",), p=1, q=2))
    assert day(shop(n=9, p=1, q=2, r=3, s=4)) == [("added", "n", {"price": (None, 9)})]
    assert day(shop(n=9, p=1, q=2, r=3, s=4, t=5)) == [("added", "t", {"price": (None, 5)})]


@pytest.mark.parametrize(
    "down",
    [
        Extraction("https://shop.test/", error=LATE),
        page(source="https://shop.test/"),
        page([], source="https://shop.test/"),
        page([film(name, name) for name in "pqr"], source="https://shop.test/"),
    ],
    ids=["error", "no list", "empty list", "no prices"],
)
def test_a_page_that_is_down_keeps_its_items_while_the_others_go_on(day, state, down):
    day(shop(p=1, q=2, r=3), shop(source="https://other.test/", x=1))
    changes = watch([down, shop(source="https://other.test/", x=2)], state)
    assert [(each.source, each.title) for each in changes] == [("https://other.test/", "x")]
    assert changes.incomplete and list(changes.errors) == ["https://shop.test/"]
    assert day(shop(p=1, q=2, r=4)) == [("changed", "r", {"price": (3, 4)})]
    assert day(shop(source="https://other.test/", x=2)) == []


def test_a_sidebar_with_some_of_the_items_is_not_taken_for_a_list_that_is_down(state):
    for _ in range(2):
        watch([page("pqrstuvw", "pq")], state)
    assert watch([page("pq")], state).errors
    state.unlink()
    watch([placed(page("pqrstuvw"), "/html/body/main/div")], state)
    assert watch([placed(page("pq"), "/html/body/aside/p")], state).errors


def test_a_list_that_is_short_on_the_day_that_a_request_fails_has_lost_nothing(day, state):
    def failing(**prices):
        return replace(shop(**prices), failed_request="a request failed")

    day(shop(p=1, q=2))
    for reported in (["p"], []):
        changes = watch([failing(p=3)], state)
        assert [each.title for each in changes] == reported and changes.incomplete and changes.errors
    # The list is whole although the request fails, so that request loads no items.
    assert day(failing(p=3, q=4)) == [("changed", "q", {"price": (2, 4)})]
    assert day(failing(p=3)) == [("removed", "q", {"price": (4, None)})]


def test_a_failed_detail_page_keeps_its_last_good_values(day):
    def item(name, price, stock=None):
        fields = {"stock": stock} if stock else {}
        return film(name, name, price=price, **fields) | {"error": None if stock else LATE}

    day(page([item("p", 1, "in"), item("q", 2, "in")]))
    assert day(replace(page([item("p", 5), item("n", 3)]), missing=("details",))) == [
        ("changed", "p", {"price": (1, 5)}),
        ("added", "n", {"price": (None, 3)}),
        ("removed", "q", {"price": (2, None), "stock": ("in", None)}),
    ]
    assert day(page([item("p", 5), item("n", 3)])) == []
    assert day(page([item("p", 5, "out"), item("n", 3, "in")])) == [
        ("changed", "p", {"stock": ("in", "out")})
    ]


def test_the_pages_after_a_missing_one_do_not_move_up(day):
    first, second, third = (film(name, name) | {"page": f"https://shop.test/{name}"} for name in "pqr")
    day(page([first, second, third]))
    assert day(replace(page([first, third]), missing=("next-page",)), ignore=()) == []
    assert day(page([first, second, third]), ignore=()) == []


def test_a_column_that_is_renamed_while_items_are_unseen_is_still_compared(day):
    day(page([film("p", text_1f="Alder"), film("q", text_1f="Eiko")]))
    assert day(replace(page([film("p", brand="Alder")]), missing=("next-page",))) == []
    assert day(page([film("p", brand="Alder"), film("q", brand="Corvo")])) == [
        ("changed", "q", {"brand": ("Eiko", "Corvo")})
    ]


def test_saved_pages_may_have_a_new_name_each_day_but_another_address_is_another_list(day):
    day(shop(source="monday.html", p=1))
    assert day(shop(source="tuesday.html", p=2)) == [("changed", "p", {"price": (1, 2)})]
    assert day(shop(x=1)) == []


def test_the_command_replaces_its_sheet_on_a_failed_run_and_guards_its_state(wres, tmp_path, state):
    (out := tmp_path / "changes.csv").write_text("yesterday's changes")
    status, _, errors = wres("watch", tmp_path / "gone.wres", "--state", state, "-o", out)
    assert status == 1 and errors.count("error:") == 1 and not state.exists()
    assert out.read_text("utf-8-sig").splitlines() == ["title,change,position_old,position_new,url"]
    status, _, errors = wres("watch", tmp_path / "gone.wres", "--state", state, "-o", state)
    assert status == 2 and "the same file" in errors


def test_changes_that_could_not_be_written_are_reported_again(day, state):
    def fail(changes):
        raise OSError("the disk is full")

    day(shop(p=1))
    with pytest.raises(OSError, match="disk is full"):
        watch([shop(p=2)], state, report=fail)
    assert day(shop(p=2)) == [("changed", "p", {"price": (1, 2)})]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title,price", "not a state file"),
        ('{"items": "li"}', "not a state file"),
        ('{"format": "wres-watch", "version": 1, "pages": [{"source": "a"}]}', "a page in it is damaged"),
        (json.dumps({"format": "wres-watch", "version": 2}), "it has version 2"),
    ],
)
def test_any_other_file_is_refused_as_the_state_and_left_alone(day, state, content, message):
    state.write_text(content)
    with pytest.raises(UsageError, match=message):
        day(shop(p=1))
    assert state.read_text() == content
