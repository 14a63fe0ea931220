"""Saved pages are read as they were saved, and a sitemap stands for its pages."""

import gzip
import json

import pytest

from tests.browser.archives import warc
from tests.film_pages import document, film, films, items_of, script, titles, titles_of
from wres.loading.sources import warc as warc_reader

NAMES = titles(8)
PAGE = document(films(NAMES))
ADD = 'list.insertAdjacentHTML("beforeend", rows.join(""))'
JSON = {"Content-Type": "application/json"}


def _has_list(rendered):
    return bool(titles_of(rendered.page))


def _titles(loaded):
    return [each.error.kind if each.error else titles_of(each.snapshot.page) for each in loaded]


@pytest.mark.parametrize("saved", [NAMES, []], ids=["after its script ran", "before"])
def test_scripts_run_only_where_the_markup_has_no_list(load, tmp_path, saved):
    markup = document(films(saved) + "<noscript>Turn scripts on</noscript>", after=script(ADD, NAMES))
    (tmp_path / "top.html").write_text(markup)
    (tmp_path / "top.warc").write_bytes(warc(("https://films.example/", markup)))
    loaded = load(tmp_path, markup, has_list=_has_list)
    assert _titles(loaded) == [NAMES] * 3
    assert not any("Turn scripts on" in each.snapshot.page.text.string for each in loaded)


def test_an_archive_answers_from_the_records_of_the_same_day(load, tmp_path):
    shell = document(
        films([]), head='<link rel=stylesheet href="/old.css">', after='<script src="app.js"></script>'
    )
    code = 'fetch("//api.example/top").then(r => r.json()).then(rows => document.querySelector(".films").innerHTML = rows.join(""))'
    records = [
        ("https://films.example/old.css", "", {"Location": "/new.css"}, "301 Moved"),
        (
            "https://films.example/new.css",
            ".film:first-child { display: none }",
            {"Content-Type": "text/css"},
        ),
    ]
    for day in (1, 2):
        date = f"2026-01-0{day}T00:00:00Z"
        rows = json.dumps([film(name) for name in titles(8, 10 * day)])
        records += [
            ("https://films.example/", shell, {}, "200 OK", date),
            ("https://films.example/app.js", code, {"Content-Type": "text/javascript"}, "200 OK", date),
            ("https://api.example/top", rows, JSON, "200 OK", date),
        ]
    (tmp_path / "a.warc.gz").write_bytes(warc(*records))
    assert _titles(load(tmp_path / "a.warc.gz", has_list=_has_list)) == [titles(7, 11), titles(7, 21)]


def test_an_archive_longer_than_the_lookahead_loses_no_page(load, tmp_path, monkeypatch):
    monkeypatch.setattr(warc_reader, "LOOKAHEAD_BYTES", 300)
    (tmp_path / "a.warc").write_bytes(warc(*((f"https://a.example/{n}", f"<p>{n}") for n in range(12))))
    assert [each.snapshot.page.text.string for each in load(tmp_path / "a.warc")] == list(map(str, range(12)))


def test_markup_takes_a_base_url(load):
    [loaded] = load(
        document(films(NAMES).replace("<h3>", '<img src="a.png" width=90 height=80><h3>')),
        base_url="https://films.example/en/",
    )
    page = loaded.snapshot.page
    assert (page.url, items_of(page)[0].url) == (
        "https://films.example/en/",
        "https://films.example/en/films/the-silent-harbour",
    )
    assert set(page.attribute("picture")) == {"", "https://films.example/en/a.png"}


def _sitemap(*addresses, root="urlset", entry="url"):
    picture = "<image:image><image:loc>https://pictures.example/a.png</image:loc></image:image>"
    entries = "".join(f"<{entry}>{picture}<loc>\n {each}\n</loc></{entry}>" for each in addresses)
    names = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image"'
    return f'\n<?xml version="1.0" encoding="UTF-8"?>\n<!-- made today --><{root} {names}>{entries}</{root}>'


@pytest.mark.parametrize("way", ["file", "address", "address without a suffix", "zipped", "index"])
def test_a_sitemap_stands_for_its_pages(load, site, tmp_path, way):
    pages = [site.add(f"/p?a={n}&b", document(films(titles(8, n)))) for n in (0, 1)]
    sitemap = _sitemap(*(each.replace("&", "&amp;") for each in pages * 2))
    (tmp_path / "sitemap.xml").write_text(sitemap)
    plain = site.add("/sitemap.xml", sitemap, content_type="text/xml")
    sources = {
        "file": tmp_path / "sitemap.xml",
        "address": plain,
        "address without a suffix": site.add("/map", sitemap, content_type="application/xml"),
        "zipped": site.add("/a.xml.gz", gzip.compress(sitemap.encode()), content_type="application/gzip"),
        "index": site.add(
            "/i.xml", _sitemap(plain, site.url("/i.xml"), root="sitemapindex", entry="sitemap")
        ),
    }
    loaded = load(sources[way])
    assert ([each.source for each in loaded], _titles(loaded)) == (pages, [NAMES, titles(8, 1)])


def test_a_sitemap_leads_to_no_file_and_no_other_site(load, site, new_site, tmp_path):
    (tmp_path / "private.html").write_text(PAGE)
    other = new_site()
    entries = (tmp_path / "private.html", (tmp_path / "private.html").as_uri(), other.add("/", PAGE))
    assert _titles(load(site.add("/sitemap.xml", _sitemap(*entries)))) == ["bad-address"] * 3
    assert not other.requests


def test_a_sitemap_that_is_broken_empty_or_gone_is_an_error(load, site):
    broken, empty = site.add("/a.xml", _sitemap(site.url())[:-5]), site.add("/b.xml", _sitemap())
    assert _titles(load(broken, empty, site.url("/c.xml"))) == ["bad-input", "not-found", "not-found"]
