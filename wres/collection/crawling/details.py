"""Items' own pages: fetched as a crawl fetches, and joined into the items' fields."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from wres.collection.crawling.database import passing_state
from wres.collection.crawling.links import Links, is_plainly_an_action
from wres.collection.crawling.planner import Planner, Step, Visited
from wres.collection.crawling.settings import CrawlSettings
from wres.collection.crawling.visitor import Fetcher, noindex_line
from wres.collection.crawling.workers import LocalWorkers, work_off
from wres.core.errors import InputError, UsageError
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.objects.own.details import detail_fields
from wres.extraction.results.extraction import Extraction, Failure, Item
from wres.loading.browser.guarded import GuardedBrowser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Rendered
from wres.loading.net import guard
from wres.loading.net.addresses import origin_of, page_key, web_address
from wres.page.page import Page
from wres.page.values.field import Field

# Pages that are read together wait in memory.
_MOST_AT_ONCE = 200
# Two or three variants of a product may well lead to its one page.
_MOST_ALIASES = 3
Fields = dict[str, Field]
# How many of a source's pages are done, and of how many.
Progress = Callable[[int, int], None]


def with_details(
    extractions: Iterable[Extraction],
    knowledge: Knowledge,
    options: BrowserOptions,
    delay: float = CrawlSettings.delay,
    on_progress: Progress = lambda done, total: None,
) -> Generator[Extraction, None, None]:
    """Each result with what its items' pages say. A host's pause and robots.txt hold from one to the next."""
    if options.offline:
        raise UsageError("--details fetches the items' pages. Leave --offline out.")
    settings = CrawlSettings(delay=delay)
    browser = GuardedBrowser(_for_details(options, settings), guard.Network())
    with passing_state() as db, closing(LocalWorkers(_Keeper(browser), options.tabs)) as workers:
        pages = _Pages(db, settings, browser, workers)
        for extraction in extractions:
            yield _joined(extraction, _details(extraction, pages, knowledge, on_progress))


def _for_details(options: BrowserOptions, settings: CrawlSettings) -> BrowserOptions:
    """Without what the user said about the list's page alone."""
    return replace(
        options,
        user_agent=options.user_agent or settings.user_agent,
        max_bytes=min(options.max_bytes, settings.max_bytes),
        wait_for=None,
        within=None,
        scroll=False,
        follow=0,
        screenshot=False,
    )


class _Keeper(Fetcher):
    def _read(self, step: Step, rendered: Rendered, zone: guard.Zone) -> Visited:
        if "noindex" in rendered.directives:
            return Visited(noindex_line(step), zone, Links())
        return Visited({"title": "", "relevant": True, "rankings": []}, zone, Links(), snapshot=rendered.page)


class _Pages:
    """A crawl that follows no link, and whose journal is memory."""

    def __init__(
        self, db: sqlite3.Connection, settings: CrawlSettings, browser: GuardedBrowser, workers: LocalWorkers
    ) -> None:
        self._planner, self._browser, self._workers = Planner(db, self, settings), browser, workers
        self._outcomes: dict[int, Page | Failure] = {}

    def add(self, page: sqlite3.Row, line: dict[str, Any], visit: Visited | None) -> None:
        self._outcomes[page["id"]] = (visit and visit.snapshot) or Failure(**line["error"])

    def commit(self) -> None:
        """Nothing outlasts the process."""

    def fetch(self, urls: list[str], source: str, on_waiting: Callable[[int], None]) -> list[Page | Failure]:
        """As links of the source: a saved page counts as public, and its links get no --header."""
        frontier, zone, address = self._planner.frontier, guard.Zone.PUBLIC, web_address(source)
        if address:
            with suppress(InputError):
                zone = self._browser.zone_for(address, guard.Zone.USER)
        self._browser.headers_for = address
        self._outcomes = {}
        rows = frontier.add_afresh(urls, zone)
        work_off(self._planner, self._workers, lambda counts: on_waiting(counts.waiting))
        return [self._outcomes[frontier.answering(row)] for row in rows]


def _details(
    extraction: Extraction, pages: _Pages, knowledge: Knowledge, on_progress: Progress
) -> dict[str, Fields | Failure]:
    """By the address that an item links to."""
    items = [item for ranking in extraction.rankings for item in ranking.items]
    lists = {page_key(web_address(url or "") or "") for url in (extraction.url, *{i.page for i in items})}
    found: dict[str, Fields | Failure] = {}
    links: dict[str, str] = {}
    for link in filter(None, (item.url for item in items)):
        if refusal := _refusal(link):
            found[link] = refusal
        elif (url := web_address(link)) and page_key(url) not in lists:
            links[link] = url
    urls = list(dict.fromkeys(links.values()))
    read: dict[str, Fields | Failure] = {}
    for left in range(-(-len(urls) // _MOST_AT_ONCE), 0, -1):
        # In even shares, since a last page alone would show no template.
        share = urls[len(read) : len(read) + (len(urls) - len(read)) // left]
        end = len(read) + len(share)
        fetched = pages.fetch(share, extraction.source, lambda n, end=end: on_progress(end - n, len(urls)))  # type: ignore[misc]
        read |= _read_together(dict(zip(share, fetched, strict=True)), lists, knowledge)
    return found | {link: read[url] for link, url in links.items()}


def _refusal(link: str) -> Failure | None:
    if link.startswith("file:"):
        cure = "Serve the folder, as with `python -m http.server`, and give the list's address."
        return Failure("bad-address", f"{link}: a local file, which no page may lead to. {cure}")
    if (url := web_address(link)) and is_plainly_an_action(url):
        return Failure("action", f"{link}: it does something, as a form does, so it is not opened.")
    return None


def _read_together(
    fetched: dict[str, Page | Failure], lists: set[str], knowledge: Knowledge
) -> dict[str, Fields | Failure]:
    read: dict[str, Fields | Failure] = {u: each for u, each in fetched.items() if isinstance(each, Failure)}
    pages = {url: each for url, each in fetched.items() if isinstance(each, Page)}
    leading_to = Counter(page.url for page in pages.values())
    for url, page in pages.items():
        # Sites send whoever asks for a thing that is gone, or has no login, to some page for all.
        is_for_all = page_key(page.url) in {*lists, page_key(origin_of(page.url))}
        has_moved = urlsplit(url).path.rstrip("/") != urlsplit(page.url).path.rstrip("/")
        if has_moved and urlsplit(url).path != "/" and (is_for_all or leading_to[page.url] > _MOST_ALIASES):
            message = f"{url}: redirects to {page.url}, which is not its own page. It may need a login."
            read[url] = Failure("bad-redirect", message)
    own = {page.url: page for url, page in pages.items() if url not in read}
    fields = dict(zip(own, detail_fields(list(own.values()), knowledge), strict=True))
    return read | {url: fields[page.url] for url, page in pages.items() if url not in read}


def _joined(extraction: Extraction, details: dict[str, Fields | Failure]) -> Extraction:
    def joined(item: Item) -> Item:
        found = details.get(item.url or "", {})
        if isinstance(found, Failure):
            return replace(item, error=found)
        return replace(item, fields={**item.fields, **found, **item.fields})

    rankings = tuple(replace(each, items=tuple(map(joined, each.items))) for each in extraction.rankings)
    items = [item for ranking in rankings for item in ranking.items]
    notes, missing = list(extraction.notes), extraction.missing
    if failed := [item.error for item in items if item.error]:
        notes.append(f"the pages of {len(failed)} of {len(items)} items failed, as {failed[0].message}")
        missing = (*missing, "details")
    if unlinked := sum(item.url not in details for item in items):
        notes.append(f"{unlinked} of {len(items)} items link to no page of their own, and have no details.")
    return replace(extraction, rankings=rankings, notes=tuple(notes), missing=missing)
