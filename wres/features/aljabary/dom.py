"""Aljabary's Table 8: element and DOM information, calculated values, and metadata.

Metadata belongs to the page, so an element's value is the fraction of its words that the metadata has too.
"""

import numpy as np

from wres.features.registry import BOOLEAN, OTHER, Column, Feature, feature
from wres.features.text_nodes import count_words, sum_over_text
from wres.features.thesis.general import TAGS
from wres.page.lexicon import words
from wres.page.page import Page
from wres.page.structure.content import share

FORM_TAGS = ("form", "input", "select", "textarea", "button")
_TAG_TYPES = {
    "heading": ("h1", "h2", "h3", "h4", "h5", "h6"),
    "link": ("a",),
    "image": ("img", "picture", "svg", "canvas", "video"),
    "list": ("ul", "ol", "li", "dl", "dt", "dd"),
    "table": ("table", "thead", "tbody", "tfoot", "tr", "td", "th"),
    "form": FORM_TAGS,
    "text": ("p", "span", "b", "strong", "i", "em", "small", "blockquote", "pre"),
}
_TYPE_OF_TAG = {tag: kind for kind, tags in _TAG_TYPES.items() for tag in tags}


@feature("element", values=(*_TAG_TYPES, OTHER))
def tag_type(page: Page) -> Column:
    """Heading, link, image, list, table, form or text."""
    return np.array([_TYPE_OF_TAG.get(tag, OTHER) for tag in page.tags.tolist()])


@feature("element")
def attribute_count(page: Page) -> Column:
    """All attributes of the element."""
    return page.attribute_count


@feature("element")
def class_count(page: Page) -> Column:
    """The names in `class`."""
    return np.array([len(names.split()) for names in page.attribute("class")])


@feature("element", values=BOOLEAN)
def has_id(page: Page) -> Column:
    """The element has an `id`."""
    return np.array(list(map(bool, page.attribute("id"))))


@feature("element")
def attribute_text_length(page: Page) -> Column:
    """The characters in the values of `alt`, `title` and `aria-label`."""
    return np.sum([list(map(len, page.attribute(name))) for name in ("alt", "title", "aria-label")], axis=0)


@feature("dom")
def child_count(page: Page) -> Column:
    """The elements that stand directly in the element."""
    return np.bincount(page.parent[1:], minlength=len(page))


@feature("dom")
def xpath_depth(page: Page) -> Column:
    """The steps of the XPath below `body`."""
    return page.depth


@feature("dom")
def xpath_position(page: Page) -> Column:
    """The number in the XPath's last step: 3 for `li[3]`."""
    seen: dict[tuple[int, str], int] = {}
    positions = []
    for key in zip(page.parent.tolist(), page.tags.tolist(), strict=True):
        seen[key] = seen.get(key, 0) + 1
        positions.append(seen[key])
    return np.array(positions)


@feature("dom", values=TAGS)
def parent_tag_name(page: Page) -> Column:
    """The tag in the last step of the parent's XPath."""
    return np.where(page.parent < 0, OTHER, page.tags[page.parent])


@feature("dom")
def parent_xpath_position(page: Page) -> Column:
    """The number in the last step of the parent's XPath."""
    return np.where(page.parent < 0, 1, xpath_position(page)[page.parent])


@feature("calculated")
def inner_text_length(page: Page) -> Column:
    """The characters of the text, children's included."""
    return page.text.length


@feature("calculated")
def mean_text_node_length(page: Page) -> Column:
    """Over the text nodes inside the element."""
    return share(sum_over_text(page, len), sum_over_text(page, bool))


@feature("calculated")
def text_node_length_deviation(page: Page) -> Column:
    """The standard deviation of the same lengths."""
    mean_square = share(sum_over_text(page, lambda text: len(text) ** 2), sum_over_text(page, bool))
    return np.sqrt(np.maximum(mean_square - mean_text_node_length(page) ** 2, 0))


@feature("calculated")
def mean_child_size(page: Page) -> Column:
    """The elements in a child, itself included, averaged over the children."""
    return share(page.end - np.arange(len(page)) - 1, child_count(page))


@feature("calculated")
def text_density(page: Page) -> Column:
    """The characters of the text over the elements that hold it, this one included."""
    return page.text.length / (page.end - np.arange(len(page)))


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
