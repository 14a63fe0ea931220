"""The HTML pages of a WARC file, streamed: from a path or an address, one record in memory at a time."""

import gzip
import http.client
import io
import re
import urllib.request
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import IO, Any
from urllib.parse import urlsplit

from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecordLoader
from warcio.statusandheaders import StatusAndHeadersParserException

from wres.core.errors import InputError
from wres.loading.browser.rendered import Gap, StoredPage, stored_reply
from wres.loading.net.addresses import web_address
from wres.loading.net.replies import Reply

MAX_PAGE_BYTES = 64 << 20
_BLOCK = 1 << 16
_FAULTS = (ArchiveLoadFailed, StatusAndHeadersParserException, http.client.HTTPException, zlib.error)

# The archive as it was named, `#` and the page's address; then the page, or why there is none.
Record = tuple[str, StoredPage | InputError]


def is_warc(source: str) -> bool:
    name = urlsplit(source).path if _is_address(source) else source
    return name.lower().endswith((".warc", ".warc.gz"))


def warc_pages(source: str) -> Iterator[Record]:
    """Redirects and whatever is not HTML are passed over. A broken file gives its pages, then one fault."""
    count = 0
    try:
        with _opened(source) as stream:
            for record in _records(stream):
                if page := _page(source, record):
                    count += 1
                    yield page
    except FileNotFoundError:
        yield source, InputError(f"{source}: no such file", kind="not-found")
    except (*_FAULTS, EOFError, ValueError, gzip.BadGzipFile):
        cause = f"cut short or broken after {count} pages" if count else "not a WARC file, or a broken one"
        yield source, InputError(f"{source}: {cause}. Fetch or write it again.")
    except OSError as error:
        yield source, InputError(f"{source}: cannot be read ({error.strerror or error}).")
    else:
        if not count:
            message = f"{source}: holds no HTML page. Of Common Crawl's files take the WARC, not WAT or WET."
            yield source, InputError(message)


def _is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


@contextmanager
def _opened(source: str) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """Unpacked here, since warcio refuses a file gzipped as a whole and takes a cut one for complete."""
    with ExitStack() as stack:
        address = web_address(source)
        raw = urllib.request.urlopen(address, timeout=60) if address else open(source, "rb")  # noqa: SIM115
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


def _page(archive: str, record: Any) -> Record | None:
    url = record.rec_headers.get_header("WARC-Target-URI") or ""
    if not _is_address(url):
        return None
    if record.rec_type == "response" and record.http_headers:
        code = record.http_headers.get_statuscode()
        reply = Reply(b"", record.http_headers.headers, int(code) if code.isdecimal() else 200)
    elif record.rec_type == "resource":
        reply = Reply(b"", [("content-type", record.content_type or "")])
    else:
        return None
    if 300 <= reply.status < 400 or (reply.media_type and not reply.is_html):
        return None
    is_chunked = "chunked" in reply.header("transfer-encoding").lower()
    packed = (ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream).read(
        MAX_PAGE_BYTES + 1
    )
    _read_to_end(record)
    source, packing = f"{archive}#{url}", ",".join(reply.values("content-encoding"))
    body = _unpacked(packed, packing) if packing and packed else packed
    if body is None:
        message = f"{source}: packed as {packing[:40]!r}, which is broken or unknown. Fetch the page again."
        return source, InputError(message)
    if not replace(reply, body=body).is_html:
        return None
    if max(len(packed), len(body)) > MAX_PAGE_BYTES:
        message = f"{source}: larger than the limit of {MAX_PAGE_BYTES >> 20} MB."
        return source, InputError(message, kind="too-large")
    cause = record.rec_headers.get_header("WARC-Truncated")
    gaps = (
        (Gap(f"the list may go on: the archive's copy is truncated ({cause[:40]}).", True),) if cause else ()
    )
    shown = stored_reply(body, reply.header("content-type") or "text/html", reply.status)
    return source, StoredPage(url, shown, gaps=gaps)


def _unpacked(packed: bytes, packing: str) -> bytes | None:
    from urllib3 import HTTPResponse, exceptions

    response = HTTPResponse(io.BytesIO(packed), {"content-encoding": packing}, preload_content=False)
    with suppress(exceptions.DecodeError):
        if (body := response.read(MAX_PAGE_BYTES + 1)) not in (b"", packed):
            return body
    # Some archivers unpack a reply and leave its header.
    return packed if re.match(rb"[\xef\xbb\xbf\s]*<", packed) else None
