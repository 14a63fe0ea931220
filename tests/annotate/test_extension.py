"""The real extension in real Chromium, by clicks and keys."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.commands.running import lines_of
from tests.film_pages import STYLE, document, film, png, titles
from wres.extraction.extractor import Extractor
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.saved import as_ordinary_page
from wres.page.snapshot import read_snapshot
from wres.workbench.annotate.actions import SetLabel
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.annotate.draft import Draft
from wres.workbench.annotate.editing import set_label
from wres.workbench.annotate.startup import fit_to_screen
from wres.workbench.annotate.store import Waiting

HOSTILE = "<style>iframe, wres-annotator, html > :not(body, head) { display: none !important; opacity: 0 !important } * { color: #333 !important }</style>"
LISTENS = "<script>window.heard = 0; for (const kind of ['click', 'mousedown', 'pointerdown']) addEventListener(kind, () => heard++, true)</script>"


def film_page(site, count=6, path="/films", *, after="", headers=None, start=0):
    site.add("/poster.png", png(), content_type="image/png")
    site.add("/style.css", STYLE.removeprefix("<style>").removesuffix("</style>"), content_type="text/css")
    rows = "".join(film(name, f'<img src="/poster.png?{n}">') for n, name in enumerate(titles(count, start)))
    markup = document(f'<ul class="films">{rows}</ul>', after=after).replace(
        STYLE, '<link rel="stylesheet" href="/style.css">'
    )
    return site.add(path, markup, headers=headers)


def label_films(person):
    person.click(".film", corner=True)
    for part in (".film a", ".film p", ".film img"):
        person.click(part)
    person.panel.select_option("#type", "list")
    person.clicks += 2
    person.wait()


def saved(person):
    [path] = person.out.iterdir()
    return read_snapshot(path)


@pytest.mark.parametrize(
    "how",
    [
        {"after": LISTENS},
        {"after": HOSTILE},
        {"headers": {"Content-Security-Policy": "default-src 'none'; img-src 'self'; style-src 'self'"}},
    ],
    ids=["handlers", "hostile-styles", "strict-policy"],
)
def test_fifty_items_take_at_most_ten_clicks_with_no_model(person, site, browser, how):
    url = film_page(site, 50, **how)
    person.sit_down()
    person.open(url)
    label_films(person)
    person.press("#tool-5")
    person.click("h1")
    assert person.titles == titles(50)
    person.press("#save")
    person.sees("#notice", "Saved as")
    assert person.clicks <= 10
    assert (person.tab.url, person.tab.evaluate("window.heard ?? 0")) == (url, 0)
    snapshot = saved(person)
    page, ranking = snapshot.page, snapshot.labels.ranking
    assert [page.text[item.title] for item in ranking.items] == titles(50)
    assert {
        (page.tags[i.element], page.tags[i.description], page.tags[i.thumbnail]) for i in ranking.items
    } == {("li", "p", "img")}
    assert (page.text[ranking.title], ranking.type) == ("Best films", "list")
    assert not {"wres-annotator", "iframe"} & set(page.tags)


def test_suggestions_are_corrected_undone_saved_and_reopened(person, site):
    url = film_page(site)
    person.sit_down(Adviser(Extractor()))
    person.open(url)
    assert person.titles == titles(6)
    person.press("[aria-label='Remove item 2']")
    person.key("z")
    assert person.titles == titles(6)
    person.key("y")
    person.key("s")
    person.sees("#notice", "Saved as")
    person.open(url)
    person.sees("#notice", "saved labels")
    assert person.titles == [titles(6)[0], *titles(4, 2)]
    before = next(person.out.iterdir()).read_bytes()
    person.press("#save")
    person.sees("#conflict", "holds this page already")
    assert next(person.out.iterdir()).read_bytes() == before
    person.press("#keep-both")
    assert len(list(person.out.iterdir())) == 2


def league(name, teams, gap=0):
    rows = "".join(
        f"<tr><td>{n}<td><a href='/{team}'>{team}</a><td>{40 - n}" for n, team in enumerate(teams, 1)
    )
    return f"<div style='margin-top: {gap}px'><h2>{name}</h2><table><thead><tr><th>#<th>Club<th>Points<tbody>{rows}</table></div>"


@pytest.mark.parametrize("gap", [0, 2000])
def test_a_click_on_a_row_labels_its_own_table_and_another_click_adds_the_next(render, gap):
    page = render(league("North", titles(8)) + league("South", titles(8, 20), gap))
    links = page.has_tag("a").nonzero()[0].tolist()
    first = set_label(page, Draft(), SetLabel(label="item", element=links[0]))
    first = set_label(page, first.draft, SetLabel(label="item-title", element=links[0]))
    assert [page.text[item.title] for item in first.draft.items] == titles(8)
    both = set_label(page, first.draft, SetLabel(label="item", element=links[-1]))
    assert [page.text[item.title] for item in both.draft.items] == titles(8) + titles(8, 20)


def test_each_numbered_list_takes_one_click_in_a_window_that_fits_a_small_screen(person, site):
    url = film_page(site, after=league("South", titles(8, 20), gap=2000))
    person.sit_down(Adviser(Extractor()), launch_flags=("--screen-info={1366x768}",))
    fit_to_screen(person.window)
    person.open(url)
    assert person.tab.evaluate("outerWidth <= 1366 && outerHeight <= 768")
    expect(person.panel.locator("#save")).to_be_in_viewport(ratio=1)
    for wanted in (titles(8, 20), titles(6)):
        button = f"#lists button:has-text('{wanted[0]}'):has-text('{len(wanted)} items') >> nth=0"
        person.press(button)
        assert person.titles == wanted
        expect(person.panel.locator(button)).to_have_attribute("aria-pressed", "true")
        expect(person.tab.get_by_text(wanted[0], exact=True)).to_be_in_viewport()


def test_a_selection_is_refined_and_a_field_named(person, site):
    person.sit_down()
    person.open(film_page(site))
    label_films(person)
    person.key("Escape")
    person.click(".film a")
    for key, expected in (
        ("ArrowUp", "h3"),
        ("ArrowRight", "p"),
        ("ArrowLeft", "h3"),
        ("ArrowDown", "a"),
        ("ArrowUp", "h3"),
        ("ArrowRight", "p"),
    ):
        person.key(key)
        assert person.panel.inner_text("#selected").split()[0].partition(".")[0] == expected
    person.panel.fill("#field-name", "Plot")
    person.press("#new-field button")
    person.press("#save")
    assert all("plot" in item.fields for item in saved(person).labels.ranking.items)


def test_a_named_field_reaches_the_preview_the_recipe_and_the_table(person, site, wres, tmp_path):
    def chart(path, names):
        rows = "".join(
            f'<li class="song"><b>{name}</b> <i>Band {name[4:]}</i> <u>{n + 7}</u></li>'
            for n, name in enumerate(names)
        )
        return site.add(path, document(f"<ol>{rows}</ol>").replace("<li", '<li style="padding: 9px"'))

    person.sit_down()
    person.open(chart("/1", titles(6)))
    person.click(".song", corner=True)
    person.click(".song b")
    for name, part in (("artist", ".song i"), ("weeks", ".song u")):
        person.panel.fill("#field-name", name)
        person.press("#new-field button")
        person.click(part)
    person.panel.select_option("#type", "simple-list")
    person.sees("#preview tbody tr:first-child", "Band Silent Harbour7")

    person.press("#recipe")
    person.sees("#notice", "wres extract --recipe")
    [recipe] = (person.out / "recipes").iterdir()
    [line] = lines_of(wres("extract", chart("/2", titles(4, 6)), "--recipe", recipe)[1])
    rows = [(item["title"], item["fields"]) for item in line["rankings"][0]["items"]]
    assert [(title, fields["artist"]["value"], fields["weeks"]["value"]) for title, fields in rows] == [
        (name, f"Band {name[4:]}", n + 7) for n, name in enumerate(titles(4, 6))
    ]

    browser = person.window.context.new_cdp_session(person.tab)
    browser.send("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    person.press("#table")
    person.sees("#notice", "Downloaded")
    for _ in range(300):
        if found := list(tmp_path.glob("*.csv")):
            break
        person.tab.wait_for_timeout(100)
    table = list(csv.DictReader(io.StringIO(found[0].read_text("utf-8-sig"))))
    assert [(row["title"], row["weeks"]) for row in table] == [
        (t, str(n + 7)) for n, t in enumerate(titles(6))
    ]

    person.press("#save")
    assert wres("dataset", "check", person.out)[0] == 0


@pytest.mark.parametrize(("online", "offline"), [(False, False), (True, False), (False, True)])
def test_a_saved_page_fetches_nothing_unless_it_may(person, site, tmp_path, online, offline):
    rows = "".join(film(name, f'<img src="{site.url("/poster.png")}">') for name in titles(6))
    (path := tmp_path / "films.html").write_text(document(f'<ul class="films">{rows}</ul>'))
    stored = as_ordinary_page(path, BrowserOptions())
    person.sit_down(Adviser(Extractor()), saved=[stored], online=online, offline=offline)
    person.open(stored.url)
    assert person.titles == titles(6)
    assert ("/poster.png" in site.paths) == online


@pytest.mark.slow
def test_chrome_grants_the_shortcut(person):
    person.sit_down()
    [command] = person.window.context.service_workers[0].evaluate("chrome.commands.getAll()")
    assert command["shortcut"] == "Alt+W"


def test_a_broken_rule_stops_the_save_and_shows_the_offender(person, site):
    person.sit_down()
    person.open(film_page(site))
    person.click(".film", corner=True)
    person.press("#save")
    person.sees("#notice", "Not saved.")
    person.panel.wait_for_selector(".mark.offender")
    assert not list(person.out.iterdir())


def test_labels_outlast_the_server(person, site):
    url = film_page(site)
    person.sit_down()
    person.open(url)
    label_films(person)
    person.stop_server()
    person.press("#save")
    person.sees("#notice", "The server is down. Your labels are kept")
    person.start_server()
    person.open(url)
    person.sees("#notice", "unsaved labels are back")
    person.press("#save")
    assert len(saved(person).labels.ranking.items) == 6


def test_the_queue_leads_from_the_least_confident_page_and_takes_rejections(person, site):
    sure, unsure = film_page(site), site.add("/soon", "<h1>Back soon</h1>")
    person.sit_down(waiting=[Waiting(sure, "Films", 0.9), Waiting(unsure, "Soon", 0.1)])
    person.open(unsure)
    person.press("#reject")
    person.panel.select_option("#reason", "maintenance")
    person.press("#save")
    labels = saved(person).labels
    assert (labels.relevant, labels.reject_reason) == (False, "maintenance")
    person.until_panel(lambda: person.panel.click("#next", no_wait_after=True))
    assert person.tab.url == sure


def test_the_page_can_neither_read_nor_write(person, site):
    person.sit_down()
    person.open(film_page(site))
    attempt = """async ([port, token]) => {
        const post = (options) => fetch(`http://127.0.0.1:${port}/open`, {method: "POST", body: "{}", ...options}).then(r => r.status, () => "refused");
        return [await post({}), await post({headers: {Authorization: `Bearer ${token}`}}), document.querySelector("wres-annotator").shadowRoot];
    }"""
    assert person.tab.evaluate(attempt, [person.server.server_port, person.server.token]) == [
        "refused",
        "refused",
        None,
    ]


@pytest.mark.parametrize("suffix", ["html", "mhtml"])
def test_a_saved_page_is_labelled_like_a_live_one(person, site, tmp_path, suffix):
    rows = "".join(film(name, "<img>") for name in titles(6))
    markup = document(f'<ul class="films">{rows}</ul>')
    if suffix == "mhtml":
        part = "--b\nContent-Type: {}\nContent-Location: {}\n\n{}\n".format
        markup = (
            'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n'
            + part(
                "text/html",
                site.url("/gone"),
                markup.replace(STYLE, '<link rel="stylesheet" href="cid:css-1@saved">'),
            )
            + part("text/css", "cid:css-1@saved", STYLE[7:-8])
            + "--b--\n"
        )
    (path := tmp_path / f"my films.{suffix}").write_text(markup)
    stored = as_ordinary_page(path, BrowserOptions())
    person.sit_down(Adviser(Extractor()), saved=[stored])
    person.open(stored.url)
    assert person.tab.locator(".film").first.bounding_box()["height"] == 100
    assert person.titles == titles(6)
    assert site.paths == []
