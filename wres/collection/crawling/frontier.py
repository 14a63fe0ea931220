"""The sites and pages of a crawl, as the state records them. No address is added twice."""

import sqlite3
from dataclasses import dataclass

from wres.collection.crawling.hosts import Hosts
from wres.collection.crawling.links import Links, shape_of
from wres.collection.crawling.settings import CrawlSettings
from wres.loading.net.addresses import host_of, page_key
from wres.loading.net.guard import Zone
from wres.loading.sources.seeds import Seed, addresses_for

_PAGE = (
    "SELECT pages.*, sites.source AS site_source, sites.host AS site_host, depth, links_taken "
    "FROM pages JOIN sites ON sites.id = site"
)


@dataclass
class Counts:
    sites: int = 0
    sites_done: int = 0
    waiting: int = 0
    relevant: int = 0
    rejected: int = 0
    error: int = 0
    duplicate: int = 0

    @property
    def pages(self) -> int:
        """The lines of pages.jsonl."""
        return self.relevant + self.rejected + self.error


class Frontier:
    def __init__(self, db: sqlite3.Connection, hosts: Hosts, settings: CrawlSettings) -> None:
        self._db, self._hosts, self._settings = db, hosts, settings
        sites, unfinished = db.execute(
            "SELECT (SELECT count(*) FROM sites), count(DISTINCT site) FROM pages WHERE outcome = 'waiting'"
        ).fetchone()
        outcomes = db.execute("SELECT outcome, count(*) FROM pages GROUP BY outcome")
        self.counts = Counts(sites, sites - unfinished, **dict(map(tuple, outcomes)))

    def page(self, page_id: int) -> sqlite3.Row:
        row: sqlite3.Row = self._db.execute(f"{_PAGE} WHERE pages.id = ?", (page_id,)).fetchone()
        return row

    def next_page(self, host: str) -> sqlite3.Row | None:
        query = f"{_PAGE} WHERE pages.host = ? AND outcome = 'waiting' ORDER BY pages.id LIMIT 1"
        row: sqlite3.Row | None = self._db.execute(query, (host,)).fetchone()
        return row

    def add_seed(self, seed: Seed) -> None:
        """An invalid seed is queued with an empty address, so that it gets an error line."""
        url, *fallbacks = seed.urls or ("",)
        key = page_key(url) if url else f" {seed.text}"
        if self._owner(key) is None:
            self.update(self._add_site(seed.text, url, key, 0, Zone.USER), fallbacks=" ".join(fallbacks))

    def add_standalone(self, urls: list[str], zone: Zone) -> list[int]:
        """Add pages that belong to no site, even if they were fetched before."""
        self._db.execute("DELETE FROM seen")
        return [self._owner(_key(url)) or self._add_site(url, url, _key(url), 0, zone) for url in urls]

    def reopen_errors(self) -> None:
        """A seed starts over, with all its spellings. Any other page resumes where it failed."""
        for page in self._db.execute(f"{_PAGE} WHERE outcome = 'error'").fetchall():
            url, *fallbacks = (page["is_home"] and not page["depth"] and addresses_for(page["source"])) or (
                "",
            )
            if url:
                self.update(
                    page["id"], url=url, host=host_of(url), fallbacks=" ".join(fallbacks), zone=Zone.USER
                )
            self.update(page["id"], outcome="waiting", reason=None, failures=0, redirects=0)
            self._hosts.add_work(host_of(url or page["url"]), page["id"])

    def answering(self, page_id: int) -> int:
        """The page itself, or the page that it is a duplicate of."""
        while (page := self.page(page_id))["outcome"] == "duplicate":
            page_id = page["same_as"]
        return page_id

    def add_links(self, page: sqlite3.Row, links: Links, zone: Zone) -> None:
        taken = page["links_taken"]
        for url in links.internal:
            if taken >= self._settings.pages_per_site:
                break
            if self._owner(page_key(url)) is None and not self._hosts.is_known_to_forbid(url):
                added = self._add_page(page["site"], url, url, page_key(url), zone, is_home=False)
                if shape_of(url) == shape_of(page["url"]):
                    self.update(added, like_steps=page["like_steps"] + 1)
                taken += 1
        host = page["host"] if page["is_home"] else page["site_host"]
        self._db.execute(
            "UPDATE sites SET links_taken = ?, host = ? WHERE id = ?", (taken, host, page["site"])
        )
        for url in links.external if page["depth"] < self._settings.external_depth else ():
            is_a_site = self._db.execute("SELECT 1 FROM sites WHERE host = ?", (host_of(url),)).fetchone()
            if not is_a_site and self._owner(page_key(url)) is None:
                self._add_site(url, url, page_key(url), page["depth"] + 1, zone)

    def move(self, page: sqlite3.Row, url: str, **columns: object) -> None:
        """Point a page at another address, unless some other page answers for that one."""
        owner = self._owner(_key(url))
        # Pages that redirect to one another are a loop, and the last of them has to say so.
        if owner is None or (owner := self.answering(owner)) == page["id"]:
            self._db.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", (_key(url), page["id"]))
            self.update(page["id"], url=url, host=host_of(url), **columns)
            self._hosts.add_work(host_of(url), page["id"])
        else:
            self.finish(page, "duplicate", same_as=owner)

    def update(self, page_id: int, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self._db.execute(f"UPDATE pages SET {assignments} WHERE id = ?", (*columns.values(), page_id))

    def finish(self, page: sqlite3.Row, outcome: str, **columns: object) -> None:
        self.update(page["id"], outcome=outcome, **columns)
        self.counts.waiting -= 1
        setattr(self.counts, outcome, getattr(self.counts, outcome) + 1)
        query = "SELECT 1 FROM pages WHERE site = ? AND outcome = 'waiting'"
        self.counts.sites_done += not self._db.execute(query, (page["site"],)).fetchone()

    def _owner(self, key: str) -> int | None:
        row = self._db.execute("SELECT page FROM seen WHERE key = ?", (key,)).fetchone()
        return int(row[0]) if row else None

    def _add_site(self, source: str, url: str, key: str, depth: int, zone: Zone) -> int:
        query = "INSERT INTO sites (source, host, depth) VALUES (?, ?, ?)"
        site = self._db.execute(query, (source, host_of(url), depth)).lastrowid or 0
        self.counts.sites += 1
        return self._add_page(site, source, url, key, zone, is_home=True)

    def _add_page(self, site: int, source: str, url: str, key: str, zone: Zone, *, is_home: bool) -> int:
        query = "INSERT INTO pages (site, is_home, source, url, host, zone) VALUES (?, ?, ?, ?, ?, ?)"
        page_id = self._db.execute(query, (site, is_home, source, url, host_of(url), zone)).lastrowid or 0
        self._db.execute("INSERT INTO seen VALUES (?, ?)", (key, page_id))
        self._hosts.add_work(host_of(url), page_id)
        self.counts.waiting += 1
        return page_id


def _key(url: str) -> str:
    """Only a detail page's address has a fragment, and then the fragment chooses the page."""
    return page_key(url) + "".join(url.partition("#")[1:])
