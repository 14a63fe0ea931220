"""The files that grow during a crawl. Data reaches the disk first, and then the state records its size."""

import io
import json
import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from wres.collection.crawling.planner import Visited
from wres.collection.crawling.settings import CrawlSettings
from wres.core.errors import UsageError
from wres.core.escaping import json_text
from wres.loading.net.replies import Reply
from wres.page.labels import Labels
from wres.page.snapshot import SUFFIX, Snapshot, write_snapshot

PAGES_FILE = "pages.jsonl"
# pages.jsonl without its error lines, until the state has recorded that.
RETRY_FILE = ".pages.retry"
WARC_FILE = "pages.warc.gz"
SNAPSHOT_FOLDER = "snapshots"
_LINE_START = b'{"source": '
# The outcomes of the pages that have a line.
_WITH_LINE = ("relevant", "rejected", "error")


class Journal:
    def __init__(self, folder: Path, db: sqlite3.Connection, settings: CrawlSettings) -> None:
        self._folder, self._db = folder, db
        self._sizes: dict[str, int] = dict(map(tuple, db.execute("SELECT name, size FROM files")))
        if (retry := folder / RETRY_FILE).exists() and retry.stat().st_size == self._sizes.get(PAGES_FILE):
            retry.replace(folder / PAGES_FILE)
        retry.unlink(missing_ok=True)
        names = (PAGES_FILE, WARC_FILE) if settings.warc else (PAGES_FILE,)
        self._files = {name: self._reopen(name) for name in names}
        self.commit()
        if settings.warc and not self._sizes[WARC_FILE]:
            self._append(WARC_FILE, info_record(WARC_FILE, settings.user_agent))

    def _reopen(self, name: str) -> BinaryIO:
        """Only what a killed crawl wrote last is cut off. A file that someone has changed is refused."""
        path = self._folder / name
        size = path.stat().st_size if path.exists() else 0
        if size and name not in self._sizes:
            raise UsageError(f"{path}: exists, but not from this crawl. Move it, or choose another --out.")
        if size != self._sizes.get(name, 0) and not self._has_tail_of_killed_crawl(path, size):
            raise UsageError(
                f"{path}: changed since the crawl wrote it, so the crawl cannot add to it. "
                "Restore the original, or choose another --out."
            )
        file = path.open("ab", buffering=0)
        file.truncate(self._sizes.get(name, 0))
        file.seek(0, os.SEEK_END)
        return file

    def _has_tail_of_killed_crawl(self, path: Path, size: int) -> bool:
        recorded = self._sizes.get(path.name, 0)
        outcomes = dict(map(tuple, self._db.execute("SELECT outcome, count(*) FROM pages GROUP BY outcome")))
        if size < recorded or (outcomes and "waiting" not in outcomes):
            return False
        if path.name != PAGES_FILE:
            return True
        with path.open("rb") as file:
            lines = 0
            while file.tell() < recorded:
                lines += file.readline().endswith(b"}\n")
            if (file.tell(), lines) != (recorded, sum(outcomes.get(each, 0) for each in _WITH_LINE)):
                return False
            return all(map(self._is_unrecorded_line, file))

    def _is_unrecorded_line(self, line: bytes) -> bool:
        """The start of a line, the zeros that a power cut leaves, or the line of a page that still waits."""
        if not line.endswith(b"\n"):
            return _LINE_START.startswith(line.rstrip(b"\0")[: len(_LINE_START)])
        with suppress(ValueError, KeyError, TypeError):
            query = "SELECT 1 FROM pages WHERE source = ? AND outcome NOT IN ('waiting', 'duplicate')"
            return not self._db.execute(query, (str(json.loads(line)["source"]),)).fetchone()
        return False

    def add(self, page: sqlite3.Row, line: dict[str, Any], visit: Visited | None) -> None:
        if visit and visit.warc_record:
            self._append(WARC_FILE, visit.warc_record)
        if visit and visit.snapshot is not None:
            # Named by the page's row, so that a page visited again replaces its own file.
            site = page["site_host"]
            name = f"{page['id']:07}-{re.sub(r'[^a-z0-9.-]', '_', site)[:100]}"
            line = {**line, "snapshot": f"{SNAPSHOT_FOLDER}/{name}{SUFFIX}"}
            write_snapshot(Snapshot(name, visit.snapshot, Labels(site=site)), self._folder / line["snapshot"])
        line = {"source": page["source"], **line, "site": page["site_source"]}
        self._append(PAGES_FILE, json_text(line).encode() + b"\n")

    def _append(self, name: str, content: bytes) -> None:
        file = self._files[name]
        start = file.tell()
        try:
            while (written := file.tell() - start) < len(content):
                file.write(content[written:])
        except BaseException:
            file.truncate(start)
            raise

    def commit(self) -> None:
        for name, file in self._files.items():
            if file.tell() != self._sizes.get(name):
                os.fsync(file.fileno())
                self._sizes[name] = file.tell()
                self._db.execute("INSERT OR REPLACE INTO files VALUES (?, ?)", (name, file.tell()))
        self._db.commit()

    def close(self) -> None:
        for file in self._files.values():
            file.close()


# The body is stored unpacked. These headers would misdescribe it, so they are renamed as Common Crawl does.
_ABOUT_PACKING = ("content-encoding", "transfer-encoding", "content-length")


def _writer(sink: io.BytesIO) -> Any:
    return WARCWriter(sink, gzip=True, warc_version="1.1")


def info_record(filename: str, user_agent: str) -> bytes:
    writer = _writer(sink := io.BytesIO())
    about = {"software": "Wres", "format": "WARC File Format 1.1", "robots": "obey"}
    writer.write_record(
        writer.create_warcinfo_record(filename, about | {"http-header-user-agent": user_agent})
    )
    return sink.getvalue()


def response_record(url: str, reply: Reply) -> bytes:
    headers = [
        (f"X-Crawler-{name}" if name.lower() in _ABOUT_PACKING else name, " ".join(value.split()))
        for name, value in reply.headers
    ]
    headers.append(("Content-Length", str(len(reply.body))))
    reason = reply.reason if reply.reason.isascii() else ""
    http = StatusAndHeaders(f"{reply.status} {reason}", headers, protocol="HTTP/1.1")
    writer = _writer(sink := io.BytesIO())
    payload = io.BytesIO(reply.body)
    writer.write_record(
        writer.create_warc_record(url, "response", payload, len(reply.body), http_headers=http)
    )
    return sink.getvalue()
