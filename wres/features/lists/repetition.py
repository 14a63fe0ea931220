"""How often an element's kind recurs, and how similar it is to the other items of its group."""

import numpy as np

from wres.features.lists.membership import membership, sum_over
from wres.features.registry import BOOLEAN, Column, feature
from wres.page.page import Page
from wres.page.structure import content

_COMPARED = 80


@feature("repetition")
def like_siblings(page: Page) -> Column:
    """The items of the element's candidate group, its own included."""
    return sum_over(membership(page).group, np.ones(len(page)))


@feature("repetition")
def like_cousins(page: Page) -> Column:
    """The shown elements with the same chain of tags from the body."""
    return sum_over(content.tag_path(page), page.shown)


@feature("repetition")
def cousins_area(page: Page) -> Column:
    """The share of the page that those cousins cover together."""
    return sum_over(content.tag_path(page), page.boxes.area * page.shown) / page.area


@feature("repetition")
def sibling_likeness(page: Page) -> Column:
    """The similarity of its item's make-up to that of the group's other items, from 0 to 1."""
    return membership(page).similarity


@feature("repetition")
def area_against_siblings(page: Page) -> Column:
    """The element's area against the mean of its group."""
    return content.share(
        page.boxes.area * like_siblings(page), sum_over(membership(page).group, page.boxes.area)
    )


@feature("repetition")
def repetition_weight(page: Page) -> Column:
    """How much of the page its group takes, if its items are many and similar; 1 for the weightiest."""
    return membership(page).weight


@feature("repetition")
def children_repetition(page: Page) -> Column:
    """The greatest repetition weight among the element's children."""
    weights = np.zeros(len(page))
    np.maximum.at(weights, page.parent[1:], repetition_weight(page)[1:])
    return weights


@feature("repetition")
def share_of_weightiest(page: Page) -> Column:
    """The share of the element's text that belongs to the page's weightiest repetition."""
    return content.share(
        page.subtree_sum(page.text.length * (repetition_weight(page) == 1)), page.text.length
    )


@feature("repetition")
def distance_to_weightiest(page: Page) -> Column:
    """How many pixels the element's top lies below that of the page's weightiest repetition."""
    return page.boxes.y - page.boxes.y[repetition_weight(page).argmax()]


def _first_words(text: str, start: int, stop: int) -> str:
    """Never half a word, which masking would not keep equal."""
    if stop - start <= _COMPARED:
        return text[start:stop]
    space = text.find(" ", start + _COMPARED, min(stop, start + 4 * _COMPARED))
    return text[start : space if space >= 0 else min(stop, start + 4 * _COMPARED)]


@feature("repetition")
def distinct_cousin_texts(page: Page) -> Column:
    """The share of different texts among the element's cousins: names differ, buttons do not."""
    paths, text = content.tag_path(page), page.text
    spans = zip(paths.tolist(), text.start.tolist(), text.stop.tolist(), strict=True)
    texts = content.numbered((path, _first_words(text.string, start, stop)) for path, start, stop in spans)
    return sum_over(paths, 1 / sum_over(texts, np.ones(len(page)))) / sum_over(paths, np.ones(len(page)))


@feature("repetition", values=BOOLEAN)
def wraps_one_child(page: Page) -> Column:
    """A child holds all that the element shows."""
    wrapped = content.outermost(page) != np.arange(len(page))
    return np.bincount(page.parent[wrapped], minlength=len(page)) > 0


@feature("repetition", values=BOOLEAN)
def fills_parent(page: Page) -> Column:
    """The element holds all that its parent shows."""
    return content.outermost(page) != np.arange(len(page))
