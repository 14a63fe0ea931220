"""What goes into the browser and what comes out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from wres.core.errors import InputError
from wres.page.page import Page


@dataclass(frozen=True)
class Reply:
    body: bytes
    headers: Mapping[str, str] = field(default_factory=dict)
    status: int = 200


@dataclass(frozen=True)
class StoredPage:
    """A page that is not fetched: a saved file, or a record in an archive."""

    url: str
    # None for an MHTML file, which Chromium opens itself and which loads nothing from outside.
    reply: Reply | None
    # Answers a request by its address and Playwright's resource type. None leaves a web address to
    # the network (unless the browser is offline) and refuses any other.
    resource: Callable[[str, str], Reply | None] = lambda url, kind: None
    # Where the page once was, if `url` is only where it is kept.
    address: str | None = None
    # False refuses all that `resource` does not answer.
    network: bool = True


@dataclass(frozen=True)
class Rendered:
    """`page.url` is the final address, after redirects. Header names are in lower case."""

    page: Page
    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    screenshot: bytes | None = None
    within: tuple[int, ...] | None = None
    # The further pages that `follow` reached, in order.
    following: tuple["Rendered", ...] = ()
    # Why there may be more than this: scrolling that was cut short, a next page that failed.
    notes: tuple[str, ...] = ()
    # Where a stored page tried to go, by script or refresh. It is never let.
    moved_to: str | None = None


class PageError(InputError):
    """One page did not load. docs/pages.md lists the kinds."""

    def __init__(
        self,
        message: str,
        *,
        kind: str | None = None,
        status: int | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message, kind=kind)
        self.status = status
        self.headers = dict(headers or {})
