"""Several pages as one, so that the pages of a template become the items of one list."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wres.page.boxes import Boxes
from wres.page.page import Flags, Indices, Page
from wres.page.styles import Styles
from wres.page.text import TextNodes


def joined_page(pages: Sequence[Page], wanted: Sequence[Flags]) -> tuple[Page, list[Indices]]:
    """A new body whose children are the pages' bodies, each with its `wanted` elements and their ancestors.

    With it comes, for each page, the new number of every element, or -1.
    """
    kept, numbers, parents, nodes = [], [], [np.array([-1])], []
    count = 1
    for page, flags in zip(pages, wanted, strict=True):
        keep = page.subtree_sum(flags) > 0
        keep[0] = True
        kept_before = count + np.concatenate([[0], np.cumsum(keep)])
        number = np.where(keep, kept_before[:-1], -1)
        parents.append(np.concatenate([[0], number[page.parent[keep][1:]]]))
        texts = page.text_nodes
        own = np.flatnonzero(flags[texts.parent])
        nodes.append((number[texts.parent[own]], kept_before[texts.before[own]], own))
        kept.append(np.flatnonzero(keep))
        numbers.append(number)
        count = int(kept_before[-1])

    def column(values: Sequence[NDArray[Any]]) -> NDArray[Any]:
        """The new body is like the first page's."""
        return np.concatenate([values[0][:1], *(each[rows] for each, rows in zip(values, kept, strict=True))])

    first_styles = np.cumsum([0, *(len(page.styles.distinct) for page in pages)])
    plain = ("tags", "visibility", "attribute_count", "scroll_width", "scroll_height")
    columns: dict[str, Any] = {name: column([getattr(page, name) for page in pages]) for name in plain}
    owners, befores, chosen = zip(*nodes, strict=True)
    return replace(
        pages[0],
        **columns,
        parent=np.concatenate(parents),
        boxes=Boxes(*(column([getattr(page.boxes, side.name) for page in pages]) for side in fields(Boxes))),
        styles=Styles(
            tuple(style for page in pages for style in page.styles.distinct),
            column([page.styles.index + first for page, first in zip(pages, first_styles, strict=False)]),
        ),
        attributes=({}, *(page.attributes[e] for page, rows in zip(pages, kept, strict=True) for e in rows)),
        text_nodes=TextNodes(
            np.concatenate(owners),
            np.concatenate(befores),
            tuple(page.text_nodes.values[at] for page, own in zip(pages, chosen, strict=True) for at in own),
        ),
        json_ld=tuple(script for page in pages for script in page.json_ld),
        grafts={},
    ), numbers
