"""Position and style against the element's likely item: its ancestor that repeats most weightily."""

import numpy as np

from wres.features.lists.membership import membership
from wres.features.registry import Column, feature
from wres.page.page import Indices, Page, per_page
from wres.page.structure import content


@per_page
def likely_item(page: Page) -> Indices:
    weights, items = membership(page).weight.tolist(), [0] * len(page)
    for element, parent in enumerate(page.parent.tolist()):
        if element:
            items[element] = element if weights[element] > weights[items[parent]] else items[parent]
    return np.array(items, dtype=np.int64)


def _against_largest_in_item(page: Page, values: np.ndarray) -> Column:
    largest = np.zeros(len(page))
    np.maximum.at(largest, likely_item(page), values)
    return content.share(values, largest[likely_item(page)])


@feature("item")
def item_weight(page: Page) -> Column:
    """The repetition weight of the element's item."""
    return membership(page).weight[likely_item(page)]


@feature("item")
def depth_in_item(page: Page) -> Column:
    """The steps from the item down to the element."""
    return page.depth - page.depth[likely_item(page)]


@feature("item")
def x_in_item(page: Page) -> Column:
    """The element's left edge as a share of the item's width."""
    item = likely_item(page)
    return content.share(page.boxes.x - page.boxes.x[item], page.boxes.width[item])


@feature("item")
def y_in_item(page: Page) -> Column:
    """The element's top edge as a share of the item's height."""
    item = likely_item(page)
    return content.share(page.boxes.y - page.boxes.y[item], page.boxes.height[item])


@feature("item")
def area_in_item(page: Page) -> Column:
    """The element's share of the item's area."""
    return content.share(page.boxes.area, page.boxes.area[likely_item(page)])


@feature("item")
def text_in_item(page: Page) -> Column:
    """The element's share of the item's text."""
    return content.share(page.text.length, page.text.length[likely_item(page)])


@feature("item")
def text_before_in_item(page: Page) -> Column:
    """The characters of the item that come before the element."""
    return np.maximum(page.text.start - page.text.start[likely_item(page)], 0)


@feature("item")
def font_in_item(page: Page) -> Column:
    """The size of the element's first words against the item's largest."""
    sizes = content.font_size(page)[content.first_text_holder(page)] * (page.text.length > 0)
    return _against_largest_in_item(page, sizes)


@feature("item")
def own_text_in_item(page: Page) -> Column:
    """The element's own text against the longest in the item."""
    return _against_largest_in_item(page, content.own_text_length(page))


@feature("item")
def picture_in_item(page: Page) -> Column:
    """The area of the element's picture against the item's largest."""
    return _against_largest_in_item(page, page.boxes.area * content.is_picture(page))
