"""Reads fetched detail pages, and recognises those that are not the item's, such as a maintenance page."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from urllib.parse import urldefrag, urlsplit

from wres.extraction.extractor import Extractor
from wres.extraction.objects.details import DESCRIPTION, detail_fields
from wres.extraction.relevancy.filter import judge
from wres.extraction.results.extraction import Failure, Item
from wres.loading.net.addresses import host_of, origin_of, page_key
from wres.page.page import Page
from wres.page.values.field import Field
from wres.page.values.words import tokens

Fields = dict[str, Field]
# Two or three variants of a product may well redirect to its one page.
_MAX_ALIASES = 3
# The relevancy filter's reasons that mean a page was served in place of the real one.
_STAND_IN_REASONS = ("maintenance", "construction", "error", "login", "hosting-default", "server-default")


def read_item_pages(
    fetched: Mapping[str, Page | Failure],
    items_at: Mapping[str, Sequence[Item]],
    lists: set[str],
    extractor: Extractor,
) -> dict[str, Fields | Failure]:
    """By address. `lists` are the keys of the list's own pages. A mere anchor has no entry."""
    failures = {url: each for url, each in fetched.items() if isinstance(each, Failure)}
    pages = {url: each for url, each in fetched.items() if isinstance(each, Page)}
    failures |= _bad_redirects(pages, lists)
    pages = {url: page for url, page in pages.items() if url not in failures}
    showing = {url for url, page in pages.items() if _shows_any(page, items_at[url])}
    anchors = _anchors({url: pages[url] for url in showing}, items_at)
    pages = {url: page for url, page in pages.items() if url not in anchors}
    fields = _read_together(pages, extractor)
    if substitutes := _substitutes(pages, showing, fields):
        message = "the page does not show the item. It may be a maintenance or login page."
        failures |= {url: Failure("no-item", f"{url}: {message}") for url in substitutes}
        # They would distort the template that the others share.
        fields = _read_together({url: pages[url] for url in pages if url not in substitutes}, extractor)
    return failures | fields


def _read_together(pages: Mapping[str, Page], extractor: Extractor) -> dict[str, Fields]:
    fields = detail_fields(list(pages.values()), extractor.knowledge, extractor.model)
    return dict(zip(pages, fields, strict=True))


def _bad_redirects(pages: Mapping[str, Page], lists: set[str]) -> dict[str, Failure]:
    """A request for a thing that is gone, or that needs a login, is often sent to a general page."""
    leading_to, failures = Counter(page.url for page in pages.values()), {}
    for url, page in pages.items():
        is_general = page_key(page.url) in {*lists, page_key(origin_of(page.url))}
        has_moved = urlsplit(url).path.rstrip("/") != urlsplit(page.url).path.rstrip("/")
        if has_moved and urlsplit(url).path != "/" and (is_general or leading_to[page.url] > _MAX_ALIASES):
            message = f"{url}: redirects to {page.url}, which is not its own page. It may need a login."
            failures[url] = Failure("bad-redirect", message)
    return failures


def _shows_any(page: Page, items: Sequence[Item]) -> bool:
    """Whether the page has most words of an item's title. An item without words cannot be missed."""
    shown = _words(f"{page.title} {page.text.string}")
    names = (_words(item.title or item.text) for item in items)
    return any(2 * len(words & shown) > len(words) or not words for words in names)


def _words(text: str) -> set[str]:
    # Word by word, because `tokens` caches its argument.
    return {*(token for word in set(text.split()) for token in tokens(word)), *re.findall(r"\d+", text)}


def _anchors(pages: Mapping[str, Page], items_at: Mapping[str, Sequence[Item]]) -> set[str]:
    """Addresses whose fragments only scroll one page, which several different items share."""
    alike = defaultdict(list)
    for url, page in pages.items():
        if urldefrag(url).fragment:
            alike[urldefrag(url).url, page.text.string].append(url)
    shared = (urls for urls in alike.values() if len({items_at[url][0].title or url for url in urls}) > 1)
    return {url for urls in shared for url in urls}


def _substitutes(pages: Mapping[str, Page], showing: set[str], fields: Mapping[str, Fields]) -> set[str]:
    """The pages that came instead of an item's own.

    A page may word its title differently, so a missing title is not enough. The page must also be served for
    several items, or lack what the host's other pages have. Without others, the relevancy filter decides.
    """
    copies = Counter(page.text.string for page in pages.values())
    good_at = defaultdict(list)
    for url in showing & pages.keys():
        good_at[host_of(url)].append(url)

    def is_substitute(url: str, page: Page) -> bool:
        if copies[page.text.string] > 1:
            return True
        if not (good := good_at.get(host_of(url))):
            return judge(page).reason in _STAND_IN_REASONS
        if usual := set.intersection(*(set(fields[each]) for each in good)) - {DESCRIPTION}:
            return 2 * len(usual & fields[url].keys()) < len(usual)
        return len(page.text.string) < min(len(pages[each].text.string) for each in good)

    return {url for url, page in pages.items() if url not in showing and is_substitute(url, page)}
