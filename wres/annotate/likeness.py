"""From one example to all like it, by the page's structure alone: no model takes part."""

import math
from collections.abc import Sequence

import numpy as np

from wres.features import content
from wres.page.labels import LabelledItem
from wres.page.page import Page, per_page
from wres.ranking.columns import align_columns
from wres.ranking.groups import Group, candidate_groups

# A group's worth is its count, its members' likeness and its content, each to such a power.
COUNT_POWER, LIKENESS_POWER, CONTENT_POWER = 1.0, 4.0, 1.0
# A picture counts as so many characters.
PICTURE_WORTH = 30

Items = tuple[LabelledItem, ...]


def items_around(page: Page, element: int) -> Items:
    """The most list-like group that has the element in one of its items; else the element alone."""
    groups = _groups_holding(page, element)
    if not groups:
        return (LabelledItem(element),)
    best, _ = max(groups, key=lambda found: _worth(page, *found))
    return best.items(page)


def items_like(page: Page, element: int) -> Items:
    """The element itself as an item, with those like it."""
    own = [
        (group, member)
        for group, member in _groups_holding(page, element)
        if group.firsts[member] == group.lasts[member] == element
    ]
    if own:
        return max(own, key=lambda found: _worth(page, *found))[0].items(page)
    cells = like_parts(page, items_around(page, element), element) or {0: element}
    return tuple(LabelledItem(cell) for cell in cells.values())


def like_parts(page: Page, items: Sequence[LabelledItem], element: int) -> dict[int, int]:
    """The same part of every item that has one, by the item's number."""
    cells = next((c.cells for c in align_columns(page, items) if element in c.cells.values()), {})
    filled = content.has_content(page)
    return {number: cell for number, cell in cells.items() if filled[cell] or cell == element}


def likeness(page: Page, one: LabelledItem, other: LabelledItem) -> float:
    """From 0 to 1: how much of their make-up two items share."""
    return _jaccard(*(_make_up(page, item.element, item.elements[-1]) for item in (one, other)))


@per_page
def _groups(page: Page) -> list[Group]:
    return candidate_groups(page)


def _groups_holding(page: Page, element: int) -> list[tuple[Group, int]]:
    found = []
    for group in _groups(page):
        member = int(np.searchsorted(group.firsts, element, side="right")) - 1
        if member >= 0 and element < page.end[group.lasts[member]]:
            found.append((group, member))
    return found


def _worth(page: Page, group: Group, example: int) -> float:
    count, mean_likeness, amount = _measures(page, group, example)
    return (
        COUNT_POWER * math.log(count)
        + LIKENESS_POWER * math.log(mean_likeness + 0.01)
        + CONTENT_POWER * math.log(amount + 1)
    )


def _measures(page: Page, group: Group, example: int) -> tuple[int, float, float]:
    make_ups = [_make_up(page, *run) for run in zip(group.firsts, group.lasts, strict=True)]
    alike = np.array([_jaccard(make_ups[example], make_up) for make_up in make_ups])
    totals = _content_before(page)
    amounts = totals[page.end[list(group.lasts)]] - totals[list(group.firsts)]
    return len(group), float(np.delete(alike, example).mean()), float(amounts @ alike)


@per_page
def _content_before(page: Page) -> np.ndarray:
    amounts = content.own_text_length(page) + PICTURE_WORTH * content.is_picture(page)
    return np.concatenate([[0], np.cumsum(amounts)])


@per_page
def _kinds(page: Page) -> list[int]:
    """A number for each tag with its font; -1 for what shows nothing."""
    looks = zip(
        page.tags.tolist(), content.font_size(page).tolist(), content.is_bold(page).tolist(), strict=True
    )
    return np.where(content.has_content(page), content.numbered(looks), -1).tolist()


def _make_up(page: Page, first: int, last: int) -> frozenset[int]:
    return frozenset(_kinds(page)[first : page.end[last]]) - {-1}


def _jaccard(one: frozenset[int], other: frozenset[int]) -> float:
    return len(one & other) / max(len(one | other), 1)
