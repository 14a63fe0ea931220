"""`wres.extract` in a loop against `wres.extract_many`, and a batch of snapshots on one core against all.

    python -m benchmarks.api_speed [--pages N] [--snapshots FOLDER | --start PAGE]

The live pages are made up here and served over loopback. Each way runs in a fresh process, so start-up counts.
The goal for the loop is at most 1.5 times the time of `extract_many`.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

import wres
from benchmarks.timing import WRES, cost_of
from tests.crawl.web import shop
from tests.loopback import Site
from wres.core.executor import available_cores

LOOP = "import sys, wres; assert all(wres.extract(each).items for each in sys.argv[1:])"
BATCH = "import sys, wres; assert not any(each.error for each in wres.extract_many(sys.argv[1:]))"
ONE_CORE = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); "


def seconds(code: str, sources: list[str] | list[Path]) -> float:
    cost = cost_of([sys.executable, "-c", code, *sources], memory=False)
    if cost.status:
        sys.exit("a page failed")
    return cost.seconds


def live_pages(count: int) -> None:
    site = Site()
    site.add("/site.css", "li{display:inline-block;width:22%}", content_type="text/css")
    head = "<link rel=stylesheet href=/site.css><script>document.title += '!'</script>"
    menu = [f"/section/{number}" for number in range(60)]
    addresses = [site.add(f"/{n}", shop(*menu, title=f"Shop {n}") + head) for n in range(count)]
    batch, loop = seconds(BATCH, addresses), seconds(LOOP, addresses)
    site.close()
    print(
        f"{count} live pages: extract_many {batch:.1f} s, extract in a loop {loop:.1f} s, ratio {loop / batch:.2f}"
    )


def snapshots(folder: Path, count: int) -> None:
    paths = sorted(folder.glob("*.wres"))
    paths = paths[:: max(len(paths) // count, 1)][:count]
    one, every = seconds(ONE_CORE + BATCH, paths), seconds(BATCH, paths)
    print(
        f"{len(paths)} snapshots: one core {one:.1f} s, {available_cores()} cores {every:.1f} s, speed-up {one / every:.2f}"
    )
    wres.extract(paths[0])
    times = [processor_milliseconds(path) for path in paths]
    print(
        f"processor time for one: mean {statistics.mean(times):.0f} ms, median {statistics.median(times):.0f} ms"
    )


def processor_milliseconds(snapshot: Path) -> float:
    start = time.process_time()
    wres.extract(snapshot)
    return 1000 * (time.process_time() - start)


def start_up(page: Path) -> None:
    for arguments in (["--help"], ["extract", page]):
        best = min(cost_of([WRES, *arguments], memory=False).seconds for _ in range(5))
        print(f"wres {arguments[0]}: {best:.2f} s, the best of 5")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=100)
    parser.add_argument(
        "--snapshots", type=Path, help="a folder of .wres files, to time in place of live pages"
    )
    parser.add_argument("--start", type=Path, help="a small saved page, to time the start of commands")
    arguments = parser.parse_args()
    if arguments.start:
        start_up(arguments.start)
    elif arguments.snapshots:
        snapshots(arguments.snapshots, arguments.pages)
    else:
        live_pages(arguments.pages)
