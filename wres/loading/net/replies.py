"""What a server answers, and the two ways in which a request ends without a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wres.loading.net.guard import Zone

_HTML_TYPES = ("text/html", "application/xhtml+xml")


@dataclass(frozen=True)
class Reply:
    # Decompressed. Empty where it was not kept, and cut off where it was longer than the limit.
    body: bytes = b""
    headers: Sequence[tuple[str, str]] = ()
    status: int = 200
    reason: str = ""
    is_cut: bool = False

    def values(self, name: str) -> list[str]:
        return [value for key, value in self.headers if key.lower() == name]

    def header(self, name: str) -> str:
        return next(iter(self.values(name)), "").strip()

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_redirect(self) -> bool:
        return self.status in (301, 302, 303, 307, 308) and bool(self.header("location"))

    @property
    def media_type(self) -> str:
        return self.header("content-type").partition(";")[0].strip().lower()

    @property
    def is_html(self) -> bool:
        """By the stated type, or by the first bytes where none is stated."""
        if self.media_type:
            return self.media_type in _HTML_TYPES
        return bool(re.search(rb"<(!doctype html|html|head|body)", self.body[:1024], re.IGNORECASE))


@dataclass(frozen=True)
class Moved:
    # It may be any text.
    url: str
    # Where the redirect came from.
    zone: Zone
    retry_after: float = 0.0


@dataclass(frozen=True)
class Failed:
    kind: str
    message: str
    # True where another try may go well.
    is_transient: bool = False
    retry_after: float = 0.0
