"""Decides which request a crawl makes next, and records what came of each."""

import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import urlsplit

from wres.collection.crawling.frontier import Frontier
from wres.collection.crawling.hosts import Hosts
from wres.collection.crawling.links import Links, is_endless
from wres.collection.crawling.settings import CrawlSettings
from wres.core.escaping import printable
from wres.loading.net.addresses import host_of, web_address
from wres.loading.net.guard import Zone
from wres.loading.net.replies import Failed, Moved
from wres.loading.net.retries import LONGEST_WAIT, plan_retry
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


MAX_REDIRECTS = 10
_NO_CONNECTION = ("unknown-host", "unreachable", "tls", "timeout", "bad-reply")


class Record(Protocol):
    """Where each page's outcome goes."""

    def add(self, page: sqlite3.Row, line: dict[str, Any], visit: Visited | None) -> None: ...

    def commit(self) -> None: ...


class Planner:
    def __init__(self, db: sqlite3.Connection, journal: Record, settings: CrawlSettings) -> None:
        self._hosts = Hosts(db)
        self.frontier = Frontier(db, self._hosts, settings)
        self.journal, self._settings = journal, settings

    def next_step(self, busy: Collection[str]) -> Step | None:
        """A request to a host that is not `busy` and has had its pause."""
        while (host := self._hosts.next_ready(busy)) is not None:
            if (page := self.frontier.next_page(host)) is None:
                self._hosts.mark_idle(host)
            elif refusal := self._refusal(page):
                self._write(page, error_line(refusal.kind, refusal.message))
            else:
                url = page["url"]
                # Recorded now, so that the pause holds even if the crawl is killed during the request.
                self._hosts.pause(host, min(self._pause(url), LONGEST_WAIT))
                site_host = None if page["is_home"] else page["site_host"]
                rules = self._hosts.robots(url)
                assert not isinstance(rules, Failed)
                return Step(page["id"], url, Zone(page["zone"]), site_host, rules)
        return None

    def _refusal(self, page: sqlite3.Row) -> Failed | None:
        url = page["url"]
        if not url:
            return Failed("bad-address", f"{page['source']}: not a web address. Correct it in the seeds.")
        if not page["is_home"] and is_endless(url, page["like_steps"]):
            return Failed("endless", f"{url}: part of a calendar or another trail of links without end.")
        robots = self._hosts.robots(url)
        if isinstance(robots, Failed):
            return robots
        if robots and not robots.allow(url):
            return Failed("robots", f"{url}: the site's robots.txt forbids it.")
        if seconds := self._hosts.closed_for(url):
            return Failed("rate-limited", f"{url}: the site asks to be left alone for {seconds:.0f} s more.")
        return None

    def _pause(self, url: str) -> float:
        return max(self._settings.delay, self._hosts.crawl_delay(url))

    def record(self, step: Step, outcome: Outcome) -> None:
        page, host = self.frontier.page(step.page_id), host_of(step.url)
        match outcome:
            case Rules():
                self._hosts.keep_robots(step.url, outcome)
                self.frontier.update(page["id"], failures=0, fallbacks="")
                self._hosts.pause(host, outcome.crawl_delay if outcome.crawl_delay <= LONGEST_WAIT else 0)
            case Moved():
                delay = self._hosts.crawl_delay(step.url)
                self._hosts.pause(host, max(delay if delay <= LONGEST_WAIT else 0, outcome.retry_after))
                self._follow(page, outcome)
            case Failed():
                self._fail(page, step, outcome)
            case Visited():
                self._hosts.pause(host, self._pause(step.url))
                self.frontier.add_links(page, outcome.links, outcome.zone)
                self._write(page, outcome.line, outcome)

    def _follow(self, page: sqlite3.Row, moved: Moved) -> None:
        url = web_address(moved.url)
        if url is None:
            message = f"{page['url']}: redirects to {moved.url[:200]}, which is not a web address."
            self._write(page, error_line("bad-redirect", message))
        elif page["redirects"] >= MAX_REDIRECTS:
            message = f"{page['source']}: still redirects after {MAX_REDIRECTS} steps."
            self._write(page, error_line("redirect-loop", message))
        else:
            # As in a browser, a detail page keeps its fragment through a redirect.
            url += "".join(page["url"].partition("#")[1:])
            self.frontier.move(page, url, zone=moved.zone, redirects=page["redirects"] + 1, fallbacks="")

    def _fail(self, page: sqlite3.Row, step: Step, fault: Failed) -> None:
        if fallbacks := _fallbacks_after(page, fault):
            self._hosts.pause(page["host"], 0)
            self.frontier.move(page, fallbacks[0], fallbacks=" ".join(fallbacks[1:]))
            return
        failures = page["failures"] + 1
        pause, again = plan_retry(fault, failures, self._pause(step.url))
        self._hosts.pause(page["host"], pause)
        if again:
            self.frontier.update(page["id"], failures=failures)
            return
        # Whether an address is refused depends on who links to it, so that answer is not kept.
        if step.rules is None and fault.kind != "private-address":
            self._hosts.keep_robots(step.url, fault)
        self._write(page, error_line(fault.kind, fault.message))

    def _write(self, page: sqlite3.Row, line: dict[str, Any], visit: Visited | None = None) -> None:
        self.journal.add(page, line, visit)
        if "error" in line:
            self.frontier.finish(page, "error", reason=line["error"]["kind"])
        else:
            outcome = "relevant" if line["relevant"] else "rejected"
            title = printable(line["title"][:300])
            items = sum(len(ranking["items"]) for ranking in line["rankings"])
            self.frontier.finish(page, outcome, reason=line.get("reason"), title=title, items=items)


def _fallbacks_after(page: sqlite3.Row, fault: Failed) -> list[str]:
    """An unknown name is tried with `www.`; a known one that does not answer, over plain HTTP."""
    if fault.kind not in _NO_CONNECTION:
        return []
    name, wants_same_name = urlsplit(page["url"]).hostname, fault.kind != "unknown-host"
    return [url for url in page["fallbacks"].split() if (urlsplit(url).hostname == name) == wants_same_name]
