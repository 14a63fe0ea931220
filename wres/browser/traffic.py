"""A tab's requests during one visit: which are answered from storage, and which are still awaited."""

import contextlib
from collections import Counter
from collections.abc import Callable
from typing import Any
from urllib.parse import urldefrag, urlsplit

from playwright.async_api import Error, Request, Response, Route

from wres.browser.options import BrowserOptions
from wres.browser.rendered import Reply, StoredPage
from wres.browser.tab import Tab
from wres.core.errors import InputError
from wres.core.limits import too_large

_BRINGS_CONTENT = ("document", "xhr", "fetch", "script", "stylesheet")
_NO_CONTENT = 204
# An address that is asked for this often while the page gains nothing is being polled.
_POLLED_AFTER = 2


class Traffic:
    def __init__(self, tab: Tab, options: BrowserOptions, abort: Callable[[InputError], None]) -> None:
        self._tab, self._options, self._abort = tab, options, abort
        self._awaited: set[Request] = set()
        self._asked: Counter[str] = Counter()
        self._replies: list[Response] = []
        self._document_bytes: dict[str, int] = {}
        self._listeners: dict[Any, Callable[[Any], Any]] = {}
        # Content may come over an open socket at any time, with no request to wait for.
        self.has_socket = False
        self.failure = ""
        self.moved_to: str | None = None

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    @property
    def reply(self) -> Response | None:
        """The reply that holds the present document."""
        shown = [
            reply for reply in self._replies if not reply.request.failure and reply.status != _NO_CONTENT
        ]
        return next(reversed(shown or self._replies), None)

    def expect_more(self) -> None:
        """The page gained something, so asking the same address again may be no polling."""
        self._asked.clear()

    def give_up(self) -> None:
        self._awaited.clear()

    def forget_replies(self) -> None:
        self._replies.clear()

    async def watch(self, target: str | StoredPage) -> None:
        if isinstance(target, StoredPage) and target.reply is None:
            await self._tab.route(None)
            return
        self._listeners = {
            "request": self._started,
            "response": self._answered,
            "requestfinished": self._ended,
            "requestfailed": self._ended,
            "websocket": self._socket_opened,
        }
        for event, listener in self._listeners.items():
            self._tab.page.on(event, listener)
        if isinstance(target, StoredPage):
            await self._serve(target)
        else:
            await self._tab.route(None)
            await self._limit_size()
            await self._add_headers(target)

    def stop(self) -> None:
        """Leave the tab to the next page."""
        for event, listener in self._listeners.items():
            self._tab.page.remove_listener(event, listener)

    def _is_own_document(self, request: Request) -> bool:
        with contextlib.suppress(Error):
            return request.is_navigation_request() and request.frame is self._tab.page.main_frame
        return False

    def _started(self, request: Request) -> None:
        path = request.url.partition("?")[0]
        if request.resource_type == "eventsource":
            self.has_socket = True
        elif self._is_own_document(request):
            self._awaited = {request}
        elif request.resource_type in _BRINGS_CONTENT and self._asked[path] < _POLLED_AFTER:
            self._awaited.add(request)

    def _answered(self, response: Response) -> None:
        if self._is_own_document(response.request):
            self._replies.append(response)

    def _ended(self, request: Request) -> None:
        self._awaited.discard(request)
        self._asked[request.url.partition("?")[0]] += 1
        if request.failure and self._is_own_document(request):
            self.failure = request.failure

    def _socket_opened(self, _: object) -> None:
        self.has_socket = True

    async def _serve(self, stored: StoredPage) -> None:
        opened = False

        def answer(request: Request) -> Reply | None:
            nonlocal opened
            if request.is_navigation_request() and request.method != "GET":
                return Reply(b"", status=_NO_CONTENT)
            if not self._is_own_document(request):
                return stored.resource(urldefrag(request.url).url, request.resource_type)
            # A stored page stays where it is, whatever its scripts or a refresh ask for.
            if opened:
                self.moved_to = self.moved_to or request.url
                return Reply(b"", status=_NO_CONTENT)
            opened = True
            return stored.reply

        async def handle(route: Route) -> None:
            with contextlib.suppress(Error):
                if reply := answer(route.request):
                    await route.fulfill(status=reply.status, headers=dict(reply.headers), body=reply.body)
                elif stored.network and not self._options.offline and route.request.url.startswith("http"):
                    await route.continue_()
                else:
                    await route.abort("blockedbyclient")

        await self._tab.route(handle)

    async def _limit_size(self) -> None:
        """Count documents as they are unpacked, since a header may be absent or lie."""

        def answered(event: dict[str, Any]) -> None:
            if event["type"] == "Document":
                self._document_bytes[event["requestId"]] = 0

        def received(event: dict[str, Any]) -> None:
            if (request := event["requestId"]) in self._document_bytes:
                self._document_bytes[request] += event["dataLength"]
                if self._document_bytes[request] > self._options.max_bytes:
                    self._abort(too_large("the reply", self._options.max_bytes, "bytes"))

        self._tab.session.on("Network.responseReceived", answered)
        self._tab.session.on("Network.dataReceived", received)
        await self._tab.session.send("Network.enable", {"maxTotalBufferSize": 1, "maxResourceBufferSize": 1})

    async def _add_headers(self, url: str) -> None:
        """Playwright's own ways would send them, and so a user's token, to other hosts too."""
        if not (extra := self._options.headers):
            return

        async def paused(event: dict[str, Any]) -> None:
            sent: dict[str, Any] = {"requestId": event["requestId"]}
            if _same_host(url, event["request"]["url"]):
                pairs = [*event["request"]["headers"].items(), *extra.items()]
                sent["headers"] = [*{n.lower(): {"name": n, "value": value} for n, value in pairs}.values()]
            with contextlib.suppress(Error):
                await self._tab.session.send("Fetch.continueRequest", sent)

        self._tab.session.on("Fetch.requestPaused", paused)
        await self._tab.session.send("Fetch.enable")


def _same_host(asked: str, other: str) -> bool:
    """With or without `www.`, on the same port, and never from https down to http."""

    def host(url: str) -> str:
        name = urlsplit(url).netloc.rpartition("@")[2].lower().removeprefix("www.")
        return name.removesuffix(":80").removesuffix(":443").encode("idna").decode()

    with contextlib.suppress(ValueError):
        return host(asked) == host(other) and (other.startswith("https") or urlsplit(asked).scheme == "http")
    return False
