"""Runs a crawl again in the same folder: every page (--refresh), or the failed ones (--retry-errors)."""

import json
import os
import sqlite3
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from wres.collection.crawling.database import STATE_FILE, open_state
from wres.collection.crawling.frontier import Frontier
from wres.collection.crawling.hosts import Hosts
from wres.collection.crawling.journal import PAGES_FILE, RETRY_FILE, Journal
from wres.collection.crawling.settings import CrawlSettings

RUNS_FOLDER = "runs"
# A run's files gather here first, so that a move that was killed can be finished.
_MOVING_FOLDER = ".moving"


def archive_finished_run(
    folder: Path, names: Sequence[str], settings: CrawlSettings, *, refresh: bool
) -> Path | None:
    """Move a finished crawl's files to a folder named by the time that it ended. An unfinished one stays."""
    draft = folder / RUNS_FOLDER / _MOVING_FOLDER
    if not draft.exists() and not (refresh and _is_finished(folder)):
        return None
    draft.mkdir(parents=True, exist_ok=True)
    for name in (*names, STATE_FILE):
        if os.path.lexists(folder / name) and not (draft / name).exists():
            (folder / name).rename(draft / name)
    pages = draft / PAGES_FILE
    stamp = time.strftime(
        "%Y-%m-%dT%H%M%SZ", time.gmtime((pages if pages.exists() else draft).stat().st_mtime)
    )
    places = (draft.with_name(f"{stamp}-{number}" if number > 1 else stamp) for number in count(1))
    kept = draft.rename(next(place for place in places if not place.exists()))
    # A pause that a host asked for outlasts the run.
    with open_state(kept) as old, open_state(folder, settings) as new:
        query = "SELECT name, ready_at, closed_until FROM hosts WHERE max(ready_at, closed_until) > ?"
        new.executemany("INSERT INTO hosts VALUES (?, 0, ?, ?)", old.execute(query, (time.time(),)))
        new.commit()
    return kept


def _is_finished(folder: Path) -> bool:
    if not (folder / STATE_FILE).exists():
        return False
    with open_state(folder) as db:
        outcomes = {outcome for (outcome,) in db.execute("SELECT DISTINCT outcome FROM pages")}
    return bool(outcomes) and "waiting" not in outcomes


def reopen_errors(folder: Path, db: sqlite3.Connection, settings: CrawlSettings) -> None:
    """Failed pages wait again, and lose their lines. The next Journal puts the shorter file in place."""
    # Opening it cuts off what a killed run wrote last.
    Journal(folder, db, settings).close()
    with (folder / PAGES_FILE).open("rb") as lines, (folder / RETRY_FILE).open("wb") as kept:
        kept.writelines(line for line in lines if "error" not in json.loads(line))
        kept.flush()
        os.fsync(kept.fileno())
        db.execute("UPDATE files SET size = ? WHERE name = ?", (kept.tell(), PAGES_FILE))
    Frontier(db, Hosts(db), settings).reopen_errors()
    db.execute("DELETE FROM robots WHERE fault IS NOT NULL")
    db.commit()
