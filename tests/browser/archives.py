"""WARC files for tests."""

import io

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter


def warc(*records):
    """Each record is an address and a body, then perhaps its headers, its status and its date."""
    file = io.BytesIO()
    for record in records:
        _write(WARCWriter(file), *record)
    return file.getvalue()


def _write(writer, url, text, headers=None, status="200 OK", date="2026-01-01T00:00:00Z"):
    body, headers = text.encode(), {"Content-Type": "text/html", **(headers or {})}
    head = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
    writer.write_record(
        writer.create_warc_record(
            url,
            "response",
            io.BytesIO(body),
            len(body),
            http_headers=head,
            warc_headers_dict={"WARC-Date": date},
        )
    )
