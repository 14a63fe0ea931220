"""What a user chooses about a crawl."""

from dataclasses import dataclass
from importlib.metadata import version

from wres.crawl.robots import PRODUCT_TOKEN

# These decide what the files hold, so a crawl that goes on must keep them.
_LASTING = ("pages_per_site", "external_depth", "filter", "snapshots", "warc")


@dataclass(frozen=True)
class Settings:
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

    @property
    def user_agent(self) -> str:
        contact = f"; +{self.contact}" if self.contact else ""
        return f"Mozilla/5.0 (compatible; {PRODUCT_TOKEN.title()}/{version('wres')}; crawler{contact})"

    @property
    def lasting(self) -> dict[str, int]:
        return {name: int(getattr(self, name)) for name in _LASTING}
