"""Wres waits for what a page will draw, and not for what never ends."""

import pytest

from tests.film_pages import document, films, script, titles, titles_of
from wres.core.errors import InputError, UsageError

NAMES = titles(8)
DRAW = '() => list.innerHTML = rows.join("")'
LATE = {
    "timer": f"setTimeout({DRAW}, 1200)",
    "slow reply": f'fetch("/slow").then({DRAW})',
    "timer, reply, timer": f'setTimeout(() => fetch("/slow").then(() => setTimeout({DRAW}, 300)), 300)',
    "row by row": "const add = () => rows.length && (list.innerHTML += rows.shift(), setTimeout(add, 200)); add()",
    "interval": "const id = setInterval(() => rows.length ? list.innerHTML += rows.shift() : clearInterval(id), 200)",
}
RESTLESS = {
    "polling": 'setInterval(() => fetch("/ping?" + Math.random()), 30)',
    "long poll": 'fetch("/never")',
    "event stream": 'new EventSource("/never")',
    "picture that never comes": 'document.body.append(Object.assign(new Image(), { src: "/never" }))',
    "ticker": 'setInterval(() => document.body.append(document.createElement("i")), 30)',
}


@pytest.fixture(scope="module")
def visits(visit_together, shared_site):
    shared_site.add("/slow", delay=0.7)
    shared_site.add("/ping")
    shared_site.add("/never", delay=600)
    late = {way: document(films([]), after=script(code, NAMES)) for way, code in LATE.items()}
    restless = {way: document(films(NAMES), after=script(code)) for way, code in RESTLESS.items()}
    return visit_together(late) | visit_together(restless, patience=1)


@pytest.mark.parametrize("way", LATE)
def test_a_list_drawn_late_is_waited_for(visits, way):
    assert titles_of(visits[way].result().page) == NAMES


@pytest.mark.parametrize("way", RESTLESS)
def test_a_page_that_never_rests_is_taken_as_it_is(visits, way):
    assert titles_of(visits[way].result().page) == NAMES


def test_a_frames_script_is_waited_for(visit, site):
    site.add("/inner", document(films([]), after=script(f'fetch("/slow").then({DRAW})', NAMES)))
    site.add("/slow", delay=0.3)
    assert titles_of(visit('<iframe src="/inner" width=900 height=900></iframe>').page) == NAMES


@pytest.mark.parametrize(
    "leaving", ['<meta http-equiv="refresh" content="1; url=/list">', '<script>location = "/list"</script>']
)
def test_a_page_that_moves_on_is_followed(visit, site, leaving):
    address = site.add("/list", document(films(NAMES)), delay=0.2)
    page = visit(f"{leaving}<p>One moment").page
    assert (page.url, titles_of(page)) == (address, NAMES)


def test_a_selector_outlasts_patience(visit):
    late = document(films([]), after=script(LATE["timer"], NAMES))
    assert titles_of(visit(late, patience=0, wait_for=".film").page) == NAMES


def test_a_selector_that_never_matches_or_is_none_is_named(visit):
    with pytest.raises(InputError, match=r"nothing matched '\.absent' in 3 s"):
        visit(document(films(NAMES)), wait_for=".absent", timeout=3)
    with pytest.raises(UsageError, match="not a CSS selector"):
        visit(document(films(NAMES)), wait_for="//li")
