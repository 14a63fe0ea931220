"""How an element stands to the page's likeliest list: the weightiest of its candidate groups."""

import numpy as np

from wres.features.lists import text_shape
from wres.features.lists.membership import likeliest_list
from wres.features.registry import Column, feature
from wres.page.page import Page, per_page
from wres.page.structure import content


@per_page
def _holder_and_heading(page: Page) -> tuple[int, int]:
    """The smallest element around the list, and the last heading before it; 0 for none."""
    members = np.flatnonzero(likeliest_list(page))
    if not len(members):
        return 0, 0
    first = int(members[0])
    headings = np.flatnonzero(
        ((text_shape.heading_level(page) > 0) & page.shown & (page.end <= first))[:first]
    )
    return page.common_ancestor(max(int(page.parent[first]), 0), int(members[-1])), int(
        headings.max(initial=0)
    )


def _steps_above(page: Page, element: int) -> Column:
    holds = (np.arange(len(page)) <= element) & (element < page.end)
    return np.where(holds, page.depth[element] - page.depth, -1)


@feature("region")
def share_of_list_held(page: Page) -> Column:
    """The share of the list's members that lie in the element."""
    return page.subtree_sum(likeliest_list(page)) / max(likeliest_list(page).sum(), 1)


@feature("region")
def steps_above_list(page: Page) -> Column:
    """The steps up from the smallest element around the list; -1 if the element does not hold it."""
    return _steps_above(page, _holder_and_heading(page)[0])


@feature("region")
def steps_above_headed_list(page: Page) -> Column:
    """Likewise from the smallest element around the list and the heading before it."""
    holder, heading = _holder_and_heading(page)
    return _steps_above(page, page.common_ancestor(holder, heading or holder))


@feature("region")
def steps_below_member(page: Page) -> Column:
    """The steps down from a member of the list; -1 outside them."""
    members = likeliest_list(page)
    return np.where(page.ancestor_count(members) > 0, page.depth - page.depth[members.argmax()], -1)


@feature("region")
def text_until_list(page: Page) -> Column:
    """The characters between the element's end and the list; -1 unless it comes before."""
    start = page.text.start[likeliest_list(page).argmax()]
    return np.where(page.text.stop <= start, start - page.text.stop, -1)


@feature("region")
def cousins_per_member(page: Page) -> Column:
    """The element's cousins for each member of the list: an item has one title."""
    paths = content.tag_path(page)
    return np.bincount(paths, weights=page.shown)[paths] / max(likeliest_list(page).sum(), 1)
