"""One step of a crawl, from the request to the page's line. Any number of threads may share a visitor."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from wres.collection.crawling.journal import response_record
from wres.collection.crawling.links import Links, choose_links
from wres.collection.crawling.planner import Outcome, Step, Visited, error_line
from wres.collection.crawling.settings import CrawlSettings
from wres.core.errors import InputError, SetupError, WresError
from wres.extraction.extractor import Extractor
from wres.extraction.parallel import DecoderPool
from wres.extraction.relevancy.filter import judge
from wres.extraction.results.extraction import Extraction
from wres.loading.browser.guarded import GuardedBrowser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import CrawlRequest, Rendered
from wres.loading.net.addresses import host_of
from wres.loading.net.guard import Network, Zone
from wres.loading.net.replies import Failed, Moved


class Fetcher(ABC):
    def __init__(self, browser: GuardedBrowser, *, keeps_body: bool = False) -> None:
        self._browser, self._keeps_body = browser, keeps_body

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
            # Raised, it would stop the crawl at this page each time that it is resumed.
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            return Failed("internal", f"{step.url}: an internal error in Wres ({cause}). Please report it.")

    def _page(self, step: Step) -> Outcome:
        answer = self._browser.page(CrawlRequest(step.url, step.rules, self._keeps_body), step.zone)
        if isinstance(answer, Moved | Failed):
            return answer
        return self._read(step, *answer)

    @abstractmethod
    def _read(self, step: Step, rendered: Rendered, zone: Zone) -> Visited: ...


def noindex_line(step: Step) -> dict[str, Any]:
    return error_line("noindex", f"{step.url}: the page asks crawlers not to keep it.")


class Visitor(Fetcher):
    def __init__(
        self,
        settings: CrawlSettings,
        options: BrowserOptions,
        extractor: Extractor,
        network: Network,
        cores: int | None,
    ) -> None:
        super().__init__(GuardedBrowser(options, network), keeps_body=settings.warc)
        self._decoders = DecoderPool((extractor, settings), cores)

    def close(self) -> None:
        self._decoders.close()
        super().close()

    def _read(self, step: Step, rendered: Rendered, zone: Zone) -> Visited:
        return self._decoders.call(_visited, (step, rendered, zone))


def _visited(crawl: tuple[Extractor, CrawlSettings], visit: tuple[Step, Rendered, Zone]) -> Visited:
    (extractor, settings), (step, rendered, zone) = crawl, visit
    page, asked = rendered.page, rendered.directives
    line = _line_of(extractor, rendered, settings.filter)
    # A short home page, or one that a recipe does not fit, may still lead to the site's lists.
    follows = (step.site_host is None or line.get("relevant", True)) and "nofollow" not in asked
    links = choose_links(page, step.site_host or host_of(step.url)) if follows else Links()
    if "noindex" in asked:
        return Visited(noindex_line(step), zone, links)
    if "error" in line:
        return Visited(line, zone, links)
    record = response_record(step.url, rendered.reply) if settings.warc and rendered.reply else b""
    # The copy leaves behind all that extraction has cached on the page.
    return Visited(line, zone, links, record, replace(page) if settings.snapshots else None)


def _line_of(extractor: Extractor, rendered: Rendered, filters: bool) -> dict[str, Any]:
    """A page has the lists that `wres extract` gives it. The default filter only judges pages without any."""
    verdict = judge(rendered.page, extractor.filter) if filters else None
    is_rejected = verdict is not None and not verdict.relevant
    extraction = Extraction("", rendered.page.url, rendered.page.title, fetched_at=rendered.fetched_at)
    try:
        # A filter that the user trained says which pages are wanted, with a list or without.
        if not (is_rejected and extractor.filter):
            # A crawl has no --follow to suggest.
            extraction = extractor.extract(replace(rendered, has_next_page=False))
            extraction = replace(extraction, has_next_page=rendered.has_next_page and bool(extraction.items))
    except InputError as error:
        if not is_rejected:
            return error_line(error.kind, str(error))
    if rendered.failed_request and not extraction.items:
        # As an error, the page counts in the exit status, and --retry-errors fetches it again.
        return error_line("http", f"{rendered.page.url}: {rendered.failed_request}")
    line = extraction.as_json() | {"relevant": bool(extraction.rankings) or not is_rejected}
    del line["source"]
    if verdict is not None:
        line |= {"score": verdict.score, "reason": None if line["relevant"] else verdict.reason}
    return line
