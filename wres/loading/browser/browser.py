"""One Chromium, driven from a thread of its own, so that callers may have an event loop or not."""

import asyncio
import atexit
import contextlib
import sys
import threading
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, Self, TypeVar

from playwright.async_api import Error

from wres.loading.browser.chromium import Chromium, context_settings, launch
from wres.loading.browser.failures import crashed
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import CrawlRequest, NotShown, PageError, Rendered, StoredPage
from wres.loading.browser.saved import stored_at
from wres.loading.browser.visit.gate import GatedVisit
from wres.loading.browser.visit.loading import Visit
from wres.loading.browser.visit.pool import TabPool
from wres.loading.net.addresses import without_login

T = TypeVar("T")
Target = str | StoredPage | CrawlRequest


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # Jupyter makes the selector loop the default there, and that cannot start Playwright's process.
        return asyncio.ProactorEventLoop()
    return asyncio.new_event_loop()


class Browser:
    """Use it in a `with` block. Chromium starts with the first page, and again after a crash."""

    def __init__(self, options: BrowserOptions | None = None) -> None:
        self.options = options or BrowserOptions()
        self._chromium: Chromium | None = None
        self._draws = self.options.screenshot
        self._tabs = TabPool(self.options.tabs)
        self._jobs: set[asyncio.Task[Any]] = set()

    def __enter__(self) -> Self:
        self._loop = _new_loop()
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

    def submit(self, target: Target, options: BrowserOptions | None = None) -> Future[Rendered]:
        """Load an http, https or file address. The future raises an InputError for a page that fails.

        `options` changes how this one page is loaded, except for those in the browser's own `launch_key`.
        """
        options = options or self.options
        if isinstance(target, str):
            target, options = without_login(target), options.with_logins([target])
        return self._schedule(self._render(target, options))

    def render(self, target: Target, options: BrowserOptions | None = None) -> Rendered:
        return self.submit(target, options).result()

    def warm_up(self) -> None:
        """Start Chromium while the caller does other things. If that fails, the first page says why."""
        self._schedule(self._running())

    def forget(self) -> None:
        """Drop the cookies, storage and cache that pages have left. Pages that are loading end first."""
        self._schedule(self._forget()).result()

    def chromium(self) -> Chromium:
        return self._schedule(self._running()).result()

    def _schedule(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _render(self, target: Target, options: BrowserOptions) -> Rendered:
        if job := asyncio.current_task():
            self._jobs.add(job)
            job.add_done_callback(self._jobs.discard)
        if options.screenshot and not self._draws:
            await self._start_drawing()
        try:
            async with self._places(1):
                return await self._attempt(target, options)
        except PageError as error:
            if error.kind != "crashed":
                raise
        # A crash takes the other tabs with it. Loaded alone, only the page that causes it fails again.
        async with self._places(self.options.tabs):
            return await self._attempt(target, options)

    async def _start_drawing(self) -> None:
        """Only a new Chromium can, so the pages that are loading end first."""
        async with self._places(self.options.tabs), self._starting:
            if self._chromium and not self._draws:
                await self._chromium.close()
            self._draws = True

    @contextlib.asynccontextmanager
    async def _places(self, count: int) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as taken:
            async with self._queue:
                for _ in range(count):
                    await taken.enter_async_context(self._free)
            yield

    async def _attempt(self, target: Target, options: BrowserOptions) -> Rendered:
        if isinstance(target, str) and target[:5].lower() == "file:":
            with stored_at(target, options) as stored:
                return await self._attempt(stored, options)
        chromium = await asyncio.shield(self._running())
        try:
            return await self._visit(chromium, target, options)
        except NotShown:
            raise
        except Exception:
            # A dead driver shows as any kind of error, and Playwright still calls the browser connected.
            if await chromium.answers():
                raise
            raise crashed() from None

    async def _visit(self, chromium: Chromium, target: Target, options: BrowserOptions) -> Rendered:
        url = target if isinstance(target, str) else target.url
        if self.options.offline or (isinstance(target, StoredPage) and not options.online):
            options = replace(options, offline=True, online=False)
        is_crawl = isinstance(target, CrawlRequest)
        pool = self._tabs
        try:
            opening = pool.take(chromium, context_settings(options, url), is_crawl, url)
            tab = await asyncio.wait_for(opening, max(options.timeout, BrowserOptions.timeout))
        except (Error, TimeoutError):
            await chromium.close()
            raise crashed() from None
        visit = (
            GatedVisit(tab, target, options)
            if isinstance(target, CrawlRequest)
            else Visit(tab, target, options)
        )
        try:
            return await visit.run()
        finally:
            if visit.ended_well and tab.has_life_left:
                pool.give_back(tab, must_leave=visit.may_still_run)
            else:
                await pool.discard(tab)

    async def _forget(self) -> None:
        async with self._places(self.options.tabs):
            try:
                await asyncio.wait_for(self._tabs.forget(), BrowserOptions.timeout)
            except Exception:
                # A new Chromium knows nothing either.
                if self._chromium:
                    await self._chromium.close()

    async def _running(self) -> Chromium:
        async with self._starting:
            if self._chromium and not self._chromium.is_usable:
                await self._chromium.close()
                self._chromium, self._tabs = None, TabPool(self.options.tabs)
            if self._chromium is None:
                self._chromium = await launch(replace(self.options, screenshot=self._draws))
            return self._chromium

    async def _stop(self) -> None:
        for job in self._jobs:
            job.cancel()
        async with self._starting:
            if self._chromium:
                await self._chromium.close()
            await asyncio.gather(*self._jobs, return_exceptions=True)
