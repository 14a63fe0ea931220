"""Scrolling, and pressing "load more", until a page's lists end."""

import asyncio
from time import monotonic
from typing import Any

from wres.loading.browser.rendered import Gap
from wres.loading.browser.visit.settling import Settler
from wres.loading.browser.visit.tab import Tab
from wres.loading.browser.visit.traffic import Traffic
from wres.loading.net.retries import plan_retry

# Listeners often wait until scrolling has stopped, in ways that no timer of the page reveals.
_QUIET_AT_END = 0.3
_MAX_IDLE_PRESSES = 3


class Scroller:
    def __init__(self, tab: Tab, settler: Settler, traffic: Traffic) -> None:
        self._tab, self._settler, self._traffic = tab, settler, traffic

    async def to_the_end(self, reading: dict[str, Any], max_loads: int, stop_at: float) -> Gap | None:
        """Returns what is missing if it had to stop before the end."""
        await self._tab.call("wresScrollBegin", reading)
        gap = await self._scroll(max_loads, stop_at)
        await self._tab.call("wresScrollEnd")
        await self._settler.caught_up()
        return gap

    async def _scroll(self, max_loads: int, stop_at: float) -> Gap | None:
        loads, failures, has_waited, is_counted = 0, 0, False, False
        while monotonic() < stop_at:
            step = await self._tab.call("wresScrollStep")
            if step is None:
                return Gap("the page moved to another address while it was scrolled.", is_failure=True)
            if step["moved"]:
                loads += step["grew"] and not is_counted
                has_waited = is_counted = False
                await self._settler.caught_up()
            elif await (self._grows_when_pressed() if has_waited else self._grows_by_itself()):
                loads, failures, is_counted = loads + 1, 0, True
            elif not has_waited:
                has_waited = True
            elif fault := self._traffic.failed_call:
                failures, has_waited = failures + 1, False
                pause, again = plan_retry(fault, failures)
                if not again or monotonic() + pause > stop_at:
                    return Gap(f"the list stopped growing: {fault.message}", is_failure=True)
                await asyncio.sleep(pause)
            else:
                return None
            if loads >= max_loads:
                message = f"the list may go on: scrolling stopped after {max_loads} loads. Raise --max-loads."
                return Gap(message, is_failure=False)
        message = "the list may go on: scrolling stopped shortly before the deadline. Raise --timeout."
        return Gap(message, is_failure=False)

    async def _grows_by_itself(self) -> bool:
        before = await self._tab.call("wresExtent")
        await self._tab.call("wresScrollNudge")
        await self._settler.settled(_QUIET_AT_END)
        return await self._has_grown(before)

    async def _grows_when_pressed(self) -> bool:
        before = await self._tab.call("wresExtent")
        for idle_presses in range(_MAX_IDLE_PRESSES):
            if not await self._tab.call("wresPressMore", idle_presses):
                break
            await self._settler.settled()
            if await self._has_grown(before):
                return True
        return False

    async def _has_grown(self, before: list[int]) -> bool:
        now = await self._tab.call("wresExtent")
        return any(new > old for new, old in zip(now, before, strict=True))
