"""One Chromium, driven from a thread of its own, so that callers may have an event loop or not."""

import asyncio
import json
import shutil
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from playwright.async_api import async_playwright

from wres.page.columns import page_from_columns
from wres.page.page import Page

CAPTURE_SCRIPT = Path(__file__).with_name("capture.js")
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def find_chromium() -> str | None:
    return shutil.which("chromium")


@dataclass(frozen=True)
class BrowserOptions:
    viewport: tuple[int, int] = (1280, 900)
    timeout: float = 60.0
    offline: bool = False
    proxy: str | None = None
    user_agent: str | None = None
    screenshot: bool = False
    # A CSS selector; the elements that it matches come back as `Rendered.within`.
    within: str | None = None


@dataclass(frozen=True)
class Rendered:
    page: Page
    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    screenshot: bytes | None = None
    within: tuple[int, ...] | None = None


class Browser:
    def __init__(self, options: BrowserOptions | None = None) -> None:
        self.options = options or BrowserOptions()

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    def submit(self, url: str) -> Future[Rendered]:
        return asyncio.run_coroutine_threadsafe(self._render(url), self._loop)

    def render(self, url: str) -> Rendered:
        return self.submit(url).result()

    async def _start(self) -> None:
        options = self.options
        self._playwright = await async_playwright().start()
        self._browser = await self._playwright.chromium.launch(
            executable_path=find_chromium(), args=QUIET_FLAGS
        )
        self._context = await self._browser.new_context(
            viewport={"width": options.viewport[0], "height": options.viewport[1]},
            offline=options.offline,
            user_agent=options.user_agent,
            proxy={"server": options.proxy, "bypass": "<-loopback>"} if options.proxy else None,
        )

    async def _stop(self) -> None:
        await self._browser.close()
        await self._playwright.stop()

    async def _render(self, url: str) -> Rendered:
        tab = await self._context.new_page()
        try:
            async with asyncio.timeout(self.options.timeout):
                response = await tab.goto(url, timeout=0)
                script = f"""(within) => {{ {CAPTURE_SCRIPT.read_text()}
                  for (const a of document.getAnimations()) try {{ a.finish() }} catch {{ a.cancel() }}
                  const {{columns, elements}} = wresCapture();
                  return JSON.stringify([columns, within && elements.flatMap((e, i) => e.matches(within) ? [i] : [])]) }}"""
                columns, within = json.loads(await tab.evaluate(script, self.options.within))
                return Rendered(
                    page_from_columns(columns),
                    response.status if response else None,
                    response.headers if response else {},
                    await tab.screenshot(full_page=True) if self.options.screenshot else None,
                    None if within is None else tuple(within),
                )
        finally:
            await tab.close()
