import gzip
import ssl
import subprocess
import time

import pytest

from tests.crawl.web import PUBLIC_ADDRESS, Answer, Server, StandInNetwork, redirect
from wres.core.errors import InputError
from wres.crawl import fetch
from wres.crawl.fetch import Fetcher, Reply
from wres.crawl.guard import Guard, Zone, may_reach, zone_of
from wres.crawl.politeness import retry_after
from wres.crawl.robots import Rules, fetch_robots, page_directives, rules_from

ZONES = {
    Zone.PUBLIC: "1.2.3.4 172.32.0.1 2a00::1 ::ffff:1.2.3.4 64:ff9b::102:304",
    Zone.LOOPBACK: "127.0.0.1 127.9.9.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1 2002:7f00:1:: 64:ff9b::7f00:1",
    Zone.PRIVATE: "10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 0.1.2.3 fd00::1 fec0::1 ::ffff:10.0.0.1 2001::1",
    Zone.LINK_LOCAL: "169.254.169.254 fe80::1 fe80::1%eth0 64:ff9b::a9fe:a9fe",
    Zone.RESERVED: "224.0.0.1 255.255.255.255 192.0.0.192 168.63.129.16 ff02::1 ::10.0.0.1 64:ff9b:1::1",
}


@pytest.mark.parametrize(("zone", "addresses"), ZONES.items())
def test_the_zone_of_an_address(zone, addresses):
    assert {address: zone_of(address) for address in addresses.split()} == dict.fromkeys(
        addresses.split(), zone
    )


def test_a_zone_leads_only_to_itself_and_the_public_web():
    assert [zone for zone in ZONES if may_reach(Zone.PUBLIC, zone)] == [Zone.PUBLIC]
    assert [zone for zone in ZONES if may_reach(Zone.PRIVATE, zone)] == [Zone.PUBLIC, Zone.PRIVATE]
    assert all(may_reach(Zone.USER, zone) for zone in ZONES)


def get(network, url, zone=Zone.PUBLIC, timeout=20):
    return Fetcher(Guard(network), {}, timeout).get(url, zone, 1000, lambda _: True)


def fault_of(*arguments, **options):
    with pytest.raises(InputError) as caught:
        get(*arguments, **options)
    return caught.value.kind


def test_a_name_that_changes_its_address_is_dialled_where_it_was_checked():
    answers, dialled = [["127.0.0.1", PUBLIC_ADDRESS], ["127.0.0.1"]], []

    class Rebinding(StandInNetwork):
        def resolve(self, name):
            return answers.pop(0)

        def dial(self, address, port, timeout):
            dialled.append(address)
            return super().dial(address, port, timeout)

    with Server() as server:
        guard = Guard(Rebinding(server.port))
        for _ in range(2):
            guard.connect("a.test", 80, Zone.PUBLIC, 20)[0].close()
    assert dialled == [PUBLIC_ADDRESS] * 2


def drip(start):
    def answer(handler):
        handler.wfile.write(start)
        for _ in range(2000):
            handler.wfile.write(b"x")
            time.sleep(0.02)

    return answer


@pytest.mark.parametrize(
    ("answer", "timeout", "kind"),
    [
        (drip(b"HTTP/1.1 200 OK\r\nX-Slow: "), 0.3, "timeout"),
        (drip(b"HTTP/1.1 200 OK\r\n\r\n"), 0.3, "timeout"),
        (Answer("short", headers={"Content-Length": 500}), 20, "bad-reply"),
        (Answer(gzip.compress(b"cut" * 99)[:-9], headers={"Content-Encoding": "gzip"}), 20, "bad-reply"),
        (lambda handler: handler.wfile.write(b"220 mail\r\n") and None, 20, "bad-reply"),
    ],
)
def test_a_slow_or_broken_reply(answer, timeout, kind):
    with Server({"a.test/": answer}) as server:
        assert fault_of(StandInNetwork(server.port), "http://a.test/", timeout=timeout) == kind


def test_the_size_limit_holds_after_unpacking():
    with Server(
        {"a.test/": Answer(gzip.compress(bytes(500_000)), headers={"Content-Encoding": "gzip"})}
    ) as server:
        reply = get(StandInNetwork(server.port), "http://a.test/")
    assert (reply.body, reply.is_cut) == (bytes(1000), True)


def test_https_checks_the_certificate_against_the_name(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=a.test -addext"
    )
    arguments = [*make.split(), "subjectAltName=DNS:a.test", "-keyout", key, "-out", certificate]
    subprocess.run(arguments, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = Server({"a.test/": "secret"})
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        network = StandInNetwork(0, tls_port=server.port)
        assert fault_of(network, "https://a.test/") == "tls"
        monkeypatch.setattr(fetch, "_tls", lambda: ssl.create_default_context(cafile=certificate))
        assert get(network, "https://a.test/").body == b"secret"
        assert fault_of(network, "https://b.test/") == "tls"


def test_robots_txt_is_found_through_five_redirects_but_never_a_private_one():
    routes = {f"a.test/{n}": redirect(f"/{n + 1}") for n in range(1, 5)}
    routes |= {"a.test/robots.txt": redirect("/1"), "a.test/5": "\ufeffUser-agent: *\nDisallow: /"}
    with Server() as private, Server(routes) as server:
        routes["b.test/robots.txt"] = redirect(f"http://inside.test:{private.port}/robots.txt")
        fetcher = Fetcher(Guard(StandInNetwork(server.port, private.port)), {}, 20)
        assert not rules_from(fetch_robots(fetcher, "http://a.test", Zone.USER)).allow("http://a.test/")
        with pytest.raises(InputError, match="loopback"):
            fetch_robots(fetcher, "http://b.test", Zone.USER)
    assert private.connections == 0


def test_the_group_for_wres_wins_and_then_the_longest_rule():
    rules = Rules(
        "User-agent: *\nDisallow: /\n\nUser-agent: Wres/1.0\nDisallow: /a\nAllow: /a/b\nDisallow: /*.gif$"
    )
    allowed = [
        path for path in ("/", "/a/c", "/a/b/c", "/x.gif", "/x.gifs") if rules.allow(f"http://a.test{path}")
    ]
    assert allowed == ["/", "/a/b/c", "/x.gifs"]


@pytest.mark.parametrize(
    ("headers", "meta", "expected"),
    [
        (["NoIndex"], {"robots": "index nofollow"}, {"noindex", "nofollow"}),
        ([], {"wres": "none"}, {"noindex", "nofollow"}),
        (["otherbot: noindex, nofollow", "wres: nofollow"], {"otherbot": "noindex"}, {"nofollow"}),
        (["max-image-preview: none, noindex"], {}, {"noindex"}),
    ],
)
def test_directives_of_a_page(headers, meta, expected):
    assert page_directives(headers, meta) == expected


@pytest.mark.parametrize(
    ("value", "seconds"), [("7", 7), ("Mon, 01 Jan 2024 00:02:00 GMT", 120), ("soon", 0), ("-1", 0), ("", 0)]
)
def test_retry_after(value, seconds):
    headers = (("Retry-After", value), ("Date", "Mon, 01 Jan 2024 00:00:00 GMT"))
    assert retry_after(Reply("", 429, "", headers, Zone.PUBLIC)) == seconds
