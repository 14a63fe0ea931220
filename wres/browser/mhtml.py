"""MHTML archives, as any program writes them, in the one form that Chromium opens."""

import base64
import email
import re
from email.message import Message

from wres.browser.encoding import decode_html
from wres.core.errors import InputError

_HEADERS = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)+")
_ARCHIVE_TYPE = re.compile(rb"^(content-type:\s*multipart/related|mime-version:)", re.I | re.M)
_BOUNDARY = "----wres-part"
_HEAD = 16_384


def is_mhtml(content: bytes) -> bool:
    headers = _HEADERS.match(content, 0, _HEAD)
    return bool(headers and _ARCHIVE_TYPE.search(headers[0]))


def is_as_chromium_saved_it(content: bytes) -> bool:
    boundary = re.search(rb'boundary="([^"]+)"', content[:_HEAD])
    return bool(
        content.startswith(b"From: <Saved by Blink>\r\n")
        and boundary
        and content.endswith(b"--" + boundary[1] + b"--\r\n")
    )


def rewritten(content: bytes, name: str) -> bytes:
    """Chromium shows a blank page for bare line feeds, and ignores the charset of a part."""
    archive = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip())
    parts = [part for part in archive.walk() if not part.is_multipart()]
    main = next((part for part in parts if "html" in part.get_content_subtype()), None)
    if main is None or any("Boundary" in type(defect).__name__ for defect in archive.defects):
        raise InputError(f"{name}: broken MHTML file: it is cut short or holds no page. Save the page again.")
    lines = [
        "MIME-Version: 1.0",
        f'Content-Type: multipart/related; type="text/html"; boundary="{_BOUNDARY}"',
        "",
    ]
    if not main["Content-Location"]:
        main["Content-Location"] = "file:///page.html"
    for part in (main, *(part for part in parts if part is not main)):
        lines += [f"--{_BOUNDARY}", *_part_lines(part)]
    return "\r\n".join([*lines, f"--{_BOUNDARY}--", ""]).encode(errors="replace")


def _part_lines(part: Message) -> list[str]:
    body = part.get_payload(decode=True)
    body = body if isinstance(body, bytes) else b""
    if part.get_content_type() == "text/html":
        body = decode_html(body, part.get_content_charset()).encode("utf-8-sig")
    names = [name for name in ("Content-ID", "Content-Location") if part[name]]
    return [
        f"Content-Type: {part.get_content_type()}",
        "Content-Transfer-Encoding: base64",
        *(f"{name}: {''.join(str(part[name]).split())}" for name in names),
        "",
        *base64.encodebytes(body).decode().splitlines(),
        "",
    ]
