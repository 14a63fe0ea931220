"""Fetches the items' own pages as a crawl would, and adds their fields to the items."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urldefrag

from wres.collection.crawling.database import memory_state
from wres.collection.crawling.item_pages import Fields, read_item_pages
from wres.collection.crawling.links import Links, is_plainly_an_action
from wres.collection.crawling.planner import Planner, Step, Visited
from wres.collection.crawling.settings import CrawlSettings
from wres.collection.crawling.visitor import Fetcher, noindex_line
from wres.collection.crawling.workers import LocalWorkers, run_until_done
from wres.core.errors import InputError, UsageError
from wres.extraction.extractor import Extractions, Extractor
from wres.extraction.results.extraction import Extraction, Failure, Item
from wres.loading.browser.guarded import GuardedBrowser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Rendered
from wres.loading.net import guard
from wres.loading.net.addresses import page_key, web_address
from wres.loading.sources.loader import Source
from wres.page.page import Page

# Pages that are read together wait in memory.
_MAX_PAGES_TOGETHER = 200
# The fragment of a single-page application, as opposed to the name of an anchor.
_ROUTE = re.compile(r"^!|/|^[^:]*=")
# A link to a PDF file or to a basket is no failure: there was no page to miss.
_NO_PAGE = ("not-html", "action")
# How many of a source's pages are done, and of how many.
Progress = Callable[[int, int], None]


def with_details(
    extractions: Extractions,
    extractor: Extractor,
    delay: float = CrawlSettings.delay,
    on_progress: Progress = lambda done, total: None,
    *,
    all_rankings: bool = True,
    sources: Iterable[Source] = (),
) -> Extractions:
    """Each result with the fields of its items' pages. A host's pause and robots.txt hold across results.

    Without `all_rankings`, only the items of the main list get them. A password in one of the `sources`
    opens the pages of its own origin.
    """
    options = extractor.options.with_logins(sources)
    if options.offline:
        raise UsageError("--details fetches the items' pages. Leave --offline out.")
    settings = CrawlSettings(delay=delay)
    browser = GuardedBrowser(_for_details(options, settings), guard.Network())
    with (
        closing(extractions),
        memory_state() as db,
        closing(LocalWorkers(_PageFetcher(browser), options.tabs)) as workers,
    ):
        pages = _Pages(db, settings, browser, workers)
        for extraction in extractions:
            rankings = extraction.rankings[: None if all_rankings else 1]
            items = [item for ranking in rankings for item in ranking.items]
            yield _joined(
                extraction, len(rankings), _details(extraction, items, pages, extractor, on_progress)
            )


def _for_details(options: BrowserOptions, settings: CrawlSettings) -> BrowserOptions:
    """Without the options that apply only to the list's page."""
    return replace(
        options,
        user_agent=options.user_agent or settings.user_agent,
        max_bytes=min(options.max_bytes, settings.max_bytes),
        wait_for=None,
        base_url=None,
        within=None,
        scroll=False,
        follow=0,
        screenshot=False,
    )


class _PageFetcher(Fetcher):
    def _read(self, step: Step, rendered: Rendered, zone: guard.Zone) -> Visited:
        if "noindex" in rendered.directives:
            return Visited(noindex_line(step), zone, Links())
        return Visited({"title": "", "relevant": True, "rankings": []}, zone, Links(), snapshot=rendered.page)


class _Pages:
    """A crawl that follows no links and keeps its results in memory."""

    def __init__(
        self, db: sqlite3.Connection, settings: CrawlSettings, browser: GuardedBrowser, workers: LocalWorkers
    ) -> None:
        self._planner, self._browser, self._workers = Planner(db, self, settings), browser, workers
        self._outcomes: dict[int, Page | Failure] = {}

    def add(self, page: sqlite3.Row, line: dict[str, Any], visit: Visited | None) -> None:
        self._outcomes[page["id"]] = (visit and visit.snapshot) or Failure(**line["error"])

    def commit(self) -> None:
        """Nothing is stored."""

    def fetch(self, urls: list[str], source: str, on_waiting: Callable[[int], None]) -> list[Page | Failure]:
        """As links of the source: a saved page counts as public, and its links get no --header."""
        frontier, zone, address = self._planner.frontier, guard.Zone.PUBLIC, web_address(source)
        if address:
            with suppress(InputError):
                zone = self._browser.zone_for(address, guard.Zone.USER)
        self._browser.headers_for = address
        self._outcomes = {}
        rows = frontier.add_standalone(urls, zone)
        run_until_done(self._planner, self._workers, lambda counts: on_waiting(counts.waiting))
        return [self._outcomes[frontier.answering(row)] for row in rows]


def _details(
    extraction: Extraction, items: list[Item], pages: _Pages, extractor: Extractor, on_progress: Progress
) -> dict[str, Fields | Failure]:
    """By the address that an item links to. An item without a page of its own has no entry."""
    lists = {page_key(web_address(url or "") or "") for url in (extraction.url, *{i.page for i in items})}
    refused = {item.url: refusal for item in items if item.url and (refusal := _refusal(item.url))}
    addresses = _addresses([item.url for item in items if item.url and item.url not in refused], lists)
    items_at: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.url in addresses:
            items_at[addresses[item.url]].append(item)
    urls, done = list(items_at), 0
    read: dict[str, Fields | Failure] = {}
    for left in range(-(-len(urls) // _MAX_PAGES_TOGETHER), 0, -1):
        # In even shares, since a last page alone would show no template.
        share = urls[done : done + (len(urls) - done) // left]
        done += len(share)
        fetched = pages.fetch(share, extraction.source, lambda n, end=done: on_progress(end - n, len(urls)))  # type: ignore[misc]
        read |= read_item_pages(dict(zip(share, fetched, strict=True)), items_at, lists, extractor)
    return refused | {link: read[url] for link, url in addresses.items() if url in read}


def _addresses(links: list[str], lists: set[str]) -> dict[str, str]:
    """What to open for each link. A fragment stays where it may choose the page, as in /app#/p/3."""
    parts = {link: (url, urldefrag(link).fragment) for link in links if (url := web_address(link))}
    fragments_at = Counter(url for url, fragment in parts.values() if fragment)
    addresses = {}
    for link, (url, fragment) in parts.items():
        if fragment and (fragments_at[url] > 1 or _ROUTE.search(fragment)):
            addresses[link] = f"{url}#{fragment}"
        elif page_key(url) not in lists:
            addresses[link] = url
    return addresses


def _refusal(link: str) -> Failure | None:
    if link.startswith("file:"):
        cure = "Serve the folder, as with `python -m http.server`, and give the list's address."
        return Failure("bad-address", f"{link}: a page may not lead to a local file. {cure}")
    if (url := web_address(link)) and is_plainly_an_action(url):
        return Failure("action", f"{link}: the link performs an action, so it is not opened.")
    return None


def _joined(extraction: Extraction, count: int, details: dict[str, Fields | Failure]) -> Extraction:
    """With the details in its first `count` rankings."""

    def joined(item: Item) -> Item:
        found = details.get(item.url or "", {})
        if isinstance(found, Failure):
            return replace(item, error=found)
        # The list's fields come first, and keep their values.
        return replace(item, fields={**item.fields, **found, **item.fields}, has_details=item.url in details)

    rankings = [replace(each, items=tuple(map(joined, each.items))) for each in extraction.rankings[:count]]
    items = [item for ranking in rankings for item in ranking.items]
    extraction = replace(extraction, rankings=(*rankings, *extraction.rankings[count:]))
    if failed := [item.error for item in items if item.error and item.error.kind not in _NO_PAGE]:
        note = f"the pages of {len(failed)} of {len(items)} items failed. The first: {failed[0].message}"
        extraction = extraction.lacking("details", note)
    if unlinked := sum(i.url not in details or bool(i.error and i.error.kind in _NO_PAGE) for i in items):
        note = f"{unlinked} of {len(items)} items link to no page of their own, and have no details."
        extraction = replace(extraction, notes=(*extraction.notes, note))
    return extraction
