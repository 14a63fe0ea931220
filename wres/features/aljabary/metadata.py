"""Meta data (Aljabary's Table 8). It belongs to the page, so an element gets the words it shares with it."""

import numpy as np

from wres.features.registry import BOOLEAN, Column, Feature, feature
from wres.features.text_nodes import count_words
from wres.page.lexicon import words
from wres.page.page import Page
from wres.page.structure.content import share


def _words_in(name: str, *tags: str) -> Feature:
    description = f"The share of the element's words that the page's `{'` or `'.join(tags)}` has."

    @feature("meta", name=f"words_in_{name}", description=description)
    def shared(page: Page) -> Column:
        declared = frozenset(word for tag in tags for word in words(page.meta.get(tag, "")))
        return share(count_words(page, declared), count_words(page))

    return shared


words_in_title = _words_in("title", "title")
words_in_description = _words_in("description", "description", "og:description")
words_in_site_name = _words_in("site_name", "og:site_name")
words_in_page_name = _words_in("page_name", "og:title")
words_in_keywords = _words_in("keywords", "keywords")


@feature("meta", values=BOOLEAN)
def page_declares_type(page: Page) -> Column:
    """The page has an `og:type`."""
    return np.full(len(page), bool(page.meta.get("og:type")))
