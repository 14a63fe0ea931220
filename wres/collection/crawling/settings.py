"""The settings of a crawl."""

import math
from dataclasses import dataclass
from importlib.metadata import version

from wres.core.errors import UsageError
from wres.loading.browser.options import BrowserOptions
from wres.loading.net.robots import PRODUCT_TOKEN

# These decide what the files hold, so a resumed crawl must keep them.
_FIXED_ON_RESUME = ("pages_per_site", "external_depth", "filter", "snapshots", "warc")
# The workers set the number in use.
_MAX_TABS = 64


@dataclass(frozen=True)
class CrawlSettings:
    pages_per_site: int = 10
    external_depth: int = 0
    filter: bool = True
    snapshots: bool = False
    warc: bool = False
    delay: float = 1.0
    timeout: float = 30.0
    max_bytes: int = 20 << 20
    # An address or e-mail address at which a site's owner can reach whoever crawls.
    contact: str | None = None
    locale: str | None = None

    def __post_init__(self) -> None:
        for name in ("pages_per_site", "external_depth", "delay"):
            if not 0 <= getattr(self, name) < math.inf:
                raise UsageError(f"{name.replace('_', '-')} must be 0 or more")
        if self.contact and not (self.contact.isascii() and self.contact.isprintable()):
            raise UsageError("--contact goes into a header. Write it on one line, in ASCII.")

    @property
    def browser_options(self) -> BrowserOptions:
        return BrowserOptions(
            timeout=self.timeout,
            user_agent=self.user_agent,
            locale=self.locale,
            max_bytes=self.max_bytes,
            tabs=_MAX_TABS,
        )

    @property
    def user_agent(self) -> str:
        contact = f"; +{self.contact}" if self.contact else ""
        return f"Mozilla/5.0 (compatible; {PRODUCT_TOKEN.title()}/{version('wres')}; crawler{contact})"

    @property
    def fixed_on_resume(self) -> dict[str, int]:
        return {name: int(getattr(self, name)) for name in _FIXED_ON_RESUME}
