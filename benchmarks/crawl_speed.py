"""`wres crawl` on a made-up web on loopback, against bare Playwright loading the same pages.

    python -m benchmarks.crawl_speed [SITES...]

Nine sites in ten have a home page and two listings; the tenth is under construction. There is no pause
between a host's pages. The goal is 0.8 of Playwright's pages a second.
"""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

from playwright.async_api import async_playwright

from benchmarks.timing import cost_of
from tests.crawl import web
from wres.loading.browser.chromium import QUIET_FLAGS, find_chromium

# Playwright's rate is taken from the first so many pages.
BARE_PAGES = 500


def made_web(sites: int) -> dict[str, str]:
    def listing(*links: str) -> str:
        return web.shop(*links).replace("href='/tea/", "rel=nofollow href='/tea/")

    routes = {}
    for site in range(sites):
        if site % 10 == 9:
            routes[f"s{site}.test/"] = web.page(title="Under construction", body="<p>Come back soon.</p>")
        else:
            routes[f"s{site}.test/"] = listing("/shop", "/offers")
            routes |= {f"s{site}.test/{path}": listing("/") for path in ("shop", "offers")}
    return routes


async def load(urls: list[str], port: int, tabs: int) -> None:
    flags = [*QUIET_FLAGS, f"--host-resolver-rules=MAP * 127.0.0.1:{port}", "--no-proxy-server"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        context, waiting = await browser.new_context(viewport={"width": 1280, "height": 900}), iter(urls)

        async def work() -> None:
            page = await context.new_page()
            for url in waiting:
                await page.goto(url)

        await asyncio.gather(*(work() for _ in range(tabs)))
        await browser.close()


def compare(sites: int) -> None:
    with web.Server(made_web(sites)) as server, tempfile.TemporaryDirectory() as scratch:
        seeds, out = Path(scratch, "seeds.txt"), Path(scratch, "out")
        seeds.write_text("".join(f"http://s{site}.test/\n" for site in range(sites)))
        cost = cost_of(
            web.command(web.StandInNetwork(server.port), "crawl", seeds, "--out", out, "--delay", 0)
        )
        urls = [line["url"] for line in web.lines_of(out)]
        start = time.perf_counter()
        asyncio.run(load(urls[:BARE_PAGES], server.port, 4 * (os.cpu_count() or 1)))
        bare = (time.perf_counter() - start) * len(urls) / len(urls[:BARE_PAGES])
    print(
        f"{sites:,} sites, {len(urls):,} pages: {cost.seconds:.0f} s, {len(urls) / cost.seconds:.1f} pages a second, "
        f"{bare / cost.seconds:.2f} of Playwright's; {cost.own_memory:.0f} MB, {cost.all_memory:.0f} MB with the browser",
        flush=True,
    )


if __name__ == "__main__":
    for count in sys.argv[1:] or (100, 1000):
        compare(int(count))
