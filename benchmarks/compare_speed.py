"""CPU time and memory of `diff`, `merge` and `watch`: `python -m benchmarks.compare_speed [WORD]`.

Each job runs as a command, start-up included, and as a call in a process that has made that call before.
WORD selects the jobs that have it in their names.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import wres
from benchmarks.timing import WRES
from wres.collection.compare.watching import watch
from wres.collection.output.writers import write_extractions

SNAPSHOT = Path(__file__).resolve().parents[1] / "tests/release/ee378e8/page.wres"
chance = random.Random(1)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
WORDS = ["".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) for _ in range(20_000)]


def words(count: int) -> str:
    return " ".join(chance.choices(WORDS, k=count))


def product(position: int, **more: wres.Field) -> wres.Item:
    title, description, price = words(3).title(), words(15), chance.randint(100, 99_999) / 100
    fields = {
        "price": wres.Field(f"${price}", price, "USD"),
        "brand": wres.Field(brand := words(1), brand),
        "date": wres.Field(age := f"{chance.randint(2, 9)} hours ago", age),
    }
    url = f"https://shop.example/{title.replace(' ', '-')}"
    return wres.Item(
        position, "/html/body/li", f"{title} {description}", title, description, None, url, fields | more
    )


def page(items: list[wres.Item], source: str = "shop") -> wres.Extraction:
    items = [replace(item, position=position) for position, item in enumerate(items, 1)]
    return wres.Extraction(source, rankings=(wres.Ranking(None, "list", 1, "", tuple(items)),))


def next_day(items: list[wres.Item]) -> list[wres.Item]:
    """Every item is older, a tenth have another price, and one in fifty is replaced."""

    def later(item: wres.Item) -> wres.Item:
        fields = {"date": wres.Field("1 day ago", "1 day ago")}
        fields |= {"price": wres.Field("$1", 1.0, "USD")} if chance.random() < 0.1 else {}
        return product(0) if chance.random() < 0.02 else replace(item, fields={**item.fields, **fields})

    return list(map(later, items))


def saved(name: str, *pages: wres.Extraction) -> str:
    write_extractions([each.as_json() for each in pages], Path(name).suffix[1:], Path(name))
    return name


def two_days(count: int, suffix: str) -> list[str]:
    items = [product(n) for n in range(count)]
    return [saved(f"old.{suffix}", page(items)), saved(f"new.{suffix}", page(next_day(items)))]


def renamed_columns() -> list[str]:
    columns = [[words(1) for _ in range(100)] for _ in range(300)]
    items = [product(n) for n in range(100)]

    def named(prefix: str) -> wres.Extraction:
        rows = (
            {f"{prefix}{n}": wres.Field(each[row], each[row]) for n, each in enumerate(columns)}
            for row in range(100)
        )
        return page([replace(item, fields=fields) for item, fields in zip(items, rows, strict=True)])

    return [saved(f"{prefix}.jsonl", named(prefix)) for prefix in "ab"]


def overlapping(lists: int, count: int, among: int) -> list[str]:
    items = [product(n) for n in range(among)]
    return [saved("lists.jsonl", *(page(chance.sample(items, count), f"s{n}") for n in range(lists)))]


def huge_title() -> list[str]:
    items = [product(n) for n in range(2000)]
    return [
        saved(
            "lists.jsonl",
            page([replace(items[0], title=words(14_000)), *items[1:1000]]),
            page(items[1000:], "b"),
        )
    ]


JOBS: dict[str, Callable[[], list[str]]] = {
    "diff: 30 items, JSON": lambda: two_days(30, "jsonl"),
    "diff: 30 items, CSV": lambda: two_days(30, "csv"),
    "diff: 20,000 items, JSON": lambda: two_days(20_000, "jsonl"),
    "diff: 20,000 items, CSV": lambda: two_days(20_000, "csv"),
    "diff: 5,000 items, xlsx": lambda: two_days(5000, "xlsx"),
    "diff: 300 renamed columns": renamed_columns,
    "merge: 3 lists of 30": lambda: overlapping(3, 30, 50),
    "merge: 3 lists of 10,000": lambda: overlapping(3, 10_000, 15_000),
    "merge: 1,000 lists of 20": lambda: overlapping(1000, 20, 30_000),
    "merge: a title of 100,000 characters": huge_title,
}


def command_cost(*arguments: object) -> str:
    """A small process starts the command, since a child's peak memory includes that of its parent."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print([used.ru_utime + used.ru_stime, used.ru_maxrss])"
    )
    printed = subprocess.check_output([sys.executable, "-c", probe, WRES, *map(str, arguments)])
    seconds, kilobytes = json.loads(printed)
    return f"{seconds:.2f} s, {kilobytes / 1024:.0f} MB"


def call_cost(call: Callable[[], object]) -> str:
    call()
    start = time.process_time()
    call()
    return f"{time.process_time() - start:.3f} s"


def main() -> None:
    wanted = sys.argv[1] if len(sys.argv) > 1 else ""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print("| Job | Command | Call |\n|---|---|---|")
        for name in (each for each in JOBS if wanted in each):
            command, files = name.partition(":")[0], JOBS[name]()
            call = call_cost(lambda command=command, files=files: getattr(wres, command)(*files))
            print(f"| {name} | {command_cost(command, *files, '-o', 'out.jsonl')} | {call} |", flush=True)
        if wanted in "watch":
            call = call_cost(lambda: wres.watch(SNAPSHOT, "state.json"))
            print(
                f"| watch: a snapshot | {command_cost('watch', SNAPSHOT, '--state', 'state.json')} | {call} |"
            )
            call = call_cost(lambda: wres.extract(SNAPSHOT))
            print(f"| extract: the same snapshot | {command_cost('extract', SNAPSHOT)} | {call} |")
        for count in (30, 20_000) if wanted in "watch" else ():
            items, state = [product(n) for n in range(count)], f"state-{count}.json"
            watch([page(items)], state)
            days = [page(items), page(next_day(items))]
            call = call_cost(lambda days=days, state=state: watch([days.pop()], state))
            print(f"| watch: {count:,} items, without extraction | | {call} |", flush=True)


if __name__ == "__main__":
    main()
