"""Scrolling, and pressing "load more", until a page's lists end."""

from time import monotonic
from typing import Any

from wres.loading.browser.visit.settling import Settler
from wres.loading.browser.visit.tab import Tab

# Listeners often wait until scrolling has stopped, in ways that no timer of the page betrays.
_QUIET_AT_END = 0.3
_MOST_IDLE_PRESSES = 3


class Scroller:
    def __init__(self, tab: Tab, settler: Settler) -> None:
        self._tab, self._settler = tab, settler

    async def to_the_end(self, reading: dict[str, Any], max_loads: int, stop_at: float) -> str | None:
        """Returns a note if it had to stop before the end."""
        await self._tab.call("wresScrollBegin", reading)
        note = await self._scroll(max_loads, stop_at)
        await self._tab.call("wresScrollEnd")
        await self._settler.caught_up()
        return note

    async def _scroll(self, max_loads: int, stop_at: float) -> str | None:
        loads, has_waited, is_counted = 0, False, False
        while monotonic() < stop_at:
            step = await self._tab.call("wresScrollStep")
            if step is None:
                return "the page moved to another address while it was scrolled."
            if step["moved"]:
                loads += step["grew"] and not is_counted
                has_waited = is_counted = False
                await self._settler.caught_up()
            elif not has_waited and await self._grows_by_itself():
                loads, is_counted = loads + 1, True
            elif not has_waited:
                has_waited = True
            elif await self._grows_when_pressed():
                loads, is_counted = loads + 1, True
            else:
                return None
            if loads >= max_loads:
                return f"the list may go on: scrolling stopped after {max_loads} loads. Raise --max-loads."
        return "the list may go on: scrolling stopped shortly before the deadline. Raise --timeout."

    async def _grows_by_itself(self) -> bool:
        before = await self._tab.call("wresExtent")
        await self._tab.call("wresScrollNudge")
        await self._settler.settled(_QUIET_AT_END)
        return await self._has_grown(before)

    async def _grows_when_pressed(self) -> bool:
        before = await self._tab.call("wresExtent")
        for idle_presses in range(_MOST_IDLE_PRESSES):
            if not await self._tab.call("wresPressMore", idle_presses):
                break
            await self._settler.settled()
            if await self._has_grown(before):
                return True
        return False

    async def _has_grown(self, before: list[int]) -> bool:
        now = await self._tab.call("wresExtent")
        return any(new > old for new, old in zip(now, before, strict=True))
