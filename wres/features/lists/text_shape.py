"""What an element's whole text looks like, whatever it says."""

import numpy as np

from wres.features.registry import BOOLEAN, Column, feature
from wres.page.lexicon import words
from wres.page.page import Page, per_page
from wres.page.structure import content

# Longer texts are no headings, and comparing their words would take time.
LONGEST_HEADING = 200


@per_page
def usual_font_size(page: Page) -> float:
    """The size of most of the page's text."""
    sizes = np.clip(np.round(content.font_size(page)), 1, 200).astype(int)
    weights = np.bincount(sizes, weights=content.own_text_length(page))
    return float(weights.argmax()) if weights.any() else 16.0


def word_overlap(text: str, others: frozenset[str]) -> float:
    """The share of the text's words that are among `others`."""
    own = set(words(text)) if others and len(text) <= LONGEST_HEADING else set()
    return len(own & others) / len(own) if own else 0.0


@feature("text-shape")
def text_length(page: Page) -> Column:
    """The characters of the element's text, its children's too."""
    return page.text.length


@feature("text-shape")
def page_text_share(page: Page) -> Column:
    """The element's share of the page's text."""
    return content.share(page.text.length, page.text.length[0])


@feature("text-shape")
def digit_share(page: Page) -> Column:
    """The share of digits in the text."""
    return content.share(content.digit_count(page), page.text.length)


@feature("text-shape")
def capital_share(page: Page) -> Column:
    """The share of capitals among the letters."""
    return content.share(content.capital_count(page), content.letter_count(page))


@feature("text-shape")
def stops_per_word(page: Page) -> Column:
    """Full stops, commas and their like, for each word."""
    return content.share(content.stop_count(page), content.word_count(page))


@feature("text-shape", values=BOOLEAN)
@per_page
def ends_sentence(page: Page) -> Column:
    """The text ends as a sentence does, or is cut off."""
    return page.text.ends_with(".!?…]。！？")


@feature("text-shape", values=BOOLEAN)
def starts_with_number(page: Page) -> Column:
    """The text starts with a digit or `#`."""
    return content.starts_with_number(page)


@feature("text-shape")
def relative_font_size(page: Page) -> Column:
    """The size of the element's first words against that of most of the page's text."""
    return content.font_size(page)[content.first_text_holder(page)] / usual_font_size(page)


@feature("text-shape")
@per_page
def heading_level(page: Page) -> Column:
    """6 inside `h1`, down to 1 inside `h6`; 0 outside a heading."""
    levels = [
        (page.ancestor_count(page.has_tag(tag)) > 0) * (6 - n) for n, tag in enumerate(content.HEADINGS)
    ]
    return np.max(levels, axis=0)


@feature("text-shape")
def page_title_overlap(page: Page) -> Column:
    """The share of the text's words that the page's title has too."""
    title, overlap = frozenset(words(page.meta.get("title", ""))), np.zeros(len(page))
    for element in np.flatnonzero((page.text.length > 0) & (page.text.length <= LONGEST_HEADING)).tolist():
        # Node by node, as masking reads them: `<b>Zam</b>bezi` is two words.
        inside = (page.own_text[e] for e in range(element, page.end[element]) if page.shown[e])
        overlap[element] = word_overlap(" ".join(filter(None, inside)), title)
    return overlap
