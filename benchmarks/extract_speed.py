"""A batch of `wres extract`, against what Playwright needs merely to load the same pages.

    python benchmarks/extract_speed.py [FOLDER] [--pages N] [--rounds N]

FOLDER holds saved pages; without one, the pages are made up here. Each side is a fresh process with the
same Chromium, so start-up counts. The goal is a ratio of at most 1.4.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

VIEWPORT = {"width": 1280, "height": 900}


async def load(chromium: str, tabs: int, paths: list[str]) -> None:
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium or None)
        context = await browser.new_context(viewport=VIEWPORT, offline=True)
        waiting = iter(paths)

        async def work() -> None:
            page = await context.new_page()
            for path in waiting:
                await page.goto(Path(path).as_uri(), wait_until="load")

        await asyncio.gather(*(work() for _ in range(tabs)))
        await browser.close()


def made_pages(folder: Path, count: int) -> list[Path]:
    menu = "".join(f'<li><a href="/section/{n}">Section {n}</a></li>' for n in range(60))
    for number in range(count):
        cards = "".join(
            f'<div class="card"><h3><a href="/kettle/{n}">Kettle {number}-{n}</a></h3>'
            f"<p>Boils {n + 1} cups in a hurry and keeps them warm.</p><b>${20 + n}.99</b></div>"
            for n in range(20 + number % 60)
        )
        (folder / f"{number}.html").write_text(
            "<!doctype html><style>main{display:grid;grid-template-columns:repeat(4,1fr)}nav li{display:inline}"
            f"</style><nav><ul>{menu}</ul></nav><h1>Best kettles</h1><main>{cards}</main>"
        )
    return sorted(folder.glob("*.html"))


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - start


def compare(paths: list[str], rounds: int, out: Path) -> None:
    from wres.loading.browser.chromium import find_chromium
    from wres.loading.browser.options import BrowserOptions

    tabs = BrowserOptions().tabs
    baseline = [sys.executable, __file__, "--load", find_chromium() or ""]
    wres = str(Path(sys.executable).with_name("wres"))
    commands = {
        "Playwright, one tab": [*baseline, "1", *paths],
        f"Playwright, {tabs} tabs": [*baseline, str(tabs), *paths],
        "wres extract": [wres, "extract", "--offline", "-o", str(out), *paths],
    }
    timings = [{name: seconds(command) for name, command in commands.items()} for _ in range(rounds)]
    best = {name: min(timing[name] for timing in timings) for name in commands}
    found = sum(bool(json.loads(line)["rankings"]) for line in out.read_text("utf-8").splitlines())
    print(f"{len(paths)} pages, {found} with a ranking; the best of {rounds} rounds")
    for name, taken in best.items():
        print(f"{name:22}{taken:7.1f} s   wres takes {best['wres extract'] / taken:.2f} times that")


def main() -> None:
    if sys.argv[1:2] == ["--load"]:
        asyncio.run(load(sys.argv[2], int(sys.argv[3]), sys.argv[4:]))
        return
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--pages", type=int, default=60, help="how many, spread evenly over the folder")
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.folder is None:
            paths = made_pages(Path(scratch), arguments.pages)
        elif not (paths := sorted(arguments.folder.glob("*.*html"))):
            parser.error(f"{arguments.folder} holds no HTML or MHTML files")
        count = min(arguments.pages, len(paths))
        chosen = [str(paths[n * len(paths) // count].resolve()) for n in range(count)]
        compare(chosen, arguments.rounds, Path(scratch, "out.jsonl"))


if __name__ == "__main__":
    main()
