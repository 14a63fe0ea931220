"""With `follow`, next-page controls are found in their usual forms, and in no others."""

import pytest

from tests.film_pages import document, film, films, items_of, script, titles, titles_of
from tests.loopback import reply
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
    assert (rendered.gaps, rendered.has_next_page) == ((), False)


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


def _flaky(site, path, body, failures, **how):
    """Fails `failures` times, and then answers."""
    left = iter(range(failures))
    how = {"status": 503, **how}
    site.handle(path, lambda h: reply(h, body) if next(left, None) is None else reply(h, "Busy", **how))


def _gaps(rendered):
    return [(gap.is_failure, gap.message) for gap in rendered.gaps]


@pytest.mark.parametrize(("status", "requests"), [(404, 1), (503, 3)])
def test_a_page_that_fails_is_a_failure_and_keeps_those_before(site, online_browser, status, requests):
    _flaky(site, "/p3", "", 9, status=status)
    rendered = online_browser.render(_serve(site, PAGERS["rel"], last=2), BrowserOptions(follow=9))
    assert _pages(rendered) == [titles(8), titles(8, 8)]
    [(is_failure, message)] = _gaps(rendered)
    assert is_failure
    assert message.startswith(f"page 3 of the list failed: the server answered {status}")
    assert site.paths.count("/p3") == requests


@pytest.mark.parametrize("form", ["rel", "form"])
def test_a_next_page_is_asked_for_again_when_the_server_says(site, online_browser, form):
    first = _serve(site, PAGERS[form])
    second = document(films(titles(8, 8)) + PAGERS[form](2))
    _flaky(site, "/p2", second, 1, status=429, headers={"Retry-After": 1})
    rendered = online_browser.render(first, BrowserOptions(follow=9))
    assert (_pages(rendered), rendered.gaps) == ([titles(8), titles(8, 8), titles(8, 16)], ())
    refused, answered = (request.time for request in site.requests if request.path == "/p2")
    assert answered - refused >= 1


# It counts on whether or not a request succeeds, where `skips` is set.
_BY_API = """let page = 1;
on.addEventListener("click", async () => {
  const answer = await fetch(`/api/${page + 1}`);
  if (answer.ok || skips) page++;
  if (answer.ok) { list.innerHTML = (adds ? list.innerHTML : "") + await answer.text(); on.hidden = page == 3 }
})"""


@pytest.mark.parametrize("way", ["follow", "scroll"])
@pytest.mark.parametrize(("failures", "skips", "is_whole"), [(1, 0, True), (9, 0, False), (1, 1, False)])
def test_a_button_whose_request_fails(visit, site, way, failures, skips, is_whole):
    _flaky(site, "/api/2", "".join(map(film, titles(8, 8))), failures)
    site.add("/api/3", "".join(map(film, titles(8, 16))))
    button = f"<div id=on style='cursor: pointer' class=more>{'Next page →' if way == 'follow' else 'Load more'}</div>"
    code = f"const skips = {skips}, adds = {int(way == 'scroll')}; {_BY_API}"
    rendered = visit(document(films(titles(8)) + button, after=script(code)), **{way: 9})
    assert [gap.is_failure for gap in rendered.gaps] == ([] if is_whole else [True])
    assert ([title for page in _pages(rendered) for title in page] == titles(24)) == is_whole


def test_a_request_that_always_fails_is_no_gap(site, online_browser):
    site.add("/beacon", status=500)
    first = _serve(site, lambda n: PAGERS["rel"](n) + script('fetch("/beacon")'))
    rendered = online_browser.render(first, BrowserOptions(follow=9))
    assert (len(rendered.following), rendered.gaps, site.paths.count("/p2")) == (2, (), 1)
    assert "/beacon failed (status 500)" in rendered.failed_request


@pytest.mark.parametrize(("follow", "has_next", "gaps"), [(0, True, []), (1, True, [False]), (2, False, [])])
def test_a_limit_is_a_gap_only_where_the_list_goes_on(site, online_browser, follow, has_next, gaps):
    rendered = online_browser.render(_serve(site, PAGERS["word"]), BrowserOptions(follow=follow))
    assert (rendered.has_next_page, [gap.is_failure for gap in rendered.gaps]) == (has_next, gaps)


def _links(*numbers, to="/list?page={}"):
    return " ".join(f'<a href="{to.format(n)}">{n}</a>' for n in numbers)


# The page's address, its controls, and the next page.
CHOICES = {
    "the visible link keeps the sort order": (
        "/list?sort=price",
        '<link rel=next href="/list?page=2"><a href="/list?sort=price&page=2">Next</a>',
        "/list?sort=price&page=2",
    ),
    "so does a number": (
        "/list?sort=price",
        f'<link rel=next href="/list?page=2"><p><b>1</b> {_links(2, 3, to="/list?sort=price&page={}")}',
        "/list?sort=price&page=2",
    ),
    "only a hint in the head": ("/list", '<link rel=next href="/list?page=2">', "/list?page=2"),
    "both directions in one class": (
        "/list/b",
        '<p class="pager prev_next"><a rel=prev href="/list/a">«</a> <a href="/list/c">›</a>',
        "/list/c",
    ),
    "only back, on the last page": ("/list/c", '<p class="pager prev_next"><a rel=prev href="/list/b"><i></i>b</a>', None),
    "the next post": ("/a-post", '<link rel=next href="/b-post"><a rel=next href="/b-post">Next post</a>', None),
    "the next post by its title": ("/?p=7", '<p class=nav-next><a rel=next href="/?p=12">A day at sea</a>', None),
    "the next post and the next page": (
        "/list",
        '<a rel=next href="/b-post">Next article: Tides</a><p class=pages><a href="/list/2">»</a>',
        "/list/2",
    ),
    "the present page is a link": ("/list?page=2", f"<p>{_links(1, 2, 3, 4)}", "/list?page=3"),
    "the first page is a link": ("/list", f"<p>{_links(1, 2, 3)}", "/list?page=2"),
    "the last page is a link": ("/list?page=3", f"<p>{_links(1, 2, 3)}", None),
    "a jump is not the next page": ("/list", f'<p class=pager><b>1</b> {_links(2, 3)} <a href="/list?page=9">»</a>', "/list?page=2"),
    "a switched-off button": ("/list", '<p class=pager><a class="next is-disabled" href="#">Next</a><span>Next</span>', None),
}  # fmt: skip


@pytest.mark.parametrize("case", CHOICES)
def test_which_control_is_the_next_page(site, online_browser, case):
    here, controls, expected = CHOICES[case]
    address = site.add(here, document(films(titles(3)) + controls))
    online_browser.render(address, BrowserOptions(follow=1, any_status=True, timeout=20))
    asked = [path for path in site.paths if path not in (here, "/favicon.ico")]
    assert asked == ([expected] if expected else [])


def test_positions_run_on_through_as_many_pages_as_are_asked_for(site):
    items = items_of(_serve(site, PAGERS["numbers"]), options=BrowserOptions(follow=1))
    assert [(item.position, item.title) for item in items] == list(enumerate(titles(16), 1))
    assert "/p3" not in site.paths
