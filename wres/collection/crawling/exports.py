"""The files that are written when a crawl ends: the summary, the table of sites and the Parquet export."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

import jinja2

from wres.collection.crawling.frontier import Counts
from wres.collection.output.writers import write_csv
from wres.core.errors import SetupError
from wres.core.files import atomic_path, write_atomically
from wres.extraction.results.rows import as_cell

SUMMARY_FILE = "summary.html"
SITES_FILE = "sites.csv"
_ROWS_SHOWN = 200
_SITES = """
SELECT sites.source AS site, home.url, home.title, home.outcome, home.reason,
       sum(page.outcome != 'duplicate') AS pages, sum(page.outcome = 'rejected') AS rejects,
       sum(page.outcome = 'error') AS errors, sum(page.items) AS items
FROM sites JOIN pages home ON home.site = sites.id AND home.is_home JOIN pages page ON page.site = sites.id
GROUP BY sites.id ORDER BY sites.id
"""
_REASONS = """
SELECT reason, count(*) AS count, min(source) AS example FROM pages WHERE outcome = ?
GROUP BY reason ORDER BY count DESC, reason
"""


def write_summary(db: sqlite3.Connection, counts: Counts, folder: Path) -> None:
    _write_sites(db, folder / SITES_FILE)
    source = Path(__file__).with_name("summary.html.j2").read_text(encoding="utf-8")
    page = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(source)
    listings, items = db.execute("SELECT count(*), total(items) FROM pages WHERE items").fetchone()
    html = page.render(
        counts=counts,
        listings=listings,
        items=int(items),
        rejects=db.execute(_REASONS, ("rejected",)).fetchall(),
        errors=db.execute(_REASONS, ("error",)).fetchall(),
        largest=db.execute("SELECT * FROM pages WHERE items ORDER BY items DESC, id LIMIT 10").fetchall(),
        sites=db.execute(f"{_SITES} LIMIT {_ROWS_SHOWN}").fetchall(),
    )
    write_atomically(folder / SUMMARY_FILE, html)


def _write_sites(db: sqlite3.Connection, path: Path) -> None:
    rows = db.execute(_SITES)
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        write_csv([column[0] for column in rows.description], rows, file)


PARQUET_FILE = "items.parquet"
VERSION = 1
_ROWS_IN_GROUP = 20_000
_ITEM_TEXTS = ("title", "description", "thumbnail", "url", "text")


def require_pyarrow() -> None:
    if find_spec("pyarrow") is None:
        raise SetupError("--parquet needs pyarrow. Run `pip install pyarrow`.")


def write_parquet(lines: Iterable[Mapping[str, Any]], path: Path) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    text, whole, number = pa.string(), pa.int32(), pa.float64()
    field = pa.struct({"text": text, "value": text, "number": number, "currency": text})
    columns = {"site": text, "source": text, "ranking": whole, "ranking_title": text, "confidence": number}
    columns |= {"position": whole, **dict.fromkeys(_ITEM_TEXTS, text), "fields": pa.map_(text, field)}
    schema = pa.schema(columns, metadata={"wres-items-version": str(VERSION)})
    rows = _rows(lines)
    with atomic_path(path) as draft, ParquetWriter(draft, schema) as writer:
        while group := list(islice(rows, _ROWS_IN_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _rows(lines: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    for page in lines:
        for number, ranking in enumerate(page.get("rankings", ()), 1):
            for item in ranking["items"]:
                yield item | {
                    "site": page["site"],
                    "source": page["source"],
                    "ranking": number,
                    "ranking_title": ranking["title"],
                    "confidence": ranking["confidence"],
                    "fields": [(name, _typed(field)) for name, field in item["fields"].items()],
                }


def _typed(field: Mapping[str, Any]) -> dict[str, Any]:
    value = as_cell(field["value"])
    is_number = isinstance(value, int | float) and abs(value) < 1e308
    return {**field, "value": str(value), "number": float(value or 0) if is_number else None}
