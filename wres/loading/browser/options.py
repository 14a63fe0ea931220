"""What a user can set about loading a page. Importing this starts nothing and costs nothing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from wres.core.errors import UsageError
from wres.core.limits import MAX_BYTES, MAX_ELEMENTS

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_LOCALE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")
_LARGEST_SIDE = 10_000


@dataclass(frozen=True)
class BrowserOptions:
    viewport: tuple[int, int] = (1280, 900)
    # Seconds for one page, from the request to the last measurement.
    timeout: float = 60.0
    # Seconds to wait for a page that stays busy, before it is taken as it is.
    patience: float = 8.0
    offline: bool = False
    # All traffic goes through it, to loopback too.
    proxy: str | None = None
    user_agent: str | None = None
    locale: str | None = None
    # Sent to the page's own host and to no other.
    headers: Mapping[str, str] = field(default_factory=dict)
    # Cookies and local storage, as Playwright's `storage_state` saves them.
    login_state: Path | None = None
    # A CSS selector that must match before the page is measured.
    wait_for: str | None = None
    scripts: bool = True
    scroll: bool = False
    # How often a list may grow while it is scrolled.
    max_loads: int = 50
    # How many further pages to reach by next-page links; they come back as `Rendered.following`.
    follow: int = 0
    screenshot: bool = False
    # A CSS selector; the elements that it matches come back as `Rendered.within`.
    within: str | None = None
    # Take error and challenge pages as pages, in place of raising PageError.
    any_status: bool = False
    max_bytes: int = MAX_BYTES
    max_elements: int = MAX_ELEMENTS
    # How many pages load at once.
    tabs: int = 4
    # Chrome or Chromium; else $WRES_BROWSER, else the first one found.
    executable: str | None = None
    launch_flags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not all(0 < side <= _LARGEST_SIDE for side in self.viewport):
            raise UsageError(f"each side of the viewport must be 1 to {_LARGEST_SIDE} pixels, as in 1280x900")
        for name in ("timeout", "tabs", "max_loads", "max_bytes", "max_elements"):
            if not getattr(self, name) > 0:
                raise UsageError(f"{name.replace('_', '-')} must be more than 0")
        for name in ("patience", "follow"):
            if not getattr(self, name) >= 0:
                raise UsageError(f"{name} must be 0 or more")
        if self.locale is not None and not _LOCALE.fullmatch(self.locale):
            raise UsageError(f"{self.locale!r} is not a locale. Write one such as de-AT.")
        for name, value in self.headers.items():
            if not _HEADER_NAME.fullmatch(name) or re.search(r"[\r\n\0]", value):
                raise UsageError(f"{name!r} is not a valid header. Write 'Name: value' on one line.")
