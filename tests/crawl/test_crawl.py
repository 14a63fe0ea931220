"""`wres crawl` on a made-up web. One crawl visits many kinds of site, and each test reads its own."""

import csv
import json
import subprocess
from itertools import pairwise
from types import SimpleNamespace

import pyarrow.parquet
import pytest

from tests.crawl.web import TEAS, Answer, Server, StandInNetwork, command, lines_of, page, redirect, shop
from tests.in_process import run_wres

pytestmark = pytest.mark.slow

TEXT = {"Content-Type": "text/plain"}


def _routes(inside):
    private = f"http://inside.test:{inside}"
    loopback = f"http://127.0.0.1:{inside}"
    pulls = (
        f'<img src="{private}/picture"><iframe src="{loopback}/frame"></iframe><iframe src="file:///etc/hostname"></iframe>'
        f'<script src="{private}/script"></script><img src="/bounce">'
        f'<script>fetch("{loopback}/fetch"); new WebSocket("ws://127.0.0.1:{inside}/socket")</script>'
    )
    films = "".join(
        f"<li><a href=/f/{n} rel=nofollow>{tea}</a> ({2020 + n})</li>" for n, tea in enumerate(TEAS[:5])
    )
    return {
        "shop.test/": shop("/about", "/products", "http://linked.test/"),
        "shop.test/*": shop(),
        "linked.test/": shop("http://farther.test/"),
        "closed.test/": page(
            "/more", title="Down for maintenance", body="<p>We are temporarily unavailable.</p>"
        ),
        "closed.test/more": page("/deeper", title="Down for maintenance"),
        "brief.test/": page("/films"),
        "brief.test/films": page(title="Coming soon", body=f"<ol>{films}</ol>"),
        "rules.test/robots.txt": Answer(
            "User-agent: *\nDisallow: /products\nDisallow: /tea\nCrawl-delay: 1", headers=TEXT
        ),
        "rules.test/*": shop("/products", "/offers", "/news"),
        "broken.test/robots.txt": Answer(status=500),
        "broken.test/": shop(),
        "nofollow.test/": Answer(shop("/products"), headers={"X-Robots-Tag": "nofollow"}),
        "noindex.test/": '<meta name="robots" content="noindex, nofollow">' + shop("/products"),
        "busy.test/": [Answer(status=429, headers={"Retry-After": 2}), page()],
        "form.test/": page(
            body='<form method="post" action="/buy"></form><script>document.forms[0].submit()</script>'
        ),
        "api.test/": page(body="<script>fetch('/items')</script>"),
        "api.test/items": Answer(status=503),
        "loop.test/": redirect("/again"),
        "loop.test/again": redirect("/"),
        "huge.test/": "<p>" + "x" * 300_000,
        "paper.test/": Answer(b"%PDF-1.4", headers={"Content-Type": "application/pdf"}),
        "moved.test/": redirect(f"{private}/redirected"),
        "file.test/": redirect("file:///etc/hostname"),
        "pulls.test/": shop(f"{private}/linked") + pulls,
        "pulls.test/bounce": redirect(f"{loopback}/bounced"),
        "jumps.test/": page(body=f'<script>location = "{private}/jumped"</script>'),
    }


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crawl")
    with Server() as inside, Server(_routes(inside.port)) as web:
        own = f"http://127.0.0.1:{inside.port}/own"
        inside.routes[own.removeprefix("http://")] = page()
        hosts = dict.fromkeys(key.partition("/")[0] for key in web.routes if not key.startswith("linked"))
        rows = [
            "Our customers",
            "",
            "Name;Website",
            *(f"Firm;{host}" for host in [*hosts, "shop.test", "unknown.test", own]),
        ]
        (folder / "seeds.csv").write_text("\n".join(rows))
        flags = [
            "--pages-per-site",
            2,
            "--external-depth",
            1,
            "--delay",
            0.1,
            "--max-megabytes",
            0.2,
            "--contact",
            "me@example.org",
        ]
        arguments = command(
            StandInNetwork(web.port, inside.port),
            "crawl", folder / "seeds.csv", "--out", folder / "out", *flags, "--warc", "--snapshots", "--parquet", "--csv",
        )  # fmt: skip
        done = subprocess.run(arguments, capture_output=True, text=True, check=False)
        lines = lines_of(folder / "out")
        yield SimpleNamespace(
            web=web, inside=inside, done=done, out=folder / "out", lines=lines, arguments=arguments,
            of=lambda site: [line for line in lines if site in line["site"]],
        )  # fmt: skip


def test_a_site_gives_its_home_page_and_its_likeliest_listings(crawled):
    home, first, _ = crawled.of("shop.test")
    assert first["url"] == "http://shop.test/products"
    assert home["relevant"]
    items = home["rankings"][0]["items"]
    assert [item["title"] for item in items] == list(TEAS)
    assert items[0]["fields"]["price"]["value"] == 3.5
    assert crawled.done.returncode == 1
    assert [line for line in crawled.done.stderr.splitlines() if " sites, " not in line] == []
    assert f"{len(crawled.lines)} pages" in crawled.done.stdout


def test_external_links_lead_only_as_far_as_asked(crawled):
    assert crawled.of("linked.test")
    assert not crawled.web.asked("farther.test")


def test_only_a_home_page_is_followed_when_it_is_rejected(crawled):
    home, _ = crawled.of("closed.test")
    assert (home["relevant"], home["reason"], home["rankings"]) == (False, "maintenance", [])
    assert not crawled.web.asked("closed.test/deeper")


def test_a_page_with_a_list_is_kept_whatever_the_filter_says(crawled):
    _, line = crawled.of("brief.test")
    assert (line["relevant"], line["reason"], len(line["rankings"][0]["items"])) == (True, None, 5)
    assert line["score"] < 0.5


def test_robots_txt_and_its_delay_are_obeyed(crawled):
    requests = crawled.web.asked("rules.test")
    assert [request.place.removeprefix("rules.test") for request in requests] == [
        "/robots.txt",
        "/",
        "/offers",
        "/news",
    ]
    assert all(later.began - earlier.answered >= 1 for earlier, later in pairwise(requests))
    assert set(crawled.web.places("broken.test")) == {"broken.test/robots.txt"}


def test_noindex_and_nofollow(crawled):
    assert crawled.web.places("nofollow.test") == ["nofollow.test/robots.txt", "nofollow.test/"]
    assert [line["error"]["kind"] for line in crawled.of("noindex.test")] == ["noindex"]


def test_it_waits_when_told_to_and_says_who_it_is(crawled):
    _, refused, again = crawled.web.asked("busy.test")
    assert again.began - refused.answered >= 2
    assert all(
        "Wres/" in each.headers["User-Agent"] and "me@example.org" in each.headers["User-Agent"]
        for each in crawled.web.requests
    )


def test_no_form_is_submitted(crawled):
    assert crawled.web.places("form.test") == ["form.test/robots.txt", "form.test/"]


@pytest.mark.parametrize(
    ("site", "kind"),
    [
        ("loop.test", "redirect-loop"),
        ("api.test", "http"),
        ("huge.test", "too-large"),
        ("paper.test", "not-html"),
        ("unknown.test", "unknown-host"),
        ("moved.test", "private-address"),
        ("jumps.test", "private-address"),
        ("file.test", "bad-redirect"),
    ],
)
def test_a_bad_site_is_one_error_line(crawled, site, kind):
    assert [line["error"]["kind"] for line in crawled.of(site)] == [kind]


def test_only_the_users_own_seed_reaches_a_private_address(crawled):
    assert crawled.of("pulls.test")[0]["rankings"]
    assert "pulls.test/bounce" in crawled.web.places("pulls.test")
    assert [place.rpartition("/")[2] for place in crawled.inside.places("")] == ["robots.txt", "own"]


def test_the_copies_give_the_same_items(crawled):
    home = crawled.of("shop.test")[0]
    for source in (crawled.out / home["snapshot"], crawled.out / "pages.warc.gz"):
        again = map(json.loads, run_wres("extract", source, "--offline")[1].splitlines())
        assert next(line for line in again if line.get("url") == home["url"])["rankings"] == home["rankings"]
    rows = pyarrow.parquet.read_table(crawled.out / "items.parquet").to_pylist()
    assert len(rows) == sum(
        len(ranking["items"]) for line in crawled.lines for ranking in line.get("rankings", ())
    )
    table = csv.DictReader((crawled.out / "items.csv").read_text("utf-8-sig").splitlines())
    assert [(row["site"], row["title"]) for row in table] == [
        (row["site"], row["title"]) for row in rows if row["ranking"] == 1
    ]
    assert "redirect-loop" in (crawled.out / "summary.html").read_text()


def test_a_finished_crawl_asks_for_nothing_more_and_keeps_its_settings(crawled):
    asked = len(crawled.web.requests)
    subprocess.run(crawled.arguments, capture_output=True, check=False)
    assert (len(crawled.web.requests), lines_of(crawled.out)) == (asked, crawled.lines)
    changed = subprocess.run([*crawled.arguments, "--no-filter"], capture_output=True, text=True, check=False)
    assert "began without --no-filter" in changed.stderr
