"""What a site asks of crawlers: robots.txt by RFC 9309, and the directives of a single page."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from protego import Protego

from wres.core.errors import InputError
from wres.crawl.addresses import web_address
from wres.crawl.fetch import Fetcher, Reply
from wres.crawl.guard import Zone

PRODUCT_TOKEN = "wres"
KEPT_SECONDS = 24 * 3600
_MAX_BYTES = 512 * 1024
_MAX_REDIRECTS = 5
_DIRECTIVES_WITH_VALUES = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")


@dataclass(frozen=True)
class Rules:
    text: str = ""

    def allow(self, url: str) -> bool:
        return bool(_parsed(self.text).can_fetch(url, PRODUCT_TOKEN))

    @property
    def crawl_delay(self) -> float:
        return float(_parsed(self.text).crawl_delay(PRODUCT_TOKEN) or 0)


@lru_cache(maxsize=64)
def _parsed(text: str) -> Protego:
    # A group for `Wres/0.1` is ours too.
    return Protego.parse(re.sub(r"(?im)^(\s*user-agent\s*:\s*[\w-]+)/\S*", r"\1", text))


def fetch_robots(fetcher: Fetcher, origin: str, zone: Zone) -> Reply:
    """The reply at the end of up to five redirects."""
    url = f"{origin}/robots.txt"
    for _ in range(_MAX_REDIRECTS + 1):
        reply = fetcher.get(url, zone, _MAX_BYTES, lambda reply: reply.status < 300)
        if not (target := web_address(reply.location or "")):
            break
        url, zone = target, reply.zone
    return reply


def rules_from(reply: Reply) -> Rules:
    """A missing file allows everything. A failing server forbids everything, and so does `429 Too Many`."""
    if reply.status >= 500 or reply.status == 429:
        raise InputError(
            f"{reply.url} answers {reply.status}, which forbids the whole site. Crawl it another time.",
            kind="robots",
        )
    whole_lines = reply.body.rpartition(b"\n")[0] if reply.is_cut else reply.body
    return Rules(whole_lines.decode("utf-8-sig", errors="replace"))


def page_directives(header_values: Iterable[str], meta: Mapping[str, str]) -> set[str]:
    """The words, such as `noindex`, that X-Robots-Tag headers and meta tags address to all or to Wres."""
    words: set[str] = set()
    for value in (*header_values, meta.get("robots", ""), meta.get(PRODUCT_TOKEN, "")):
        agent = PRODUCT_TOKEN
        for directive in value.lower().split(","):
            named = re.match(r"\s*([\w*-]+)\s*:(.*)", directive)
            if named and named[1] not in _DIRECTIVES_WITH_VALUES:
                agent, directive = named[1], named[2]
            elif named:
                continue
            if agent in (PRODUCT_TOKEN, "*"):
                words.update(re.split(r"[\s;]+", directive.strip()))
    if "none" in words:
        words |= {"noindex", "nofollow"}
    return words & {"noindex", "nofollow"}
