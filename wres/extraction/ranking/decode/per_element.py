"""The thesis's way to a ranking: one decision an element, taken as it stands. The decoder's baseline."""

import numpy as np
from numpy.typing import ArrayLike

from wres.page.labels import CLASSES, PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page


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
