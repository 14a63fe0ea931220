"""The structural feature and the textual features (Eckerstorfer §3.5.4 and §3.5.5)."""

import re

import numpy as np

from wres.features.registry import Column, feature
from wres.page.page import Page, per_page
from wres.page.structure.content import font_size, share
from wres.page.styles import css_number


@feature("structural")
def number_of_children(page: Page) -> Column:
    """The elements and text nodes inside, at any depth. Nodes of white space alone do not count."""
    nodes = page.text_nodes
    return page.subtree_sum(1 + np.bincount(nodes.parent[nodes.has_words], minlength=len(page))) - 1


# Python's \s covers the thesis's other separators: U+0020, U+00A0 and U+3000.
TOKEN = re.compile(r"[^\s\u200b]+")


def spans_of(pattern: re.Pattern[str], text: str) -> Column:
    """Start and stop of each match, as rows."""
    return np.array([found.span() for found in pattern.finditer(text)], dtype=np.int64).reshape(-1, 2)


@per_page
def _own_words(page: Page) -> Column:
    """For each element: the number of its own words, and their least, greatest and total length."""
    figures = np.zeros((len(page), 4))
    for element, text in enumerate(page.own_text):
        if text and (lengths := list(map(len, TOKEN.findall(text)))):
            figures[element] = len(lengths), min(lengths), max(lengths), sum(lengths)
    return figures


@feature("textual")
def token_count(page: Page) -> Column:
    """The tokens of the text, children's included."""
    text, (starts, stops) = page.text, spans_of(TOKEN, page.text.string).T
    # Those that start before the element's share stops, less those that stop before it starts.
    reached = np.searchsorted(starts, text.stop) - np.searchsorted(stops, text.start, side="right")
    return np.where(text.length > 0, reached, 0)


@feature("textual")
def line_count(page: Page) -> Column:
    """Height over line height (the font size where that is `normal`), rounded down; 0 without own text."""
    declared = page.styles.column("line-height", lambda value: css_number(value, np.nan))
    lines = share(page.boxes.height, np.where(np.isnan(declared), font_size(page), declared))
    # Boxes are stored to a tenth of a pixel, so two lines of 17.14 px must not come out as 1.998.
    return np.floor(lines + 0.01) * (character_count(page) > 0)


@feature("textual")
def character_count(page: Page) -> Column:
    """The characters that stand directly in the element."""
    return np.array(list(map(len, page.own_text)))


@feature("textual")
def word_count(page: Page) -> Column:
    """The words that stand directly in the element."""
    return _own_words(page)[:, 0]


@feature("textual")
def minimum_word_length(page: Page) -> Column:
    """Of the element's own words; 0 without any."""
    return _own_words(page)[:, 1]


@feature("textual")
def maximum_word_length(page: Page) -> Column:
    """Of the element's own words; 0 without any."""
    return _own_words(page)[:, 2]


@feature("textual")
def average_word_length(page: Page) -> Column:
    """Of the element's own words; 0 without any."""
    return share(_own_words(page)[:, 3], word_count(page))
