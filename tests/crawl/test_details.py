"""Items' own pages, joined into their rows. One list on a made-up web links to many kinds of page."""

import json
from base64 import b64encode
from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import pytest

import wres as api
from tests.crawl.web import TEAS, Answer, Server, StandInNetwork, page, redirect, shop
from tests.loopback import Site, reply
from wres.collection.crawling import details
from wres.collection.crawling.links import is_plainly_an_action
from wres.extraction.extractor import Extractor
from wres.extraction.results.extraction import Extraction, Item, Ranking
from wres.loading.net import guard
from wres.page.values.field import Field

RULES = Answer("User-agent: *\nDisallow: /secret", headers={"Content-Type": "text/plain"})


def tea(n, head=""):
    body = (
        f"<p class='price'>€ {n + 30},00</p><p>SKU: 00{4500 + n}</p>"
        "<aside><h2>You may also like</h2><a href='/other'>A teapot</a> € 99,00</aside>"
    )
    return page(head=head, body=body, title=TEAS[n])


def listing(source, *links):
    own = {"price": Field("€ 1", 1.0, "EUR")}
    items = tuple(Item(n, "", "", url=link, fields=own) for n, link in enumerate(links, 1))
    return Extraction(source, source, rankings=(Ranking(None, "list", 1.0, "", items),))


def with_details(lists, options=None, *arguments):
    return list(details.with_details((each for each in lists), Extractor.load(options=options), *arguments))


@pytest.fixture(scope="module")
def joined():
    with Server() as inside, Server() as web, pytest.MonkeyPatch.context() as patch:
        private = f"http://inside.test:{inside.port}"
        links = {
            **{f"tea {n}": f"http://shop.test/tea/{n}" for n in range(3)},
            "again": "http://shop.test/tea/0#reviews",
            "alias": "http://shop.test/old/1",
            "elsewhere": "http://other.test/tea",
            "busy": "http://busy.test/tea",
            "anchor": "http://shop.test/list#top",
            "mail": "mailto:tea@shop.test",
            "none": None,
            "http": "http://shop.test/gone",
            "robots": "http://shop.test/secret",
            "noindex": "http://shop.test/quiet",
            "bad-redirect": "http://shop.test/sold-out",
            "action": "http://shop.test/?add-to-cart=3",
            "bad-address": "file:///page.html",
            "private-address": f"{private}/linked",
            "bounced": "http://other.test/bounce",
        }
        web.routes = {
            **{f"shop.test/tea/{n}": tea(n) for n in range(3)},
            "shop.test/robots.txt": RULES,
            "shop.test/old/1": redirect("/tea/1"),
            "shop.test/quiet": tea(4, '<meta name="robots" content="noindex">'),
            "shop.test/sold-out": redirect("/"),
            "shop.test/": tea(5),
            "other.test/tea": tea(3) + f'<img src="{private}/picture">',
            "other.test/bounce": redirect(f"{private}/bounced"),
            "busy.test/tea": [Answer(status=503), tea(6)],
        }
        patch.setattr(guard, "Network", lambda: StandInNetwork(web.port, inside.port))
        # So that the list is read in two shares.
        patch.setattr(details, "_MAX_PAGES_TOGETHER", 8)
        lists = [listing("http://shop.test/list", *links.values()), listing("saved.html", f"{private}/saved")]
        options, progress = api.BrowserOptions(headers={"X-Key": "secret"}), []
        live, saved = with_details(lists, options, 0.1, lambda *n: progress.append(n))
        items = dict(zip(links, live.items, strict=True))
    return SimpleNamespace(web=web, inside=inside, items=items, live=live, saved=saved, progress=progress)


@pytest.mark.slow
class TestOnAMadeUpWeb:
    def test_a_pages_fields_join_its_item_and_the_lists_stay(self, joined):
        expected = {"tea 0": 0, "tea 1": 1, "tea 2": 2, "again": 0, "alias": 1, "elsewhere": 3, "busy": 6}
        for name, n in expected.items():
            fields = joined.items[name].fields
            assert (fields["sku"].value, fields["price"].value) == (f"00{4500 + n}", 1.0)
            assert not any("teapot" in field.text for field in fields.values())

    @pytest.mark.parametrize(
        "kind", ["http", "robots", "noindex", "bad-redirect", "action", "bad-address", "private-address"]
    )
    def test_an_item_whose_page_failed_has_an_error_and_keeps_its_fields(self, joined, kind):
        item = joined.items[kind]
        assert (item.error.kind, list(item.fields)) == (kind, ["price"])

    def test_notes_count_failures_and_items_without_a_page(self, joined):
        assert [joined.items[name].error for name in ("anchor", "mail", "none")] == [None] * 3
        failed, unlinked = joined.live.notes
        assert "7 of 18 items" in failed
        assert "4 of 18 items" in unlinked

    def test_no_public_or_saved_page_leads_to_a_private_address(self, joined):
        assert joined.items["bounced"].error.kind == joined.saved.items[0].error.kind == "private-address"
        assert joined.inside.connections == 0

    def test_each_page_is_asked_for_once_after_a_pause(self, joined):
        paths = [place.removeprefix("shop.test/") for place in joined.web.places("shop.test")]
        assert paths == ["robots.txt", "tea/0", "tea/1", "tea/2", "old/1", "gone", "quiet", "sold-out", ""]
        pages = joined.web.asked("shop.test/tea")
        assert all(later.began - earlier.answered >= 0.1 for earlier, later in pairwise(pages))

    def test_the_users_headers_stay_with_the_lists_host(self, joined):
        for request in joined.web.requests:
            assert ("X-Key" in request.headers) == request.place.startswith("shop.test")
            assert "Wres/" in request.headers["User-Agent"]

    def test_progress_runs_up_to_the_number_of_pages(self, joined):
        done = [done for done, total in joined.progress if total == 12]
        assert (done, done[-1]) == (sorted(done), 12)


def test_the_command_on_the_users_own_server(wres, site):
    for n in range(len(TEAS) - 1):
        site.add(f"/tea/{1000 + n}", tea(n))
    status, printed, errors = wres("extract", site.add("/", shop()), "--details", "--delay", 0)
    line = json.loads(printed)
    *items, last = line["rankings"][0]["items"]
    assert [item["fields"]["sku"]["value"] for item in items] == [f"00{4500 + n}" for n in range(7)]
    assert (items[0]["fields"]["price"]["value"], items[0]["page"]) == (3.5, site.url())
    assert (status, last["error"]["kind"], line["incomplete"], line["missing"]) == (
        1,
        "http",
        True,
        ["details"],
    )
    assert "1 of 8 items failed" in errors


def named(source, links):
    items = tuple(Item(n, "", TEAS[n], TEAS[n], url=link) for n, link in enumerate(links))
    return Extraction(source, source, rankings=(Ranking(None, "list", 1.0, "", items),))


@pytest.mark.slow
class TestPagesThatMayNotBeTheItems:
    @pytest.fixture(scope="class")
    @classmethod
    def found(cls):
        site = Site()
        closed = page(title="Back soon", body="<p>We are doing some maintenance. Please try again later.</p>")
        router = (
            f"<script>document.write({json.dumps([tea(n) for n in range(3)])}[location.hash.at(-1)])</script>"
        )
        site.add("/app/", router)
        site.add("/old", status=301, headers={"Location": "/app/"})
        site.add("/all", "".join(f"<section id=t{n}>{tea(n)}</section>" for n in range(3)))
        teas = [site.add(f"/tea/{n}", tea(n)) for n in range(2)]
        lists = {
            "routes": named(site.url("/app/#/list"), [site.url(f"/app/#/p/{n}") for n in range(3)]),
            "moved routes": named(site.url(), [site.url(f"/old#p{n}") for n in range(3)]),
            "anchors": named(site.url(), [site.url(f"/all#t{n}") for n in range(3)]),
            "one closed": named(site.url(), [*teas, site.add("/closed", closed)]),
            "all closed": named(site.url(), [site.url(f"/closed?{n}") for n in range(2)]),
            "retitled": named(site.url(), [*teas, site.add("/tea/5", tea(5))]),
        }
        with closing(site):
            return dict(zip(lists, with_details(lists.values(), None, 0), strict=True))

    @pytest.mark.parametrize("name", ["routes", "moved routes"])
    def test_a_fragment_that_chooses_the_page_is_kept(self, found, name):
        assert [item.fields["sku"].value for item in found[name].items] == ["004500", "004501", "004502"]

    def test_items_at_the_anchors_of_one_page_do_not_get_its_first_values(self, found):
        assert [item.fields for item in found["anchors"].items] == [{}] * 3
        assert not found["anchors"].incomplete

    def test_a_maintenance_page_is_a_failure(self, found):
        assert [item.error and item.error.kind for item in found["one closed"].items] == [
            None,
            None,
            "no-item",
        ]
        assert [item.error.kind for item in found["all closed"].items] == ["no-item"] * 2
        assert found["one closed"].missing == ("details",)

    def test_a_page_of_the_same_template_may_have_another_title(self, found):
        assert found["retitled"].items[2].fields["sku"].value == "004505"


def test_a_users_proxy_carries_the_details_and_resolves_their_names(site, monkeypatch):
    site.add("http://shop.test/tea", tea(0))
    network, resolved = StandInNetwork(0), []
    network.resolve = resolved.append
    monkeypatch.setattr(guard, "Network", lambda: network)
    lists = [listing("http://shop.test/", "http://shop.test/tea", site.url("/private"))]
    [found] = with_details(lists, api.BrowserOptions(proxy=site.origin), 0)
    assert found.items[0].fields["sku"].value == "004500"
    assert (found.items[1].error.kind, resolved) == ("private-address", [])


def test_a_password_opens_the_details_and_is_in_no_output(wres, site):
    def guarded(body):
        def answer(handler):
            if handler.headers["Authorization"] != f"Basic {b64encode(b'ann:hunter2').decode()}":
                return reply(handler, status=401, headers={"WWW-Authenticate": 'Basic realm="shop"'})
            return reply(handler, body)

        return answer

    site.handle("/tea/1000", guarded(tea(0)))
    address = site.handle("/", guarded(shop())).replace("//", "//ann:hunter2@")
    flags = [
        "--details",
        "--delay",
        0,
        "--limit",
        2,
        "--columns",
        "source,sku,url,page,error",
        "--format",
        "csv",
    ]
    status, printed, errors = wres("extract", address, *flags)
    assert (status, "004500" in printed, "hunter2" in printed + errors) == (1, True, False)
    [item] = api.extract(address, details=True, delay=0, limit=1).items
    assert "sku" in item.fields and item.as_json()["hasDetails"]


def test_offline_there_are_no_details():
    with pytest.raises(api.UsageError, match="--offline"):
        api.extract(shop(), details=True, options=api.BrowserOptions(offline=True))


@pytest.mark.parametrize(
    "path", ["cart/add-to-cart/3", "?add-to-cart=3", "logout.php?a=1", "i?action=delete"]
)
def test_a_link_that_acts(path):
    assert is_plainly_an_action(f"https://shop.test/{path}")


@pytest.mark.parametrize("path", ["how-to-delete-a-file", "i?action=view&id=3", "films?genre=action"])
def test_a_link_that_only_sounds_so(path):
    assert not is_plainly_an_action(f"https://shop.test/{path}")
