"""From an element that a user points at to all like it, by structure alone: no model takes part."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure import content
from wres.page.structure.columns import align_columns
from wres.page.structure.groups import Group, candidate_groups
from wres.page.structure.repeats import Items
from wres.page.structure.sketches import look_sketch, unit_rows
from wres.page.structure.spans import span_ends

# A group's worth is its count times its content times its members' likeness to this power.
LIKENESS_POWER = 4
# A picture counts as so many characters.
PICTURE_WORTH = 30


def owner(page: Page, items: Sequence[LabelledItem], element: int) -> int | None:
    """The number of the item that holds the element."""
    holding = (at for at, item in enumerate(items) if any(page.contains(e, element) for e in item.elements))
    return next(holding, None)


def likeness(page: Page, example: LabelledItem, items: Sequence[LabelledItem]) -> np.ndarray:
    """From 0 to 1: how much of its make-up each item shares with the example."""
    ends = np.array([(item.element, page.end[item.elements[-1]]) for item in (example, *items)])
    rows = unit_rows(look_sketch(page)[ends[:, 1]] - look_sketch(page)[ends[:, 0]])
    return rows[1:] @ rows[0]


def lists_around(page: Page, element: int) -> list[Items]:
    """The groups that have the element in one of their items, the most list-like first."""
    worths: dict[Group, float] = {}
    for group in candidate_groups(page):
        member = bisect_right(group.firsts, element) - 1
        if member >= 0 and element < page.end[group.lasts[member]]:
            items = group.items(page)
            alike = likeness(page, items[member], items)
            own = page.text.length + PICTURE_WORTH * content.picture_count(page)
            amount = np.array([sum(own[e] for e in item.elements) for item in items]) @ alike
            worths[group] = len(group) * amount * np.delete(alike, member).mean() ** LIKENESS_POWER
    return [group.items(page) for group in sorted(worths, key=lambda group: -worths[group])]


def like_parts(page: Page, items: Sequence[LabelledItem], element: int) -> dict[int, int]:
    """The same part of every item that has one, by the item's number."""
    cells = next((c.cells for c in align_columns(page, items) if element in c.cells.values()), {})
    filled = content.has_content(page)
    return {number: cell for number, cell in cells.items() if filled[cell] or cell == element}


def run_on(page: Page, items: Items) -> Items:
    """The items, each with the siblings up to the next, as where a table gives an item two rows."""
    items = tuple(sorted(items, key=lambda item: item.element))
    firsts = tuple(item.element for item in items)
    spans = Group(0, firsts, span_ends(page, firsts) or firsts).items(page)
    return tuple(
        replace(item, continued_in=span.continued_in) for item, span in zip(items, spans, strict=True)
    )
