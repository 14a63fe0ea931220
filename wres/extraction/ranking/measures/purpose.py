"""What a group is there for: where its links lead, and whether its page is built around it."""

import numpy as np

from wres.features.lists import landmarks, links, text_shape
from wres.features.lists.runs import Runs
from wres.learning.model.stage import Measures
from wres.page.page import Page
from wres.page.structure import content
from wres.page.structure.sets import Sets


def purpose_measures(page: Page, runs: Runs, sets: Sets) -> Measures:
    return _link_measures(page, runs, sets) | _prominence(page, runs, sets)


def _link_measures(page: Page, runs: Runs, sets: Sets) -> Measures:
    """An item leads to one thing, far down its site. A menu or a filter leads to a section."""
    addresses = [page.attributes[link].get("href", "") for link in runs.first_link.tolist()]
    targets = links.link_target(page)
    in_menus = targets[(landmarks.in_navigation(page) | landmarks.in_footer(page)) & content.is_link(page)]
    return {
        "address_length": sets.mean(np.array([len(each.split("/", 3)[-1]) for each in addresses])),
        "opens_document": sets.mean(runs.count_flags(links.opens_file(page, "document")) > 0),
        "opens_picture": sets.mean(runs.count_flags(links.opens_file(page, "picture-file")) > 0),
        "linked_from_menus": sets.mean(np.isin(targets[runs.first_link], in_menus)),
    }


def _prominence(page: Page, runs: Runs, sets: Sets) -> Measures:
    """The main list stands under the page's largest words, in its widest column."""
    boxes, size = page.boxes, content.font_size(page)
    chrome = landmarks.in_navigation(page) | landmarks.in_footer(page) | landmarks.in_aside(page)
    weight = size * (1 + 0.5 * (text_shape.heading_level(page) > 0)) * content.has_own_text(page)
    largest = int((weight * ~chrome * ~content.in_link(page)).argmax())
    left, right = sets.min(runs.boxes.x), sets.max(runs.boxes.right)
    top, bottom = sets.min(runs.boxes.y), sets.max(runs.boxes.bottom)
    shown = np.flatnonzero(content.has_own_text(page) | content.is_picture(page))
    x, y, area = boxes.centre_x[shown], boxes.y[shown], np.minimum(boxes.area[shown], 10**5)
    level = (top[:, None] <= y) & (y < bottom[:, None])
    beside = level & ((x < left[:, None]) | (right[:, None] < x))
    return {
        "below_largest_words": top - boxes.bottom[largest],
        "share_beside": content.share(beside @ area, level @ area),
        "share_above": content.share((y < top[:, None]) @ area, area.sum()),
    }
