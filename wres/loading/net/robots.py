"""What a site asks of crawlers: robots.txt by RFC 9309, and the directives of a single page."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from protego import Protego

from wres.loading.net.replies import Failed, Reply
from wres.loading.net.retries import retry_after

PRODUCT_TOKEN = "wres"
KEPT_SECONDS = 24 * 3600
MAX_BYTES = 512 * 1024
MAX_REDIRECTS = 5
# User-agent, Allow and Disallow, with the misspellings that Protego accepts.
_GROUP_LINE = re.compile(r"\s*(user|allow|di[sa])", re.IGNORECASE)
_DIRECTIVES_WITH_VALUES = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")


@dataclass(frozen=True)
class Rules:
    text: str = ""

    def allow(self, url: str) -> bool:
        return bool(_access_rules(self.text).can_fetch(url, PRODUCT_TOKEN))

    @property
    def crawl_delay(self) -> float:
        return float(_parsed(self.text).crawl_delay(PRODUCT_TOKEN) or 0)


@lru_cache(maxsize=64)
def _parsed(text: str) -> Protego:
    # A group for `Wres/0.1` is ours too.
    return Protego.parse(re.sub(r"(?im)^(\s*user-agent\s*:\s*[\w-]+)/\S*", r"\1", text))


@lru_cache(maxsize=64)
def _access_rules(text: str) -> Protego:
    """Protego ends a group at any other record, such as Crawl-delay, which RFC 9309 §2.2.4 forbids."""
    return _parsed("\n".join(filter(_GROUP_LINE.match, text.splitlines())))


def rules_from(url: str, reply: Reply) -> Rules | Failed:
    """A missing file allows everything. A failing server forbids everything, and so does `429 Too Many`."""
    if reply.status >= 500 or reply.status == 429:
        message = f"{url} answers {reply.status}, which forbids the whole site. Try another time."
        return Failed("robots", message, True, retry_after(reply))
    whole_lines = reply.body.rpartition(b"\n")[0] if reply.is_cut else reply.body
    return Rules(whole_lines.decode("utf-8-sig", errors="replace"))


def page_directives(reply: Reply, meta: Iterable[Sequence[str]]) -> frozenset[str]:
    """The words, such as `noindex`, that X-Robots-Tag headers and meta tags address to all or to Wres."""
    words: set[str] = set()
    tags = [content for name, content in meta if name.strip().lower() in ("robots", PRODUCT_TOKEN)]
    for value in (*reply.values("x-robots-tag"), *tags):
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
    return frozenset(words & {"noindex", "nofollow"})
