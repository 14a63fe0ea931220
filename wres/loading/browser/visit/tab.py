"""One tab, and calls into its isolated world, where nothing that the page replaces can be seen."""

import asyncio
import base64
import contextlib
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any, Self

from playwright.async_api import BrowserContext, CDPSession, Error, Frame, Route
from playwright.async_api import Page as PlaywrightPage

from wres.loading.browser.failures import crashed
from wres.loading.browser.rendered import PageError
from wres.loading.browser.scripts import driver_source
from wres.loading.net.addresses import is_web_address, origin_of

# Playwright keeps a tab's requests for as long as the tab lives, so none lives for ever.
_PAGES_PER_TAB = 100
_SECONDS_TO_CLOSE = 5
_SECONDS_TO_LEAVE = 2
_TALLEST_PICTURE = 16_384
_WIDEST_PICTURE = 8_192


def world_request(frame_id: str) -> dict[str, Any]:
    # The misspelling is the protocol's.
    return {"frameId": frame_id, "worldName": "wres", "grantUniveralAccess": True}


def call_request(world: int, function: str, argument: Any, *, source: str = "") -> dict[str, Any]:
    """One JSON string crosses the wire far quicker than the object that it spells."""
    expression = f"{source}\n;wresAsJson({function}({json.dumps(argument)}))"
    return {"expression": expression, "contextId": world, "returnByValue": True, "awaitPromise": True}


def call_result(reply: dict[str, Any]) -> Any:
    if failure := reply.get("exceptionDetails"):
        cause = failure.get("exception", {}).get("description", failure["text"]).partition("\n")[0]
        raise PageError(f"the page cannot be measured ({cause}). Try --no-scripts.", kind="unmeasurable")
    return json.loads(reply["result"]["value"])


class Tab:
    def __init__(self, page: PlaywrightPage, session: CDPSession, frame_id: str) -> None:
        self.page, self.session, self.frame_id = page, session, frame_id
        self.pages_loaded = 0
        # Where its frames have been, and so may have stored something.
        self.origins: set[str] = set()
        self._network_switch: asyncio.Future[Any] = asyncio.ensure_future(asyncio.sleep(0))
        self._is_intercepting = self._reports_network = False
        # Set when the tab or the browser is gone; calls to a crashed tab would never return.
        self.lost = asyncio.Event()
        self._world: int | None = None
        self._handle: Callable[[Route], Awaitable[None]] | None = None
        page.on("crash", lambda _: self.lost.set())
        page.on("close", lambda _: self.lost.set())
        page.on("framenavigated", self._navigated)
        page.on("popup", _close_quietly)

    @classmethod
    async def open(cls, context: BrowserContext) -> Self:
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        tree = await session.send("Page.getFrameTree")
        return cls(page, session, tree["frameTree"]["frame"]["id"])

    @property
    def has_life_left(self) -> bool:
        return not self.lost.is_set() and self.pages_loaded < _PAGES_PER_TAB

    async def route(self, handle: Callable[[Route], Awaitable[None]] | None) -> None:
        """Who answers the tab's requests from now on. Switching that on and off for each page is slow."""
        was_routed, self._handle = self._handle is not None, handle
        if handle and not was_routed:
            await self.page.route("**/*", self._hand_over)
        elif was_routed and not handle:
            await self.page.unroute_all(behavior="ignoreErrors")

    async def intercept(self, patterns: list[dict[str, str]]) -> None:
        """Which requests wait for an answer to `Fetch.requestPaused` from now on."""
        if patterns:
            await self.session.send("Fetch.enable", {"patterns": patterns})
        elif self._is_intercepting:
            await self.session.send("Fetch.disable")
        self._is_intercepting = bool(patterns)

    def report_network(self, is_wanted: bool) -> asyncio.Future[Any]:
        """Chromium sends six events for each picture, so they are on only while they are needed."""
        if is_wanted != self._reports_network:
            self._reports_network = is_wanted
            buffers = {"maxTotalBufferSize": 1, "maxResourceBufferSize": 1}
            command = ("Network.enable", buffers) if is_wanted else ("Network.disable", {})
            self._network_switch = asyncio.ensure_future(self.session.send(*command))
        return self._network_switch

    async def leave(self) -> None:
        """End the page's scripts, so that the tab can take another page. It is closed if they hold on."""
        try:
            async with asyncio.timeout(_SECONDS_TO_LEAVE):
                await self.call("wresLeave")
                await self.page.goto("about:blank", wait_until="commit")
        except Exception:
            await self.close()

    async def _hand_over(self, route: Route) -> None:
        await (self._handle(route) if self._handle else route.abort())

    def _navigated(self, frame: Frame) -> None:
        if is_web_address(frame.url):
            self.origins.add(origin_of(frame.url))
        if frame is self.page.main_frame:
            self._world = None

    async def call(self, function: str, argument: Any = None) -> Any:
        """Call one of js/drive's functions. If the page moves on meanwhile, its new document answers."""
        while True:
            try:
                world, source = self._world, ""
                if world is None:
                    made = await self.session.send("Page.createIsolatedWorld", world_request(self.frame_id))
                    world = self._world = made["executionContextId"]
                    source = driver_source()
                request = call_request(world, function, argument, source=source)
                reply = await self.session.send("Runtime.evaluate", request)
                # After a change of process, the old number may name another world.
                if source or "exceptionDetails" not in reply:
                    return call_result(reply)
            except Error as error:
                if not re.search("context|navigated|collected", error.message, re.IGNORECASE):
                    raise
                if self.lost.is_set() or "has been closed" in error.message:
                    raise crashed() from None
                await asyncio.sleep(0.02)
            self._world = None

    async def screenshot(self, width: float, height: float) -> bytes:
        size = {"width": min(width, _WIDEST_PICTURE), "height": min(height, _TALLEST_PICTURE)}
        request = {"captureBeyondViewport": True, "clip": {"x": 0, "y": 0, "scale": 1, **size}}
        return base64.b64decode((await self.session.send("Page.captureScreenshot", request))["data"])

    async def close(self) -> None:
        self.lost.set()
        await _close_quietly(self.page)


async def _close_quietly(page: PlaywrightPage) -> None:
    with contextlib.suppress(Exception):
        await asyncio.wait_for(page.close(), _SECONDS_TO_CLOSE)
