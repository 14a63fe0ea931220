"""Links and pictures."""

import re

import numpy as np

from wres.features.registry import BOOLEAN, Column, feature
from wres.page.lexicon import lexicon
from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content

_ENDING = re.compile(r"\.(\w{3,4})(?:$|[?#])")


@per_page
def link_of(page: Page) -> Indices:
    """The link that each element is or lies in; the body where there is none."""
    return content.top_of_chain(page, ~content.is_link(page))


@per_page
def link_target(page: Page) -> Indices:
    """A number for where each element's link leads; 0 where it lies in none."""
    addresses, index = content.attribute_values(page, "href")
    targets = content.numbered(["", *addresses])[1:][index]
    return np.where(content.in_link(page), targets[link_of(page)], 0)


@per_page
def opens_file(page: Page, kind: str) -> Flags:
    """Whether each element lies in a link to a file of that group of the lexicon."""
    addresses, index = content.attribute_values(page, "href")
    known = lexicon("ranking", kind)
    opens = np.array([not known.isdisjoint(_ENDING.findall(address.lower())) for address in addresses])
    return opens[index[link_of(page)]]


@per_page
def linked_text(page: Page) -> Indices:
    """The characters that stand directly in each element and are part of a link."""
    return content.own_text_length(page) * content.in_link(page)


@feature("links", values=BOOLEAN)
def inside_link(page: Page) -> Column:
    """A link, or inside one."""
    return content.in_link(page)


@feature("links")
def link_count(page: Page) -> Column:
    """The links inside the element."""
    return page.subtree_sum(content.is_link(page))


@feature("links")
def link_text_share(page: Page) -> Column:
    """The share of the element's text that is part of a link."""
    return content.share(page.subtree_sum(linked_text(page)), page.subtree_sum(content.own_text_length(page)))


@feature("links")
def links_to_same_target(page: Page) -> Column:
    """How many of the page's links lead where the element's does."""
    targets = link_target(page)
    return np.bincount(targets[content.is_link(page)], minlength=len(page) + 1)[targets] * (targets > 0)


@feature("links", values=BOOLEAN)
def shows_picture(page: Page) -> Column:
    """An image, or an element with a background picture."""
    return content.is_picture(page)


@feature("links")
def pictures_inside(page: Page) -> Column:
    """The pictures inside the element."""
    return content.picture_count(page)
