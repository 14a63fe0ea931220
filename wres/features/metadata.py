"""Meta data (Aljabary's Table 8). It belongs to the page, so an element gets the words it shares with it."""

import numpy as np

from wres.features.registry import BOOLEAN, Column, feature
from wres.features.spatial import ratio
from wres.features.text_nodes import count_words
from wres.page.lexicon import words
from wres.page.page import Page


def _share_in(page: Page, *names: str) -> Column:
    declared = frozenset(word for name in names for word in words(page.meta.get(name, "")))
    return ratio(count_words(page, declared), count_words(page))


@feature("meta")
def words_in_title(page: Page) -> Column:
    """The share of the element's words that the page's title has."""
    return _share_in(page, "title")


@feature("meta")
def words_in_description(page: Page) -> Column:
    """The share of the element's words that the page's description has."""
    return _share_in(page, "description", "og:description")


@feature("meta")
def words_in_site_name(page: Page) -> Column:
    """The share of the element's words that `og:site_name` has."""
    return _share_in(page, "og:site_name")


@feature("meta")
def words_in_page_name(page: Page) -> Column:
    """The share of the element's words that `og:title` has."""
    return _share_in(page, "og:title")


@feature("meta")
def words_in_keywords(page: Page) -> Column:
    """The share of the element's words that the page's keywords have."""
    return _share_in(page, "keywords")


@feature("meta", values=BOOLEAN)
def page_declares_type(page: Page) -> Column:
    """The page has an `og:type`."""
    return np.full(len(page), bool(page.meta.get("og:type")))
