"""What a finished crawl came to: a page to look at, and a table with a row for each site."""

import sqlite3
from pathlib import Path

import jinja2

from wres.collection.crawling.state.frontier import Counts
from wres.collection.output.tables.spreadsheet import write_csv
from wres.core.files import atomic_path, write_atomically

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
