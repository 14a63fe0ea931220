"""MHTML archives, as any program writes them, in the one form that Chromium opens."""

import base64
import codecs
import email
import re
from email.message import Message
from urllib.parse import urldefrag

from wres.core.errors import InputError
from wres.loading.browser.rendered import StoredPage, stored_reply
from wres.loading.net.replies import Reply

_HEADERS = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)+")
_ARCHIVE_TYPE = re.compile(rb"^(content-type:\s*multipart/related|mime-version:)", re.I | re.M)
_BOUNDARY = "----wres-part"
_HEAD = 16_384
# Stands for `cid:`, which only an archive may use. The name is reserved and never resolves.
_NOWHERE = "https://archive.invalid/"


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
    """Chromium shows a blank page for bare line feeds."""
    lines = [
        "MIME-Version: 1.0",
        f'Content-Type: multipart/related; type="text/html"; boundary="{_BOUNDARY}"',
        "",
    ]
    for part in _parts(content, name):
        lines += [f"--{_BOUNDARY}", *_part_lines(part)]
    return "\r\n".join([*lines, f"--{_BOUNDARY}--", ""]).encode(errors="replace")


def unpacked(content: bytes, name: str) -> StoredPage:
    """As an ordinary page, for an extension cannot draw on an archive. Like one, it runs no script."""
    replies: dict[str, Reply] = {}
    for part in _parts(content, name):
        headers, body = [("content-type", part.get_content_type())], _body(part)
        if part.get_content_type() == "text/html":
            headers.append(("content-security-policy", "script-src 'none'"))
            body = body.replace(b'="cid:', f'="{_NOWHERE}'.encode())
            body = body.replace(b"<template shadowmode=", b"<template shadowrootmode=")
        address = "".join(str(part["Content-Location"] or "").split()).replace("cid:", _NOWHERE, 1)
        for key in filter(None, (urldefrag(address).url, _NOWHERE + str(part["Content-ID"]).strip("<> "))):
            replies.setdefault(key, Reply(body, headers))
    url, reply = next(iter(replies.items()))
    return StoredPage(url, reply, lambda url, _: replies.get(url), network=False)


def _parts(content: bytes, name: str) -> list[Message]:
    """The page first."""
    archive = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip())
    parts = [part for part in archive.walk() if not part.is_multipart()]
    main = next((part for part in parts if "html" in part.get_content_subtype()), None)
    if main is None or any("Boundary" in type(defect).__name__ for defect in archive.defects):
        raise InputError(f"{name}: broken MHTML file: it is cut short or holds no page. Save the page again.")
    if not main["Content-Location"]:
        main["Content-Location"] = "file:///page.html"
    return [main, *(part for part in parts if part is not main)]


def _body(part: Message) -> bytes:
    body = part.get_payload(decode=True)
    body = body if isinstance(body, bytes) else b""
    if part.get_content_type() != "text/html":
        return body
    # Chromium ignores the charset of a part, and reads it from the part's first bytes.
    reply = stored_reply(body, "text/html")
    if reply.header("content-type").endswith("utf-8"):
        return codecs.BOM_UTF8 + reply.body
    charset = part.get_content_charset()
    return (f'<?xml encoding="{charset}"?>'.encode() if charset not in (None, "utf-8") else b"") + reply.body


def _part_lines(part: Message) -> list[str]:
    names = [name for name in ("Content-ID", "Content-Location") if part[name]]
    return [
        f"Content-Type: {part.get_content_type()}",
        "Content-Transfer-Encoding: base64",
        *(f"{name}: {''.join(str(part[name]).split())}" for name in names),
        "",
        *base64.encodebytes(_body(part)).decode().splitlines(),
        "",
    ]
