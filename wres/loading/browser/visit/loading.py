"""One source in one tab: load, wait, scroll, measure, go on to the next page. One deadline a page."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any, TypeVar
from urllib.parse import urldefrag

from playwright.async_api import Error

from wres.core.errors import InputError, WresError
from wres.loading.browser import failures
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Gap, PageError, Rendered, SitemapReply, StoredPage, is_sitemap, now
from wres.loading.browser.scripts import bad_selector, measure_request, rendered_from
from wres.loading.browser.visit.scrolling import Scroller
from wres.loading.browser.visit.settling import Settler
from wres.loading.browser.visit.tab import Tab
from wres.loading.browser.visit.traffic import Traffic
from wres.loading.net.addresses import is_web_address
from wres.loading.net.replies import Failed
from wres.loading.net.retries import plan_retry

T = TypeVar("T")
# The rest of a page's time is kept for measuring what scrolling has brought.
_SHARE_FOR_SCROLLING = 0.7
# A pressed button submits its form a moment later.
_TO_BEGIN_LEAVING = 0.1
_XML = re.compile("(text|application)/xml", re.IGNORECASE)


class Visit:
    def __init__(self, tab: Tab, target: str | StoredPage, options: BrowserOptions) -> None:
        self._tab, self._target, self._options = tab, target, options
        self._stored = target if isinstance(target, StoredPage) else None
        self._aborted: asyncio.Future[WresError] = asyncio.get_running_loop().create_future()
        self._watch_with(Traffic(tab, options, self._abort))
        self._awaited_selector: str | None = None
        # Where the last measured page's next link leads. Empty for a button.
        self._next_address = ""
        # Whether the visit ended in a known state, so that the tab can take another page.
        self.ended_well = False

    def _watch_with(self, traffic: Traffic) -> None:
        # Chromium runs no script in an MHTML file.
        is_inert = self._stored is not None and (self._stored.reply is None or not self._stored.scripts)
        scripts = self._options.scripts and not is_inert
        self._traffic, self._settler = traffic, Settler(self._tab, traffic, self._options, scripts=scripts)

    async def run(self) -> Rendered:
        first = await self._before_deadline(self._first_page())
        rendered = await self._with_following(first) if self._options.follow else first
        if not any(gap.is_failure for gap in rendered.gaps):
            self._end_well()
        return rendered

    @property
    def may_still_run(self) -> bool:
        return not self._settler.is_static

    async def _first_page(self) -> Rendered:
        await self._begin()
        await self._settler.loaded()
        rendered = await self._read()
        return replace(rendered, gaps=(*self._stored.gaps, *rendered.gaps)) if self._stored else rendered

    async def _begin(self) -> None:
        self._tab.pages_loaded += 1
        url = self._target.url if isinstance(self._target, StoredPage) else self._target
        # Within one document, Chromium would only jump to the fragment.
        if "#" in url and self._tab.page.url != "about:blank":
            await self._tab.page.goto("about:blank", wait_until="commit", timeout=0)
        await self._traffic.watch(self._target)
        await self._open(url)

    def _end_well(self) -> None:
        self._traffic.stop()
        self.ended_well = True

    async def _with_following(self, first: Rendered) -> Rendered:
        """A next page that fails leaves a gap, and the pages before it are kept."""
        if self._stored:
            gap = Gap("the list has a next page, but --follow needs a web address, not a saved page.", False)
            return replace(first, gaps=(*first.gaps, gap)) if first.has_next_page else first
        pages, gaps, has_next = [first], [], False
        addresses, texts = {urldefrag(first.page.url).url}, {first.page.text.string}
        while pages[-1].has_next_page and self._next_address not in addresses:
            if has_next := len(pages) > self._options.follow:
                gaps.append(Gap(f"the list goes on after page {len(pages)}. Raise --follow.", False))
                break
            addresses.update(filter(None, [self._next_address]))
            address = self._next_address
            outcome = await self._next_page(address)
            if isinstance(outcome, Failed) or _is_sent_back(address, outcome, first):
                cause = outcome.message if isinstance(outcome, Failed) else "it redirects to the first page."
                gaps.append(Gap(f"page {len(pages) + 1} of the list failed: {cause}", True))
                has_next = True
                break
            if outcome.page.text.string in texts:
                break
            texts.add(outcome.page.text.string)
            pages.append(outcome)
        gaps[:0] = (gap for page in pages for gap in page.gaps)
        following = tuple(replace(page, gaps=()) for page in pages[1:])
        return replace(first, following=following, gaps=tuple(gaps), has_next_page=has_next)

    async def _next_page(self, address: str) -> Rendered | Failed:
        """Open `address`, or press the next button where it is empty. Transient failures are retried."""
        self._traffic.ignore_failing_calls()
        turn = partial(self._open, address) if address else self._press_next
        failures = 0
        while True:
            self._traffic.expect_more()
            rendered = None
            try:
                rendered = await self._before_deadline(self._read_after(turn))
                if (fault := self._traffic.failed_call) is None:
                    return rendered
            except InputError as error:
                fault = self._traffic.fault_of(error)
                # The button is gone with its document.
                turn = turn if address else self._reload
            failures += 1
            pause, again = plan_retry(fault, failures)
            if not again:
                # A document that loaded may hold its list although one of its requests failed.
                return rendered if rendered and address else fault
            await asyncio.sleep(pause)
            self._aborted = asyncio.get_running_loop().create_future()

    async def _read_after(self, turn: Callable[[], Awaitable[None]]) -> Rendered:
        await turn()
        await self._settler.loaded()
        return await self._read()

    async def _press_next(self) -> None:
        self._settler.touch()
        await self._tab.call("wresPressNext")
        await asyncio.sleep(_TO_BEGIN_LEAVING)

    async def _reload(self) -> None:
        self._traffic.forget_replies()
        await self._tab.page.reload(wait_until="commit", timeout=0)

    async def _before_deadline(self, work: Coroutine[Any, Any, T]) -> T:
        """The deadline is kept outside the page, so it holds even if a script never returns."""
        self._started = monotonic()
        task, lost = asyncio.create_task(work), asyncio.create_task(self._tab.lost.wait())
        endings: list[asyncio.Future[Any]] = [task, lost, self._aborted]
        try:
            await asyncio.wait(endings, timeout=self._options.timeout, return_when=asyncio.FIRST_COMPLETED)
            if self._aborted.done():
                raise self._aborted.result()
            if task.done():
                return task.result()
            if lost.done():
                raise failures.crashed()
            raise failures.timed_out(self._options.timeout, self._awaited_selector)
        except Error as error:
            raise self._traffic.explain(error.message) from None
        finally:
            task.cancel()
            lost.cancel()

    def _abort(self, error: WresError) -> None:
        if not self._aborted.done():
            self._aborted.set_result(error)

    async def _open(self, url: str) -> None:
        if not self._stored and not is_web_address(url):
            raise PageError("only http, https and file addresses can be opened.", kind="bad-address")
        self._traffic.forget_replies()
        await self._tab.page.goto(url, wait_until="commit", timeout=0)
        if (reply := self._traffic.reply) and (error := failures.type_error(reply.status, reply.headers)):
            raise error
        is_xml = reply and reply.ok and not self._stored and _XML.match(reply.headers.get("content-type", ""))
        if reply and is_xml and is_sitemap(content := await reply.body()):
            raise SitemapReply(content)

    async def _read(self) -> Rendered:
        options = self._options
        if self._tab.page.url.startswith("chrome-error:"):
            raise self._traffic.explain(self._traffic.failure or "net::ERR_FAILED")
        if self._status < 400 and options.wait_for:
            await self._wait_for(options.wait_for)
        fault = None if self._stored else self._traffic.failed_call
        gap = await self._scroll() if options.scroll and self._status < 400 else None
        rendered = replace(await self._measure(), gaps=(gap,) if gap else ())
        rendered = replace(rendered, failed_request=fault.message if fault else None)
        headers = reply.headers if (reply := self._traffic.reply) else {}
        if not options.any_status and (error := failures.refusal(rendered.page, rendered.status, headers)):
            raise error
        if options.screenshot:
            picture = await self._tab.screenshot(rendered.page.width, rendered.page.height)
            return replace(rendered, screenshot=picture)
        return rendered

    @property
    def _status(self) -> int:
        return reply.status if (reply := self._traffic.reply) else 200

    async def _wait_for(self, selector: str) -> None:
        if not await self._tab.call("wresIsSelector", selector):
            raise bad_selector(selector)
        if self._stored and self._settler.is_static and not await self._tab.call("wresMatches", selector):
            message = f"nothing matches {selector!r}, and the page runs no script. Check --wait-for."
            raise PageError(message, kind="no-match")
        self._awaited_selector = selector
        await self._settler.matched(selector)
        self._awaited_selector = None

    async def _scroll(self) -> Gap | None:
        if self._settler.is_static or not self._options.scripts:
            return None
        self._traffic.ignore_failing_calls()
        self._settler.touch()
        stop_at = self._started + _SHARE_FOR_SCROLLING * self._options.timeout
        reading = {"address": self._request["address"]}
        return await Scroller(self._tab, self._settler, self._traffic).to_the_end(
            reading, self._options.max_loads, stop_at
        )

    @property
    def _request(self) -> dict[str, Any]:
        return measure_request(
            within=self._options.within,
            address=self._stored.address if self._stored else None,
            own_tab=True,
            max_elements=self._options.max_elements,
        )

    async def _measure(self) -> Rendered:
        answer = await self._tab.call("wresMeasure", self._request)
        rendered, self._next_address = rendered_from(answer), answer["nextPage"] or ""
        if (reply := self._traffic.reply) and not reply.url.startswith("file:"):
            rendered = replace(rendered, status=reply.status)
        return rendered if self._stored else replace(rendered, fetched_at=now())


def _is_sent_back(address: str, reached: Rendered, first: Rendered) -> bool:
    """Whether a link to a further page ended on the first one, as when a site hides an error."""
    return bool(address) and reached.page.url == first.page.url != address and "#" not in address
