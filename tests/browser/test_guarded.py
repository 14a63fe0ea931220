"""The crawler's requests are Chromium's own, behind the guard and within its limits."""

import base64
import gzip
import hashlib
import ssl
import subprocess
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.crawl.web import Answer, Server, StandInNetwork, page, redirect
from wres.collection.crawling.links import choose_links
from wres.loading.browser.guarded import GuardedBrowser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import CrawlRequest
from wres.loading.net.guard import Zone
from wres.loading.net.robots import Rules

pytestmark = pytest.mark.slow
LIMIT = 100_000
FORBIDS = b"User-agent: *\nDisallow: /"


def _tls_server(folder):
    """A server with a certificate of its own, and the flag that makes Chromium trust it."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=a.test"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    public = subprocess.check_output(["openssl", "pkey", "-pubout", "-outform", "der", "-in", key])
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = Server({"a.test/": page(title="Secret")})
    server.socket = context.wrap_socket(server.socket, server_side=True)
    digest = base64.b64encode(hashlib.sha256(public).digest()).decode()
    return server, f"--ignore-certificate-errors-spki-list={digest}"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    secure, trust = _tls_server(tmp_path_factory.mktemp("tls"))
    with Server() as server, Server() as private, secure:
        network = StandInNetwork(server.port, private.port, secure.port)
        with closing(GuardedBrowser(BrowserOptions(max_bytes=LIMIT, timeout=30), network)) as browser:
            yield SimpleNamespace(
                server=server, private=private, network=network, browser=browser, trust=trust
            )


@pytest.fixture
def web(running):
    running.server.routes.clear()
    running.server.requests.clear()
    return running


def get(web, answer, rules="", *, keeps_body=False, parts=()):
    web.server.routes |= {"a.test/": answer, **{f"a.test/{path}": part for path, part in dict(parts).items()}}
    outcome = web.browser.page(CrawlRequest("http://a.test/", Rules(rules), keeps_body), Zone.PUBLIC)
    return outcome[0] if isinstance(outcome, tuple) else outcome


def raw(reply):
    return lambda handler: handler.wfile.write(reply) and None


def typed(body, content_type, **headers):
    return Answer(body, headers={"Content-Type": content_type, **headers})


XHTML = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script/></head><body>Amélie</body></html>'
READ_AS = {
    "EUC-JP": (typed(b"<p>\xad\xa1\xbc\xb7\xbf\xcd", "text/html; charset=euc-jp"), "①七人"),
    "script": (typed('<body><script src="/1252.js"></script>', "text/html; charset=windows-1252"), "Amélie"),
    "XHTML": (typed(XHTML, "application/xhtml+xml"), "Amélie"),
    "gzip": (Answer(gzip.compress("<p>Amélie".encode()), headers={"Content-Encoding": "gzip"}), "Amélie"),
    "attachment": (Answer("<p>Amélie", headers={"Content-Disposition": "attachment"}), "Amélie"),
    "no type": (raw(b"HTTP/1.1 200 OK\r\n\r\n<html><p>Plain"), "Plain"),
}


@pytest.mark.parametrize("keeps_body", [False, True])
@pytest.mark.parametrize("way", READ_AS)
def test_a_page_reads_as_in_a_browser(web, way, keeps_body):
    answer, text = READ_AS[way]
    script = typed('document.write("Amélie")'.encode("cp1252"), "text/javascript")
    rendered = get(web, answer, keeps_body=keeps_body, parts={"1252.js": script})
    assert rendered.page.text.string == text
    assert web.server.places("a.test/").count("a.test/") == 1
    if keeps_body and way == "EUC-JP":
        assert rendered.reply.body == answer.body


@pytest.mark.parametrize("keeps_body", [False, True])
def test_a_pages_cookie_goes_with_what_its_script_fetches(web, keeps_body):
    script = '<body><script>fetch("/list").then(r => r.text()).then(t => document.body.append(t))</script>'
    answer = Answer(script, headers={"Set-Cookie": f"visit={keeps_body}; HttpOnly"})
    echo = {"list": lambda handler: handler.headers.get("Cookie", "none")}
    assert get(web, answer, keeps_body=keeps_body, parts=echo).page.text.string == f"visit={keeps_body}"


def test_a_failed_request_for_data_is_reported(web):
    rendered = get(web, '<body><script>fetch("/list")</script>', parts={"list": Answer(status=503)})
    assert "a.test/list failed (status 503)" in rendered.failed_request


def test_a_redirect_is_reported_and_not_followed(web):
    assert get(web, redirect("/caf\xe9")).url == "http://a.test/caf%E9"
    assert get(web, Answer(page(), headers={"Refresh": "0; url=/new"})).url == "http://a.test/new"
    assert web.server.places("a.test") == ["a.test/"] * 2


@pytest.mark.parametrize("keeps_body", [False, True])
@pytest.mark.parametrize("method", ["get", "post"])
def test_no_form_is_sent(web, method, keeps_body):
    form = f'<form method="{method}" action="/buy"></form><script>document.forms[0].submit()</script>'
    rendered = get(
        web, page(body=f'<iframe src="/frame"></iframe>{form}'), keeps_body=keeps_body, parts={"frame": form}
    )
    assert rendered.page.title == "A page"
    assert not web.server.asked("a.test/buy")


def test_every_robots_tag_counts(web):
    tags = '<meta name="robots" content="noindex"><meta name="ROBOTS" content="nofollow"><meta name="robots" content="all">'
    assert get(web, page(head=tags)).directives == {"noindex", "nofollow"}


def test_frames_obey_robots_txt_noindex_and_nofollow(web):
    frames = {
        "open": "<a href=/from-open>Open</a>",
        "closed": "<p>Closed",
        "bounce": redirect("/closed-too"),
        "tagged": '<meta name="robots" content="noindex"><p>Tagged',
        "headed": Answer("<p>Headed", headers={"X-Robots-Tag": "noindex"}),
        "unfollowed": '<meta name="robots" content="nofollow"><a href=/from-unfollowed>Unfollowed</a>',
    }
    markup = "".join(f'<iframe src="{src}#top"></iframe>' for src in [*frames, "http://b.test/"])
    shown = get(web, markup, "User-agent: *\nDisallow: /closed", parts=frames).page
    assert shown.text.string.split() == ["Open", "Unfollowed"]
    assert choose_links(shown, "a.test").internal == ("http://a.test/from-open",)
    assert not web.server.asked("a.test/closed") + web.server.asked("b.test")


@pytest.mark.parametrize(
    ("answer", "keeps_body", "kind"),
    [
        (Answer("<p>short", headers={"Content-Length": 500}), False, "bad-reply"),
        (Answer("<p>short", headers={"Content-Length": 500}), True, "bad-reply"),
        (raw(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n3\r\n<p>\r\n"), False, "bad-reply"),
        (Answer("<p>not packed at all", headers={"Content-Encoding": "gzip"}), False, "bad-reply"),
        (raw(b"220 mail\r\n"), False, "not-html"),
        (Answer(gzip.compress(b" " * 50 * LIMIT), headers={"Content-Encoding": "gzip"}), False, "too-large"),
        (Answer(gzip.compress(b" " * 50 * LIMIT), headers={"Content-Encoding": "gzip"}), True, "too-large"),
        (Answer(status=401, headers={"WWW-Authenticate": "Basic realm=x"}), False, "http"),
        (raw(b"HTTP/1.1 204 No Content\r\n\r\n"), False, "not-html"),
    ],
)  # fmt: skip
def test_a_broken_or_huge_reply(web, answer, keeps_body, kind):
    assert get(web, answer, keeps_body=keeps_body).kind == kind


def test_a_reply_that_drips_times_out_and_a_trusted_certificate_opens(web):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        for _ in range(2000):
            handler.wfile.write(b"x")
            time.sleep(0.02)

    web.server.routes["a.test/robots.txt"] = drip
    request = CrawlRequest("https://a.test/", Rules())
    assert web.browser.page(request, Zone.PUBLIC).kind == "tls"
    options = BrowserOptions(timeout=3, launch_flags=(web.trust,))
    with closing(GuardedBrowser(options, web.network)) as browser:
        assert browser.robots("http://a.test/", Zone.PUBLIC).kind == "timeout"
        assert browser.page(request, Zone.PUBLIC)[0].page.title == "Secret"


ROBOTS = {
    "after early hints": raw(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\nHTTP/1.1 200 OK\r\n\r\n" + FORBIDS),
    "packed": typed(gzip.compress(FORBIDS), "text/plain", **{"Content-Encoding": "gzip"}),
    "as a download": typed(FORBIDS + b"\n# \xe9", "application/octet-stream"),
    "past the limit": typed(FORBIDS + b"\n#" * 400_000, "text/plain"),
    "five redirects away": redirect("/1"),
}  # fmt: skip


@pytest.mark.parametrize("way", ROBOTS)
def test_robots_txt_is_read_however_it_comes(web, way):
    web.server.routes |= {f"a.test/{n}": redirect(f"/{n + 1}") for n in range(1, 5)}
    web.server.routes |= {"a.test/robots.txt": ROBOTS[way], "a.test/5": b"\xef\xbb\xbf" + FORBIDS}
    assert not web.browser.robots("http://a.test/page", Zone.USER).allow("http://a.test/page")


def test_robots_txt_leads_to_no_private_address(web):
    web.server.routes["b.test/robots.txt"] = redirect(f"http://inside.test:{web.private.port}/robots.txt")
    assert web.browser.robots("http://b.test/", Zone.USER).kind == "private-address"
    assert web.private.connections == 0
