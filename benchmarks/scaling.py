"""How `wres extract` grows with a table's rows and with a batch's pages: `python -m benchmarks.scaling`."""

import json
import tempfile
from pathlib import Path

from benchmarks.extract_speed import made_pages
from benchmarks.timing import WRES, cost_of


def table(rows: int) -> str:
    row = "<tr><td>{0}</td><td><a href='/{0}'>Runner {0}</a></td><td>Club {1}</td><td>{0}.5</td></tr>"
    head = "<h1>Results</h1><table><tr><th>#</th><th>Name</th><th>Club</th><th>Points</th></tr>"
    return head + "".join(row.format(n, n % 40) for n in range(1, rows + 1)) + "</table>"


def report(what: str, source: Path, out: Path) -> None:
    cost = cost_of([WRES, "extract", "--offline", "--timeout", 300, source, "-o", out])
    lines = map(json.loads, out.read_text("utf-8").splitlines())
    items = sum(len(ranking["items"]) for line in lines for ranking in line["rankings"])
    print(
        f"{what:14}{items:8,} items {cost.seconds:7.1f} s {cost.own_memory:6.0f} MB, {cost.all_memory:.0f} MB with the browser"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        page, out = Path(scratch, "table.html"), Path(scratch, "out.jsonl")
        for rows in (10, 1000, 3000, 10_000, 40_000):
            page.write_text(table(rows))
            report(f"{rows:,} rows", page, out)
        for count in (100, 1000):
            (folder := Path(scratch, str(count))).mkdir()
            made_pages(folder, count)
            report(f"{count:,} pages", folder, out)


if __name__ == "__main__":
    main()
