"""Chromium as a crawler uses it: behind the address guard, one request at a time. Threads may share it."""

import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import count
from urllib.parse import urlsplit

from wres.core.errors import InputError, SetupError
from wres.loading.browser.browser import Browser
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import CrawlRequest, NotShown, Rendered
from wres.loading.net import robots
from wres.loading.net.addresses import may_share_headers, origin_of, web_address
from wres.loading.net.guard import Guard, Network, NoLookups, Zone
from wres.loading.net.proxy import GuardedProxy
from wres.loading.net.replies import Failed, Moved, Reply
from wres.loading.net.retries import TRANSIENT_KINDS, TRANSIENT_STATUSES, retry_after


class GuardedBrowser:
    """A proxy cannot tell which page a connection is for, so each zone met gets a browser of its own."""

    def __init__(self, options: BrowserOptions, network: Network) -> None:
        self._options, self._guard = options, Guard(NoLookups() if options.proxy else network)
        self._browsers: dict[Zone, Browser] = {}
        self._running = ExitStack()
        self._lock = threading.Lock()
        self._is_closed = False
        # The address whose host alone gets the user's headers.
        self.headers_for: str | None = None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._running.close()

    def zone_for(self, url: str, origin: Zone) -> Zone:
        try:
            return self._guard.zone_for(urlsplit(url).hostname or "", origin)
        except InputError as error:
            # A user's proxy resolves the names.
            if self._options.proxy and error.kind != "private-address":
                return Zone.PUBLIC
            raise

    def robots(self, page_url: str, origin: Zone) -> robots.Rules | Failed:
        """The rules that speak for a page. `origin` is the zone of whoever led to it."""
        url, options = f"{origin_of(page_url)}/robots.txt", replace(self._options, max_bytes=robots.MAX_BYTES)
        for redirects in count():
            answer, origin = self._ask(CrawlRequest(url, None), origin, options)
            if not isinstance(answer, NotShown):
                break
            if redirects == robots.MAX_REDIRECTS or not (target := web_address(answer.moved_to or "")):
                return robots.rules_from(url, answer.reply)
            url = target
        assert isinstance(answer, Failed)
        return answer

    def page(self, request: CrawlRequest, origin: Zone) -> tuple[Rendered, Zone] | Moved | Failed:
        """The page, with the zone that it came from."""
        answer, zone = self._ask(request, origin, self._options)
        if isinstance(answer, Rendered):
            return answer, zone
        if isinstance(answer, Failed):
            return answer
        if answer.moved_to or answer.reply.is_redirect:
            return Moved(answer.moved_to or answer.reply.header("location"), zone, retry_after(answer.reply))
        return self._fault_in(request.url, answer.reply)

    def _ask(
        self, request: CrawlRequest, origin: Zone, options: BrowserOptions
    ) -> tuple[Rendered | NotShown | Failed, Zone]:
        if not (self.headers_for and may_share_headers(self.headers_for, request.url)):
            options = replace(options, headers={})
        try:
            origin = self.zone_for(request.url, origin)
            return self._browser(origin).render(request, options), origin
        except NotShown as answer:
            return answer, origin
        except InputError as error:
            if error.kind == "too-large" and "bytes" in str(error):
                return self._too_large(request.url), origin
            return Failed(error.kind, f"{request.url}: {error}", error.kind in TRANSIENT_KINDS), origin

    def _fault_in(self, url: str, reply: Reply) -> Failed:
        if not reply.is_success:
            message = f"{url}: the server answers {reply.status} {reply.reason[:60]}".strip() + "."
            return Failed("http", message, reply.status in TRANSIENT_STATUSES, retry_after(reply))
        if not reply.is_html:
            return Failed(
                "not-html", f"{url}: not an HTML page ({reply.media_type[:100] or 'no type given'})."
            )
        return self._too_large(url)

    def _too_large(self, url: str) -> Failed:
        limit = self._options.max_bytes / 2**20
        return Failed("too-large", f"{url}: larger than {limit:g} MB. In a crawl, raise --max-megabytes.")

    def _browser(self, zone: Zone) -> Browser:
        with self._lock:
            if self._is_closed:
                raise SetupError("the crawl has stopped. Run the same command to go on.")
            if zone not in self._browsers:
                options = self._options
                if not options.proxy:
                    proxy = self._running.enter_context(closing(GuardedProxy(self._guard, zone)))
                    options = replace(options, proxy=proxy.url)
                self._browsers[zone] = self._running.enter_context(Browser(options))
            return self._browsers[zone]
