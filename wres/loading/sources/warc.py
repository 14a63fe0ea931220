"""The HTML pages of a WARC file, streamed. Their styles, scripts and data come from the same file."""

import gzip
import http.client
import io
import pickle
import re
import sqlite3
import threading
import weakref
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Any
from urllib.parse import urljoin

from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecordLoader
from warcio.statusandheaders import StatusAndHeadersParserException

from wres.core.errors import InputError
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import Gap, StoredPage, stored_reply
from wres.loading.net.addresses import is_web_address, web_address, without_login
from wres.loading.net.replies import Reply
from wres.loading.sources.download import download

MAX_RECORD_BYTES = 64 << 20
# A page's parts are written after it, so a page waits until this much more of the archive is read.
LOOKAHEAD_BYTES = 256 << 20
_BLOCK = 1 << 16
_MAX_REDIRECTS = 10
_FAULTS = (ArchiveLoadFailed, StatusAndHeadersParserException, http.client.HTTPException, zlib.error)

# The archive as it was named, `#` and the page's address; then the page, or why there is none.
ArchivedPage = tuple[str, StoredPage | InputError]


@dataclass(frozen=True)
class _Record:
    url: str
    # The body is as the server encoded it.
    reply: Reply
    date: str
    truncated_by: str | None


class _Index:
    """The records read so far, in a temporary database that lives as long as any of its pages."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False, isolation_level=None)
        weakref.finalize(self, self._db.close)
        self._db.executescript(
            "PRAGMA journal_mode = OFF;"
            "CREATE TABLE records (position INTEGER PRIMARY KEY, url, date, is_page, record);"
            "CREATE INDEX by_url ON records (url); CREATE INDEX pages ON records (position) WHERE is_page;"
        )
        # The browser's thread looks parts up while the archive is still being read.
        self._lock = threading.Lock()
        self.size = 0

    def add(self, record: _Record, is_page: bool) -> int:
        position, stored = self.size, pickle.dumps(record)
        self.size += len(stored)
        row = (position, web_address(record.url), record.date, is_page, stored)
        self._execute("INSERT INTO records VALUES (?, ?, julianday(?), ?, ?)", row)
        # Most of a large archive is pages, and only a nearby one is another's frame.
        self._execute("DELETE FROM records WHERE is_page AND position < ?", (position - 4 * LOOKAHEAD_BYTES,))
        return position

    def at(self, position: int) -> _Record:
        return pickle.loads(self._execute("SELECT record FROM records WHERE position = ?", (position,))[0][0])

    def part(self, date: str, position: int, url: str, kind: str) -> Reply | None:
        """Of several captures of `url`, the one that is nearest in time to the page at `position`."""
        nearest = "abs(date - julianday(?2)), position < ?3, abs(position - ?3)"
        for _ in range(_MAX_REDIRECTS):
            query = f"SELECT position FROM records WHERE url = ?1 ORDER BY {nearest} LIMIT 1"
            if not (found := self._execute(query, (web_address(url), date, position))):
                break
            reply = self.at(found[0][0]).reply
            if reply.is_redirect:
                url = urljoin(url, reply.header("location"))
            elif (body := _decoded(reply)) is not None:
                return Reply(
                    body, [("content-type", each) for each in reply.values("content-type")], reply.status
                )
        return None

    def _execute(self, statement: str, values: tuple[Any, ...]) -> list[Any]:
        with self._lock:
            return self._db.execute(statement, values).fetchall()


def warc_pages(source: str, options: BrowserOptions) -> Iterator[ArchivedPage]:
    """Redirects and whatever is not HTML are skipped. A broken file gives its pages, then one error."""
    index, waiting, count, error = _Index(), deque[int](), 0, None
    try:
        with _opened(source, options) as stream:
            for record in _records(stream):
                is_page = _is_page(record.reply)
                position = index.add(record, is_page)
                if is_page:
                    waiting.append(position)
                    count += 1
                while waiting and waiting[0] < position - LOOKAHEAD_BYTES:
                    yield _page(source, index, waiting.popleft())
    except FileNotFoundError:
        error = InputError(f"{source}: no such file", kind="not-found")
    except InputError as failed:
        error = InputError(f"{source}: {failed}", kind=failed.kind)
    except (*_FAULTS, EOFError, ValueError, gzip.BadGzipFile):
        cause = f"cut short or broken after {count} pages" if count else "not a WARC file, or a broken one"
        error = InputError(f"{source}: {cause}. Fetch or write it again.")
    except OSError as failed:
        error = InputError(f"{source}: cannot be read ({failed.strerror or failed}).")
    except sqlite3.OperationalError as failed:
        error = InputError(
            f"{source}: its records cannot be kept ({failed}). Free space for temporary files."
        )
    for position in waiting:
        yield _page(source, index, position)
    if error or not count:
        message = f"{source}: holds no HTML page. Of Common Crawl's files take the WARC, not WAT or WET."
        yield source, error or InputError(message)


@contextmanager
def _opened(source: str, options: BrowserOptions) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """Unzipped here, since warcio refuses a file gzipped as a whole and takes a cut one for complete."""
    stream: Any
    with download(source, options) if is_web_address(source) else open(source, "rb") as stream:
        yield gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream


def _records(stream: IO[bytes] | gzip.GzipFile) -> Iterator[_Record]:
    loader = ArcWarcRecordLoader(verify_http=False)
    while line := stream.readline(_BLOCK):
        if line.strip():
            raw = loader.parse_record_stream(stream, line, known_format="warc")
            if raw.length is None:
                raise ValueError("a record has no length")
            record = _read(raw)
            while raw.raw_stream.read(_BLOCK):
                pass
            if raw.raw_stream.limit:
                raise EOFError
            if record:
                yield record


def _read(raw: Any) -> _Record | None:
    """None for a record that holds no whole reply from the web."""
    header = raw.rec_headers.get_header
    if not is_web_address(url := without_login(header("WARC-Target-URI") or "")):
        return None
    if raw.rec_type == "response" and raw.http_headers:
        code = raw.http_headers.get_statuscode()
        reply = Reply(b"", raw.http_headers.headers, int(code) if code.isdecimal() else 200)
    elif raw.rec_type == "resource":
        reply = Reply(b"", [("content-type", raw.content_type or "")])
    else:
        return None
    if (300 <= reply.status < 400 and not reply.is_redirect) or reply.media_type.startswith(
        ("video/", "audio/")
    ):
        return None
    is_chunked = "chunked" in reply.header("transfer-encoding").lower()
    body = (ChunkedDataReader(raw.raw_stream) if is_chunked else raw.raw_stream).read(MAX_RECORD_BYTES + 1)
    return _Record(url, replace(reply, body=body), header("WARC-Date") or "", header("WARC-Truncated"))


def _is_page(reply: Reply) -> bool:
    if reply.is_redirect:
        return False
    return reply.is_html if reply.media_type else replace(reply, body=_decoded(reply) or b"").is_html


def _page(archive: str, index: _Index, position: int) -> ArchivedPage:
    record = index.at(position)
    source, reply = f"{archive}#{record.url}", record.reply
    if (body := _decoded(reply)) is None:
        encoding = ",".join(reply.values("content-encoding"))[:40]
        message = f"{source}: encoded as {encoding!r}, which is broken or unknown. Fetch the page again."
        return source, InputError(message)
    if max(len(reply.body), len(body)) > MAX_RECORD_BYTES:
        message = f"{source}: larger than the limit of {MAX_RECORD_BYTES >> 20} MB."
        return source, InputError(message, kind="too-large")
    gaps: tuple[Gap, ...] = ()
    if cause := record.truncated_by:
        gaps = (Gap(f"the list may go on: the archive's copy is truncated ({cause[:40]}).", is_failure=True),)
    shown = stored_reply(body, reply.header("content-type") or "text/html", reply.status)
    return source, StoredPage(record.url, shown, partial(index.part, record.date, position), gaps=gaps)


def _decoded(reply: Reply) -> bytes | None:
    """The body without its Content-Encoding. None where that is broken or unknown."""
    from urllib3 import HTTPResponse, exceptions

    encoding = ",".join(reply.values("content-encoding"))
    if not reply.body or encoding.strip().lower() in ("", "identity"):
        return reply.body
    response = HTTPResponse(io.BytesIO(reply.body), {"content-encoding": encoding}, preload_content=False)
    with suppress(exceptions.DecodeError):
        if (body := response.read(MAX_RECORD_BYTES + 1)) not in (b"", reply.body):
            return body
    # Some archivers decode a reply and leave its header.
    return reply.body if not reply.is_html or re.match(rb"[\xef\xbb\xbf\s]*<", reply.body) else None
