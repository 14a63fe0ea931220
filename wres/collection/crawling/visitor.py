"""One step of a crawl, from the request to the page's line. Any number of threads may share a visitor."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wres.collection.crawling.journal import response_record
from wres.collection.crawling.links import Links, choose_links
from wres.collection.crawling.planner import Outcome, Step, Visited, error_line
from wres.collection.crawling.settings import CrawlSettings
from wres.core.errors import InputError, SetupError, WresError
from wres.extraction.extractor import Extractor
from wres.extraction.relevancy.filter import judge
from wres.loading.browser.guarded import GuardedBrowser
from wres.loading.browser.rendered import CrawlRequest, Rendered
from wres.loading.net.addresses import host_of
from wres.loading.net.guard import Network, Zone
from wres.loading.net.replies import Failed, Moved
from wres.page.page import Page


class Fetcher(ABC):
    def __init__(self, browser: GuardedBrowser, *, keeps_body: bool = False) -> None:
        self._browser, self._keeps_body = browser, keeps_body
        # Threads that compute side by side only fight for the interpreter, and starve the browser's own.
        self._reading = threading.Lock()

    def close(self) -> None:
        self._browser.close()

    def take(self, step: Step) -> Outcome:
        try:
            return self._browser.robots(step.url, step.zone) if step.rules is None else self._page(step)
        except SetupError:
            raise
        except WresError as error:
            return Failed(error.kind, str(error))
        except Exception as error:
            # Raised, it would stop the crawl at this page each time that it goes on.
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            return Failed("internal", f"{step.url}: a fault in Wres ({cause}). Please report it.")

    def _page(self, step: Step) -> Outcome:
        answer = self._browser.page(CrawlRequest(step.url, step.rules, self._keeps_body), step.zone)
        if isinstance(answer, Moved | Failed):
            return answer
        with self._reading:
            return self._read(step, *answer)

    @abstractmethod
    def _read(self, step: Step, rendered: Rendered, zone: Zone) -> Visited: ...


def noindex_line(step: Step) -> dict[str, Any]:
    return error_line("noindex", f"{step.url}: the page asks crawlers not to keep it.")


class Visitor(Fetcher):
    def __init__(self, settings: CrawlSettings, extractor: Extractor, network: Network) -> None:
        super().__init__(GuardedBrowser(settings.browser_options, network), keeps_body=settings.warc)
        self._settings = settings
        self._extractor = extractor if settings.filter else replace(extractor, filter=None)

    def _read(self, step: Step, rendered: Rendered, zone: Zone) -> Visited:
        page, asked, settings = rendered.page, rendered.directives, self._settings
        verdict = self._verdict(page)
        follows = verdict["relevant"] and "nofollow" not in asked
        links = choose_links(page, step.site_host or host_of(step.url)) if follows else Links()
        if "noindex" in asked:
            return Visited(noindex_line(step), zone, links)
        line: dict[str, Any] = {"url": page.url, "title": page.title, "fetchedAt": rendered.fetched_at}
        line["rankings"] = []
        if verdict["relevant"]:
            try:
                line = self._extractor.extract(rendered).as_json()
            except InputError as error:
                # A home page that a recipe does not fit still leads to pages that it does.
                return Visited(error_line(error.kind, str(error)), zone, links)
            del line["source"]
        record = response_record(step.url, rendered.reply) if settings.warc and rendered.reply else b""
        # A copy, which leaves behind all that extraction has cached on the page.
        return Visited(
            {**line, **verdict}, zone, links, record, replace(page) if settings.snapshots else None
        )

    def _verdict(self, page: Page) -> Mapping[str, Any]:
        if self._extractor.filter is None:
            return {"relevant": True}
        verdict = judge(page, self._extractor.filter)
        return {"relevant": verdict.relevant, "score": verdict.score, "reason": verdict.reason}
