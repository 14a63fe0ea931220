"""Web2Text's features, as Aljabary's Table 9 lists them. An element's text includes its children's."""

import hashlib
import re

import numpy as np

from wres.features.aljabary.dom import FORM_TAGS
from wres.features.registry import BOOLEAN, Column, feature
from wres.features.text_nodes import count_words, shown_text_nodes, sum_over_text
from wres.features.thesis.counting import dense_ranks
from wres.features.thesis.textual import TOKEN, spans_of
from wres.page.lexicon import lexicon
from wres.page.page import Page

_PUNCTUATION = ".,;:!?…。，、；：！？"
_ANY_PUNCTUATION = re.compile(f"[{_PUNCTUATION}]")
_URL = re.compile(r"(?<!\w)(?:https?://|www\.)\w")
_EMAIL = re.compile(r"\w@[\w-]+\.\w")
_NEXT_SENTENCE = re.compile(r"[.!?](?= \w)|[。！？](?=\w)")


def _holds(page: Page, pattern: re.Pattern[str]) -> Column:
    return sum_over_text(page, lambda text: bool(pattern.search(text))) > 0


@feature("web2text", values=BOOLEAN)
def has_duplicate(page: Page) -> Column:
    """Another place on the page has the same text nodes. A wrapper around the element is no other place."""
    parents, texts = shown_text_nodes(page)
    # Sums of hashes, for to compare the texts themselves is quadratic on a deep page.
    hashes = b"".join(hashlib.sha256(text.encode(errors="replace")).digest()[:8] for text in texts)
    own = np.zeros(len(page), dtype=np.int64)
    np.add.at(own, parents, np.frombuffer(hashes, dtype="<i8"))
    content = dense_ranks(page.subtree_sum(own), page.text.length)
    _, places = np.unique(dense_ranks(content, page.text.start), return_index=True)
    return (np.bincount(content[places])[content] > 1) & (page.text.length > 0)


@feature("web2text")
def source_position(page: Page) -> Column:
    """The share of the page's elements that come before it."""
    return np.arange(len(page)) / len(page)


@feature("web2text", values=BOOLEAN)
def has_parent(page: Page) -> Column:
    """False for `body`."""
    return page.depth > 0


@feature("web2text", values=BOOLEAN)
def has_grandparent(page: Page) -> Column:
    """False for `body` and its children."""
    return page.depth > 1


@feature("web2text", values=BOOLEAN)
def contains_form_element(page: Page) -> Column:
    """It is or holds a form or a control that is shown."""
    return page.subtree_sum(page.has_tag(*FORM_TAGS) & page.shown) > 0


@feature("web2text", values=BOOLEAN)
def contains_punctuation(page: Page) -> Column:
    """The text has a full stop, comma, colon, semicolon, or a question or exclamation mark."""
    return _holds(page, _ANY_PUNCTUATION)


@feature("web2text", values=BOOLEAN)
def contains_url(page: Page) -> Column:
    """The text has an address that starts with `http` or `www`."""
    return _holds(page, _URL)


@feature("web2text", values=BOOLEAN)
def contains_email(page: Page) -> Column:
    """The text has an e-mail address."""
    return _holds(page, _EMAIL)


@feature("web2text", values=BOOLEAN)
def ends_with_punctuation(page: Page) -> Column:
    """The text's last character is punctuation."""
    return page.text.ends_with(_PUNCTUATION)


@feature("web2text", values=BOOLEAN)
def ends_with_question_mark(page: Page) -> Column:
    """The text's last character is a question mark."""
    return page.text.ends_with("?？")


@feature("web2text")
def stopword_count(page: Page) -> Column:
    """The words of the text that the lexicon lists as stop words."""
    return count_words(page, lexicon("common", "stop"))


@feature("web2text", values=BOOLEAN)
def has_stopword(page: Page) -> Column:
    """The text has a stop word."""
    return stopword_count(page) > 0


@feature("web2text")
def capitalised_word_count(page: Page) -> Column:
    """The tokens of the text that have a capital letter."""
    return sum_over_text(page, lambda text: sum(token != token.lower() for token in TOKEN.findall(text)))


@feature("web2text", values=BOOLEAN)
def has_multiple_sentences(page: Page) -> Column:
    """A word of the text follows a full stop, question mark or exclamation mark."""
    text = page.text
    marks = spans_of(_NEXT_SENTENCE, text.string)[:, 0]
    return np.searchsorted(marks, text.stop - 1) > np.searchsorted(marks, text.start)
