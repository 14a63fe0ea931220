"""The tabs and contexts of one Chromium. A new tab costs more than a small page, so tabs are reused."""

import asyncio
import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import BrowserContext, Error

from wres.loading.browser.chromium import Chromium
from wres.loading.browser.visit.tab import Tab

_MAX_CONTEXTS = 8


@dataclass
class _Context:
    context: BrowserContext
    settings: Mapping[str, Any]
    tabs: set[Tab] = field(default_factory=set)
    # Tabs that are being opened or are loading a page.
    users: int = 0
    # Where pages have been since the context was last cleared.
    origins: set[str] = field(default_factory=set)


class TabPool:
    def __init__(self, max_idle: int) -> None:
        self._max_idle = max_idle
        # By their settings, the least recently used first.
        self._contexts: dict[str, _Context] = {}
        # The longest idle first, each with the task that takes it off its last page.
        self._idle: dict[Tab, asyncio.Task[None] | None] = {}
        self._opening = asyncio.Lock()

    async def take(self, chromium: Chromium, settings: Mapping[str, Any], is_crawl: bool, url: str) -> Tab:
        """A crawler's tab is changed for good, so it serves no other page."""
        owner = await self._context(chromium, repr((settings, is_crawl)), settings)
        site = url.split("/", 3)[:3]
        while own := [tab for tab in self._idle if tab in owner.tabs]:
            # A tab that stays on its site keeps its process.
            tab = next((each for each in own if each.page.url.split("/", 3)[:3] == site), own[0])
            if leaving := self._idle.pop(tab):
                await leaving
            if tab.has_life_left:
                return tab
            await self._close(tab)
        if len(self._idle) >= self._max_idle:
            await self._close(next(iter(self._idle)))
        tab = await Tab.open(owner.context)
        owner.tabs.add(tab)
        return tab

    def give_back(self, tab: Tab, *, must_leave: bool) -> None:
        self._release(tab)
        self._idle[tab] = asyncio.create_task(tab.leave()) if must_leave else None

    async def discard(self, tab: Tab) -> None:
        self._release(tab)
        await self._close(tab)

    async def forget(self) -> None:
        """Clearing a context is much quicker than a new one, but cannot restore a login."""
        await asyncio.gather(*filter(None, self._idle.values()))
        for key, owner in list(self._contexts.items()):
            tab = next((tab for tab in owner.tabs if tab.has_life_left), None)
            if tab is None or owner.settings["storage_state"]:
                await self._drop(key)
            elif owner.origins:
                clear = tab.session.send
                storage = ({"origin": origin, "storageTypes": "all"} for origin in owner.origins)
                await asyncio.gather(
                    clear("Network.clearBrowserCache"),
                    clear("Network.clearBrowserCookies"),
                    *(clear("Storage.clearDataForOrigin", each) for each in storage),
                )
                owner.origins.clear()

    async def _context(self, chromium: Chromium, key: str, settings: Mapping[str, Any]) -> _Context:
        async with self._opening:
            unused = [old for old, each in self._contexts.items() if not each.users and old != key]
            if len(unused) >= _MAX_CONTEXTS:
                await self._drop(unused[0])
            owner = self._contexts.pop(key, None) or _Context(await chromium.new_context(settings), settings)
            self._contexts[key] = owner
            owner.users += 1
            return owner

    def _release(self, tab: Tab) -> None:
        for owner in self._contexts.values():
            if tab in owner.tabs:
                owner.users -= 1
                owner.origins |= tab.origins
        tab.origins.clear()

    async def _close(self, tab: Tab) -> None:
        self._idle.pop(tab, None)
        for owner in self._contexts.values():
            owner.tabs.discard(tab)
        await tab.close()

    async def _drop(self, key: str) -> None:
        owner = self._contexts.pop(key)
        for tab in owner.tabs:
            self._idle.pop(tab, None)
        with contextlib.suppress(Error):
            await owner.context.close()
