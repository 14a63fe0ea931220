"""Logins, headers, names and saved pages reach nobody that they are not meant for."""

import base64
import gzip
from contextlib import closing
from functools import partial

import pytest

import wres as api
from tests.browser.archives import warc
from tests.film_pages import document, films, items_of, script, titles, titles_of
from tests.loopback import reply
from wres.core.errors import InputError, SetupError, UsageError
from wres.loading.browser import chromium
from wres.loading.browser.browser import Browser
from wres.loading.browser.guarded import GuardedBrowser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import CrawlRequest
from wres.loading.net.guard import Guard, Network, Zone
from wres.loading.net.proxy import GuardedProxy
from wres.loading.net.robots import Rules
from wres.loading.sources.seeds import seeds_of

NAMES = titles(8)
PAGE = document(films(NAMES))
ARCHIVE = warc(("https://films.example/", PAGE))
BASIC = "Basic " + base64.b64encode(b"ann:s3cret").decode()


def _protect(site, path, body):
    def answer(handler):
        if handler.headers["Authorization"] == BASIC:
            return reply(handler, body)
        return reply(handler, "Who?", status=401, headers={"WWW-Authenticate": 'Basic realm="shop"'})

    return site.handle(path, answer).replace("://", "://ann:s3cret@")


def test_a_login_works_and_shows_nowhere(site, new_site, load):
    other = new_site()
    tracker = _protect(other, "/pixel", "").replace("ann:s3cret@", "")
    fill = script('fetch("/api").then(r => r.text()).then(rows => list.outerHTML = rows)')
    _protect(site, "/api", films(NAMES))
    address = _protect(site, "/top", document(films([]) + f'<img src="{tracker}">', after=fill))
    archive = _protect(site, "/a.warc", ARCHIVE)
    top, archived, *failed = load(
        address,
        archive,
        address + "-gone",
        address.replace("s3cret", "s3cret!"),
        "ann:s3cret@films.example/x",
    )
    assert (top.source, archived.source) == (site.url("/top"), site.url("/a.warc#https://films.example/"))
    assert items_of(top.snapshot.page)[0].url == site.url("/films/the-silent-harbour")
    assert [each.error.kind for each in failed] == ["not-found", "forbidden", "not-found"]
    assert "s3cret" not in repr([(each.source, str(each.error)) for each in failed])
    assert "s3cret" not in repr((top.snapshot.page.attributes, top.snapshot.page.meta, top.snapshot.name))
    assert {request.headers["Authorization"] for request in other.requests} == {None}
    assert next(seeds_of([address])).text == site.url("/top")


def test_a_saved_page_keeps_no_password(wres, tmp_path):
    home = "https://ann:s3cret@films.example/"
    head = f'<meta property="og:url" content="{home}"><base href="{home}">'
    (tmp_path / "top.html").write_text(document(films(NAMES) + '<img src="a.png">', head=head))
    assert wres("capture", tmp_path / "top.html", "-o", tmp_path / "top.wres")[0] == 0
    stored = gzip.decompress((tmp_path / "top.wres").read_bytes())
    assert b"https://films.example/films/" in stored
    assert b"s3cret" not in stored


def test_a_header_is_for_one_site(site, new_site, load, tmp_path):
    first, second = site.add("/top", PAGE), new_site().add("/top", PAGE)
    (tmp_path / "urls.txt").write_text(f"{first}\n{second}\n")
    for sources in (
        [first, second],
        [tmp_path / "urls.txt"],
        ["https://a.example.org/", "https://example.com/"],
    ):
        with pytest.raises(UsageError, match="--header would be sent to both"):
            load(*sources, headers={"X-Token": "7"})
    assert not site.requests
    load(first, first + "?2", headers={"X-Token": "7"})
    load(first + "?3")
    sent = {each.path: each.headers["X-Token"] for each in site.requests if each.path.startswith("/top")}
    assert sent == {"/top": "7", "/top?2": "7", "/top?3": None}


def test_diff_and_merge_keep_a_header_to_one_site(wres, site, new_site, tmp_path):
    other = new_site()
    first, second = site.add("/top", PAGE), other.add("/top", PAGE)
    (mine := tmp_path / "mine.csv").write_text("title,url\nUp,https://films.example/up\n")
    for command in (["diff", first, second], ["merge", first, mine, second]):
        status, _, errors = wres(*command, "--header", "X-Token: 7")
        assert status == 2 and "--header would be sent to both" in errors
    with api.Session(headers={"X-Token": "7"}) as session:
        for compare in (partial(session.diff, first), partial(session.merge, first, mine)):
            with pytest.raises(UsageError, match="--header would be sent to both"):
                compare(iter([second]))
        assert not site.requests and not other.requests
        assert len(session.merge(first, mine, first + "?2")) > 1


def test_an_archive_comes_through_the_proxy_with_headers_for_its_host_only(site, load):
    site.add("http://a.example/a.warc", status=302, headers={"Location": "http://b.example/a.warc"})
    site.add("http://b.example/a.warc", ARCHIVE)
    proxy = site.origin.replace("://", "://ann:s3cret@")
    [loaded] = load("http://a.example/a.warc", proxy=proxy, headers={"X-Token": "7"}, user_agent="Mine")
    assert titles_of(loaded.snapshot.page) == NAMES
    sent = [
        [each.headers[name] for name in ("X-Token", "Proxy-Authorization", "User-Agent")]
        for each in site.requests
    ]
    assert sent == [["7", BASIC, "Mine"], [None, BASIC, "Mine"]]


def test_a_socks_proxy_resolves_an_archives_name(site, load):
    class Names(Network):
        def resolve(self, name):
            return {"archive.example": ["127.0.0.1"]}[name]

    address = site.add("/a.warc", ARCHIVE).replace("127.0.0.1", "archive.example")
    with closing(GuardedProxy(Guard(Names()), Zone.USER)) as proxy:
        [loaded] = load(address, proxy=proxy.url)
    assert titles_of(loaded.snapshot.page) == NAMES


def test_behind_a_proxy_no_name_is_looked_up_and_no_site_gets_its_password(site):
    class NoResolver(Network):
        def resolve(self, name):
            pytest.fail(f"{name} was looked up")

    def proxied(answer):
        challenge = {"status": 407, "headers": {"Proxy-Authenticate": 'Basic realm="proxy"'}}
        return lambda h: answer(h) if h.headers["Proxy-Authorization"] else reply(h, **challenge)

    _protect(site, "/own", PAGE)
    for host in ("own", "other"):
        site.handle(f"http://{host}.example/", proxied(site._routes["/own"]))
    options = BrowserOptions(proxy=site.origin.replace("://", "://bob:gate@"))
    with closing(
        GuardedBrowser(options.with_logins(["http://ann:s3cret@own.example/"]), NoResolver())
    ) as browser:
        rendered, _ = browser.page(CrawlRequest("http://own.example/", Rules()), Zone.PUBLIC)
        assert "401" in browser.page(CrawlRequest("http://other.example/", Rules()), Zone.PUBLIC).message
        for host in ("127.0.0.1", "localhost", "2130706433"):
            with pytest.raises(InputError, match="loopback"):
                browser.zone_for(f"http://{host}/", Zone.PUBLIC)
    assert titles_of(rendered.page) == NAMES
    assert {each.headers["Authorization"] for each in site.requests if "other" in each.path} == {None}


@pytest.mark.parametrize("kind", ["html", "warc"])
def test_a_saved_page_uses_the_network_only_if_allowed(site, load, tmp_path, kind):
    calls = f'fetch("{site.url("/api")}"); new WebSocket("{site.url("/socket").replace("http", "ws")}")'
    parts = f'<img src="{site.url("/pixel")}"><link rel=prefetch href="{site.url("/next")}">{script(calls)}'
    path = tmp_path / f"top.{kind}"
    path.write_bytes(parts.encode() if kind == "html" else warc((site.url("/top"), parts)))
    load(path)
    assert site.paths == []
    if kind == "html":
        load(path, online=True)
        assert {"/pixel", "/api", "/socket"} <= set(site.paths)


def test_a_browser_that_forgets_is_as_good_as_new(site, online_browser):
    shown = (
        "document.write([document.cookie, localStorage.seen, sessionStorage.seen, name].join('') || 'new');"
    )
    kept = "document.cookie = 'a=1'; localStorage.seen = 1; onpagehide = () => sessionStorage.seen = name = 1"
    address = site.add(
        "/top", f"<body><script>{shown}{kept}</script>", headers={"Cache-Control": "max-age=600"}
    )
    for _ in range(2):
        assert online_browser.render(address).page.text.string == "new"
        online_browser.forget()
    assert site.paths.count("/top") == 2
    online_browser.render(address)
    assert online_browser.render(address).page.text.string == "a=11"
    online_browser.forget()


def test_each_fragment_is_loaded_anew(site, online_browser):
    address = site.add("/app", "<style>p:not(:target) { display: none }</style><p id=a>One<p id=b>Two")
    texts = [online_browser.render(address + end).page.text.string for end in ("#a", "#b", "#b", "")]
    assert (texts, site.paths.count("/app")) == (["One", "Two", "Two", ""], 4)


@pytest.mark.slow
@pytest.mark.parametrize(("complaint", "goes_on"), [("No usable sandbox!", True), ("Out of memory", False)])
def test_only_a_sandbox_error_drops_the_sandbox(tmp_path, monkeypatch, caplog, complaint, goes_on):
    real = next(filter(None, chromium.headless_browsers()), None) or pytest.skip("no installed Chromium")
    wrapper = tmp_path / "browser"
    wrapper.write_text(
        f'#!/bin/sh\ncase "$*" in *--no-sandbox*) exec "{real}" "$@";; esac\necho "{complaint}" >&2; exit 1'
    )
    wrapper.chmod(0o755)
    monkeypatch.setattr(chromium, "may_use_sandbox", lambda: True)
    with Browser(BrowserOptions(executable=str(wrapper))) as browser:
        if goes_on:
            assert not browser.chromium().has_sandbox
        else:
            with pytest.raises(SetupError, match="does not start"):
                browser.chromium()
    assert ("without it" in caplog.text) == goes_on
