"""Renders a fetched page in a Chromium that can reach only what the page's zone may."""

import threading
from contextlib import ExitStack, closing

from wres.browser.browser import Browser
from wres.browser.options import BrowserOptions
from wres.browser.rendered import Rendered
from wres.browser.saved import fetched_page
from wres.core.errors import SetupError
from wres.crawl.fetch import Reply
from wres.crawl.guard import Guard, Zone
from wres.crawl.proxy import CHROMIUM_FLAGS, GuardedProxy
from wres.crawl.settings import Settings

# The workers set the number in use.
_MOST_TABS = 64
_NO_FORMS = {"content-security-policy": "form-action 'none'"}


class GuardedRenderer:
    """A proxy cannot tell which page a connection is for, so each zone met gets a browser of its own."""

    def __init__(self, guard: Guard, settings: Settings) -> None:
        self._guard, self._settings = guard, settings
        self._browsers: dict[Zone, Browser] = {}
        self._running = ExitStack()
        self._lock = threading.Lock()
        self._is_closed = False

    def render(self, reply: Reply) -> Rendered:
        headers = _NO_FORMS | {"refresh": reply.header("refresh")} if reply.header("refresh") else _NO_FORMS
        page = fetched_page(reply.url, reply.body, reply.header("content-type"), headers=headers)
        return self._browser(reply.zone).render(page)

    def _browser(self, zone: Zone) -> Browser:
        with self._lock:
            if self._is_closed:
                raise SetupError("the crawl has stopped. Run the same command to go on.")
            if zone not in self._browsers:
                proxy = self._running.enter_context(closing(GuardedProxy(self._guard, zone)))
                options = BrowserOptions(
                    timeout=self._settings.timeout,
                    user_agent=self._settings.user_agent,
                    locale=self._settings.locale,
                    proxy=proxy.url,
                    launch_flags=CHROMIUM_FLAGS,
                    tabs=_MOST_TABS,
                )
                self._browsers[zone] = self._running.enter_context(Browser(options))
            return self._browsers[zone]

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._running.close()
