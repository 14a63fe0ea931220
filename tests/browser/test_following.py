"""With `follow`, next-page controls are found in their usual forms, and in no others."""

import pytest

from tests.film_pages import document, films, items_of, script, titles, titles_of
from wres.loading.browser.options import BrowserOptions


def _numbers(page):
    cells = (f"<li><span>{n}</span>" if n == page else f'<li><a href="/p{n}">{n}</a>' for n in (1, 2, 3))
    return f'<ul class="pagination">{"".join(cells)}</ul>'


PAGERS = {
    "rel": lambda n: f'<a rel="next" href="/p{n + 1}">On</a>' * (n < 3),
    "word": lambda n: (
        f'<a href="/p{n - 1}">« Zurück</a> ' + f'<a href="/p{n + 1}">Nächste Seite »</a>' * (n < 3)
    ),
    "arrow": lambda n: f'<div class="pager"><a href="/p{min(n + 1, 3)}">›</a> <a href="/p3">»</a></div>',
    "numbers": _numbers,
    "form": lambda n: (
        f'<form action="/p{n + 1}" method="post"><button {"disabled" * (n == 3)}>Next</button></form>'
    ),
    "circle": lambda n: f'<a href="/p{n % 3 + 1}">Next</a>',
}


def _serve(site, pager, last=3):
    pages = [document(films(titles(8, 8 * n - 8)) + pager(n)) for n in range(1, last + 1)]
    addresses = [site.add(f"/p{n}", page) for n, page in enumerate(pages, 1)]
    return addresses[0]


def _pages(rendered):
    return [titles_of(each.page) for each in (rendered, *rendered.following)]


@pytest.mark.parametrize("form", PAGERS)
def test_each_page_comes_once(site, online_browser, form):
    rendered = online_browser.render(_serve(site, PAGERS[form]), BrowserOptions(follow=9))
    assert _pages(rendered) == [titles(8), titles(8, 8), titles(8, 16)]
    assert rendered.notes == ()


def test_a_button_that_draws_the_next_page_is_pressed(visit):
    code = '(on.onclick = () => setTimeout(() => rows.length && (list.innerHTML = rows.splice(0, 8).join("")), 200))()'
    rendered = visit(
        document(films([]) + "<button id=on>Next</button>", after=script(code, titles(16))), follow=9
    )
    assert _pages(rendered) == [titles(8), titles(8, 8)]


def test_slides_and_other_hosts_are_no_next_page(visit, site, new_site):
    other = new_site()
    controls = (
        f'<div class="carousel"><a href="/slide">Next</a></div><a rel="next" href="{other.url()}">Next</a>'
    )
    assert visit(document(films(titles(8)) + controls), follow=1).following == ()
    assert not other.requests
    assert "/slide" not in site.paths


def test_a_page_that_fails_costs_a_note(site, online_browser):
    rendered = online_browser.render(_serve(site, PAGERS["rel"], last=2), BrowserOptions(follow=9))
    assert _pages(rendered) == [titles(8), titles(8, 8)]
    assert rendered.notes[0].startswith("page 3 of the list failed: the server answered 404")


def test_positions_run_on_through_as_many_pages_as_are_asked_for(site):
    items = items_of(_serve(site, PAGERS["numbers"]), options=BrowserOptions(follow=1))
    assert [(item.position, item.title) for item in items] == list(enumerate(titles(16), 1))
    assert "/p3" not in site.paths
