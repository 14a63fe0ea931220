"""Waiting until a page has drawn what it is going to draw, and no longer."""

import asyncio
import contextlib
from dataclasses import dataclass
from time import monotonic

from playwright.async_api import TimeoutError as PlaywrightTimeout

from wres.core.limits import too_large
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.visit.tab import Tab
from wres.loading.browser.visit.traffic import Traffic

_POLL = 0.05
_MILLISECONDS_FOR_LOAD = 500
_QUIET = 0.1
_QUIET_WITH_SOCKET = 1.5
_PATIENCE_WHEN_RESTLESS = 1.0


@dataclass(frozen=True)
class State:
    """What `wresState` reports."""

    ready: str
    elements: int
    # It has something that runs on some event, such as a handler or a frame.
    interactive: bool
    # It has something that runs by itself.
    scripted: bool
    timers: bool


class Settler:
    def __init__(self, tab: Tab, traffic: Traffic, options: BrowserOptions, *, scripts: bool) -> None:
        self._tab, self._traffic, self._options, self._scripts = tab, traffic, options, scripts
        self._patience = min(options.patience, options.timeout / 3)
        self._is_restless = False
        self.is_static = False
        self._was_touched = False

    def touch(self) -> None:
        """The page is scrolled or pressed from now on, so its event handlers may run."""
        self._was_touched = True

    async def loaded(self) -> None:
        """Wait for all the markup, however long it takes, and then for pictures and scripts."""
        state = None
        while state is None or state.ready == "loading":
            await self._load_event()
            state = await self._state()
        await self.settled(state=state)

    async def settled(self, quiet: float = _QUIET, state: State | None = None) -> None:
        """Until no request, timer or change is outstanding for `quiet` seconds, or patience ends."""
        start = calm_since = monotonic()
        elements = None
        while monotonic() - start < self._patience:
            state = state or await self._state()
            idle = state.ready == "complete" and not state.timers
            is_done = idle and not self._traffic.busy
            self.is_static = is_done and not (self._scripts and state.interactive)
            if self.is_static or (is_done and not state.scripted and not self._was_touched):
                return
            if elements is not None and state.elements != elements:
                self._traffic.expect_more()
            if not idle or self._traffic.busy or state.elements != elements:
                calm_since, elements = monotonic(), state.elements
            elif monotonic() - calm_since >= max(quiet, _QUIET_WITH_SOCKET * self._traffic.has_socket):
                return
            # Asking a page costs more than waiting for its event.
            await (asyncio.sleep(_POLL) if state.ready == "complete" else self._load_event())
            state = None
        # What has not ended by now never will, and is not waited for at every later step.
        self._traffic.give_up()
        self._patience = min(self._patience, _PATIENCE_WHEN_RESTLESS)
        self._is_restless = True

    async def caught_up(self) -> None:
        """Wait only if the last step of scrolling has set something going."""
        state = await self._state()
        if self._traffic.busy or (state.timers and not self._is_restless):
            await self.settled(quiet=0)
        self._traffic.expect_more()

    async def matched(self, selector: str) -> None:
        if not await self._tab.call("wresMatches", selector):
            while not await self._tab.call("wresMatches", selector):
                await asyncio.sleep(_POLL)
            await self.settled()

    async def _load_event(self) -> None:
        with contextlib.suppress(PlaywrightTimeout):
            await self._tab.page.wait_for_load_state("load", timeout=_MILLISECONDS_FOR_LOAD)

    async def _state(self) -> State:
        state = State(**await self._tab.call("wresState", self._scripts))
        if state.elements > self._options.max_elements:
            raise too_large("the page", self._options.max_elements, "elements")
        return state
