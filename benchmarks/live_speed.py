"""Live pages through Wres, crawl4ai and bare Playwright, in one run.

    python -m venv build/crawl4ai && build/crawl4ai/bin/pip install crawl4ai
    python -m benchmarks.live_speed CORPUS [--pages N] [--rounds N] [--only NAME...]

The corpus's MHTML files are served over loopback with their styles and pictures, and may request nothing
else. Each side is a fresh process that loads four pages at once, so start-up counts. All use the browser
that Wres chooses: crawl4ai's own choice is Playwright's headless shell, which is as fast.
"""

import argparse
import asyncio
import email
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partialmethod
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

TABS = 4
VIEWPORT = {"width": 1280, "height": 900}
CRAWL4AI_PYTHON = Path(__file__).resolve().parents[1] / "build/crawl4ai/bin/python"
_ADDRESS = re.compile(rb"""(?:https?://|cid:)[^\s"'<>()]+""")
_HINT = re.compile(rb"<link[^>]*(preconnect|dns-prefetch)[^>]*>|<base[^>]*>|<meta[^>]*refresh[^>]*>", re.I)


def files_of(archive: Path, folder: str) -> dict[str, tuple[str, bytes]]:
    """The type and the content of each part, by its path on the server. The page is `folder/0`."""
    parts = [
        part for part in email.message_from_bytes(archive.read_bytes()).walk() if not part.is_multipart()
    ]
    paths = {
        name.encode(): f"{folder}/{number}".encode()
        for number, part in enumerate(parts[1:], 1)
        for name in (str(part["Content-Location"]), f"cid:{str(part['Content-ID']).strip('<>')}")
    }
    files = {}
    for number, part in enumerate(parts):
        body, kind = part.get_payload(decode=True), part.get_content_type()
        if kind.startswith("text/"):
            body = _ADDRESS.sub(
                lambda found: paths.get(found[0].replace(b"&amp;", b"&"), found[0]), _HINT.sub(b"", body)
            )
        files[f"{folder}/{number}"] = (kind, body)
    return files


def serve(files: dict[str, tuple[str, bytes]]) -> str:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            kind, body = files.get(self.path, ("text/plain", b""))
            self.send_response(200 if self.path in files else 404)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header(
                "Content-Security-Policy", "default-src 'self' data: 'unsafe-inline' 'unsafe-eval'"
            )
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


async def with_playwright(browser: str, urls: list[str]) -> int:
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        context = await (await playwright.chromium.launch(executable_path=browser or None)).new_context(
            viewport=VIEWPORT
        )
        waiting = iter(urls)

        async def work() -> int:
            page = await context.new_page()
            return sum([(await page.goto(url, timeout=0)).ok for url in waiting])

        return sum(await asyncio.gather(*(work() for _ in range(TABS))))


async def with_crawl4ai(browser: str, urls: list[str]) -> int:
    from crawl4ai import AsyncWebCrawler, BrowserConfig, CrawlerRunConfig, MemoryAdaptiveDispatcher
    from playwright.async_api import BrowserType

    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=browser or None)
    async with AsyncWebCrawler(config=BrowserConfig(viewport=VIEWPORT, verbose=False)) as crawler:
        # With no rate limiter, which would pause between the pages of one host.
        dispatcher = MemoryAdaptiveDispatcher(max_session_permit=TABS)
        results = await crawler.arun_many(urls, CrawlerRunConfig(verbose=False), dispatcher)
    return sum(bool(result.markdown) for result in results)


def with_extract_many(_: str, urls: list[str]) -> int:
    import wres

    return sum(each.error is None for each in wres.extract_many(urls))


def with_extract(_: str, urls: list[str]) -> int:
    import wres

    done = 0
    for url in urls:
        with suppress(wres.InputError):
            done += wres.extract(url).error is None
    return done


SIDES = {
    "extract_many": with_extract_many,
    "extract": with_extract,
    "crawl4ai": with_crawl4ai,
    "playwright": with_playwright,
}


def timed(side: str, browser: str, urls: list[str]) -> tuple[float, float, int]:
    """Seconds, seconds of processor time in all its processes, and the pages that it read."""
    python = CRAWL4AI_PYTHON if side == "crawl4ai" else sys.executable
    # crawl4ai keeps its files under build/, and its dependency LiteLLM downloads no price list.
    own = {
        "CRAWL4_AI_BASE_DIRECTORY": str(CRAWL4AI_PYTHON.parents[1]),
        "CRAWL4AI_NO_CLOUD_NOTICE": "1",
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    }
    start = time.perf_counter()
    process = psutil.Popen(
        [python, __file__, "--side", side, browser, *urls], stdout=subprocess.PIPE, env=os.environ | own
    )
    # Chromium's processes are not all waited for, so each is sampled while it lives.
    used: dict[int, float] = {}
    while process.poll() is None:
        with suppress(psutil.Error):
            for each in (process, *process.children(recursive=True)):
                with suppress(psutil.Error):
                    used[each.pid] = sum(each.cpu_times()[:2])
        time.sleep(0.1)
    return time.perf_counter() - start, sum(used.values()), int(process.stdout.read().split()[-1])


def main() -> None:
    if sys.argv[1:2] == ["--side"]:
        done = SIDES[sys.argv[2]](sys.argv[3], sys.argv[4:])
        print(asyncio.run(done) if asyncio.iscoroutine(done) else done)
        return
    from wres.loading.browser.chromium import headless_browsers

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=100, help="how many, spread evenly over the corpus")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=SIDES, default=list(SIDES))
    arguments = parser.parse_args()
    archives = sorted(arguments.corpus.glob("*.mhtml"))
    count, files = min(arguments.pages, len(archives)), {}
    for number in range(count):
        files |= files_of(archives[number * len(archives) // count], f"/{number}")
    origin, browser = serve(files), headless_browsers()[0] or ""
    urls = [f"{origin}/{number}/0" for number in range(count)]
    rounds = [{side: timed(side, browser, urls) for side in arguments.only} for _ in range(arguments.rounds)]
    best = {side: min(each[side] for each in rounds) for side in arguments.only}
    print(f"{count} pages with {len(files) - count} parts; the best of {arguments.rounds} rounds")
    first = arguments.only[0]
    for side, (seconds, processor, done) in best.items():
        ratios = f"{best[first][0] / seconds:.2f} and {best[first][1] / processor:.2f}"
        print(
            f"{side:13}{seconds:6.1f} s, processor {processor:6.1f} s, {done} read; {first} takes {ratios} of that"
        )


if __name__ == "__main__":
    main()
