"""One step of a crawl, from the request to the page's line. Any number of threads may share a visitor."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from wres.browser.browser import Rendered
from wres.core.errors import InputError, SetupError, WresError
from wres.crawl.addresses import host_of, origin_of, web_address
from wres.crawl.fetch import Fetcher, Reply
from wres.crawl.guard import Guard, Network
from wres.crawl.links import Links, choose_links
from wres.crawl.politeness import PASSING_FAULTS, PASSING_STATUSES, retry_after
from wres.crawl.renderer import GuardedRenderer
from wres.crawl.robots import fetch_robots, page_directives, rules_from
from wres.crawl.settings import Settings
from wres.crawl.steps import Failed, Moved, Outcome, Step, Visited, error_line
from wres.crawl.warc_records import response_record
from wres.page.page import Page
from wres.pipeline import extract_page
from wres.relevancy.filter import judge
from wres.sources.warc import is_html

_COOKIE = re.compile(r"\s*([!-:<>-~]+)=([ -:<-~]*)(;|$)")


@dataclass(frozen=True)
class Models:
    """None stands for the default of each."""

    ranking: Any = None
    relevancy: Any = None
    knowledge: Any = None


class Visitor:
    def __init__(self, settings: Settings, models: Models, network: Network) -> None:
        self._settings, self._models = settings, models
        guard = Guard(network)
        headers = {"User-Agent": settings.user_agent, "Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
        if settings.locale:
            headers["Accept-Language"] = settings.locale
        self._fetcher = Fetcher(guard, headers, settings.timeout)
        self._renderer = GuardedRenderer(guard, settings)
        # Threads that compute side by side only fight for the interpreter, and starve the browser's own.
        self._reading = threading.Lock()

    def close(self) -> None:
        self._renderer.close()

    def take(self, step: Step) -> Outcome:
        try:
            return self._robots(step) if step.for_robots else self._page(step)
        except SetupError:
            raise
        except WresError as error:
            return Failed(error.kind, str(error), error.kind in PASSING_FAULTS)
        except Exception as error:
            # Raised, it would stop the crawl at this page each time that it goes on.
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            return Failed("internal", f"{step.url}: a fault in Wres ({cause}). Please report it.")

    def _robots(self, step: Step) -> Outcome:
        reply = fetch_robots(self._fetcher, origin_of(step.url), step.zone)
        try:
            return rules_from(reply)
        except InputError as error:
            return Failed(error.kind, str(error), True, retry_after(reply))

    def _page(self, step: Step) -> Outcome:
        reply = self._fetcher.get(step.url, step.zone, self._settings.max_bytes, _may_be_a_page, step.cookies)
        if reply.location:
            return Moved(reply.location, reply.zone, _cookies_after(reply, step), retry_after(reply))
        if fault := self._fault_in(reply):
            return fault
        rendered = self._renderer.render(reply)
        if rendered.moved_to and web_address(rendered.moved_to) not in (None, step.url):
            return Moved(rendered.moved_to, reply.zone, _cookies_after(reply, step))
        with self._reading:
            return self._read(step, reply, rendered)

    def _fault_in(self, reply: Reply) -> Failed | None:
        url, content_type = reply.url, reply.header("content-type")
        if not 200 <= reply.status < 300:
            message = f"{url}: the server answers {reply.status} {reply.reason[:60]}".strip() + "."
            return Failed("http", message, reply.status in PASSING_STATUSES, retry_after(reply))
        if not is_html(content_type, reply.body):
            return Failed("not-html", f"{url}: not an HTML page ({content_type[:100] or 'no type given'}).")
        if reply.is_cut:
            limit = self._settings.max_bytes / 2**20
            return Failed("too-large", f"{url}: larger than {limit:g} MB. Raise --max-megabytes.")
        return None

    def _read(self, step: Step, reply: Reply, rendered: Rendered) -> Visited:
        page, settings = rendered.page, self._settings
        asked = page_directives(reply.values("x-robots-tag"), page.meta)
        verdict = self._verdict(page)
        follows = verdict["relevant"] and "nofollow" not in asked
        links = choose_links(page, step.site_host or host_of(step.url)) if follows else Links()
        if "noindex" in asked:
            line = error_line("noindex", f"{step.url}: the page asks crawlers not to keep it.")
            return Visited(line, reply.zone, links)
        line = {"url": page.url, "title": page.title, "rankings": []}
        if verdict["relevant"]:
            line = extract_page(page, model=self._models.ranking, knowledge=self._models.knowledge).as_json()
            del line["source"]
        record = response_record(reply) if settings.warc else b""
        # A copy, which leaves behind all that extraction has cached on the page.
        return Visited(
            {**line, **verdict}, reply.zone, links, record, replace(page) if settings.snapshots else None
        )

    def _verdict(self, page: Page) -> Mapping[str, Any]:
        if not self._settings.filter:
            return {"relevant": True}
        verdict = judge(page, self._models.relevancy)
        return {"relevant": verdict.relevant, "score": verdict.score, "reason": verdict.reason}


def _may_be_a_page(reply: Reply) -> bool:
    content_type = reply.header("content-type")
    return 200 <= reply.status < 300 and (not content_type or is_html(content_type, b""))


def _cookies_after(reply: Reply, step: Step) -> str:
    """Some sites redirect until they get back a cookie that they set."""
    pairs = (_COOKIE.match(text) for text in (*step.cookies.split(";"), *reply.values("set-cookie")))
    jar = {pair[1]: pair[2] for pair in pairs if pair and len(pair[0]) < 4096}
    return "; ".join(f"{name}={value}" for name, value in list(jar.items())[-20:])
