import pytest

from tests.crawl.web import PUBLIC_ADDRESS, Server, StandInNetwork
from wres.loading.net.addresses import is_on_site, login_in, may_share_headers, without_login
from wres.loading.net.guard import Guard, Zone, may_reach, zone_of
from wres.loading.net.replies import Reply
from wres.loading.net.retries import retry_after
from wres.loading.net.robots import Rules, page_directives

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
        assert guard.zone_for("a.test", Zone.USER) is Zone.PUBLIC
        for _ in range(2):
            guard.connect("a.test", 80, Zone.PUBLIC, 20).close()
    assert dialled == [PUBLIC_ADDRESS] * 2


@pytest.mark.parametrize(
    ("site", "inside", "outside"),
    [
        ("gov.uk", "www.gov.uk", "ons.gov.uk www.leeds.gov.uk"),
        ("leeds.gov.uk", "www.leeds.gov.uk news.leeds.gov.uk", "gov.uk york.gov.uk"),
        ("github.io", "github.io", "someone.github.io"),
        ("example.org", "a.b.example.org", "notexample.org example.org:8080"),
    ],
)
def test_a_site_ends_at_a_public_suffix(site, inside, outside):
    hosts = f"{inside} {outside}".split()
    assert [host for host in hosts if is_on_site(f"https://{host}/", site)] == inside.split()


def test_headers_stay_with_their_host_as_browsers_spell_it():
    assert may_share_headers("http://straße.example/", "https://www.xn--strae-oqa.example:443/a")
    assert not may_share_headers("http://straße.example/", "http://strasse.example/")
    assert not may_share_headers("https://a.example/", "http://a.example/")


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
    assert (
        page_directives(Reply(headers=[("X-Robots-Tag", each) for each in headers]), meta.items()) == expected
    )


@pytest.mark.parametrize(
    ("value", "seconds"), [("7", 7), ("Mon, 01 Jan 2024 00:02:00 GMT", 120), ("soon", 0), ("-1", 0), ("", 0)]
)
def test_retry_after(value, seconds):
    headers = (("Retry-After", value), ("Date", "Mon, 01 Jan 2024 00:00:00 GMT"))
    assert retry_after(Reply(b"", headers, 429)) == seconds


@pytest.mark.parametrize(
    "record", ["Crawl-delay: 5", "Request-rate: 1/5", "Clean-param: ref", "Sitemap: /s.xml"]
)
def test_only_a_rule_ends_a_group(record):
    rules = Rules(
        f"User-agent: *\n{record}\n\nUser-agent: other\nDisallow: /a\nUser-agent: third\nDisallow: /b"
    )
    assert (rules.allow("http://a.test/a"), rules.allow("http://a.test/b")) == (False, True)
    assert rules.crawl_delay == (5 if record.startswith("Crawl") else 0)


@pytest.mark.parametrize(
    ("address", "bare", "login"),
    [
        ("https://ann:p%40ss@a.test:8/x?y=@z", "https://a.test:8/x?y=@z", ("ann", "p@ss")),
        ("http://ann@b.test:p@ss@a.test", "http://a.test", ("ann@b.test", "p@ss")),
        ("http://ann:p/a#s?s@a.test/x", "http://a.test/x", ("ann", "p/a#s?s")),
        ("HTTPS://token@a.test/", "HTTPS://a.test/", ("token", "")),
        ("https://a.test:8080/@ann", "https://a.test:8080/@ann", None),
        ("https://a.test/u:v@w", "https://a.test/u:v@w", None),
        ("http://[::1]:80/@ann", "http://[::1]:80/@ann", None),
        ("pages/ann@work.html", "pages/ann@work.html", None),
    ],
)
def test_the_login_in_an_address(address, bare, login):
    assert (without_login(address), login_in(address)) == (bare, login)
