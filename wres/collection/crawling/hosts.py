"""When each host may be asked next, and its robots.txt, as the state records them."""

import sqlite3
import time
from collections.abc import Collection

from wres.loading.net.addresses import host_of, origin_of
from wres.loading.net.replies import Failed
from wres.loading.net.retries import LONGEST_WAIT
from wres.loading.net.robots import KEPT_SECONDS, Rules


class Hosts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add_work(self, host: str, page_id: int) -> None:
        self._db.execute(
            "INSERT INTO hosts (name, has_work, ready_at) VALUES (?, 1, ?) "
            "ON CONFLICT (name) DO UPDATE SET has_work = 1",
            (host, -page_id),
        )

    def mark_idle(self, host: str) -> None:
        self._db.execute("UPDATE hosts SET has_work = 0 WHERE name = ?", (host,))

    def next_ready(self, busy: Collection[str]) -> str | None:
        """Hosts already begun come before new ones, so that sites are finished as the crawl goes."""
        rows = self._db.execute(
            "SELECT name FROM hosts WHERE has_work AND ready_at <= ? ORDER BY ready_at DESC LIMIT ?",
            (time.time(), len(busy) + 1),
        )
        return next((name for (name,) in rows.fetchall() if name not in busy), None)

    def pause(self, host: str, seconds: float) -> None:
        column = "ready_at" if seconds <= LONGEST_WAIT else "closed_until"
        self._db.execute(f"UPDATE hosts SET {column} = ? WHERE name = ?", (time.time() + seconds, host))

    def closed_for(self, url: str) -> float:
        """The seconds left of a pause that is too long to wait for."""
        (until,) = self._db.execute(
            "SELECT closed_until FROM hosts WHERE name = ?", (host_of(url),)
        ).fetchone()
        return max(float(until) - time.time(), 0.0)

    def robots(self, url: str) -> Rules | Failed | None:
        """None where the file has to be fetched, for the first time or again."""
        row = self._db.execute(
            "SELECT text, fault FROM robots WHERE origin = ? AND fetched_at > ?",
            (origin_of(url), time.time() - KEPT_SECONDS),
        ).fetchone()
        if row is None:
            return None
        return Failed(row["fault"], row["text"]) if row["fault"] else Rules(row["text"])

    def keep_robots(self, url: str, answer: Rules | Failed) -> None:
        text, fault = (answer.text, None) if isinstance(answer, Rules) else (answer.message, answer.kind)
        self._db.execute(
            "INSERT OR REPLACE INTO robots VALUES (?, ?, ?, ?)", (origin_of(url), text, fault, time.time())
        )

    def crawl_delay(self, url: str) -> float:
        rules = self.robots(url)
        return rules.crawl_delay if isinstance(rules, Rules) else 0.0

    def is_known_to_forbid(self, url: str) -> bool:
        rules = self.robots(url)
        return isinstance(rules, Rules) and not rules.allow(url)
