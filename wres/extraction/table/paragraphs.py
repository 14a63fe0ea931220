"""The first paragraph of each item's text, as a column.

Alignment pairs paragraphs by their looks, so it scatters the first ones of long texts over several columns.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wres.extraction.table.aligned import text_wrapper
from wres.extraction.table.cells import Cell
from wres.extraction.table.html_tables import whole_cell
from wres.extraction.table.page_view import PageView
from wres.page.page import Indices, Page, per_page
from wres.page.structure import content


class LikeParagraphs(NamedTuple):
    """For each element that has a paragraph's text, the sibling paragraphs of that class. Else -1."""

    first: Indices
    # How many precede it.
    before: Indices


@per_page
def like_paragraphs(page: Page) -> LikeParagraphs:
    (first, before), wrapper = np.full((2, len(page)), -1), text_wrapper(page)
    kinds: dict[tuple[int, str | None], list[int]] = defaultdict(list)
    for element in np.flatnonzero(page.has_tag("p") & (page.text.length > 0)).tolist():
        kinds[page.parent[element], page.attributes[element].get("class")].append(element)
    for alike in kinds.values():
        first[wrapper[alike]], before[wrapper[alike]] = alike[0], range(len(alike))
    return LikeParagraphs(first[wrapper], before[wrapper])


def first_paragraphs(view: PageView, texts: Mapping[int, Sequence[int]]) -> list[Cell]:
    """`texts` has the elements that make up each item's text. Bare text counts as one paragraph."""
    page = view.page
    paragraphs = {
        item: [at for element in elements for at in _paragraphs_in(view, element, len(elements) > 1)]
        for item, elements in texts.items()
    }
    classes = Counter(page.attributes[at].get("class") for found in paragraphs.values() for at in found)
    if not classes:
        return []
    [(usual, _)], cells = classes.most_common(1), []
    holders = {view.tags[view.parent[at]] for found in paragraphs.values() for at in found}
    for item, (first, *_) in texts.items():
        candidates = [at for at in paragraphs[item] if page.attributes[at].get("class") == usual]
        if content.has_own_text(page)[inner := view.inner[first]] and view.tags[inner] in holders:
            candidates.append(inner)
        if candidates and (cell := whole_cell(view, item, candidates[0])):
            cells.append(cell)
    return cells


def _paragraphs_in(view: PageView, element: int, is_in_run: bool) -> list[int]:
    inner = view.inner[element]
    if own := [at for at in view.wrappers(inner) if at >= element and view.tags[at] == "p"]:
        return own[:1] if view.has_text(element) else []
    children = () if is_in_run else view.page.children[inner]
    return [at for at in children if view.tags[at] == "p" and view.has_text(at)]
