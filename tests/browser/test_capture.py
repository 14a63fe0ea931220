"""However a page builds its list, the rows are the same."""

import asyncio
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.film_pages import STYLE, document, film, films, items_of, png, script, titles, titles_of
from wres.loading.browser.browser import Browser
from wres.loading.browser.chromium import launch
from wres.loading.browser.options import BrowserOptions
from wres.page.page import Visibility
from wres.page.xpath import all_xpaths

NAMES = titles(8)
PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
# How a page names picture N, and the address that Wres must give.
PICTURES = {
    "src": '<img src="/p/N.png">',
    "pixel": f'<img src="{PIXEL}" data-src="/p/N.png">',
    "no src": '<img data-original="/p/N.png">',
    "shared stand-in": '<img src="/grey.png" data-lazy-src="/p/N.png">',
    "blurred": '<img src="/small.png?N" data-src="/p/N.png">',
    "lazy srcset": f'<img src="{PIXEL}" data-srcset="/p/w_50,h_40/N.png 50w,/p/w_9,h_9,x/N.png 900w">',
    "srcset": '<img srcset="/p/w_9,h_9,x/N.png 1x, /p/w_50,h_40/N.png 2x">',
    "picture": '<picture><source media="(max-width: 9px)" srcset="/grey.png"><source srcset="/p/N.png">'
    '<img src="/grey.png"></picture>',
    "lazy picture": f'<picture><source data-srcset="/p/N.png"><img src="{PIXEL}"></picture>',
    "noscript": f'<img src="{PIXEL}"><noscript><img src="/p/N.png"></noscript>',
    "background": '<div class="poster" style="background: linear-gradient(#0000, #0008), url(/p/N.png)"></div>',
    "lazy background": '<div class="poster" data-bg="/p/N.png"></div>',
    "loaded, with a larger one": '<img src="/p/N.png" data-original="/large/N.png">',
}


@pytest.mark.parametrize("form", PICTURES)
def test_a_thumbnail_is_the_real_picture(visit, site, form):
    path = "/p/w_9,h_9,x/N.png" if "srcset" in form else "/p/N.png"
    site.add("/grey.png", png(), content_type="image/png")
    site.add("/small.png", png(11, 8), content_type="image/png")
    expected = [site.add(path.replace("N", str(n)), png(), content_type="image/png") for n in range(8)]
    rows = "".join(
        film(name, PICTURES[form].replace("N.png", f"{n}.png").replace("?N", f"?{n}"))
        for n, name in enumerate(NAMES)
    )
    page = visit(document(f'<ul class="films">{rows}</ul>')).page
    assert [item.thumbnail for item in items_of(page)] == expected


def test_a_placeholder_alone_is_no_picture(render):
    assert not any(render(f'<img src="{PIXEL}" width=90 height=90>').attribute("picture"))


def _in_shadow(markup):
    return f'<template shadowrootmode="open">{STYLE}{markup}</template>'


_SLOTTED = _in_shadow(
    film("x").replace(">x</a>", "><slot></slot></a>").replace("li", "div", 1).replace("</li", "</div")
)
_SHUFFLED = "".join(film(NAMES[n], attributes=f'style="order: {n}"') for n in (3, 0, 7, 1, 6, 2, 5, 4))
_FADING = 'style="opacity: 0; visibility: hidden; transition: opacity 1s"'
BUILT = {
    "shadow tree": document(f"<film-list>{_in_shadow(films(NAMES))}</film-list>"),
    "slots": document("".join(f"<film-card style='display: block'>{_SLOTTED}{n}</film-card>" for n in NAMES)),
    "display: contents": document(
        "<ul class=films>"
        + "".join(f'<div style="display: contents">{film(n)}</div>' for n in NAMES)
        + "</ul>"
    ),
    "order": document(f'<ul class="films" style="display: grid">{_SHUFFLED}</ul>'),
    "column-reverse": document(
        films(NAMES[::-1]), after="<style>.films { display: flex; flex-direction: column-reverse }</style>"
    ),
    "right to left": document(
        films(NAMES),
        root='dir="rtl"',
        after="<style>.films { display: flex } .film { flex: 0 0 600px }</style>",
    ),
    "text for screen readers": document(
        films(NAMES).replace(
            "</a></h3>", '<span class="a"> opens</span><span class="b"> a tab</span></a></h3>'
        ),
        after="<style>.a { position: absolute; clip: rect(0 0 0 0) } .b { position: absolute; left: -9999px }</style>",
    ),
    "fades in": document(
        films(NAMES),
        after="<style>@keyframes in { from { visibility: hidden; scale: 0 } } .film { animation: in 1s 60s both }</style>",
    ),
    "fades in when reached": document(
        "<ul class=films>" + "".join(film(n, attributes=_FADING * (n == NAMES[7])) for n in NAMES) + "</ul>"
    ),
    "replaced built-ins": document(
        films(NAMES),
        after=script(
            "JSON.stringify = JSON.parse = getComputedStyle = Element.prototype.getBoundingClientRect = () => 7;"
            "Array.prototype.toJSON = Array.prototype.push = Array.prototype.map = () => 7;"
            "Object.prototype.extra = 1; window.Map = window.Promise = null;"
        ),
    ),
    "fields named like properties": document(
        f"<form><input name=attributes hidden><input name=children hidden><input name=parentNode hidden>"
        f"<input name=style hidden>{films(NAMES)}<button>Accept</button></form>"
    ),
    "alerts, pop-ups and downloads": document(
        films([]),
        after='<a id=file href="/file" download></a>'
        + script(
            'alert(1); confirm(2); prompt(3); open("/about"); file.click(); onbeforeunload = () => "Stay";'
            'list.innerHTML = rows.join("")',
            NAMES,
        ),
    ),
}


@pytest.mark.parametrize("way", BUILT)
def test_the_rows_are_the_same(visit, way):
    assert titles_of(visit(BUILT[way]).page) == NAMES


def test_an_element_keeps_its_true_xpath_wherever_it_is_shown(visit):
    ordered = items_of(visit(BUILT["order"]).page)
    assert [item.xpath for item in ordered[:2]] == ["/html/body/main/ul/li[2]", "/html/body/main/ul/li[4]"]
    paths = all_xpaths(visit(BUILT["slots"]).page)
    assert "/html/body/main/film-card[2]/#shadow-root/div/h3/a/slot" in paths
    assert len(set(paths)) == len(paths)


@pytest.mark.parametrize(
    ("outer", "path"),
    [
        (document('<iframe src="/in/list" width=900 height=900></iframe>'), "/html/body/main/iframe"),
        (
            '<frameset cols="200,*"><frame src="/menu"><frame src="/in/list"></frameset>',
            "/html/frameset/frame[2]",
        ),
    ],
)
def test_a_list_in_a_frame_is_the_pages_own(visit, site, outer, path):
    site.add("/menu", "<a href=/>Home</a>")
    site.add("/in/list", document(films(NAMES)))
    page = visit(outer).page
    items = items_of(page)
    assert [item.title for item in items] == NAMES
    assert items[0].url == site.url("/in/films/the-silent-harbour")
    assert items[0].xpath == f"{path}/#document/html/body/main/ul/li[1]"
    assert page.boxes.x[all_xpaths(page).index(items[0].xpath)] > 280


def test_a_frame_of_another_origin_is_not(visit, new_site):
    other = new_site().add("/", document(films(NAMES)))
    page = visit(document(f'<iframe src="{other}" width=900 height=900></iframe>')).page
    assert NAMES[0] not in page.source_text.string


def test_addresses_follow_the_base(visit):
    page = visit(document(films(NAMES), head='<base href="https://films.example/en/">')).page
    assert items_of(page)[0].url == "https://films.example/en/films/the-silent-harbour"


@pytest.mark.parametrize("hidden", ["opacity: 0", "visibility: hidden", "display: none"])
@pytest.mark.parametrize("is_readable", [True, False])
def test_a_caption_shown_on_hover_is_the_title(visit, site, new_site, hidden, is_readable):
    rules = f"""figure {{ position: relative; float: left; margin: 8px }} img {{ width: 180px; display: block }}
    figcaption {{ position: absolute; left: 0; right: 0; bottom: 0; {hidden} }}
    figure:hover figcaption {{ opacity: 1; visibility: visible; display: block }}
    figure b {{ position: absolute; top: 0; display: none }}"""
    sheet = (site if is_readable else new_site()).add("/a.css", rules, content_type="text/css")
    site.add("/p.png", png(), content_type="image/png")
    tiles = "".join(
        f'<figure><a href="/{n}"><img src="/p.png?{n}"></a><figcaption>{name}</figcaption><b>Sold out</b></figure>'
        for n, name in enumerate(NAMES)
    )
    page = visit(document(f"<div>{tiles}</div>", head=f'<link rel="stylesheet" href="{sheet}">')).page
    assert [(item.title, item.text) for item in items_of(page)] == [(name, name) for name in NAMES]


def test_a_menu_shown_on_hover_stays_hidden(render):
    links = "".join(f"<li><a href=/{n}>Section {n}</a>" for n in range(6))
    page = render(
        f"<style>ul {{ display: none }} div:hover ul {{ display: block }}</style><div>Menu<ul>{links}</ul></div>"
    )
    assert page.text.string == "Menu"
    assert Visibility.ON_HOVER not in page.visibility


_QUESTION = (
    "<h2>Your privacy</h2><p>We and our partners use cookies.</p>"
    + films([f"Partner {name}" for name in titles(20, 30)])
    + """<button onclick="fetch('/answered')">Accept all</button><button onclick="fetch('/answered')">Reject</button>"""
)
_COVER = "position: fixed; inset: 0; background: white; overflow: auto"
CONSENT = {
    "cover": f'<div style="{_COVER}">{_QUESTION}</div><style>body {{ position: fixed; overflow: hidden }}</style>',
    "modal": f"""<dialog onclose="fetch('/answered')">{_QUESTION}</dialog>"""
    '<script>document.querySelector("dialog").showModal()</script>',
    "shadow": "<div>" + _in_shadow(f'<div style="{_COVER}">{_QUESTION}</div>') + "</div>",
    "late": f"<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', "
    f"{json.dumps(f'<div role=dialog>{_QUESTION}</div>')}), 200)</script>",
}


@pytest.mark.parametrize("kind", CONSENT)
def test_a_consent_dialog_is_neither_read_nor_answered(visit, site, kind):
    page = visit(document(films(NAMES), after=CONSENT[kind])).page
    assert titles_of(page) == NAMES
    assert "Partner" in page.source_text.string
    assert "Partner" not in page.text.string
    assert "/answered" not in site.paths


def test_a_list_about_cookies_is_no_consent_dialog(render):
    cards = "".join(f'<div class="cookie">Cookie of {name} <button>Accept</button></div>' for name in NAMES)
    page = render(f'<div style="{_COVER}"><main>{cards}</main></div>')
    assert all(name in page.text.string for name in NAMES)


def test_a_browser_that_drew_nothing_draws_for_a_screenshot(site):
    address = site.add("/blue", '<body style="background: blue">')
    with Browser() as browser:
        assert browser.render(address).screenshot is None
        picture = browser.render(address, BrowserOptions(screenshot=True)).screenshot
    assert Image.open(io.BytesIO(picture)).convert("RGB").getpixel((640, 450)) == (0, 0, 255)


def test_a_frame_of_another_site_has_a_process_of_its_own(site):
    frame = site.add("/frame", "<p>Elsewhere</p>").replace("127.0.0.1", "localhost")

    async def kinds_of_target():
        chromium = await launch(BrowserOptions())
        try:
            page = await chromium.browser.new_page()
            await page.goto(site.add("/top", f'<iframe src="{frame}"></iframe>'))
            session = await chromium.browser.new_browser_cdp_session()
            return [each["type"] for each in (await session.send("Target.getTargets"))["targetInfos"]]
        finally:
            await chromium.close()

    with ThreadPoolExecutor() as apart:
        assert "iframe" in apart.submit(asyncio.run, kinds_of_target()).result()


def test_form_controls_give_their_values_and_no_secret(render):
    page = render(
        '<input value="12"><input type=number value=3><textarea>Two\nlines</textarea>'
        "<select><option>Small<option value=2 selected>Large</select><progress value=7 max=10></progress>"
        "<meter value=0.5></meter><input type=password value=a><input type=hidden value=b>"
        "<input name=password value=c><input value=d hidden><input type=submit value=Buy><progress></progress>"
        '<i style="width: 90%"></i><i style="width: 90px"></i>'
    )
    assert list(filter(None, page.attribute("value"))) == ["12", "3", "Two lines", "Large", "7", "0.5"]
    assert list(filter(None, page.attribute("width"))) == ["90%"]


def _part(tag, cells, role=""):
    row, cell = ("tr", "td") if tag == "table" else ("div", "span")
    rows = (
        f"<{row} {role} style='height: 30px'>{''.join(f'<{cell}>{c}{n} </{cell}>' for c in cells)}</{row}>"
        for n in range(4)
    )
    return f"<{tag} style='border-spacing: 0; width: 300px'>{''.join(rows)}</{tag}>"


_SCROLLER = "<div style='overflow-x: auto'>{}</div>"
# The parts that stand side by side, the role of what holds them, and whether they are one table.
SIDE_BY_SIDE = {
    "grid": (_part("div", "a", "role=row") + _part("div", "bc", "role=row"), "grid", True),
    "frozen table": (_part("table", "a") + _SCROLLER.format(_part("table", "bc")), "", True),
    "two tables": (_part("table", "a") + _part("table", "bc"), "", False),
    "two halves": (_part("table", "ad") + _SCROLLER.format(_part("table", "bc")), "", False),
    "two columns": (_part("div", "a") + _part("div", "bc"), "", False),
}


@pytest.mark.parametrize("kind", SIDE_BY_SIDE)
def test_a_pinned_column_is_joined_to_its_rows(render, kind):
    parts, role, is_one = SIDE_BY_SIDE[kind]
    page = render(f"<div role='{role}' style='display: flex'>{parts}</div>")
    assert ("a1 b1 c1 a2" in " ".join(page.text.string.split())) == is_one
    assert len(set(all_xpaths(page))) == len(page)
