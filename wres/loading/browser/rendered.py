"""What goes into the browser and what comes out."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from wres.core.errors import InputError
from wres.loading.net.replies import Reply
from wres.loading.net.robots import Rules

if TYPE_CHECKING:
    from wres.page.page import Page

_SAYS_UNICODE = re.compile(rb"""(<(?:meta|\?xml)[^<>]{0,200}=\s*["']?)utf-?(8|16)""", re.IGNORECASE)
_SITEMAP_START = re.compile(
    rb"(\xef\xbb\xbf)?(\s|<\?.*?\?>|<!--.*?-->)*+<(\w+:)?(urlset|sitemapindex)[\s>/]", re.S
)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def stored_reply(body: bytes, content_type: str, status: int = 200) -> Reply:
    """Chromium decides the encoding, but for what is plainly Unicode: a copy's declaration is often stale."""
    text = body.decode(json.detect_encoding(body), errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    broken = text.count("\ufffd") - body.count("\ufffd".encode())
    if broken > beyond_ascii / 10:
        body = _SAYS_UNICODE.sub(rb"\1", body)
    elif beyond_ascii or len(text) != len(body):
        body, content_type = text.encode(), f"{content_type.partition(';')[0]}; charset=utf-8"
    return Reply(body, [("content-type", content_type)], status)


@dataclass(frozen=True)
class Gap:
    """A part of a list that is known to be missing."""

    message: str
    # False where a limit was reached, such as `follow` or `max_loads`.
    is_failure: bool


@dataclass(frozen=True)
class StoredPage:
    """A page that is not fetched: a saved file, or a record in an archive."""

    url: str
    # None for an MHTML file, which Chromium opens itself and which loads nothing from outside.
    reply: Reply | None
    # Answers a request by its address and Playwright's resource type. What it leaves unanswered
    # is refused, except for a web address where the options say `online`.
    resource: Callable[[str, str], Reply | None] = lambda url, kind: None
    # Where the page once was, if `url` is only where it is kept.
    address: str | None = None
    # False refuses all that `resource` does not answer.
    network: bool = True
    # False shows the markup as it was saved.
    scripts: bool = True
    # What the copy lacks, as when an archive has truncated it.
    gaps: tuple[Gap, ...] = ()


@dataclass(frozen=True)
class CrawlRequest:
    """A live page that is asked for once, and that stays where it is."""

    url: str
    # Its site's robots.txt, which its frames obey too. None asks for a file that is read and not shown.
    rules: Rules | None
    keeps_body: bool = False


@dataclass(frozen=True)
class Rendered:
    """`page.url` is the final address, after redirects."""

    page: "Page"
    status: int | None = None
    screenshot: bytes | None = None
    within: tuple[int, ...] | None = None
    # The further pages that `follow` reached, in order.
    following: tuple["Rendered", ...] = ()
    # What was missed, on this page and on those that follow it.
    gaps: tuple[Gap, ...] = ()
    # Whether the last page that was loaded links to a further one.
    has_next_page: bool = False
    # Why one of the page's own requests for data failed, so that its list may be empty or short.
    failed_request: str | None = None
    # ISO 8601. None for a saved page.
    fetched_at: str | None = None
    # Of a CrawlRequest: the server's reply, and `noindex` or `nofollow` where the page says so.
    reply: Reply | None = None
    directives: frozenset[str] = frozenset()


class PageError(InputError):
    """One page did not load. docs/pages.md lists the kinds."""


class NotShown(Exception):
    """A CrawlRequest was answered, but not with a page that stays."""

    def __init__(self, reply: Reply, moved_to: str | None) -> None:
        self.reply, self.moved_to = reply, moved_to


class SitemapReply(PageError):
    """The address gave a sitemap, whose addresses the caller may load in its place."""

    def __init__(self, content: bytes) -> None:
        super().__init__("not a web page but a sitemap. Give the address of a page.", kind="not-a-page")
        self.content = content


def is_sitemap(content: bytes) -> bool:
    return bool(_SITEMAP_START.match(content, 0, 8192))
