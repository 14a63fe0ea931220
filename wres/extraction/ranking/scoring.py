"""Comparing a found ranking with a labelled one by element, and the thesis's baseline."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from wres.page.boxes import Floats
from wres.page.labels import CLASSES, PARTS, LabelledItem, LabelledRanking
from wres.page.page import Indices, Page, per_page
from wres.page.structure import content

PageOutcome = Literal["fully", "partly", "none"]
# Two runs of elements are the same thing when this much of their content is common to both.
MIN_OVERLAP = 0.8
FULLY = 0.9


@per_page
def _extents(page: Page) -> tuple[Indices, Indices]:
    """Where each element starts and stops on a line of all characters and pictures."""
    pictures = np.concatenate([[0], np.cumsum(content.is_picture(page))])
    return page.text.start + pictures[:-1], page.text.stop + pictures[page.end]


def closest(
    page: Page, firsts: ArrayLike, lasts: ArrayLike, items: Sequence[LabelledItem]
) -> tuple[Indices, Floats]:
    """For each run of siblings, the item at its middle and how much content they share (Dice)."""
    start, stop = _extents(page)
    order = np.argsort([item.element for item in items])
    item_start = start[[item.element for item in items]][order]
    item_stop = stop[[item.elements[-1] for item in items]][order]
    run_start, run_stop = start[np.asarray(firsts)], stop[np.asarray(lasts)]
    at = np.maximum(np.searchsorted(item_start, (run_start + run_stop) / 2, side="right") - 1, 0)
    common = np.minimum(run_stop, item_stop[at]) - np.maximum(run_start, item_start[at])
    return order[at], content.share(
        2 * np.maximum(common, 0), run_stop - run_start + (item_stop - item_start)[at]
    )


def text_overlap(page: Page, elements: ArrayLike, other: ArrayLike) -> Floats:
    """How much text the elements share with `other` (Dice)."""
    text, a, b = page.text, np.asarray(elements), np.asarray(other)
    common = np.minimum(text.stop[a], text.stop[b]) - np.maximum(text.start[a], text.start[b])
    return content.share(2 * np.maximum(common, 0), text.length[a] + text.length[b])


def same_part(page: Page, part: str, found: int | None, labelled: int | None) -> bool:
    if found is None or labelled is None:
        return False
    if part == "thumbnail":
        return page.attributes[found].get("picture", found) == page.attributes[labelled].get(
            "picture", labelled
        )
    return page.text[found] == page.text[labelled] or bool(text_overlap(page, found, labelled) >= MIN_OVERLAP)


def pair_items(
    page: Page, found: Sequence[LabelledItem], labelled: Sequence[LabelledItem]
) -> list[tuple[LabelledItem, LabelledItem]]:
    if not found or not labelled:
        return []
    at, alike = closest(
        page, [item.element for item in found], [item.elements[-1] for item in found], labelled
    )
    by_element = {item.element: number for number, item in enumerate(labelled)}
    pairs = {}
    for item, number, similarity in zip(found, at.tolist(), alike.tolist(), strict=True):
        if item.element in by_element or similarity >= MIN_OVERLAP:
            pairs[by_element.get(item.element, number)] = item
    return [(item, labelled[number]) for number, item in pairs.items()]


def label_counts(
    page: Page, found: LabelledRanking | None, labelled: LabelledRanking
) -> dict[str, tuple[int, int, int]]:
    """(right, found, labelled) for the items and for each part that the labels have."""
    items = found.items if found else ()
    pairs = pair_items(page, items, labelled.items)
    counts = {"item": (len(pairs), len(items), len(labelled.items))}
    for part in PARTS:
        if total := sum(getattr(item, part) is not None for item in labelled.items):
            right = sum(same_part(page, part, getattr(a, part), getattr(b, part)) for a, b in pairs)
            counts[part] = (right, sum(getattr(item, part) is not None for item in items), total)
    return counts


def page_verdict(page: Page, found: LabelledRanking | None, labelled: LabelledRanking) -> PageOutcome:
    """Fully extracted: each label has 90% recall, with at most 10% of the found values wrong."""
    counts = label_counts(page, found, labelled)
    if all(right >= FULLY * max(extracted, total) for right, extracted, total in counts.values()):
        return "fully"
    return "partly" if counts["item"][0] else "none"


def ranking_from_classes(page: Page, classes: ArrayLike) -> LabelledRanking | None:
    """`classes` has an index into CLASSES for each element. An item takes the first of each part in it."""
    labels = np.where(page.shown, np.asarray(classes), 0)

    def first(label: str, start: int = 0, stop: int | None = None) -> int | None:
        found = np.flatnonzero(labels[start:stop] == CLASSES.index(label))
        return start + int(found[0]) if len(found) else None

    is_item = labels == CLASSES.index("wr-item")
    items = []
    for element in np.flatnonzero(is_item & (page.ancestor_count(is_item) == 1)).tolist():
        title, description, thumbnail = (
            first(f"wr-item-{part}", element, page.end[element]) for part in PARTS
        )
        items.append(LabelledItem(element, title=title, description=description, thumbnail=thumbnail))
    if not items:
        return None
    return LabelledRanking(
        region=page.common_ancestor(items[0].element, items[-1].element),
        items=tuple(items),
        title=first("wr-title"),
    )
