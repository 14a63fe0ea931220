"""Measure a Playwright page that the caller has open, as it stands. Nothing in it is changed."""

import asyncio
import json
from dataclasses import replace
from typing import Any

from playwright import async_api, sync_api

from wres.core.errors import UsageError
from wres.loading.browser.chromium import first_line
from wres.loading.browser.rendered import PageError, Rendered, now
from wres.loading.browser.scripts import driver_source, measure_request, rendered_from
from wres.loading.browser.visit.tab import call_request, call_result, world_request

OpenPage = sync_api.Page | async_api.Page


def measure_open_page(page: OpenPage, *, within: str | None = None, screenshot: bool = False) -> Rendered:
    """An async page can be measured from here only in another thread than its event loop's."""
    if isinstance(page, async_api.Page):
        return _from_another_thread(page, within, screenshot)
    request = measure_request(within=within, own_tab=False)
    try:
        if _is_chromium(page):
            session = page.context.new_cdp_session(page)
            frame = session.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
            world = session.send("Page.createIsolatedWorld", world_request(frame))
            answer = call_result(session.send("Runtime.evaluate", _measure_in(world, request)))
            session.detach()
        else:
            answer = json.loads(page.evaluate(_in_own_world(), request))
        return _with_picture(answer, page.screenshot(full_page=True) if screenshot else None)
    except sync_api.Error as error:
        raise _unusable(error) from None


async def measure_open_page_async(
    page: async_api.Page, *, within: str | None = None, screenshot: bool = False
) -> Rendered:
    request = measure_request(within=within, own_tab=False)
    try:
        if _is_chromium(page):
            session = await page.context.new_cdp_session(page)
            frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
            world = await session.send("Page.createIsolatedWorld", world_request(frame))
            answer = call_result(await session.send("Runtime.evaluate", _measure_in(world, request)))
            await session.detach()
        else:
            answer = json.loads(await page.evaluate(_in_own_world(), request))
        return _with_picture(answer, await page.screenshot(full_page=True) if screenshot else None)
    except async_api.Error as error:
        raise _unusable(error) from None


def _from_another_thread(page: async_api.Page, within: str | None, screenshot: bool) -> Rendered:
    loop: asyncio.AbstractEventLoop = page._loop
    if asyncio._get_running_loop() is loop:
        raise UsageError("an async Playwright page must be awaited. Use `await wres.extract_async(page)`.")
    work = measure_open_page_async(page, within=within, screenshot=screenshot)
    if not loop.is_running():
        return loop.run_until_complete(work)
    return asyncio.run_coroutine_threadsafe(work, loop).result()


def _is_chromium(page: OpenPage) -> bool:
    """Only Chromium offers an isolated world."""
    browser = page.context.browser
    return browser is None or browser.browser_type.name == "chromium"


def _measure_in(world: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    return call_request(world["executionContextId"], "wresMeasure", request, source=driver_source())


def _in_own_world() -> str:
    return f"(request) => {{ {driver_source()}\nreturn JSON.stringify(wresMeasure(request)) }}"


def _with_picture(answer: dict[str, Any], picture: bytes | None) -> Rendered:
    rendered = rendered_from(answer)
    is_live = rendered.page.url.startswith(("http:", "https:"))
    return replace(rendered, screenshot=picture, fetched_at=now() if is_live else None)


def _unusable(error: sync_api.Error) -> PageError:
    cause = first_line(error)
    return PageError(f"the page cannot be measured ({cause}). Keep it open and at rest.", kind="unmeasurable")
