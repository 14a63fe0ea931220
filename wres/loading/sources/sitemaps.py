"""Sitemaps (sitemaps.org) as a source of addresses."""

import io
import re
from typing import NamedTuple
from xml.etree import ElementTree

from wres.core.errors import InputError
from wres.core.limits import read_limited
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import is_sitemap
from wres.loading.sources.download import download


class Sitemap(NamedTuple):
    addresses: list[str]
    # An index lists other sitemaps.
    is_index: bool


def is_named_as_sitemap(address: str) -> bool:
    return re.split("[?#]", address)[0].lower().endswith((".xml", ".xml.gz"))


def read_sitemap(content: bytes) -> Sitemap:
    """Each address comes once, in the sitemap's order."""
    addresses: dict[str, None] = {}
    try:
        # Servers often send white space before the XML declaration, which a parser refuses.
        for _, entry in ElementTree.iterparse(io.BytesIO(content.removeprefix(b"\xef\xbb\xbf").lstrip())):
            if entry.tag.rpartition("}")[2] in ("url", "sitemap"):
                addresses[entry.findtext("{*}loc", "").strip()] = None
                entry.clear()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"a broken sitemap ({error}). Fetch it again, or list its addresses.") from None
    addresses.pop("", None)
    if not addresses:
        raise InputError("the sitemap lists no address. Give another one.", kind="not-found")
    return Sitemap(list(addresses), entry.tag.endswith("sitemapindex"))


def download_sitemap(address: str, options: BrowserOptions) -> Sitemap | None:
    with download(address, options) as stream:
        content = read_limited(stream, address, options.max_bytes)
    return read_sitemap(content) if is_sitemap(content) else None
