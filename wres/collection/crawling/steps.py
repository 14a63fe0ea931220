"""What passes between the crawl and its workers: one request, and what came of it."""

from dataclasses import dataclass
from typing import Any

from wres.collection.crawling.links import Links
from wres.loading.net.guard import Zone
from wres.loading.net.replies import Failed, Moved
from wres.loading.net.robots import Rules
from wres.page.page import Page


@dataclass(frozen=True)
class Step:
    page_id: int
    url: str
    # Where the link or redirect to `url` came from.
    zone: Zone
    # None for a home page, whose own host becomes the site's.
    site_host: str | None
    # None where the robots.txt that speaks for `url` is to be fetched, and not the page yet.
    rules: Rules | None


@dataclass(frozen=True)
class Visited:
    # The page's line, without `source` and `site`.
    line: dict[str, Any]
    zone: Zone
    links: Links
    warc_record: bytes = b""
    snapshot: Page | None = None


Outcome = Rules | Moved | Failed | Visited


def error_line(kind: str, message: str) -> dict[str, Any]:
    return {"error": {"kind": kind, "message": message}}
