"""The HTML pages of a WARC file, streamed: from a path or an address, one record in memory at a time."""

import gzip
import http.client
import io
import re
import urllib.request
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, Any
from urllib.parse import urlsplit

from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecordLoader
from warcio.statusandheaders import StatusAndHeadersParserException

from wres.core.errors import InputError

MAX_PAGE_BYTES = 64 << 20
_BLOCK = 1 << 16
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_FAULTS = (ArchiveLoadFailed, StatusAndHeadersParserException, http.client.HTTPException, zlib.error)


@dataclass(frozen=True)
class WarcPage:
    # The archive as it was named, `#`, and the page's address.
    source: str
    url: str
    status: int
    content_type: str
    body: bytes


@dataclass(frozen=True)
class WarcFault:
    source: str
    error: InputError


def is_warc(source: str) -> bool:
    name = urlsplit(source).path if _is_address(source) else source
    return name.lower().endswith((".warc", ".warc.gz"))


def is_html(content_type: str, start: bytes) -> bool:
    """By the stated type, or by the first bytes where none is stated."""
    if stated := content_type.partition(";")[0].strip().lower():
        return stated in _HTML_TYPES
    return bool(re.search(rb"<(!doctype html|html|head|body)", start[:1024], re.IGNORECASE))


def warc_pages(source: str) -> Iterator[WarcPage | WarcFault]:
    """Redirects and whatever is not HTML are passed over. A broken file gives its pages, then one fault."""
    count = 0
    try:
        with _opened(source) as stream:
            for record in _records(stream):
                if page := _page(source, record):
                    count += 1
                    yield page
    except FileNotFoundError:
        yield WarcFault(source, InputError(f"{source}: no such file", kind="not-found"))
    except (*_FAULTS, EOFError, ValueError, gzip.BadGzipFile):
        cause = f"cut short or broken after {count} pages" if count else "not a WARC file, or a broken one"
        yield WarcFault(source, InputError(f"{source}: {cause}. Fetch or write it again."))
    except OSError as error:
        yield WarcFault(source, InputError(f"{source}: cannot be read ({error.strerror or error})."))
    else:
        if not count:
            message = f"{source}: holds no HTML page. Of Common Crawl's files take the WARC, not WAT or WET."
            yield WarcFault(source, InputError(message))


def _is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


@contextmanager
def _opened(source: str) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """Unpacked here, since warcio refuses a file gzipped as a whole and takes a cut one for complete."""
    with ExitStack() as stack:
        raw = urllib.request.urlopen(source, timeout=60) if _is_address(source) else open(source, "rb")  # noqa: SIM115
        stream = stack.enter_context(io.BufferedReader(raw, _BLOCK))
        yield (
            stack.enter_context(gzip.GzipFile(fileobj=stream))
            if stream.peek(2)[:2] == b"\x1f\x8b"
            else stream
        )


def _records(stream: IO[bytes] | gzip.GzipFile) -> Iterator[Any]:
    loader = ArcWarcRecordLoader(verify_http=False)
    while line := stream.readline(_BLOCK):
        if line.strip():
            record = loader.parse_record_stream(stream, line, known_format="warc")
            if record.length is None:
                raise ValueError("a record has no length")
            yield record
            _read_to_end(record)


def _read_to_end(record: Any) -> None:
    while record.raw_stream.read(_BLOCK):
        pass
    if record.raw_stream.limit:
        raise EOFError


def _page(archive: str, record: Any) -> WarcPage | WarcFault | None:
    url = record.rec_headers.get_header("WARC-Target-URI") or ""
    if not _is_address(url):
        return None
    if record.rec_type == "response" and record.http_headers:
        code = record.http_headers.get_statuscode()
        status = int(code) if code.isdecimal() else 200
        content_type = record.http_headers.get_header("Content-Type") or ""
    elif record.rec_type == "resource":
        status, content_type = 200, record.content_type or ""
    else:
        return None
    if 300 <= status < 400 or (content_type and not is_html(content_type, b"")):
        return None
    body = record.content_stream().read(MAX_PAGE_BYTES + 1)
    _read_to_end(record)
    source = f"{archive}#{url}"
    if not is_html(content_type, body):
        return None
    if len(body) > MAX_PAGE_BYTES:
        message = f"{source}: larger than the limit of {MAX_PAGE_BYTES >> 20} MB."
        return WarcFault(source, InputError(message, kind="too-large"))
    return WarcPage(source, url, status, content_type or "text/html", body)
