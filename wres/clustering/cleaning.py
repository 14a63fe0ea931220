"""The XPath filter and the container removal of Aljabary's §5.3.4."""

import numpy as np

from wres.page.page import Flags, Indices, Page, per_page

PICTURE_TAGS = ("img", "svg", "canvas", "video")
# These show something of their own, and what is inside them is no content.
_OPAQUE_TAGS = (*PICTURE_TAGS, "audio", "iframe", "object", "embed", "input", "select", "textarea")


def filtered_elements(page: Page) -> Indices:
    """What `//body//*[not(self::script or self::br)]` selects."""
    return np.flatnonzero(~page.has_tag("script", "br") & (page.parent >= 0))


@per_page
def has_own_text(page: Page) -> Flags:
    return np.array([bool(text) for text in page.own_text]) & page.shown


@per_page
def is_picture(page: Page) -> Flags:
    return (page.has_tag(*PICTURE_TAGS) | np.array(list(map(bool, page.attribute("picture"))))) & page.shown


@per_page
def is_content(page: Page) -> Flags:
    """Shown, and neither empty nor a mere container. The browser says what is hidden, not a class name."""
    opaque = page.has_tag(*_OPAQUE_TAGS)
    content = (has_own_text(page) | is_picture(page) | opaque) & page.shown
    content &= page.ancestor_count(opaque) == opaque
    content |= page.has_tag("button") & page.shown & (page.subtree_sum(content) == 0)
    content[0] = False
    return content


def cleaned_elements(page: Page) -> Indices:
    """The elements that every method clusters, in document order."""
    return np.flatnonzero(is_content(page))
