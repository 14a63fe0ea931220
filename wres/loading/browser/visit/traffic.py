"""A tab's requests during one visit: which are answered from storage, and which are still awaited."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable
from typing import Any
from urllib.parse import urldefrag

from playwright.async_api import Error, Request, Response, Route

from wres.core.errors import InputError, UsageError, WresError
from wres.core.limits import too_large
from wres.loading.browser import failures
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import PageError, StoredPage
from wres.loading.browser.visit.tab import Tab
from wres.loading.net.addresses import may_share_headers, site_of, web_address
from wres.loading.net.replies import Failed, Reply
from wres.loading.net.retries import TRANSIENT_KINDS, TRANSIENT_STATUSES, retry_after

_BRINGS_CONTENT = ("document", "xhr", "fetch", "script", "stylesheet")
_CALLS = ("xhr", "fetch")
_BROKEN = re.compile(r"ERR_\w*(CONNECTION|EMPTY_RESPONSE|TIMED_OUT|LENGTH_MISMATCH|CHUNKED|PROTOCOL)\w*")
# Unlike turning scripts off, this keeps `noscript` hidden, as it was when the page was saved.
_NO_SCRIPTS = {"content-security-policy": "script-src 'none'"}
NO_CONTENT = 204
_CUT_SHORT = re.compile(
    "LENGTH_MISMATCH|CHUNKED_ENCODING|DECODING_FAILED|CONNECTION_(RESET|CLOSED)|PROTOCOL_ERROR"
)
# An address that is asked for this often while the page gains nothing is being polled.
_POLLED_AFTER = 2


def _retry_after(response: Response) -> float:
    return retry_after(Reply(headers=list(response.headers.items())))


class Traffic:
    def __init__(self, tab: Tab, options: BrowserOptions, abort: Callable[[WresError], None]) -> None:
        self._tab, self._options, self._abort = tab, options, abort
        self._awaited: set[Request] = set()
        self._asked: Counter[str] = Counter()
        self._replies: list[Response] = []
        # The documents that are being received, whose size is limited.
        self._documents: set[Request] = set()
        self._limits_size = False
        self._listening = contextlib.ExitStack()
        # The page's address as Chromium spells it.
        self.own_url: str | None = None
        # Content may come over an open socket at any time, with no request to wait for.
        self.has_socket = False
        self.failure = ""
        # Scripts' requests for data that failed in a way that a retry may cure, by address and body.
        # A script that goes on to the next batch after a failure has not made up for it.
        self._failed_calls: dict[tuple[str, bytes | None], Failed] = {}
        self._answered_calls: set[str] = set()
        self._ignored_calls: set[str] = set()

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    @property
    def reply(self) -> Response | None:
        """The reply that holds the present document."""
        shown = [reply for reply in self._replies if not reply.request.failure and reply.status != NO_CONTENT]
        return next(reversed(shown or self._replies), None)

    @property
    def failed_call(self) -> Failed | None:
        """A request for data that failed in this document, and has not succeeded since."""
        return next(iter(self._failed_calls.values()), None)

    def ignore_failing_calls(self) -> None:
        """The page is taken as it is, so what has only ever failed is not where its list comes from."""
        self._ignored_calls |= {url.partition("?")[0] for url, _ in self._failed_calls} - self._answered_calls
        self._failed_calls.clear()

    def expect_more(self) -> None:
        """The page gained something, so asking the same address again may be no polling."""
        self._asked.clear()

    def give_up(self) -> None:
        self._awaited.clear()

    def forget_replies(self) -> None:
        self._replies.clear()

    async def watch(self, target: str | StoredPage) -> None:
        if isinstance(target, StoredPage):
            await self._tab.intercept([])
        if isinstance(target, StoredPage) and target.reply is None:
            await self._tab.route(None)
            return
        self._listen(self._tab.page, "request", self._started)
        self._listen(self._tab.page, "response", self._answered)
        self._listen(self._tab.page, "requestfinished", self._ended)
        self._listen(self._tab.page, "requestfailed", self._ended)
        self._listen(self._tab.page, "websocket", self._socket_opened)
        if isinstance(target, StoredPage):
            await self._serve(target)
            return
        await self._tab.route(None)
        await self._limit_size()
        self._listen(self._tab.session, "Fetch.requestPaused", self._paused)
        await self._tab.intercept(self._patterns)

    def stop(self) -> None:
        """Leave the tab to the next page."""
        self._listening.close()

    def _listen(self, source: Any, event: str, listener: Callable[[Any], Any]) -> None:
        source.on(event, listener)
        self._listening.callback(source.remove_listener, event, listener)

    def _is_own_document(self, request: Request) -> bool:
        with contextlib.suppress(Error):
            return request.is_navigation_request() and request.frame is self._tab.page.main_frame
        return False

    def _started(self, request: Request) -> None:
        path = request.url.partition("?")[0]
        if request.resource_type == "document" and self._limits_size:
            self._documents.add(request)
            self._tab.report_network(True)
        if request.resource_type == "eventsource":
            self.has_socket = True
        elif self._is_own_document(request):
            self._awaited = {request}
            self._failed_calls.clear()
        elif request.resource_type in _BRINGS_CONTENT and self._asked[path] < _POLLED_AFTER:
            self._awaited.add(request)

    def _answered(self, response: Response) -> None:
        if self._is_own_document(response.request):
            self._replies.append(response)
        elif response.request.resource_type in _CALLS:
            if response.status in TRANSIENT_STATUSES:
                self._call_failed(response.request, f"status {response.status}", _retry_after(response))
            elif response.status < 400:
                self._answered_calls.add(response.url.partition("?")[0])
                self._failed_calls.pop((response.url, response.request.post_data_buffer), None)

    def _call_failed(self, request: Request, cause: str, pause: float = 0.0) -> None:
        path = request.url.partition("?")[0]
        # Trackers and adverts on other sites fail all the time.
        is_own = path in self._answered_calls or site_of(path)[0] == site_of(self._tab.page.url)[0]
        if is_own and path not in self._ignored_calls:
            message = f"the page's request for {web_address(path)} failed ({cause}). Try again later."
            self._failed_calls[request.url, request.post_data_buffer] = Failed(
                "server-error", message, True, pause
            )

    def _ended(self, request: Request) -> None:
        self._awaited.discard(request)
        if request in self._documents:
            self._documents.remove(request)
            self._tab.report_network(bool(self._documents))
        self._asked[request.url.partition("?")[0]] += 1
        if request.resource_type in _CALLS and (broken := _BROKEN.search(request.failure or "")):
            self._call_failed(request, broken[0])
        if request.failure and self._is_own_document(request):
            self.failure = request.failure
            # Such a document would stay "loading" until the deadline.
            if _CUT_SHORT.search(request.failure):
                self._abort(self.explain(request.failure))

    def explain(self, message: str) -> PageError:
        error, reply = failures.load_error(message), self.reply
        # Chromium shows a page of its own for an error status that comes without a body.
        if error.kind != "crashed" and reply and reply.status >= 400:
            return failures.status_error(reply.status)
        return error

    def fault_of(self, error: InputError) -> Failed:
        """The failure of the present document, as the retry policy takes it."""
        if (reply := self.reply) and reply.status in TRANSIENT_STATUSES:
            return Failed(error.kind, str(error), True, _retry_after(reply))
        return Failed(error.kind, str(error), error.kind in TRANSIENT_KINDS)

    def _socket_opened(self, _: object) -> None:
        self.has_socket = True

    async def _serve(self, stored: StoredPage) -> None:
        opened = False

        def answer(request: Request) -> Reply | None:
            nonlocal opened
            if request.is_navigation_request() and request.method != "GET":
                return Reply(status=NO_CONTENT)
            if not self._is_own_document(request):
                return stored.resource(urldefrag(request.url).url, request.resource_type)
            # A stored page stays where it is, whatever its scripts or a refresh ask for.
            if opened:
                return Reply(status=NO_CONTENT)
            opened = True
            return stored.reply

        async def handle(route: Route) -> None:
            with contextlib.suppress(Error):
                if reply := answer(route.request):
                    headers = dict(reply.headers) | ({} if stored.scripts else _NO_SCRIPTS)
                    await route.fulfill(status=reply.status, headers=headers, body=reply.body)
                elif stored.network and self._options.online and route.request.url.startswith("http"):
                    await route.continue_()
                else:
                    await route.abort("blockedbyclient")

        await self._tab.route(handle)

    async def _limit_size(self) -> None:
        """Count documents as they are decompressed, since a header may be absent or lie."""
        sizes: Counter[str] = Counter()
        parts: set[str] = set()

        def answered(event: dict[str, Any]) -> None:
            if event["type"] != "Document":
                parts.add(event["requestId"])

        def received(event: dict[str, Any]) -> None:
            if (request := event["requestId"]) not in parts:
                sizes[request] += event["dataLength"]
                if sizes[request] > self._options.max_bytes:
                    self._abort(too_large("the reply", self._options.max_bytes, "bytes"))

        self._listen(self._tab.session, "Network.responseReceived", answered)
        self._listen(self._tab.session, "Network.dataReceived", received)
        self._limits_size = True
        await self._tab.report_network(True)

    @property
    def _patterns(self) -> list[dict[str, str]]:
        """The requests that wait until they are decided on."""
        return [{"urlPattern": "*"}] if self._options.headers else []

    async def _paused(self, event: dict[str, Any]) -> None:
        try:
            await self._decide(event)
        except Exception as error:
            # Mostly the request or its tab is gone. Raised, it would fail some other page's next call.
            if refused := re.search(r"(Unsafe|Invalid) header.*", str(error)):
                self._abort(
                    UsageError(f"the browser will not send it ({refused[0]}). Leave that --header out.")
                )

    async def _decide(self, event: dict[str, Any]) -> None:
        """Add the user's headers. Playwright's own ways would send them to other hosts too."""
        url, extra, changes = event["request"]["url"], self._options.headers, {}
        if event["resourceType"] == "Document":
            self.own_url = self.own_url or url
        if extra and self.own_url and may_share_headers(self.own_url, url):
            pairs = [*event["request"]["headers"].items(), *extra.items()]
            changes["headers"] = [*{n.lower(): {"name": n, "value": value} for n, value in pairs}.values()]
        await self._tell("continueRequest", event, **changes)

    async def _tell(self, command: str, event: dict[str, Any], **details: Any) -> dict[str, Any]:
        return await self._tab.session.send(f"Fetch.{command}", {"requestId": event["requestId"], **details})
