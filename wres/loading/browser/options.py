"""What a user can set about loading a page. Importing this starts nothing and costs nothing."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from wres.core.errors import UsageError
from wres.core.limits import MAX_BYTES, MAX_ELEMENTS
from wres.loading.net.addresses import login_in, origin_of, web_address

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
    # No page may use the network. Saved pages never do, unless `online` is set.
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
    # Saved pages may use the network.
    online: bool = False
    # The address of saved HTML, against which its links are resolved.
    base_url: str | None = None
    # User name and password by origin, as `with_logins` takes them from addresses.
    logins: Mapping[str, tuple[str, str]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if not all(0 < side <= _LARGEST_SIDE for side in self.viewport):
            raise UsageError(f"each side of the viewport must be 1 to {_LARGEST_SIDE} pixels, as in 1280x900")
        for name in ("timeout", "tabs", "max_loads", "max_bytes", "max_elements"):
            if not getattr(self, name) > 0:
                raise UsageError(f"{name.replace('_', '-')} must be more than 0")
        for name in ("patience", "follow"):
            if not getattr(self, name) >= 0:
                raise UsageError(f"{name} must be 0 or more")
        if self.online and self.offline:
            raise UsageError("--online and --offline contradict each other. Leave one out.")
        if self.base_url is not None and not web_address(self.base_url):
            raise UsageError("--base-url is not a web address. Write one such as https://example.org/shop/.")
        if self.locale is not None and not _LOCALE.fullmatch(self.locale):
            raise UsageError(f"{self.locale!r} is not a locale. Write one such as de-AT.")
        for name, value in self.headers.items():
            if not _HEADER_NAME.fullmatch(name) or re.search(r"[\r\n\0]", value):
                raise UsageError(f"{name!r} is not a valid header. Write 'Name: value' on one line.")

    @property
    def launch_key(self) -> Hashable:
        """Options with equal keys can share one Browser."""
        return self.executable, tuple(self.launch_flags), self.proxy, self.tabs, self.offline

    def with_logins(self, sources: Iterable[object]) -> Self:
        """With the `user:password@` of each source that is an address. It answers that origin's 401 only."""
        logins = dict(self.logins)
        for name in (os.fspath(each) for each in sources if isinstance(each, str | os.PathLike)):
            if (login := login_in(name)) and (url := web_address(name)):
                logins[origin_of(url)] = login
        return self if logins == self.logins else replace(self, logins=logins)

    def login_for(self, url: str) -> tuple[str, str] | None:
        return self.logins.get(origin_of(web_address(url) or "")) if self.logins else None
