"""What `wres entities` finds as rows: each block of a page is laid out as a ranking is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from wres.collection.output.writers import write_extractions
from wres.extraction.results.rows import FIXED_COLUMNS, ITEM_COLUMNS, Getter, Layout, Line

BLOCK_COLUMNS: dict[str, Getter] = {
    "source": FIXED_COLUMNS["source"],
    "block": FIXED_COLUMNS["ranking"],
    "kind": lambda placed: placed.ranking["type"],
    "heading": lambda placed: placed.ranking["title"],
    **ITEM_COLUMNS,
}


def write_objects(lines: Iterable[Line], format: str, out: Path | None, layout: Layout) -> None:
    lines = lines if layout.is_nested(format) else map(_as_rankings, lines)
    write_extractions(lines, format, out, replace(layout, all_rankings=True), BLOCK_COLUMNS)


def _as_rankings(line: Line) -> Line:
    if "error" in line:
        return line
    blocks = [
        {
            "type": kind,
            "title": title,
            "items": [{"position": n, "page": line["url"], **item} for n, item in enumerate(items, 1)],
        }
        for kind, title, items in _blocks(line)
    ]
    return {"source": line["source"], "fetchedAt": line.get("fetchedAt"), "rankings": blocks}


Blocks = Iterator[tuple[str, str | None, list[Line]]]


def _blocks(line: Line) -> Blocks:
    if subject := line["subject"]:
        own = {"picture": next(iter(subject["pictures"]), None), "url": line["url"]}
        yield subject["kind"], None, [_item(subject | own)]
    yield from _collections(line["collections"])
    for table in line["tables"]:
        rows: list[Line] = [
            {
                "title": row.get("section"),
                "fields": {name: cell for name, cell in row["cells"].items() if cell},
            }
            for row in table["rows"]
        ]
        yield "table", table["title"], rows
    for block in line["properties"]:
        yield "properties", block["title"], [{"fields": block["pairs"]}]


def _collections(collections: Iterable[Line], owner: str | None = None) -> Blocks:
    """One inside an object, such as a plan's features, is headed by that object's name."""
    for collection in collections:
        heading = ": ".join(filter(None, [owner, collection["title"]])) or None
        yield collection["kind"], heading, list(map(_item, collection["objects"]))
        for each in collection["objects"]:
            yield from _collections(each.get("collections", ()), each["name"])


def _item(found: Line) -> Line:
    return {**found, "title": found["name"], "thumbnail": found["picture"]}
