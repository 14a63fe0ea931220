"""Saved pages, ready for the browser. A saved page gets its own parts and no other local file."""

import mimetypes
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from wres.core.errors import InputError
from wres.core.limits import read_file, too_large
from wres.loading.browser import mhtml
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import StoredPage, stored_reply
from wres.loading.net.addresses import web_address, without_login
from wres.loading.net.replies import Reply
from wres.loading.sources.files import page_of_parts_folder

_PICTURES = ".png .jpg .jpeg .gif .webp .avif .svg .ico .bmp"
# What a page may take from its own folder and those below it, by Playwright's resource type.
_PARTS = {
    "stylesheet": {".css"},
    "script": {".js", ".mjs"},
    "image": set(_PICTURES.split()),
    "font": {".woff", ".woff2", ".ttf", ".otf", ".eot"},
}
_TEXT_TYPES = {"document": "text/html", "stylesheet": "text/css", "script": "text/javascript"}
_RECORDED_ADDRESS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"<!--\s*saved from url=\(\d+\)(https?://\S+?)\s*-->",
        r"<!--\s*Page saved with SingleFile\s+url:\s*(https?://\S+)",
        r"""<link(?=[^<>]*\brel=["']?canonical)[^<>]*\bhref=["']?(https?://[^\s"'<>]+)""",
        r"""<meta(?=[^<>]*\bproperty=["']?og:url)[^<>]*\bcontent=["']?(https?://[^\s"'<>]+)""",
    )
)
_HEAD = 65_536
_OTHER_FORMATS = re.compile(rb"%PDF-|PK\x03\x04|\x89PNG|GIF8[79]a|\xff\xd8\xff|bplist00")


def path_of(url: str) -> Path:
    return Path(url2pathname(urlsplit(url).path))


@contextmanager
def stored_at(url: str, options: BrowserOptions) -> Iterator[StoredPage]:
    path = path_of(url)
    with stored_page(read_file(path, options.max_bytes), path, str(path), options) as stored:
        yield stored


@contextmanager
def stored_page(
    content: bytes, path: Path | None, name: str, options: BrowserOptions
) -> Iterator[StoredPage]:
    """`content` is HTML or MHTML, unzipped. Without a `path`, the page gets no local file at all."""
    if not mhtml.is_mhtml(content):
        yield _stored_html(content, path, name, options)
        return
    _refuse_too_many_tags(content, name, options)
    with tempfile.TemporaryDirectory(prefix="wres-") as folder:
        # Chromium knows an archive by its name alone.
        copy = Path(folder, "page.mhtml")
        copy.write_bytes(
            content if mhtml.is_as_chromium_saved_it(content) else mhtml.rewritten(content, name)
        )
        yield StoredPage(copy.as_uri(), None)


def as_ordinary_page(path: Path, options: BrowserOptions) -> StoredPage:
    """A saved page that needs no temporary file, and that an extension can draw on."""
    content = read_file(path, options.max_bytes)
    if mhtml.is_mhtml(content):
        return mhtml.unpacked(content, str(path))
    return _stored_html(content, path, str(path), options)


def _stored_html(content: bytes, path: Path | None, name: str, options: BrowserOptions) -> StoredPage:
    if not content.strip():
        raise InputError(f"{name}: the file is empty. Save the page again.", kind="not-a-page")
    reply = stored_reply(content, "text/html")
    is_binary = content[:1024].count(0) > 1 and not re.match(rb"\s*<[^\0]", reply.body)
    if _OTHER_FORMATS.match(content) or is_binary:
        raise InputError(f"{name}: not a web page. Give HTML, MHTML or a snapshot.", kind="not-a-page")
    _refuse_too_many_tags(reply.body, name, options)
    path = path and path.absolute()
    if options.base_url:
        base = without_login(options.base_url.strip())
        return StoredPage(
            base,
            reply,
            partial(_part_under, urljoin(web_address(base) or base, "."), path, options.max_bytes),
        )
    head = reply.body[:_HEAD].decode(errors="replace")
    address = next((found[1] for form in _RECORDED_ADDRESS if (found := form.search(head))), None)
    address = address and without_login(address.replace("&amp;", "&"))
    if path is None:
        return StoredPage("file:///page.html", reply, address=address)
    return StoredPage(path.as_uri(), reply, partial(_part, path, options.max_bytes), address)


def _refuse_too_many_tags(content: bytes, name: str, options: BrowserOptions) -> None:
    """Chromium would need minutes and gigabytes to find out. Scripts hold tags too, hence the margin."""
    most = 2 * options.max_elements
    if content.count(b"<") > most and any(islice(re.finditer(rb"<[A-Za-z]", content), most, None)):
        raise too_large(f"{name}: the page", options.max_elements, "elements")


def _part_under(folder: str, page: Path | None, max_bytes: int, url: str, kind: str) -> Reply | None:
    """For a page that stands at a web address: what is below that address is below the page's file."""
    if page is None or not url.startswith(folder):
        return None
    return _part(page, max_bytes, f"{page.parent.as_uri()}/{url.removeprefix(folder)}", kind)


def _part(page: Path, max_bytes: int, url: str, kind: str) -> Reply | None:
    if not url.startswith("file:///"):
        return None
    try:
        # Resolved, so that neither `..` nor a link leads out of the folder.
        path = path_of(url).resolve()
        inside = path.relative_to(page.parent.resolve())
        is_saved_part = _is_in_parts_folder(inside, page)
        if not path.is_file() or not (is_saved_part or path.suffix.lower() in _PARTS.get(kind, ())):
            return None
        body = read_file(path, max_bytes)
    except (ValueError, OSError, RuntimeError, InputError):
        return None
    if kind in _TEXT_TYPES:
        return stored_reply(body, _TEXT_TYPES[kind])
    return Reply(body, [("content-type", mimetypes.guess_type(path.name)[0] or "application/octet-stream")])


def _is_in_parts_folder(inside: Path, page: Path) -> bool:
    stem = Path(page.name.removesuffix(".gz")).stem
    return len(inside.parts) > 1 and page_of_parts_folder(Path(inside.parts[0])) == stem
