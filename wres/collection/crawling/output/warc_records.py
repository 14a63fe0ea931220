"""WARC 1.1 records, each gzipped by itself, so that a file is their plain concatenation."""

import io
from typing import Any

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from wres.loading.net.replies import Reply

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
