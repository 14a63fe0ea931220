"""One Chromium, driven from a thread of its own, so that callers may have an event loop or not."""

import asyncio
import atexit
import contextlib
import threading
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import Future
from typing import Any, Self, TypeVar

from playwright.async_api import Error, Playwright, async_playwright

from wres.browser.chromium import QUIET_FLAGS, Chromium, find_chromium, launch
from wres.browser.failures import crashed
from wres.browser.options import BrowserOptions
from wres.browser.rendered import PageError, Rendered, StoredPage
from wres.browser.saved import stored_at
from wres.browser.tab import Tab
from wres.browser.visit import Visit

__all__ = [
    "QUIET_FLAGS",
    "Browser",
    "BrowserOptions",
    "PageError",
    "Rendered",
    "find_chromium",
]

T = TypeVar("T")


class Browser:
    """Use it in a `with` block. Chromium starts with the first page, and again after a crash."""

    def __init__(self, options: BrowserOptions | None = None) -> None:
        self.options = options or BrowserOptions()
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        self._idle: list[Tab] = []
        self._jobs: set[asyncio.Task[Any]] = set()

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._starting, self._queue = asyncio.Lock(), asyncio.Lock()
        self._free = asyncio.Semaphore(self.options.tabs)
        # Requests that a closing tab leaves unanswered fail with nobody to tell.
        self._loop.set_exception_handler(lambda loop, context: None)
        self._thread = threading.Thread(target=self._loop.run_forever, name="wres-browser", daemon=True)
        self._thread.start()
        atexit.register(self.close)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        atexit.unregister(self.close)
        if self._thread.is_alive():
            self._schedule(self._stop()).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def submit(self, target: str | StoredPage, options: BrowserOptions | None = None) -> Future[Rendered]:
        """Load an http, https or file address. The future raises an InputError for a page that fails.

        `options` changes how this one page is loaded. The viewport, locale, user agent, proxy, login
        state, `offline`, `scripts` and `tabs` are the browser's own and stay.
        """
        return self._schedule(self._render(target, options or self.options))

    def render(self, target: str | StoredPage, options: BrowserOptions | None = None) -> Rendered:
        return self.submit(target, options).result()

    def version(self) -> str:
        return self._schedule(self._running()).result().browser.version

    def _schedule(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _render(self, target: str | StoredPage, options: BrowserOptions) -> Rendered:
        if job := asyncio.current_task():
            self._jobs.add(job)
            job.add_done_callback(self._jobs.discard)
        try:
            async with self._places(1):
                return await self._attempt(target, options)
        except PageError as error:
            if error.kind != "crashed":
                raise
        # A crash takes the other tabs with it. Loaded alone, only the page that causes it fails again.
        async with self._places(self.options.tabs):
            return await self._attempt(target, options)

    @contextlib.asynccontextmanager
    async def _places(self, count: int) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as taken:
            async with self._queue:
                for _ in range(count):
                    await taken.enter_async_context(self._free)
            yield

    async def _attempt(self, target: str | StoredPage, options: BrowserOptions) -> Rendered:
        if isinstance(target, str) and target[:5].lower() == "file:":
            with stored_at(target, options) as stored:
                return await self._attempt(stored, options)
        tab = await self._take_tab(target if isinstance(target, str) else target.url, options.timeout)
        visit = Visit(tab, target, options)
        try:
            return await visit.run()
        finally:
            if visit.left_tab_clean and tab.has_life_left:
                tab.idle_since = self._loop.time()
                self._idle.append(tab)
            else:
                await tab.close()

    async def _take_tab(self, url: str, seconds: float) -> Tab:
        chromium = await asyncio.shield(self._running())
        # A tab that stays on its site keeps its process. Failing that, the one that has waited longest.
        site = url.split("/", 3)[:3]
        self._idle.sort(key=lambda tab: (tab.page.url.split("/", 3)[:3] == site, -tab.idle_since))
        while self._idle:
            if (tab := self._idle.pop()).has_life_left:
                return tab
            await tab.close()
        try:
            return await asyncio.wait_for(Tab.open(chromium.context), max(seconds, BrowserOptions.timeout))
        except (Error, TimeoutError):
            await chromium.close()
            raise crashed() from None

    async def _running(self) -> Chromium:
        async with self._starting:
            if self._chromium and not self._chromium.browser.is_connected():
                await self._chromium.close()
                self._chromium, self._idle = None, []
            if self._chromium is None:
                self._playwright = self._playwright or await async_playwright().start()
                self._chromium = await launch(self._playwright, self.options)
            return self._chromium

    async def _stop(self) -> None:
        for job in self._jobs:
            job.cancel()
        async with self._starting:
            if self._chromium:
                await self._chromium.close()
            await asyncio.gather(*self._jobs, return_exceptions=True)
            if self._playwright:
                await self._playwright.stop()
