"""`wres.extract` in a loop against `wres.extract_many`, and a batch of snapshots on one core against all.

    python -m benchmarks.api_speed [--pages N] [--snapshots FOLDER]

The live pages are made up here and served over loopback. Each way runs in a fresh process, so start-up counts.
The goal for the loop is at most 1.5 times the time of `extract_many`.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.timing import cost_of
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=100)
    parser.add_argument(
        "--snapshots", type=Path, help="a folder of .wres files, to time in place of live pages"
    )
    arguments = parser.parse_args()
    if arguments.snapshots:
        snapshots(arguments.snapshots, arguments.pages)
    else:
        live_pages(arguments.pages)
